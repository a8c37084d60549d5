// A constraint of your own. `bt-run check` tests its pruning and its reasons against `holds`.
#pragma once

#include <bt/constraints/expressions.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bt::cp {

struct Fact {
    enum class Relation : std::uint8_t { at_least, at_most, equal, not_equal };
    Int variable;
    Relation relation;
    Value value;
};

inline Fact at_least(Int x, Value value) { return {x, Fact::Relation::at_least, value}; }
inline Fact at_most(Int x, Value value) { return {x, Fact::Relation::at_most, value}; }
inline Fact equal_to(Int x, Value value) { return {x, Fact::Relation::equal, value}; }
inline Fact other_than(Int x, Value value) { return {x, Fact::Relation::not_equal, value}; }

// Facts that are true now and that, with the constraint, force a conclusion. The fewer and weaker
// they are, the more a search learns. Without a reason, all that is known of the constraint's
// variables stands in.
using Reason = std::optional<std::vector<Fact>>;

// What the variables may still be.
class Domains {
public:
    virtual Value min(Int x) const = 0;
    virtual Value max(Int x) const = 0;
    virtual bool contains(Int x, Value value) const = 0;
    bool is_fixed(Int x) const { return min(x) == max(x); }

    // False when that leaves a variable no value: return false at once. A value inside a very wide
    // domain may stay, though it is ruled out.
    [[nodiscard]] virtual bool conclude(Fact fact, const Reason& reason) = 0;
    [[nodiscard]] bool conclude(Fact fact) { return conclude(fact, std::nullopt); }
    [[nodiscard]] bool conclude(Fact fact, std::initializer_list<Fact> reason) {
        return conclude(fact, Reason(reason));
    }
    // For a contradiction. It returns false.
    [[nodiscard]] bool fail(const Reason& reason = std::nullopt) {
        return conclude(at_least(0, 1), reason);
    }

protected:
    ~Domains() = default;
};

// Many threads call these at once, so they must change nothing but the domains.
class CustomConstraint {
public:
    virtual ~CustomConstraint() = default;

    virtual std::string name() const = 0;
    virtual Ints variables() const = 0;
    // The definition: whether these values of the variables satisfy it.
    virtual bool holds(std::span<const Value> values) const = 0;
    // Rules out values that are in no solution. It is called whenever a variable has changed.
    virtual bool propagate(Domains& /*domains*/) const { return true; }
};

}  // namespace bt::cp
