#include "search/improve/neighbourhoods/tail_search.hpp"

#include <algorithm>

namespace bt::search {

bool TailSearch::is_affordable(std::size_t length) const {
    return credit_ >= work_per_state_ * static_cast<double>(length * width_);
}

bool TailSearch::search(NeighbourhoodSearch& beam, PathTrial& trial, Random& random) {
    const std::size_t length = trial.steps().size();
    const std::size_t freed = length - random.below(length - length / 5);
    const Gain before = trial.gain();
    const double work = trial.work();
    trial.add_work(16 + length);
    const bool moved = beam.search({Neighbourhood::Pattern::tail, Repair::replace, freed, width_},
                                   static_cast<std::uint64_t>(std::min(credit_ / 8, 1e6)) + 64);
    const double spent = trial.work() - work;
    credit_ -= spent;
    work_per_state_ += (spent / static_cast<double>(freed * width_) - work_per_state_) / 4;
    // The ratio holds when about one beam in 35 finds a better solution.
    ratio_ = std::clamp(ratio_ * (trial.gain() > before ? 2 : 0.98), 0.05, 3.0);
    width_ = std::size_t{16} << random.below(3);
    return moved;
}

}  // namespace bt::search
