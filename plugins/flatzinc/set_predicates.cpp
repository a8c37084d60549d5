// Each constraint on sets is a constraint on Booleans for each value that they may hold.
#include <algorithm>
#include <array>
#include <bt/stop.hpp>
#include <ranges>

#include "predicates.hpp"

namespace flatzinc {
namespace {

namespace cp = bt::cp;

// The values at which a constraint on these sets must be tested. Where no variable may hold a
// value, the ends of the constants' ranges, and the values beside them, stand for all the rest.
std::vector<Value> telling_values(const std::vector<const Set*>& sets) {
    bt::throw_if_stopped();
    std::vector<Value> values;
    for (const Set* set : sets) {
        values.insert(values.end(), set->values.begin(), set->values.end());
        for (const auto& [first, last] : set->ranges) {
            if (first > -cp::unbounded) values.push_back(first - 1);
            if (last < cp::unbounded) values.push_back(last + 1);
            values.insert(values.end(), {first, last});
        }
    }
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    std::erase_if(values, [&](Value value) {
        return std::ranges::none_of(sets, [&](const Set* set) { return set->may_hold(value); });
    });
    return values;
}

void membership(Call& call) {
    const Int x = call.integer(0);
    const Set& set = call.set(1);
    if (is_constant(x)) return call.post(cp::any_of({set.contains(x.offset)}));
    if (!set.is_variable()) return call.post(cp::member_of_ranges(x, set.ranges));
    const Bool is_member = call.condition();
    call.require_if(is_member, cp::member_of_ranges(x, set.ranges));
    for (std::size_t index = 0; index < set.values.size(); ++index) {
        const Bool is_value = call.model().whether(cp::Sum(x) == set.values[index]);
        call.require(cp::any_of({!is_value, !is_member, set.holds[index]}));
        if (call.form() == Call::Form::reified)
            call.require(cp::any_of({!is_value, is_member, !set.holds[index]}));
    }
}

void cardinality(Call& call) {
    const Set& set = call.set(0);
    const cp::Sum count = set.is_variable() ? cp::sum(set.holds) : values_in(set.ranges).size();
    call.post(count == call.integer(1));
}

template <std::size_t Inner>
void subset(Call& call) {
    const Set &inner = call.set(Inner), &outer = call.set(1 - Inner);
    for (const Value value : telling_values({&inner, &outer}))
        call.add_clause({!inner.contains(value), outer.contains(value)});
    call.post_parts();
}

void disjoint(Call& call) {
    const Set &a = call.set(0), &b = call.set(1);
    for (const Value value : telling_values({&a, &b}))
        call.add_clause({!a.contains(value), !b.contains(value)});
    call.post_parts();
}

void add_equivalence(Call& call, Bool a, Bool b) {
    if (call.is_plain()) return call.require(cp::Sum(a) == b);
    call.add_clause({!call.differ(a, b)});
}

void same_sets(Call& call) {
    const Set &a = call.set(0), &b = call.set(1);
    for (const Value value : telling_values({&a, &b}))
        add_equivalence(call, a.contains(value), b.contains(value));
    call.post_parts();
}

void different_sets(Call& call) {
    const Set &a = call.set(0), &b = call.set(1);
    std::vector<Bool> differences;
    for (const Value value : telling_values({&a, &b}))
        differences.push_back(call.differ(a.contains(value), b.contains(value)));
    call.post(cp::any_of(differences));
}

// Sets are ordered as their sorted lists of members are in a dictionary. At the first value that
// only one of them holds, that one comes first, unless the other list has ended.
template <bool OrEqual>
void precedes(Call& call) {
    const Set &a = call.set(0), &b = call.set(1);
    const std::vector<Value> values = telling_values({&a, &b});
    Bool is_before = OrEqual, a_goes_on = false, b_goes_on = false;
    for (const Value value : std::views::reverse(values)) {
        const Bool in_a = a.contains(value), in_b = b.contains(value);
        const Bool differs = call.differ(in_a, in_b);
        const Bool decided = call.either(call.both(in_a, b_goes_on), call.both(in_b, !a_goes_on));
        is_before = call.either(call.both(differs, decided), call.both(!differs, is_before));
        a_goes_on = call.either(a_goes_on, in_a);
        b_goes_on = call.either(b_goes_on, in_b);
    }
    call.post(cp::any_of({is_before}));
}

Bool in_union(Call& call, Bool a, Bool b) { return call.either(a, b); }
Bool in_intersection(Call& call, Bool a, Bool b) { return call.both(a, b); }
Bool in_difference(Call& call, Bool a, Bool b) { return call.both(a, !b); }
Bool in_just_one(Call& call, Bool a, Bool b) { return call.differ(a, b); }

template <Bool (*IsInResult)(Call&, Bool, Bool)>
void combine(Call& call) {
    const Set &a = call.set(0), &b = call.set(1), &result = call.set(2);
    for (const Value value : telling_values({&a, &b, &result})) {
        add_equivalence(call, result.contains(value),
                        IsInResult(call, a.contains(value), b.contains(value)));
    }
    call.post_parts();
}

void set_element(Call& call) {
    const std::vector<const Set*> sets = call.sets(1);
    const Set& result = call.set(2);
    const Int index = call.integer(0);
    if (sets.empty()) return call.post(cp::any_of({}));
    const Int position = position_in_array(call, index, sets.size());
    std::vector<const Set*> all = sets;
    all.push_back(&result);
    for (const Value value : telling_values(all)) {
        bt::throw_if_stopped();
        Ints holders;
        for (const Set* set : sets) holders.push_back(set->contains(value));
        call.add_part(cp::Sum(result.contains(value)) == call.model().element(holders, position));
    }
    call.post_parts();
}

}  // namespace

std::span<const Predicate> set_predicates() {
    static constexpr auto table = std::to_array<Predicate>({
        {"set_in", 2, membership},
        {"set_card", 2, cardinality},
        {"set_subset", 2, subset<0>},
        {"set_superset", 2, subset<1>},
        {"set_eq", 2, same_sets},
        {"set_ne", 2, different_sets},
        {"set_le", 2, precedes<true>},
        {"set_lt", 2, precedes<false>},
        {"set_union", 3, combine<in_union>},
        {"set_intersect", 3, combine<in_intersection>},
        {"set_diff", 3, combine<in_difference>},
        {"set_symdiff", 3, combine<in_just_one>},
        {"array_set_element", 3, set_element},
        {"array_var_set_element", 3, set_element},
        {"array_var_set_element_nonshifted", 3, set_element},
        {"gecode_disjoint", 2, disjoint},
    });
    return table;
}

}  // namespace flatzinc
