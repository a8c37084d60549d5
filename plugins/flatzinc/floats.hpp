// The float variables whose values follow from integers, as the total of some prices does. Each
// becomes an integer over a constant, so that it is exact. FlatZinc may use one before it defines
// it, so their constraints wait until all have been read.
#pragma once

#include <bt/constraints/model.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "call.hpp"
#include "fractions.hpp"

namespace flatzinc {

struct Scaled {
    Int numerator;
    Value denominator = 1;  // above 0
};

struct FloatConstraint {
    enum class Kind : std::uint8_t {
        // The sum of each coefficient times its term, against 0.
        at_most,
        less,
        equal,
        not_equal,
        // The last term is this function of the others.
        maximum,
        minimum,
        absolute,
        product,
        element,
    };

    Kind kind;
    std::vector<Expression> terms;
    std::vector<Fraction> coefficients{};
    Int index{};  // of an element, from 1
};

class Floats {
public:
    explicit Floats(bt::cp::Model& model) : model_(model) {}

    void set_line(std::uint64_t line) { line_ = line; }
    Expression add_variable(const std::string& name, bool is_introduced);
    void add_domain(Expression term, std::span<const RealRange> ranges, const std::string& name);
    void add(const Call& call, FloatConstraint constraint);

    // Throws bt::InputError if the integers do not determine some variable.
    void post_all(bool notes_lines);
    // These come after that.
    Scaled value_of(Expression term) const;
    void set_objective(Expression term, bool minimizes);

private:
    struct Variable {
        std::string name;
        std::uint64_t line;
        bool is_introduced;
        std::optional<Scaled> value{};
        std::vector<std::size_t> uses{};  // in `pending_`, once for each term
    };
    struct Pending : FloatConstraint {
        Call::Form form;
        Bool condition;
        std::string label;
        std::uint64_t line;
        std::size_t unknown_terms = 0;
        bool is_posted = false;
    };
    struct Domain {
        Expression term;
        std::vector<RealRange> ranges;
        std::string label;
        std::uint64_t line;
    };

    bool is_known(Expression term) const;
    void define(Expression term, Scaled value);
    void post_if_ready(Pending& constraint);
    std::pair<bt::cp::Sum, Value> sum_of(const FloatConstraint& constraint) const;
    Int integer_for(const bt::cp::Sum& sum);
    Scaled result_of(const Pending& function);
    void post_comparison(const Pending& constraint);
    void require_all_known() const;

    bt::cp::Model& model_;
    std::uint64_t line_ = 0;
    std::vector<Variable> variables_;
    std::vector<Pending> pending_;
    std::vector<Domain> domains_;
    std::vector<std::size_t> ready_;  // in `pending_`; they have at most one unknown term
};

}  // namespace flatzinc
