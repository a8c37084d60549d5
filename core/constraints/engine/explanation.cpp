#include "constraints/engine/explanation.hpp"

#include <algorithm>
#include <bit>

#include "constraints/engine/store.hpp"

namespace bt::cp {

// In a store that learns, each hole has a false equality, or has been there from the start.
bool Explanation::contains(View x, Value value) const {
    if (value < min(x) || value > max(x)) return false;
    if (!store_.is_hole(x, value)) return true;
    const Var equality = store_.equality_of(x, value);
    return equality != 0 && !is_true(~truth_of(equality));
}

bool Explanation::root_contains(View x, Value value) const {
    if (value < root_min(x) || value > root_max(x)) return false;
    const Var equality = store_.equality_of(x, value);
    if (equality == 0) return !store_.is_hole(x, value);
    return root_max({equality}) >= truth_of(equality).bound;
}

void Explanation::add_bounds(View x) {
    add_min(x);
    add_max(x);
}

void Explanation::add_equal(View x, Value value) {
    if (const Var equality = store_.equality_of(x, value);
        equality != 0 && is_true(truth_of(equality))) {
        add(truth_of(equality));
    } else {
        add(x >= value);
        add(x <= value);
    }
}

void Explanation::add_not_equal(View x, Value value) {
    if (value < root_min(x) || value > root_max(x)) return;
    const Var equality = store_.equality_of(x, value);
    if (equality == 0 && store_.is_hole(x, value)) return;
    if (equality != 0 && is_true(~truth_of(equality))) {
        add(~truth_of(equality));
    } else {
        add(value < min(x) ? x >= value + 1 : x <= value - 1);
    }
}

void Explanation::add_domain(View x) {
    const Value least = min(x);
    const Value most = max(x);
    if (least == most) return add_equal(x, least);
    add_bounds(x);
    if (!store_.can_have_holes(x)) return;
    for (Value value = least + 1; value < most; ++value) {
        if (!contains(x, value)) add_not_equal(x, value);
    }
}

void Explanation::add_within(View x, Value first, std::uint64_t values) {
    const int low = std::countr_zero(values);
    const int high = 63 - std::countl_zero(values);
    add(x >= first + low);
    add(x <= first + high);
    for (int place = low + 1; place < high; ++place) {
        if ((values >> place & 1) == 0) add_not_equal(x, first + place);
    }
}

void Explanation::add_disjoint(View x, View y) {
    if (root_min(x) == root_max(x)) return add_not_equal(y, root_min(x));
    if (root_min(y) == root_max(y)) return add_not_equal(x, root_min(y));
    if (min(y) < min(x)) std::swap(x, y);
    const Value first = min(y);
    if (max(x) < first) {
        add(x <= first - 1);
        add(y >= first);
        return;
    }
    const Value last = std::min(max(x), max(y));
    if (first == max(y)) {
        add_equal(y, first);
        add_not_equal(x, first);
        return;
    }
    add(y >= first);
    add((max(x) == last ? x : y) <= last);
    for (Value value = first; value <= last; ++value)
        add_not_equal(root_contains(y, value) && !contains(x, value) ? x : y, value);
}

std::span<std::uint64_t> Explanation::scratch_words(std::size_t count) {
    return store_.scratch<std::uint64_t>(Store::scratch_slots - 1, count);
}

}  // namespace bt::cp
