// Of each two rectangles, one ends before the other begins, along some axis. The terms are the
// values of x, those of y, the widths and the heights.
#include <algorithm>
#include <array>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/globals/scheduling.hpp"
#include "constraints/propagators/kinds.hpp"

namespace bt::cp {
namespace {

struct Axis {
    std::span<const View> starts, sizes;
};

// The rectangles that a line crosses fit along it.
void post_projection(Builder& builder, const Axis& along, const Axis& across) {
    std::vector<Task> tasks;
    Value least = largest_value;
    Value most = -largest_value;
    for (std::size_t index = 0; index < along.starts.size(); ++index) {
        const Task task{along.starts[index], along.sizes[index], across.sizes[index]};
        if (builder.min(task.duration) < 0 || builder.min(task.demand) < 0) continue;
        tasks.push_back(task);
        least = std::min(least, builder.min(across.starts[index]));
        most = std::max(most, builder.max(across.starts[index]) + builder.max(task.demand));
    }
    if (tasks.size() >= 3 && most - least <= largest_value)
        add_time_table(builder, tasks, constant(most - least));
}

void order_pairs(Builder& builder, std::span<const Axis> axes) {
    for (std::size_t one = 0; one < axes[0].starts.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            std::vector<Literal> ways;
            for (const auto& [starts, sizes] : axes) {
                for (const auto& [first, second] : {std::pair(one, other), {other, one}}) {
                    Linear gap({{1, starts[first]}, {1, sizes[first]}, {-1, starts[second]}}, 0);
                    ways.push_back(builder.new_boolean());
                    post_at_most(builder, std::move(gap), ways.back());
                }
            }
            builder.clause(std::move(ways));
        }
    }
}

}  // namespace

void post_no_overlap(Builder& builder, const Posting& posting) {
    const std::size_t count = posting.terms.size() / 4;
    const auto part = [&](std::size_t index) {
        return posting.terms.subspan(index * count, count);
    };
    const std::array axes{Axis{part(0), part(2)}, Axis{part(1), part(3)}};
    if (builder.may_decompose(2 * count * count)) {
        order_pairs(builder, axes);
    } else {
        std::vector<Extent> extents;
        for (std::size_t box = 0; box < count; ++box) {
            for (const auto& [starts, sizes] : axes) extents.push_back({starts[box], sizes[box]});
        }
        add_separation(builder, extents, axes.size());
    }
    post_projection(builder, axes[0], axes[1]);
    post_projection(builder, axes[1], axes[0]);
}

}  // namespace bt::cp
