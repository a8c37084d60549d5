#include "constraints/plain/path_finder.hpp"

#include <algorithm>
#include <stdexcept>

namespace bt::cp {

void PathFinder::restart() {
    engine_.start_from(face_.model().plain().root);
    steps_.clear();
    path_.clear();
    cursor_ = {};
    is_sound_ = false;
}

const Offer* PathFinder::offer() {
    return face_.make_offer(engine_, cursor_, offer_) ? &offer_ : nullptr;
}

bool PathFinder::take(std::size_t position) {
    steps_.push_back({offer_.variable, offer_.intervals[position], cursor_});
    path_.push_back(position);
    engine_.open_level();
    return offer_.impose(engine_, position, position) && engine_.propagate();
}

const std::vector<std::uint64_t>& PathFinder::path_to(std::span<const Value> bounds) {
    const auto value_of = [&](View x) { return bounds[x.var] + x.offset; };
    if (!is_sound_) restart();
    is_sound_ = false;
    const auto parting = std::ranges::find_if(steps_, [&](const Step& step) {
        const Value value = value_of(step.variable);
        return value < step.interval.first || value > step.interval.second;
    });
    if (parting != steps_.end()) cursor_ = parting->cursor;
    steps_.erase(parting, steps_.end());
    path_.resize(steps_.size());
    engine_.backtrack(steps_.size());
    while (const Offer* next = offer()) {
        const Value value = value_of(next->variable);
        const auto interval = std::ranges::lower_bound(next->intervals, value, {}, &Range::second);
        if (interval == next->intervals.end() || interval->first > value ||
            !take(static_cast<std::size_t>(interval - next->intervals.begin())))
            throw std::logic_error("a solution breaks a constraint; bt-run check may find why");
    }
    is_sound_ = true;
    return path_;
}

}  // namespace bt::cp
