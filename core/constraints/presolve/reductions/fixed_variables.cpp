// A variable that has one value becomes a constant, and the others close up.
#include <algorithm>

#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {

std::size_t drop_fixed_variables(PresolvedModel& model) {
    std::vector<View> views(model.domains.size());
    std::vector<Range> domains{{0, 0}};
    for (Var index = 1; index < views.size(); ++index) {
        const Range domain = model.domains[index];
        if (domain.first == domain.second && index != model.gain.value_or(View{}).var >> 1) {
            views[index] = constant(domain.first);
        } else {
            views[index] = {static_cast<Var>(2 * domains.size())};
            domains.push_back(domain);
        }
    }
    const std::size_t dropped = views.size() - domains.size();
    if (dropped != 0) model.substitute(std::move(views), std::move(domains));
    return dropped;
}

}  // namespace bt::cp
