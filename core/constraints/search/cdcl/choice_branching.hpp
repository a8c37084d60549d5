// Branching for a model that is stated as sets of Booleans of which exactly one is true. It takes
// the set that has the fewest left for its failures, and makes the cheapest of those true.
#pragma once

#include <optional>
#include <vector>

#include "constraints/engine/store.hpp"

namespace bt::cp {

class ChoiceBranching {
public:
    ChoiceBranching() = default;
    // The costs are terms of the objective.
    ChoiceBranching(const Formulation& model, std::span<const Term> costs);

    bool has_choices() const { return choices_.size() != 0; }
    // The sets before `first_open` are settled, and it moves that on.
    std::optional<Literal> choose(Store& store, std::uint32_t& first_open);
    // It is put down to the last set that it chose from.
    void note_conflict() { ++failures_[last_]; }

private:
    Lists<Literal> choices_;  // each from the cheapest up
    std::vector<float> failures_;
    std::size_t last_ = 0;
};

}  // namespace bt::cp
