// What Python's expressions mean, before any of it reaches a model. An atom is a variable, or a
// function of sums of earlier atoms. A condition is 0, 1, an atom that is 0 or 1, or 1 less that.
//
// A division by zero, a negative exponent or a position outside a list has no value. Nor has
// arithmetic on such a thing, and a comparison of it is false.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "python/native/constraints/linear.hpp"

namespace bt::python {

enum class Operation : std::uint8_t {
    variable,
    product,
    quotient,  // rounded down
    remainder,
    power,
    absolute,
    maximum,
    minimum,
    element,  // the position, and then the list

    // These are conditions. The first three compare their operand with 0.
    at_most,
    equal,
    not_equal,
    member,
    all,
    any,
    parity,
    at_most_one,
    exactly_one,
};

constexpr bool is_condition(Operation operation) { return operation >= Operation::at_most; }

struct Atom {
    Operation operation;
    std::uint32_t variable = 0;  // its place among the declared ones
    std::vector<Linear> operands{};
    std::vector<Value> numbers{};  // of `member`
};

// A model shares these with its copies, so that an expression serves in each.
struct Atoms {
    std::uint64_t identity = 0;  // a solution knows its model by this, even after pickling
    std::vector<Atom> list;
    struct Variable {
        std::string name;
        cp::Range domain;
        AtomId atom;
    };
    std::vector<Variable> variables;
    // Atoms that are unpickled keep their identity, but go on to declare variables of their own.
    // So each unpickling adds two numbers here: how many variables there were, and a random one.
    std::vector<Value> forks;

    Linear add(Atom atom);
    AtomId add_variable(std::string name, cp::Range domain);

    // How many of the first variables are the same in atoms of this identity with those forks.
    std::size_t variables_shared_with(std::span<const Value> other_forks) const;
    // A solution's values are followed by the forks of its model, if it has any. The second of
    // these gives the values that are of this model's variables too.
    void add_forks_to(std::vector<Value>& values) const;
    std::span<const Value> own_values(std::span<const Value> values) const;
    // A sum with all that it depends on, and the same sum in other atoms that have its variables.
    std::vector<Value> packed(const Linear& sum) const;
    Linear unpacked(const std::vector<Value>& numbers, std::size_t known_variables = SIZE_MAX);

    // Those that a sum depends on, each after its operands. No recursion, since a chain may be
    // long.
    template <class IsKnown>
    std::vector<AtomId> needed_by(const Linear& sum, const IsKnown& is_known) const {
        std::vector<AtomId> needed;
        std::unordered_set<AtomId> seen;
        const auto visit = [&](const Linear& operand) {
            for (const Term& term : operand.terms()) {
                if (!is_known(term.atom) && seen.insert(term.atom).second)
                    needed.push_back(term.atom);
            }
        };
        visit(sum);
        for (std::size_t next = 0; next < needed.size();) {
            for (const Linear& operand : list[needed[next++]].operands) visit(operand);
        }
        std::ranges::sort(needed);
        return needed;
    }

    // Under these values of the declared variables. One that only a copy has is `undeclared`.
    static constexpr Value undeclared = INT64_MIN;
    std::optional<Value> evaluate(const Linear& sum, std::span<const Value> values) const;

    // Much as it would be written, with "..." for what is long or deep.
    std::string text(const Linear& sum, int depth = 0, int decimal_places = 0) const;
};

}  // namespace bt::python
