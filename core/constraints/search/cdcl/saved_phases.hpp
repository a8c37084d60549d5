// Phase saving: the value that a search tries first for a variable is its last one, or that of the
// best solution.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "constraints/engine/engine.hpp"
#include "constraints/model/statements.hpp"
#include "constraints/search/branching.hpp"

namespace bt::cp {

class SavedPhases {
public:
    // The engine is at its root.
    SavedPhases(const Engine& engine, const Branching& branching);

    bool has_best() const { return !best_.empty(); }
    Value best(View x) const;
    const Assignment& best() const { return best_; }
    void set_best(Assignment best) { best_ = std::move(best); }
    Value saved(View x) const { return value_in(saved_, x); }
    // The best solution. Until there is one, it is the longest trail that has had no conflict
    // (Biere and Fleury, 2020).
    Value target(View x) const {
        return has_best() ? best(x) : value_in(target_.empty() ? saved_ : target_, x);
    }

    // It is kept if it is the longest since `forget_target_length`.
    void offer_target(std::span<const Change> trail);
    void forget_target_length() { target_length_ = 0; }
    // Of changes that are about to be undone.
    void save(std::span<const Change> changes) { move_within(changes, saved_); }
    void save(View x, Value value) { assign(saved_, x, value); }
    // The bounds fix the first variables of the network. The others follow from those.
    void take_best(std::span<const Value> bounds);

private:
    void move_within(std::span<const Change> changes, std::vector<Value>& values) const;
    // A variable that is newer than the values is 0.
    static Value value_in(const std::vector<Value>& values, View x) {
        return x.var >> 1 < values.size() ? Valuation(values)[x] : x.offset;
    }

    const Engine& engine_;
    std::vector<Value> saved_, best_, target_;
    std::size_t target_length_ = 0;
};

}  // namespace bt::cp
