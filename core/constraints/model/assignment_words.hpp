// An assignment as the words that the host keeps of a solution, and a checkpoint holds. The first
// word counts the variables that are shown. Their values follow, in the order of the outputs, and
// then those of the other variables, in their own order. A value has its sign in its lowest bit.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "constraints/model/assignment.hpp"

namespace bt::cp {

using Words = std::vector<std::uint64_t>;

class AssignmentWords {
public:
    explicit AssignmentWords(const Description& description);

    Words write(const Assignment& assignment) const;
    // Nothing if they have the wrong length for this model.
    std::optional<Assignment> read(std::span<const std::uint64_t> words) const;

    // The indices of the variables in which solutions differ.
    std::span<const std::uint32_t> shown() const { return std::span(order_).first(shown_); }

private:
    std::vector<std::uint32_t> order_;
    std::size_t shown_ = 0;
};

}  // namespace bt::cp
