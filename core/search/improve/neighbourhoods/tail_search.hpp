// Beams that keep the start of a solution and make all the rest anew. A bound is often too weak to
// guide a beam from the root, but sharp enough once the first choices are good ones.
#pragma once

#include <cstddef>

#include "search/improve/neighbourhoods/neighbourhood.hpp"

namespace bt::search {

class TailSearch {
public:
    // One beam may cost more than a round of annealing earns for it, so the work is saved up.
    void earn(double annealing_work) { credit_ += ratio_ * annealing_work; }
    bool is_affordable(std::size_t length) const;
    // True if it has moved the trial to another solution that is at least as good.
    bool search(NeighbourhoodSearch& beam, PathTrial& trial, Random& random);

private:
    double ratio_ = 0.25;  // its work against that of the annealing
    double credit_ = 0;
    std::size_t width_ = 16;
    double work_per_state_ = 100;  // for each one that a beam has room for
};

}  // namespace bt::search
