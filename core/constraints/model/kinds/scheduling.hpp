// The kinds of constraint that keep tasks or boxes out of each other's way.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "constraints/model/kinds/valuation.hpp"

namespace bt::cp {

struct Task {
    View start, duration;
    View demand = constant(1);
};

// Where a box lies along one axis.
struct Extent {
    View start, size;

    bool precedes(const Extent& other, const Valuation& value) const {
        return Wide{value[start]} + value[size] <= value[other.start];
    }
};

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

struct Cumulative {
    std::vector<Task> tasks;
    View capacity;

    const char* name() const { return "cumulative"; }
    bool holds(const Valuation& value) const {
        std::vector<std::pair<Wide, Value>> changes;  // at one time, the falls sort first
        for (const auto& [start, duration, demand] : tasks) {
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
    std::vector<Extent> tasks;
    bool is_strict;  // a task of no duration may not lie inside another

    const char* name() const { return "disjunctive"; }
    bool holds(const Valuation& value) const {
        return std::ranges::all_of(tasks, [&](Extent task) { return value[task.size] >= 0; }) &&
               are_apart(tasks, value, std::identity{}, [&](Extent one, Extent other) {
                   return !is_strict && (value[one.size] == 0 || value[other.size] == 0);
               });
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct NoOverlap {
    struct Box {
        Extent x, y;
    };
    std::vector<Box> boxes;

    const char* name() const { return "no_overlap"; }
    bool holds(const Valuation& value) const {
        return are_apart(
            boxes, value, [](const Box& box) { return box.x; },
            [&](const Box& one, const Box& other) {
                return one.y.precedes(other.y, value) || other.y.precedes(one.y, value);
            });
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

}  // namespace bt::cp
