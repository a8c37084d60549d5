#include "constraints/model/assignment_words.hpp"

namespace bt::cp {

AssignmentWords::AssignmentWords(const Description& description) {
    std::vector<bool> is_placed(description.domains.size());
    const auto place = [&](std::uint32_t index) {
        if (index != 0 && !is_placed[index]) order_.push_back(index);
        is_placed[index] = true;
    };
    for (const Output& output : description.outputs) {
        for (const Int x : output.variables) place(x.id >> 1);
    }
    shown_ = order_.size();
    for (std::uint32_t index = 0; index < is_placed.size(); ++index) place(index);
}

Words AssignmentWords::write(const Assignment& assignment) const {
    Words words{BT_DECISION_BIT | shown_};
    words.reserve(1 + order_.size());
    for (const std::uint32_t index : order_) {
        const Value value = assignment[index];
        words.push_back(static_cast<std::uint64_t>(value) << 1 ^
                        static_cast<std::uint64_t>(value >> 63));
    }
    return words;
}

std::optional<Assignment> AssignmentWords::read(std::span<const std::uint64_t> words) const {
    if (words.size() != 1 + order_.size() || words[0] != (BT_DECISION_BIT | shown_))
        return std::nullopt;
    Assignment assignment(1 + order_.size());
    for (std::size_t place = 0; place < order_.size(); ++place) {
        const std::uint64_t word = words[1 + place];
        assignment[order_[place]] = clamped(static_cast<Value>(word >> 1 ^ -(word & 1)));
    }
    return assignment;
}

}  // namespace bt::cp
