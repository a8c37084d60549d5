#include "constraints/drawing/charts.hpp"

namespace bt::cp {

bool Model::draw_timelines(const Solution& so_far, Picture& picture) const {
    const double below_routes = drawing::draw_routes(*description_, so_far, 0, picture);
    return drawing::draw_gantt_chart(*description_, so_far, below_routes, picture) != 0;
}

void Model::draw(const Solution& so_far, Picture& picture) const {
    if (!draw_timelines(so_far, picture)) drawing::draw_values(*description_, so_far, picture);
}

}  // namespace bt::cp
