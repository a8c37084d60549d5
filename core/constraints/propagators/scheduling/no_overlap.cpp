// Of each two rectangles, one ends before the other begins, along some axis.
#include <algorithm>
#include <array>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/scheduling/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

using Box = NoOverlap::Box;

// The rectangles that a line crosses fit along it.
void post_projection(Builder& builder, std::span<const Box> boxes, Extent Box::* along,
                     Extent Box::* across) {
    std::vector<Task> tasks;
    Value least = largest_value;
    Value most = -largest_value;
    for (const Box& box : boxes) {
        Task task{(box.*along).start, (box.*along).size, (box.*across).size};
        if (builder.min(task.duration) < 0 || builder.min(task.demand) < 0) continue;
        task.demand = zero_unless(builder, task.demand, box.x.present);
        tasks.push_back(task);
        least = std::min(least, builder.min((box.*across).start));
        most = std::max(most, builder.max((box.*across).start) + builder.max(task.demand));
    }
    if (tasks.size() >= 3 && most - least <= largest_value)
        add_time_table(builder, tasks, constant(most - least));
}

void order_boxes(Builder& builder, const Box& one, const Box& other) {
    std::vector<Literal> ways{one.x.present <= 0, other.x.present <= 0};
    for (const auto& [first, second] :
         {std::pair(one.x, other.x), {other.x, one.x}, {one.y, other.y}, {other.y, one.y}}) {
        ways.push_back(builder.new_boolean());
        post_at_most(builder, {{{1, first.start}, {1, first.size}, {-1, second.start}}, 0},
                     ways.back());
    }
    builder.clause(std::move(ways));
}

// In each box, x says whether all of it is present.
void post_boxes(Builder& builder, std::span<const Box> boxes) {
    if (builder.may_decompose(2 * boxes.size() * boxes.size())) {
        for (std::size_t one = 0; one < boxes.size(); ++one) {
            for (const Box& other : boxes.first(one)) order_boxes(builder, boxes[one], other);
        }
    } else {
        std::vector<Extent> extents;
        for (const Box& box : boxes) extents.insert(extents.end(), {box.x, box.y});
        add_separation(builder, extents, 2);
    }
    post_projection(builder, boxes, &Box::x, &Box::y);
    post_projection(builder, boxes, &Box::y, &Box::x);
}

}  // namespace

void NoOverlap::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    std::vector<Box> possible;
    for (Box box : boxes) {
        if (box.x.present != box.y.present)
            box.x.present = zero_unless(builder, box.x.present, box.y.present);
        if (builder.max(box.x.present) == 1) possible.push_back(box);
    }
    post_boxes(builder, possible);
}

}  // namespace bt::cp
