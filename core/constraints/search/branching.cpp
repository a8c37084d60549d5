#include "constraints/search/branching.hpp"

#include <algorithm>
#include <utility>

namespace bt::cp {
namespace {

// The first of the open variables with the lowest score.
template <class Score>
View lowest(const Store& store, std::span<const View> variables, const Score& score) {
    View best = variables.front();
    auto best_score = score(best);
    for (const View x : variables.subspan(1)) {
        if (store.is_fixed(x)) continue;
        if (const auto its_score = score(x); its_score < best_score) {
            best = x;
            best_score = its_score;
        }
    }
    return best;
}

View fewest_values(const Store& store, std::span<const View> variables) {
    View best = variables.front();
    std::uint64_t fewest = store.size(best);
    for (auto x = variables.begin() + 1; x != variables.end() && fewest > 2; ++x) {
        if (store.is_fixed(*x)) continue;
        if (const std::uint64_t size = store.size(*x); size < fewest) {
            best = *x;
            fewest = size;
        }
    }
    return best;
}

Value value_at(const Store& store, View x, std::uint64_t rank) {
    if (!store.can_have_holes(x)) return store.min(x) + static_cast<Value>(rank);
    Value value = store.min(x);
    while (rank-- > 0) value = store.next(x, value + 1);
    return value;
}

Value nearest_to_middle(const Store& store, View x) {
    const Value twice = store.min(x) + store.max(x);
    const Value below = -store.next(-x, -floor_quotient<Value>(twice, 2));
    const Value above = store.next(x, ceiling_quotient<Value>(twice, 2));
    return twice - 2 * below <= 2 * above - twice ? below : above;
}

}  // namespace

Decision try_value(const Store& store, View x, Value value) {
    if (value == store.min(x)) return Decision::of(x <= value);
    if (value == store.max(x) || !store.is_removable(x, value)) return Decision::of(x >= value);
    return {Decision::equal, x.var, value - x.offset};
}

Decision Decision::meaning_of(Literal literal, const Store& store) {
    const LazyEquality* lazy = store.lazy_equality(literal.var);
    if (lazy == nullptr) return of(literal);
    assert(literal == truth_of(literal.var));
    return {(literal.var & 1) == 0 ? equal : not_equal, lazy->var, lazy->value};
}

std::optional<Literal> Decision::literal_in(Store& store) const {
    if (relation == at_least) return Literal{var, value};
    const View x{var};
    Literal is_equal = store.contains(x, value) ? always : never;
    if (is_equal == always && !store.is_fixed(x)) {
        const Var boolean = store.make_equality(x, value);
        if (boolean == 0) return std::nullopt;
        is_equal = truth_of(boolean);
    }
    return relation == equal ? is_equal : ~is_equal;
}

bool Decision::impose(Store& store) const {
    const View x{var};
    if (relation == at_least) return store.set(x >= value, Cause{});
    if (relation == not_equal) return store.remove(x, value, Cause{});
    return store.assign(x, value, [](Explanation&) {});
}

bool Branching::advance(const Store& store, Cursor& cursor) const {
    for (; cursor.phase < phases_.size(); ++cursor.phase, cursor.index = 0) {
        const std::vector<View>& variables = phases_[cursor.phase].variables;
        for (; cursor.index < variables.size(); ++cursor.index) {
            if (!store.is_fixed(variables[cursor.index])) return true;
        }
    }
    return false;
}

Selection Branching::select(const Store& store, Cursor cursor, std::span<const float> weights,
                            Random& random, bool has_failed) const {
    const Phase& phase = phases_[cursor.phase];
    const std::span<const View> rest = scanned(cursor, has_failed);
    const auto by = [&](const auto& score) {
        return Selection{lowest(store, rest, score), phase.first};
    };
    const auto degree = [&](View x) { return store.network().degrees[x.var >> 1]; };
    switch (phase.pick) {
        case Pick::in_order: break;
        case Pick::fewest_values: return {fewest_values(store, rest), phase.first};
        case Pick::most_values: return by([&](View x) { return ~store.size(x); });
        case Pick::smallest_min: return by([&](View x) { return store.min(x); });
        case Pick::largest_max: return by([&](View x) { return -store.max(x); });
        case Pick::most_constraints: return by([&](View x) { return -degree(x); });
        case Pick::fewest_values_then_most_constraints:
            return by([&](View x) { return std::pair(store.size(x), -degree(x)); });
        case Pick::largest_regret:
            return by([&](View x) { return store.min(x) - store.next(x, store.min(x) + 1); });
        case Pick::most_failures:
            return by(
                [&](View x) { return static_cast<float>(store.size(x)) / weights[x.var >> 1]; });
        case Pick::random: return by([&](View) { return random.next(); });
    }
    return {rest.front(), phase.first};
}

Decision decide(const Store& store, Selection selection, Random& random) {
    constexpr Value narrow = 32;
    constexpr Value as_good_as_unbounded = Value{1} << 30;
    const View x = selection.variable;
    const Value least = store.min(x);
    const Value most = store.max(x);
    const Literal lower_half = x <= least + (most - least) / 2;
    switch (selection.first) {
        case Try::min: return Decision::of(x <= least);
        case Try::max: return Decision::of(x >= most);
        case Try::not_min: return Decision::of(x >= least + 1);
        case Try::not_max: return Decision::of(x <= most - 1);
        case Try::lower_half: return Decision::of(lower_half);
        case Try::upper_half: return Decision::of(~lower_half);
        case Try::middle: return try_value(store, x, nearest_to_middle(store, x));
        case Try::median: return try_value(store, x, value_at(store, x, (store.size(x) - 1) / 2));
        case Try::random:
            return try_value(store, x, value_at(store, x, random.below(store.size(x))));
        case Try::automatic: break;
    }
    if (most - least < narrow) return Decision::of(x <= least);
    // Where there is no real bound, small numbers come first.
    if (least < -as_good_as_unbounded) {
        const Value nearer = most >= 0 ? 0 : 2 * most - narrow;
        return Decision::of(nearer > least ? x >= nearer : ~lower_half);
    }
    return Decision::of(lower_half);
}

}  // namespace bt::cp
