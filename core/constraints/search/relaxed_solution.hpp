// The solution of the linear relaxation at the root, which one search leaves for the others.
#pragma once

#include <algorithm>
#include <bt/gain.hpp>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace bt::cp {

struct RelaxedSolution {
    // On the gain.
    struct Bounds {
        double by_propagation, by_relaxation;

        // The part of the gap to the best solution that the relaxation closes.
        double tightness(Gain best) const {
            return std::clamp((by_propagation - by_relaxation) /
                                  std::max(1.0, by_propagation - static_cast<double>(best)),
                              0.0, 1.0);
        }
    };
    struct Column {
        double value = 0;
        double reduced_cost = -1;  // below 0 if the variable is no column
    };

    Bounds bounds;
    std::vector<Column> columns;  // by variable
};

class LatestRelaxedSolution {
public:
    void set(RelaxedSolution solution) {
        const std::scoped_lock lock(mutex_);
        latest_ = std::make_shared<const RelaxedSolution>(std::move(solution));
    }
    // Null until there is one.
    std::shared_ptr<const RelaxedSolution> get() const {
        const std::scoped_lock lock(mutex_);
        return latest_;
    }

private:
    mutable std::mutex mutex_;
    std::shared_ptr<const RelaxedSolution> latest_;
};

}  // namespace bt::cp
