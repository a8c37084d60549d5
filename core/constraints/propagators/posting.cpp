#include "constraints/propagators/posting.hpp"

#include <algorithm>
#include <bt/errors.hpp>
#include <vector>

#include "constraints/propagators/kinds.hpp"

namespace bt::cp {
namespace {

[[noreturn]] void throw_past_largest_value() {
    throw InputError("this constraint could reach a value past 2^60; give it smaller bounds");
}

struct Poster {
    void (*post)(Builder&, const Posting&);
    // It begins by narrowing its terms, or checks them itself, so they may pass `largest_value`.
    bool narrows_terms = false;
};

Poster poster_of(Constraint::Kind kind) {
    using Kind = Constraint::Kind;
    switch (kind) {
        case Kind::at_most:
        case Kind::equal:
        case Kind::not_equal: return {post_linear};
        case Kind::any:
        case Kind::all: return {post_any_or_all};
        case Kind::member:
        case Kind::not_member: return {post_member};
        case Kind::parity: return {post_parity};
        case Kind::element: return {post_element, true};
        case Kind::maximum: return {post_maximum};
        case Kind::product: return {post_product};
        case Kind::quotient:
        case Kind::remainder: return {post_division};
        case Kind::power: return {post_power};
        case Kind::all_different: return {post_all_different};
        case Kind::table: return {post_table};
        case Kind::regular: return {post_regular, true};
        case Kind::cumulative: return {post_cumulative};
        case Kind::disjunctive: return {post_disjunctive};
        case Kind::circuit: return {post_circuit, true};
        case Kind::inverse: return {post_inverse, true};
        case Kind::lex: return {post_lex};
        case Kind::cardinality: return {post_cardinality};
        case Kind::bin_packing: return {post_bin_packing, true};
        case Kind::no_overlap: return {post_no_overlap};
        case Kind::custom: break;
    }
    return {post_custom};
}

}  // namespace

void require_exact(const Builder& builder, std::span<const View> views) {
    for (const View x : views) {
        if (Wide{builder.min({x.var})} + x.offset < -largest_value ||
            Wide{builder.max({x.var})} + x.offset > largest_value)
            throw_past_largest_value();
    }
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

void post(Builder& builder, const Posting& posting) {
    const Poster poster = poster_of(posting.kind);
    if (poster.narrows_terms) {
        for (const View x : posting.terms) {
            if (magnitude(Wide{x.offset}) > 3 * largest_value) throw_past_largest_value();
        }
    } else if (posting.kind > Constraint::Kind::parity) {
        require_exact(builder, posting.terms);
    }
    poster.post(builder, posting);
}

}  // namespace bt::cp
