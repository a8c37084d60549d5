#include "constraints/plain/path_finder.hpp"

#include <algorithm>
#include <stdexcept>

namespace bt::cp {

void PathFinder::restart() {
    engine_.start_from(face_.model().plain().root);
    cursor_ = {};
}

const Offer* PathFinder::offer() {
    return face_.make_offer(engine_, cursor_, offer_) ? &offer_ : nullptr;
}

bool PathFinder::take(std::size_t position) {
    return offer_.impose(engine_, position, position) && engine_.propagate();
}

std::vector<std::uint64_t> PathFinder::path_to(const Assignment& assignment) {
    const std::vector<Value> bounds = face_.bounds_of(assignment);
    std::vector<std::uint64_t> path;
    restart();
    while (const Offer* next = offer()) {
        const Value value = bounds[next->variable.var] + next->variable.offset;
        const auto interval = std::ranges::lower_bound(next->intervals, value, {}, &Range::second);
        path.push_back(static_cast<std::uint64_t>(interval - next->intervals.begin()));
        if (interval == next->intervals.end() || interval->first > value || !take(path.back()))
            throw std::logic_error("propagation rules out a solution; bt-run check may find why");
    }
    return path;
}

}  // namespace bt::cp
