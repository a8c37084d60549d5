#include "constraints/propagators/posting.hpp"

#include <algorithm>
#include <bt/errors.hpp>
#include <vector>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

[[noreturn]] void throw_past_largest_value() {
    throw InputError("this constraint could reach a value past 2^60; give it smaller bounds");
}

}  // namespace

void require_exact(const Builder& builder, View x) {
    if (Wide{builder.min({x.var})} + x.offset < -largest_value ||
        Wide{builder.max({x.var})} + x.offset > largest_value)
        throw_past_largest_value();
}

View new_auxiliary(Builder& builder, Wide min, Wide max) {
    if (min < -largest_value || max > largest_value) throw_past_largest_value();
    if (min == max) return constant(static_cast<Value>(min));
    return builder.new_integer(clamped(min), clamped(max));
}

bool are_distinct(const Builder& builder, std::span<const View> views) {
    std::vector<Var> variables;
    for (const View x : views) {
        if (!builder.is_fixed(x)) variables.push_back(x.var >> 1);
    }
    std::ranges::sort(variables);
    return std::ranges::adjacent_find(variables) == variables.end();
}

void post(Builder& builder, const Statement& statement) {
    builder.set_source(statement.source);
    std::visit(
        [&]<class Kind>(const Kind& kind) {
            if constexpr (!HasNegation<Kind> && !requires { Kind::heeds_condition; }) {
                const Literal condition = statement.enforcement.condition;
                if (builder.is_false(condition)) return;
                if (!builder.is_true(condition)) return post_guarded(builder, statement);
            }
            if constexpr (requires { Kind::narrows_terms; }) {
                for_each_term(kind, [](View x) {
                    if (magnitude(Wide{x.offset}) > 3 * largest_value) throw_past_largest_value();
                });
            } else if constexpr (!HasNegation<Kind>) {
                for_each_term(kind, [&](View x) { require_exact(builder, x); });
            }
            kind.post(builder, statement.enforcement);
        },
        statement.kind);
}

}  // namespace bt::cp
