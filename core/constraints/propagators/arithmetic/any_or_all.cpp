// At least one of some Booleans is true, or all are.
#include <vector>

#include "constraints/propagators/kinds.hpp"

namespace bt::cp {

void post_any_or_all(Builder& builder, const Posting& posting) {
    // That all are true is the negation of a clause: that one is false.
    const bool is_any = posting.kind == Constraint::Kind::any;
    const Literal if_false = posting.is_reified ? ~posting.condition : never;
    const Literal if_some = is_any ? posting.condition : if_false;
    const Literal if_none = is_any ? if_false : posting.condition;
    std::vector<Literal> literals;
    literals.reserve(posting.terms.size() + 1);
    for (const View term : posting.terms) {
        literals.push_back(is_any ? term >= 1 : term <= 0);
        if (!builder.is_false(if_none)) builder.implies(if_none, ~literals.back());
    }
    literals.push_back(~if_some);
    builder.clause(std::move(literals));
}

}  // namespace bt::cp
