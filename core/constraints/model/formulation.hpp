// The one typed model: all that a search must know. Every front end makes one, and presolve
// rewrites a copy of it.
#pragma once

#include <bt/constraints/model.hpp>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "constraints/model/kinds.hpp"

namespace bt::cp {

// The index of a statement in the model as it was stated, by which messages name a constraint.
using Source = std::uint32_t;
inline constexpr Source no_source = UINT32_MAX;

struct Statement {
    AnyKind kind;
    [[no_unique_address]] Enforcement enforcement{};  // the source lies in its padding
    Source source = no_source;
};
// A large model has millions, and presolve copies them. See boxed.hpp.
static_assert(sizeof(Statement) <= 104);

struct Phase {
    std::vector<View> variables;
    Pick pick;
    Try first;
};

struct VariableValue {
    View variable;
    Value value;
};

struct Formulation {
    // By the index of a variable. Variable 0 is always zero. As stated, a bound may be `unbounded`.
    std::vector<Range> domains{{0, 0}};
    std::deque<Statement> statements;
    std::optional<View> gain;  // the objective, negated if it is minimized

    // Each variable has a view in one of these two. A search fixes the decisions first.
    std::vector<View> decisions, auxiliaries;
    std::vector<View> shown;  // two solutions differ if one of these does

    std::vector<Phase> phases;
    std::vector<VariableValue> hints;
    std::vector<std::vector<VariableValue>> known_solutions;
    bool follows_branching = false;
    Restarts restarts;

    View add_variable(Range domain, Model::Role role) {
        const View x{static_cast<Var>(2 * domains.size())};
        domains.push_back(domain);
        (role == Model::Role::decision ? decisions : auxiliaries).push_back(x);
        return x;
    }

    // The domain is finite.
    Range bounds_of(View x) const {
        const auto [least, most] = domains[x.var >> 1];
        return (x.var & 1) != 0 ? Range{x.offset - most, x.offset - least}
                                : Range{x.offset + least, x.offset + most};
    }
};

}  // namespace bt::cp
