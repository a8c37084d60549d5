// A condition on a kind of constraint that knows none. The constraint is posted on copies of its
// variables, which it is free to narrow, and they equal the originals if the condition holds.
#include <map>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {

void post_guarded(Builder& builder, const Statement& statement) {
    const Literal condition = statement.enforcement.condition;
    Statement inner{
        statement.kind, {always, false, statement.enforcement.by_values}, statement.source};
    std::map<Var, View> copies;
    for_each_term(inner.kind, [&](View& x) {
        if (builder.is_fixed(x)) return;
        const View original{x.var & ~1U};
        const auto [copy, is_new] = copies.try_emplace(original.var);
        if (is_new) copy->second = builder.new_copy(original);
        x.var = copy->second.var | (x.var & 1);
    });
    builder.guarded_by(condition, [&] { post(builder, inner); });
    for (const auto& [original, copy] : copies)
        post_equal(builder, {{{1, copy}, {-1, {original}}}, 0}, condition);
}

}  // namespace bt::cp
