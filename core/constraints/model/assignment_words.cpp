#include "constraints/model/assignment_words.hpp"

#include <bt/varint.hpp>

namespace bt::cp {

AssignmentWords::AssignmentWords(const Description& description) {
    std::vector<bool> is_placed(description.domains.size());
    const auto place = [&](std::uint32_t index) {
        if (index != 0 && !is_placed[index]) order_.push_back(index);
        is_placed[index] = true;
    };
    for (const View x : description.shown) place(x.var >> 1);
    shown_ = order_.size();
    for (std::uint32_t index = 0; index < is_placed.size(); ++index) place(index);
}

Words AssignmentWords::write(const Assignment& assignment) const {
    Words words{BT_DECISION_BIT | shown_};
    words.reserve(1 + order_.size());
    for (const std::uint32_t index : order_) words.push_back(to_zigzag(assignment[index]));
    return words;
}

std::optional<Assignment> AssignmentWords::read(std::span<const std::uint64_t> words) const {
    if (words.size() != 1 + order_.size() || words[0] != (BT_DECISION_BIT | shown_))
        return std::nullopt;
    Assignment assignment(1 + order_.size());
    for (std::size_t place = 0; place < order_.size(); ++place)
        assignment[order_[place]] = clamped(from_zigzag(words[1 + place]));
    return assignment;
}

}  // namespace bt::cp
