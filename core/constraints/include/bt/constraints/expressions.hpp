// Variables, sums of them, and the constraints that operators make.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace bt::cp {

using Value = std::int64_t;

// No variable goes past this, in either direction.
inline constexpr Value largest_value = Value{1} << 60;
// As a bound of a variable: it has none on that side.
inline constexpr Value unbounded = INT64_MAX;

// NOLINTBEGIN(google-explicit-constructor)

// An integer variable of a model, or a constant.
struct Int {
    constexpr Int(Value constant = 0) : offset(constant) {}
    constexpr Int(std::uint32_t its_id, Value its_offset) : id(its_id), offset(its_offset) {}

    std::uint32_t id = 0;  // twice the variable's index, plus 1 if it is negated
    Value offset;
};

// It counts as 1 when it is true, and else as 0.
struct Bool : Int {
    constexpr Bool() = default;
    template <std::same_as<bool> Truth>
    constexpr Bool(Truth constant) : Int(constant ? 1 : 0) {}
    constexpr explicit Bool(Int zero_or_one) : Int(zero_or_one) {}

    constexpr Bool operator!() const { return Bool(Int(id ^ 1, 1 - offset)); }
};

// A list that any range of variables or of numbers converts to.
struct Ints : std::vector<Int> {
    Ints() = default;
    Ints(std::initializer_list<Int> items) : vector(items) {}
    template <class Range>
        requires requires(const Range& range) { Int(*range.begin()); }
    Ints(const Range& range) {
        for (const auto& item : range) emplace_back(item);
    }
};

// A linear expression. Arithmetic that would overflow throws bt::InputError.
struct Sum {
    Sum() = default;
    Sum(Int variable) { add(1, variable); }
    template <std::integral Number>
    Sum(Number number) : constant(static_cast<Value>(number)) {}

    void add(Value coefficient, Int variable);
    Sum& operator+=(const Sum& other);
    Sum& operator-=(const Sum& other);
    Sum& operator*=(Value factor);

    std::vector<Int> variables;
    std::vector<Value> coefficients;
    Value constant = 0;
};

// NOLINTEND(google-explicit-constructor)

Sum operator+(Sum left, const Sum& right);
Sum operator-(Sum left, const Sum& right);
Sum operator-(Sum sum);
Sum operator*(Sum sum, Value factor);
Sum operator*(Value factor, Sum sum);
Sum sum(const Ints& variables);

// Only the functions of these headers make one. It does nothing until a model is given it.
class [[nodiscard]] Constraint {
public:
    struct Body;
    explicit Constraint(Body&& body);
    Constraint(const Constraint& other);
    Constraint(Constraint&& other) noexcept
        : by_values(other.by_values), body_(std::exchange(other.body_, nullptr)) {}
    Constraint& operator=(Constraint other) noexcept;
    ~Constraint();

    // Then `!`, `Model::add_iff` and `Model::whether` take it.
    bool has_negation() const;
    Body& body() { return *body_; }
    const Body& body() const { return *body_; }

    bool by_values = false;  // prune single values as well as bounds, whatever it costs

private:
    Body* body_;
};

enum class Relation : std::uint8_t { at_most, equal, not_equal };
// The sum of each coefficient times its variable, against the limit. It needs no Sum.
Constraint linear(std::span<const Value> coefficients, std::span<const Int> variables,
                  Relation relation, Value limit);

Constraint operator<=(const Sum& left, const Sum& right);
Constraint operator<(const Sum& left, const Sum& right);
Constraint operator>=(const Sum& left, const Sum& right);
Constraint operator>(const Sum& left, const Sum& right);
Constraint operator==(const Sum& left, const Sum& right);
Constraint operator!=(const Sum& left, const Sum& right);
Constraint operator!(Constraint constraint);

Constraint any_of(const std::vector<Bool>& conditions);
Constraint all_of(const std::vector<Bool>& conditions);
Constraint odd_number_of(const std::vector<Bool>& conditions);
Constraint at_most_one(const std::vector<Bool>& conditions);
Constraint exactly_one(const std::vector<Bool>& conditions);

using Range = std::pair<Value, Value>;  // from the first to the last
Constraint member(Int variable, const std::vector<Value>& values);
Constraint member_of_ranges(Int variable, std::vector<Range> ranges);

}  // namespace bt::cp
