#include "constraints/search/schedules/chronological.hpp"

#include <algorithm>
#include <utility>

namespace bt::cp {
namespace {

// What `read` says once the literal has been propagated, unless that fails.
template <class Read>
std::optional<Value> probe(Engine& engine, Literal literal, const Read& read) {
    const std::size_t level = engine.level();
    engine.open_level();
    std::optional<Value> result;
    if (engine.set(literal, Cause{}) && engine.propagate()) result = read();
    engine.backtrack(level);
    return result;
}

Value earliest_start(const TaskList& list, Engine& engine, View start) {
    if (!list.has_arcs) return engine.min(start);
    const auto may_start_by = [&](Value time) {
        return probe(engine, start <= time, [] { return 0; }).has_value();
    };
    Value least = engine.min(start);
    Value most = least;
    for (Value step = 8; most < engine.max(start) && !may_start_by(most); step *= 2) {
        least = most + 1;
        most = std::min(most + step, engine.max(start));
    }
    while (least < most) {
        const Value middle = least + (most - least) / 2;
        may_start_by(middle) ? most = middle : least = middle + 1;
    }
    return least;
}

// With no wish for one, it is the way that ends first.
std::optional<Literal> choose_way(const TaskList& list, const TaskList::Entry& task, Engine& engine,
                                  const Preference& preference) {
    std::optional<Literal> best;
    Value first_end = INT64_MAX;
    for (const TaskList::Way& way : task.ways) {
        if (engine.is_fixed(way.present)) continue;
        if (const std::optional<Value> wish = preference(way.present)) {
            if (*wish == 1) return way.present >= 1;
            best = way.present <= 0;
            continue;
        }
        const std::optional<Value> end = probe(engine, way.present >= 1, [&] {
            return earliest_start(list, engine, task.start) + engine.min(way.size);
        });
        if (!end) return way.present <= 0;
        if (*end >= first_end) continue;
        first_end = *end;
        best = way.present >= 1;
    }
    return best;
}

}  // namespace

std::optional<Literal> next_in_time(const TaskList& list, Engine& engine, TaskCursor& cursor,
                                    const Preference& preference) {
    const auto has_started = [&](std::size_t task) {
        return engine.is_fixed(list.tasks[task].start);
    };
    if (cursor.current == 0 || has_started(cursor.current - 1)) {
        while (cursor.first_open < list.tasks.size() && has_started(cursor.first_open))
            ++cursor.first_open;
        if (cursor.first_open == list.tasks.size()) return std::nullopt;
        engine.charge((list.tasks.size() - cursor.first_open) / 2);
        Range first{INT64_MAX, INT64_MAX};
        for (std::uint32_t task = cursor.first_open; task < list.tasks.size(); ++task) {
            const Range window{engine.min(list.tasks[task].start),
                               engine.max(list.tasks[task].start)};
            if (window.first == window.second || window >= first) continue;
            first = window;
            cursor.current = task + 1;
        }
    }
    const TaskList::Entry& task = list.tasks[cursor.current - 1];
    if (const std::optional<Literal> way = choose_way(list, task, engine, preference)) return way;
    const Value time = earliest_start(list, engine, task.start);
    return time == engine.min(task.start) ? task.start <= time : task.start >= time;
}

}  // namespace bt::cp
