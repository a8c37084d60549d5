// Collects the literals that forced a change. It shows the domains as they were just before.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "constraints/model/literal.hpp"

namespace bt::cp {

class Store;

class Explanation {
public:
    // `position` is on the trail.
    Explanation(Store& store, std::size_t position, std::vector<Literal>& literals)
        : store_(store), position_(position), literals_(literals) {}

    Value min(View x) const;
    Value max(View x) const { return -min(-x); }
    bool is_fixed(View x) const { return min(x) == max(x); }
    bool is_true(Literal literal) const { return min({literal.var}) >= literal.bound; }
    bool contains(View x, Value value) const;
    // As `Store::mask`.
    std::uint64_t mask(View x, Value first) const;
    // Before any decision.
    Value root_min(View x) const;
    Value root_max(View x) const { return -root_min(-x); }
    bool root_contains(View x, Value value) const;

    // Each of these must be true.
    void add(Literal literal) { literals_.push_back(literal); }
    void add_min(View x) { add(x >= min(x)); }
    void add_max(View x) { add_min(-x); }
    void add_bounds(View x);
    void add_equal(View x, Value value);
    void add_not_equal(View x, Value value);
    void add_domain(View x);
    // x is `first` plus the place of one of these bits.
    void add_within(View x, Value first, std::uint64_t values);
    // They have no value in common.
    void add_disjoint(View x, View y);

    // As `Store::scratch`.
    std::span<std::uint64_t> scratch_words(std::size_t count);
    void charge(std::size_t work);

private:
    Store& store_;
    std::size_t position_;
    std::vector<Literal>& literals_;
};

}  // namespace bt::cp
