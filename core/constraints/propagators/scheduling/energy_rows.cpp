// Rows for the relaxation: the work that tasks must do within a window of time fits in it.
#include <algorithm>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/scheduling/scheduling.hpp"

namespace bt::cp {
namespace {

// The first of the times, and a few more at even steps.
std::vector<Value> sample_of(std::vector<Value> times, std::size_t most) {
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    const std::size_t count = std::min(most, times.size());
    for (std::size_t index = 0; index < count; ++index)
        times[index] = times[index * times.size() / count];
    times.resize(count);
    return times;
}

void add_if_binding(Builder& builder, Linear& row) {
    row.normalize(builder);
    if (row.max(builder) > row.limit) builder.add_row(row.terms, std::nullopt, row.limit);
}

void add_row_for(Builder& builder, std::span<const Task> tasks, View capacity, Range window) {
    const auto [first, last] = window;
    Linear row({{first - last, capacity}}, 0);
    for (const auto& [start, duration, demand, present] : tasks) {
        const Value least = builder.min(duration);
        if (builder.is_fixed(demand) && builder.min(start) >= first &&
            builder.max(start) + builder.max(duration) <= last) {
            row.add(builder.min(demand), duration);
        } else if (const Value overlap = std::min({least, last - first, last - builder.max(start),
                                                   builder.min(start) + least - first});
                   overlap > 0) {
            row.add(overlap, demand);
        }
    }
    add_if_binding(builder, row);
}

// At each time when a task is sure to end, unless none has been sure to begin since the last.
void add_rows_of_compulsory_parts(Builder& builder, std::span<const Task> tasks, View capacity) {
    constexpr std::size_t most_terms = 100'000;
    std::vector<std::tuple<Value, bool, std::size_t>> events;  // at one time, the ends sort first
    for (std::size_t index = 0; const auto& [start, duration, demand, present] : tasks) {
        const Value first = builder.max(start), last = builder.min(start) + builder.min(duration);
        if (first < last) events.insert(events.end(), {{first, true, index}, {last, false, index}});
        ++index;
    }
    std::ranges::sort(events);
    std::set<std::size_t> running;
    bool has_grown = false;
    std::size_t terms = 0;
    for (const auto& [time, begins, index] : events) {
        if (std::exchange(has_grown, begins) && !begins && terms < most_terms) {
            Linear row({{-1, capacity}}, 0);
            for (const std::size_t each : running) row.add(1, tasks[each].demand);
            terms += running.size();
            add_if_binding(builder, row);
        }
        if (begins) {
            running.insert(index);
        } else {
            running.erase(index);
        }
    }
}

}  // namespace

void add_energy_rows(Builder& builder, std::span<const Task> tasks, View capacity) {
    constexpr Value largest = Value{1} << 30;
    constexpr std::size_t many_tasks = 200;
    const auto is_large = [&](View x) {
        return std::max(-builder.min(x), builder.max(x)) > largest;
    };
    if (!builder.keeps_rows() || is_large(capacity)) return;
    std::vector<Value> starts, negated_ends;
    for (const auto& [start, duration, demand, present] : tasks) {
        if (is_large(start) || is_large(duration) || is_large(demand)) return;
        starts.push_back(builder.min(start));
        negated_ends.push_back(-builder.max(start) - builder.max(duration));
    }
    add_rows_of_compulsory_parts(builder, tasks, capacity);
    const std::size_t most = tasks.size() > many_tasks ? 2 : 6;
    const std::vector<Value> ends = sample_of(std::move(negated_ends), most);
    for (const Value first : sample_of(std::move(starts), most)) {
        for (const Value end : ends) {
            if (first < -end) add_row_for(builder, tasks, capacity, {first, -end});
        }
    }
}

}  // namespace bt::cp
