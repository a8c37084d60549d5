// The kinds of constraint on tasks, events and boxes.
#pragma once

#include <algorithm>
#include <bt/constraints/scheduling.hpp>
#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

#include "constraints/model/kinds/valuation.hpp"

namespace bt::cp {

struct Task {
    View start, duration;
    View demand = constant(1);
    View present = constant(1);
};

// When a task runs, or where a box lies along one axis. One that is absent takes no part.
struct Extent {
    View start, size;
    View present = constant(1);

    bool precedes(const Extent& other, const Valuation& value) const {
        return Wide{value[start]} + value[size] <= value[other.start];
    }
};

inline std::vector<Extent> present_among(std::vector<Extent> tasks, const Valuation& value) {
    std::erase_if(tasks, [&](const Extent& task) { return value[task.present] == 0; });
    return tasks;
}

// Whether each two items that overlap along the axis are excused.
template <class Item, class Axis, class Excuse>
bool are_apart(std::vector<Item> items, const Valuation& value, const Axis& along,
               const Excuse& is_excused) {
    std::ranges::sort(items, {}, [&](const Item& item) { return value[along(item).start]; });
    for (auto one = items.begin(); one != items.end(); ++one) {
        for (auto later = one + 1;
             later != items.end() && !along(*one).precedes(along(*later), value); ++later) {
            if (!along(*later).precedes(along(*one), value) && !is_excused(*one, *later))
                return false;
        }
    }
    return true;
}

struct IntervalEnd {
    static constexpr bool comes_first = true;
    Extent task;
    View end;

    const char* name() const { return "an interval"; }
    bool holds(const Valuation& value) const {
        return value[task.present] == 0 ||
               (value[task.size] >= 0 && Wide{value[task.start]} + value[task.size] == value[end]);
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Alternative {
    static constexpr bool is_function = true, has_unordered_lists = true;
    Extent task;
    std::vector<Extent> ways;

    const char* name() const { return "alternative"; }
    bool holds(const Valuation& value) const {
        const std::vector<Extent> chosen = present_among(ways, value);
        return std::ssize(chosen) == value[task.present] &&
               (chosen.empty() || (value[chosen[0].start] == value[task.start] &&
                                   value[chosen[0].size] == value[task.size]));
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Cumulative {
    static constexpr bool has_unordered_lists = true;
    std::vector<Task> tasks;
    View capacity;

    const char* name() const { return "cumulative"; }
    bool holds(const Valuation& value) const {
        std::vector<std::pair<Wide, Value>> changes;  // at one time, the falls sort first
        for (const auto& [start, duration, demand, present] : tasks) {
            if (value[present] == 0) continue;
            if (value[duration] < 0 || value[demand] < 0 || value[capacity] < 0) return false;
            changes.emplace_back(value[start], value[demand]);
            changes.emplace_back(Wide{value[start]} + value[duration], -value[demand]);
        }
        std::ranges::sort(changes);
        Wide load = 0;
        return std::ranges::all_of(changes, [&](const auto& change) {
            return (load += change.second) <= value[capacity];
        });
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Disjunctive {
    static constexpr bool has_unordered_lists = true;
    std::vector<Extent> tasks;
    bool is_strict;  // a task of no duration may not lie inside another

    const char* name() const { return "disjunctive"; }
    bool holds(const Valuation& value) const {
        const std::vector<Extent> present = present_among(tasks, value);
        return std::ranges::all_of(present, [&](Extent task) { return value[task.size] >= 0; }) &&
               are_apart(present, value, std::identity{}, [&](Extent one, Extent other) {
                   return !is_strict && (value[one.size] == 0 || value[other.size] == 0);
               });
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

// A machine, on which minutes[i][j] pass between task i and the next one, j.
struct SetUps {
    std::vector<Extent> tasks;
    std::shared_ptr<const Matrix> minutes;

    const char* name() const { return "disjunctive with set-ups"; }
    bool holds(const Valuation& value) const {
        std::vector<std::tuple<Wide, Value, std::size_t>> order;
        for (std::size_t index = 0; index < tasks.size(); ++index) {
            if (value[tasks[index].present] == 0) continue;
            if (value[tasks[index].size] < 0) return false;
            order.emplace_back(value[tasks[index].start], value[tasks[index].size], index);
        }
        std::ranges::sort(order);
        const auto is_too_close = [&](const auto& one, const auto& next) {
            const auto [start, size, index] = one;
            return start + size + (*minutes)[index][std::get<2>(next)] > std::get<0>(next);
        };
        return std::ranges::adjacent_find(order, is_too_close) == order.end();
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Reservoir {
    static constexpr bool has_unordered_lists = true;
    struct Event {
        View time, change, is_active;
    };
    std::vector<Event> events;
    Value least, most;  // 0 is between them

    const char* name() const { return "reservoir"; }
    bool holds(const Valuation& value) const {
        std::map<Value, Wide> changes;
        for (const auto& [time, change, is_active] : events)
            changes[value[time]] += value[is_active] * value[change];
        Wide level = 0;
        return std::ranges::all_of(changes, [&](const auto& change) {
            level += change.second;
            return least <= level && level <= most;
        });
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct NoOverlap {
    static constexpr bool has_unordered_lists = true;
    struct Box {
        Extent x, y;
    };
    std::vector<Box> boxes;

    const char* name() const { return "no_overlap"; }
    bool holds(const Valuation& value) const {
        std::vector<Box> present = boxes;
        std::erase_if(present, [&](const Box& box) {
            return value[box.x.present] == 0 || value[box.y.present] == 0;
        });
        return are_apart(
            present, value, [](const Box& box) { return box.x; },
            [&](const Box& one, const Box& other) {
                return one.y.precedes(other.y, value) || other.y.precedes(one.y, value);
            });
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

}  // namespace bt::cp
