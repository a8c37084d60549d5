#include "search/improve/bandit.hpp"

#include <algorithm>

namespace bt::search {

void Bandit::draw(Random& random) {
    double rates = 0;
    for (const Arm& arm : arms_) rates += arm.reward / arm.work;
    const auto pulls_for = [&](const Arm& arm) {
        const double earned = rates > 0 ? arm.reward / arm.work / rates : 0;
        const double share =
            exploring_ / static_cast<double>(arms_.size()) + (1 - exploring_) * earned;
        return share * arm.pulls / arm.work;
    };
    double pulls = 0;
    for (const Arm& arm : arms_) pulls += pulls_for(arm);

    // Points at even steps, so that each arm gets very nearly its due.
    const double step = pulls / static_cast<double>(batch_);
    double point = step * (1 - random.fraction());
    for (std::size_t index = 0; index < arms_.size(); ++index) {
        Arm& arm = arms_[index];
        for (point -= pulls_for(arm); point <= 0; point += step) drawn_.push_back(index);
        // What an arm costs is remembered however long it rests.
        const double kept = std::max(decay_, 1 / arm.pulls);
        arm = {arm.reward * decay_, arm.work * kept, arm.pulls * kept};
    }
    if (drawn_.empty()) drawn_.push_back(arms_.size() - 1);
}

}  // namespace bt::search
