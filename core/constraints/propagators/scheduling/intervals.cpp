// The end of an interval, and the ways to do a task.
#include <algorithm>
#include <set>
#include <vector>

#include "constraints/propagators/arithmetic/at_most_one.hpp"
#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/scheduling/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// The task is at least as long as the shortest way that is left.
void post_least_size(Builder& builder, const Extent& task, const std::vector<Extent>& ways,
                     bool is_negated) {
    constexpr std::size_t most_steps = 32;
    const auto size_of = [&](const Extent& extent) {
        return is_negated ? -extent.size : extent.size;
    };
    std::set<Value> sizes;
    for (const Extent& way : ways) sizes.insert(builder.min(size_of(way)));
    for (std::size_t steps = 0; const Value size : sizes) {
        if (++steps > most_steps) break;
        std::vector<Literal> literals{task.present <= 0, size_of(task) >= size};
        for (const Extent& way : ways) {
            if (builder.min(size_of(way)) < size) literals.push_back(way.present >= 1);
        }
        builder.clause(std::move(literals));
    }
}

}  // namespace

View zero_unless(Builder& builder, View x, View present) {
    if (builder.is_fixed(present)) return builder.min(present) == 1 ? x : constant(0);
    if (builder.is_fixed(x) && builder.min(x) == 1) return present;
    const View result = new_auxiliary(builder, std::min<Value>(builder.min(x), 0),
                                      std::max<Value>(builder.max(x), 0));
    if (builder.is_fixed(x)) {
        post_equal(builder, {{{1, result}, {-builder.min(x), present}}, 0});
        return result;
    }
    builder.difference(x, 0, result, present >= 1);
    builder.difference(result, 0, x, present >= 1);
    builder.implies(present <= 0, result <= 0);
    builder.implies(present <= 0, result >= 0);
    return result;
}

View natural_size(Builder& builder, View size, View present) {
    if (builder.min(size) < 0) size = zero_unless(builder, size, present);
    builder.require(size >= 0);
    return size;
}

TimedTask timed(Builder& builder, const Task& task) {
    const View start = task.start;
    const View duration = task.duration;
    const Literal present = builder.is_true(task.demand >= 1) ? always : task.demand >= 1;
    if (builder.is_fixed(duration))
        return {start, duration, start + builder.min(duration), present};
    for (const Literal condition : {always, present}) {
        if (const auto end = builder.known_end(start, duration, condition))
            return {start, duration, *end, present};
    }
    const View end = new_auxiliary(builder, builder.min(start) + builder.min(duration),
                                   builder.max(start) + builder.max(duration));
    post_equal(builder, {{{1, start}, {1, duration}, {-1, end}}, 0});
    return {start, duration, end, present};
}

void IntervalEnd::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    const Literal present = builder.is_true(task.present >= 1) ? always : task.present >= 1;
    builder.implies(present, task.size >= 0);
    post_equal(builder, {{{1, task.start}, {1, task.size}, {-1, end}}, 0}, present);
    if (!builder.is_fixed(task.size)) builder.note_end(task.start, task.size, present, end);
}

void Alternative::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    std::vector<View> choices{-task.present + 1};
    Linear size({{-1, task.size}}, 0);
    bool has_row = builder.keeps_rows() && builder.min(task.present) == 1;
    for (const Extent& way : ways) {
        choices.push_back(way.present);
        post_equal(builder, {{{1, way.start}, {-1, task.start}}, 0}, way.present >= 1);
        post_equal(builder, {{{1, way.size}, {-1, task.size}}, 0}, way.present >= 1);
        has_row = has_row && builder.is_fixed(way.size);
        if (has_row) size.add(builder.min(way.size), way.present);
    }
    post_at_most_one(builder, choices, true);
    for (const bool is_negated : {false, true}) post_least_size(builder, task, ways, is_negated);
    if (!has_row) return;
    size.normalize(builder);
    builder.add_row(size.terms, size.limit, size.limit);
}

}  // namespace bt::cp
