#include "constraints/search/dive/path_finder.hpp"

#include <algorithm>
#include <stdexcept>

namespace bt::cp {

void PathFinder::restart() {
    engine_.start_from(tree_.model().plain().root);
    cursor_ = {};
}

const DomainSplit* PathFinder::split() {
    return tree_.make_split(engine_, cursor_, split_) ? &split_ : nullptr;
}

bool PathFinder::take(std::size_t position) {
    return split_.impose(engine_, position, position) && engine_.propagate();
}

std::vector<std::uint64_t> PathFinder::path_to(const Assignment& assignment) {
    const std::vector<Value> bounds = tree_.model().bounds_of(assignment);
    std::vector<std::uint64_t> path;
    restart();
    while (const DomainSplit* next = split()) {
        const Value value = bounds[next->variable.var] + next->variable.offset;
        const auto interval = std::ranges::lower_bound(next->intervals, value, {}, &Range::second);
        path.push_back(static_cast<std::uint64_t>(interval - next->intervals.begin()));
        if (interval == next->intervals.end() || interval->first > value || !take(path.back()))
            throw std::logic_error("propagation rules out a solution; bt-run check may find why");
    }
    return path;
}

}  // namespace bt::cp
