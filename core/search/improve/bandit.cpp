#include "search/improve/bandit.hpp"

#include <algorithm>

namespace bt::search {

void Bandit::draw(Random& random) {
    double rates = 0;
    for (const Totals& its : operators_) rates += its.reward / its.work;
    const auto uses_for = [&](const Totals& its) {
        const double earned = rates > 0 ? its.reward / its.work / rates : 0;
        const double share =
            exploring_ / static_cast<double>(operators_.size()) + (1 - exploring_) * earned;
        return share * its.uses / its.work;
    };
    double uses = 0;
    for (const Totals& its : operators_) uses += uses_for(its);

    // Points at even steps, so that each operator gets very nearly its due.
    const double step = uses / static_cast<double>(batch_);
    double point = step * (1 - random.fraction());
    for (std::size_t index = 0; index < operators_.size(); ++index) {
        Totals& its = operators_[index];
        for (point -= uses_for(its); point <= 0; point += step) drawn_.push_back(index);
        // What an operator costs is remembered however long it goes unused.
        const double kept = std::max(decay_, 1 / its.uses);
        its = {its.reward * decay_, its.work * kept, its.uses * kept};
    }
    if (drawn_.empty()) drawn_.push_back(operators_.size() - 1);
}

}  // namespace bt::search
