// What a local search can know of a schedule: times, the gaps between them, the resources that they
// use, and costs. The model may have other rules, so only the engine can say that a schedule is a
// solution.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "constraints/search/schedules/modes.hpp"

namespace bt::cp {

using EventId = std::uint32_t;  // a time that the schedule decides. Event 0 is at time 0
using Unit = std::uint32_t;     // events that are always scheduled one after the other

struct ScheduleProblem {
    // A task, which begins at its event's time plus the offset.
    struct Use {
        std::uint32_t resource, member;  // it is this member of the resource's list
        Value offset;
        Amount size, demand;  // the demand is below 0 if it is absent
    };
    // The time of `to` is at least that of `from`, plus the gap.
    struct Precedence {
        EventId from, to;
        Amount gap;
        double fine = 0;  // the cost of breaking it, where that is allowed
    };
    struct EventData {
        View time;
        Value earliest = 0;
        double weight = 0;  // the cost of each unit of time
        std::vector<Use> uses{};
        std::vector<Range> closed{};  // times that it may not have, in order
    };
    struct Resource {
        Value capacity = 1;
        std::uint32_t members = 0;
        // A machine takes its tasks in the order in which they are scheduled. Any other resource
        // takes each at the first time that has room.
        bool is_machine = true;
        // By member and then by the next member, with a last row for a machine's first task.
        std::vector<Value> set_ups{};
    };
    struct ModeCost {
        double weight;
        Amount amount;
    };

    std::vector<std::vector<VariableValue>> selectors;  // by choice, and then by mode
    std::vector<Amount> guards;  // by choice: below 0 where its mode does not matter
    std::vector<EventData> events;
    std::vector<Resource> resources;
    // A schedule keeps these by starting tasks later. They go from lower to higher events.
    std::vector<Precedence> precedences;
    // It can only break these, or not: deadlines and longest waits.
    std::vector<Precedence> deadlines, fined_deadlines;
    std::vector<Amount> budgets;  // each is at most 0
    std::vector<ModeCost> mode_costs;

    // The first event of each unit, and then the end of the last. The events before the first unit
    // have fixed times, and those after the last only follow from the others, as a makespan does.
    std::vector<EventId> unit_starts;
    Lists<Unit> earlier_units, later_units;  // by unit
    Lists<std::uint32_t> waits;              // by unit: the deadlines between two of its own events

    std::size_t units() const { return unit_starts.size() - 1; }
};

// Nothing if the model has no tasks to order, or if its numbers are too large. The store is at its
// root.
std::optional<ScheduleProblem> read_schedule(const CompiledModel& model, const Store& root);

// Numbers the events anew, and groups them into units. `tied` are tasks that keep the same place in
// the orders of their machines. Precedences that close a cycle become deadlines.
void form_units(ScheduleProblem& problem, const std::vector<bool>& is_fixed,
                const std::vector<std::pair<EventId, EventId>>& tied);

}  // namespace bt::cp
