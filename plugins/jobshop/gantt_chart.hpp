#pragma once

#include <bt/constraints/model.hpp>
#include <bt/picture.hpp>

#include "model.hpp"

namespace jobshop {

// A row for each machine and a colour for each job. Operations with no start or machine yet are
// left out.
void draw_gantt_chart(const Instance& shop, const Schedule& schedule,
                      const bt::cp::Solution& so_far, bt::Picture& picture);

}  // namespace jobshop
