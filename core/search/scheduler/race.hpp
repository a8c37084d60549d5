// Searches that each prove ever lower ceilings on their own. One may be the quickest for a while
// and then blow up, so each is judged by what its latest ceiling cost it, beside what that cost the
// best.
#pragma once

#include <algorithm>
#include <bt/gain.hpp>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "search/tables/memo_table.hpp"

namespace bt::search {

class Racer {
public:
    explicit Racer(double node_cost) : node_cost_(node_cost) {}
    Racer rival(double node_cost) const { return {node_cost, marks_}; }

    double node_cost() const { return node_cost_; }
    // From 0 to 1. It also falls when the next ceiling is long overdue.
    double standing() const {
        constexpr double patience = 16, least_cost = 1e5;
        return std::max(
            standing_ * std::min(1.0, patience * (cost_of_ceiling_ + least_cost) / cost_),
            std::pow(share_of_repeats_, 3));
    }

    void spend(double nodes) { cost_ += nodes * node_cost_; }
    // For one that keeps every key. When most that it meets are repeats, it is running out of new
    // states, or sparing itself far more than a rival can.
    void hear_of_keys(Lookups lookups) {
        if (lookups.all != 0)
            share_of_repeats_ =
                static_cast<double>(lookups.repeats) / static_cast<double>(lookups.all);
    }
    void reach(Gain ceiling) {
        if (ceiling >= ceiling_) return;
        ceiling_ = ceiling;
        double least = cost_;
        for (const Mark& mark : *marks_) {
            if (mark.ceiling <= ceiling) least = std::min(least, mark.cost);
        }
        if (least == cost_) marks_->push_back({ceiling, cost_});
        cost_of_ceiling_ = cost_;
        // Squared, so that a search that is clearly behind costs next to nothing.
        standing_ = least * least / (cost_ * cost_);
    }

private:
    struct Mark {
        Gain ceiling;
        double cost;
    };
    using Marks = std::shared_ptr<std::vector<Mark>>;

    Racer(double node_cost, Marks marks) : node_cost_(node_cost), marks_(std::move(marks)) {}

    double node_cost_;
    Marks marks_ = std::make_shared<std::vector<Mark>>();
    Gain ceiling_ = unlimited;
    double cost_ = 1, cost_of_ceiling_ = 0, standing_ = 0, share_of_repeats_ = 0;
};

}  // namespace bt::search
