// The pictures that a model has with no code of its own. Each shows what is fixed so far. The
// charts are drawn from `top` down, and give where the next may begin, which is `top` if they do
// not apply.
#pragma once

#include <bt/constraints/model.hpp>

#include "constraints/model/description.hpp"

namespace bt::cp::drawing {

double draw_gantt_chart(const Description& description, const Solution& so_far, double top,
                        Picture& picture);
double draw_routes(const Description& description, const Solution& so_far, double top,
                   Picture& picture);
void draw_values(const Description& description, const Solution& so_far, Picture& picture);

constexpr Int int_of(View x) { return {x.var, x.offset}; }

inline bool is_in_force(const Statement& statement, const Solution& so_far) {
    const auto [var, bound] = statement.enforcement.condition;
    return so_far.min({var, 0}) >= bound;
}

}  // namespace bt::cp::drawing
