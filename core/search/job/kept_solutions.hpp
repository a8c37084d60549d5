// The best solutions so far, under `keep`.
#pragma once

#include <algorithm>
#include <bt/gain.hpp>
#include <bt/selection.hpp>
#include <set>
#include <vector>

#include "host/failure.hpp"
#include "host/model/assignment.hpp"
#include "system/memory_budget.hpp"

namespace bt::search {

struct ValuedPath {
    host::Path path;
    Gain gain = 0;

    // The better comes first.
    bool operator<(const ValuedPath& other) const {
        if (gain != other.gain) return gain > other.gain;
        return std::ranges::lexicographical_compare(host::identity_of(path),
                                                    host::identity_of(other.path));
    }
};

class KeptSolutions {
public:
    KeptSolutions(Keep keep, system::MemoryBudget& budget) : keep_(keep), reservation_(budget) {}

    // Of one above the level. False if it is here already.
    bool add(const ValuedPath& solution) {
        if (!solutions_.insert(solution).second) return false;
        Bytes bytes = reservation_.bytes() + bytes_of(solution);
        while (keep_.most ? solutions_.size() > *keep_.most
                          : solutions_.rbegin()->gain < solutions_.begin()->gain)
            bytes -= bytes_of(solutions_.extract(std::prev(solutions_.end())).value());
        reservation_.resize(bytes);
        return true;
    }

    // Only a solution with more gain than this can join them. It never falls.
    Gain level() const {
        if (solutions_.empty()) return no_gain;
        if (!keep_.most) return solutions_.begin()->gain - 1;
        return solutions_.size() == *keep_.most ? solutions_.rbegin()->gain : no_gain;
    }

    std::size_t size() const { return solutions_.size(); }
    std::vector<ValuedPath> best_first() const { return {solutions_.begin(), solutions_.end()}; }

private:
    // With room for the copies that a result is made of.
    static Bytes bytes_of(const ValuedPath& solution) {
        return 4 * (96 + sizeof(std::uint64_t) * solution.path.size());
    }

    Keep keep_;
    std::set<ValuedPath> solutions_;
    system::Reservation reservation_;
};

}  // namespace bt::search
