// At least one of some Booleans is true, or all are.
#include <vector>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {

void AnyOrAll::post(Builder& builder, const Enforcement& enforcement) const {
    // That all are true is the negation of a clause: that one is false.
    const Literal if_false = enforcement.is_reified ? ~enforcement.condition : never;
    const Literal if_some = is_any ? enforcement.condition : if_false;
    const Literal if_none = is_any ? if_false : enforcement.condition;
    std::vector<Literal> literals;
    literals.reserve(booleans.size() + 1);
    for (const View term : booleans) {
        literals.push_back(is_any ? term >= 1 : term <= 0);
        if (!builder.is_false(if_none)) builder.implies(if_none, ~literals.back());
    }
    literals.push_back(~if_some);
    builder.clause(std::move(literals));
}

}  // namespace bt::cp
