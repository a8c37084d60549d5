// Differences as a graph: x + d <= y is an arc from x to y, whether d is a number or a variable.
//
// The engine follows changes in the order in which they came. That is quickest for a short run, but
// may raise each bound of a long chain once for each link. So where the same bounds keep rising, it
// has the arcs relaxed in topological order, as in Goldberg and Radzik's search for shortest paths.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "constraints/engine/store.hpp"

namespace bt::cp {

class DifferenceGraph {
public:
    // Whether the changes are mostly to bounds that have changed among them already.
    bool are_repetitive(const Store& store, std::span<const Change> changes);
    // Relaxes the arcs from the variables of those changes. False at a contradiction.
    bool relax(Store& store);

private:
    bool is_new(Var var) { return std::exchange(marks_[var], mark_) != mark_; }
    void sort_from_sources(Store& store);

    std::vector<std::uint64_t> marks_;  // by signed variable
    std::uint64_t mark_ = 0;
    std::vector<Var> sources_, order_;
};

}  // namespace bt::cp
