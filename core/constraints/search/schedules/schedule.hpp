// A schedule as an order of the units and a mode for each choice. Its times follow by starting each
// event, in that order, as early as it can: the serial schedule generation scheme.
#pragma once

#include <array>
#include <bt/random.hpp>
#include <span>
#include <utility>
#include <vector>

#include "constraints/search/schedules/resource_profile.hpp"
#include "constraints/search/schedules/schedule_problem.hpp"

namespace bt::cp {

class Schedule {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Plan {
        std::vector<Unit> order;
        std::vector<std::uint32_t> modes;
    };
    // A use that is present, with its numbers in the current modes.
    struct Slot {
        EventId event;
        std::uint32_t resource, member;
        Value offset, size, demand;
    };
    struct Link {
        EventId event;  // the other one
        Value gap;
    };
    // On a critical path. If a machine holds it back, this is its slot there.
    struct Critical {
        EventId event;
        std::uint32_t slot;
    };

    explicit Schedule(const ScheduleProblem& problem);

    const ScheduleProblem& problem() const { return problem_; }
    const Plan& plan() const { return plan_; }
    void follow(const Plan& plan);

    // These change the plan, and leave the times as they were.
    void take_plan(const Plan& plan);
    void set_mode(std::uint32_t choice, std::uint32_t mode);
    // Moves the unit past the one at this position, with the units that must go with it. On a
    // machine other than `passed`, it then keeps its place. False if that one had to go too.
    bool move(Unit unit, std::size_t position, std::uint32_t passed = none);
    // To a random position, more often a near one.
    void shift(Unit unit, Random& random);
    // By these times of the events, as far as the precedences allow.
    void sort_by(std::span<const Value> times);

    // Finds the times.
    void generate();
    // Shifts each task to the right and then to the left again, which seldom makes a makespan
    // longer (Valls, Ballestin and Quintanilla, 2005).
    void justify();
    // Makes the first task that misses a deadline absent, if it may be, and finds the times again.
    bool drop_late_task();
    bool may_drop_tasks() const { return !optional_deadlines_.empty(); }
    // `generate`, a step at a time.
    void clear();
    Value earliest(EventId event);
    void place(EventId event);

    // A roll-back returns to the plan and the times of the last commit.
    void commit();
    void roll_back();
    void keep_modes() { committed_modes_.clear(); }

    double cost() const;
    // By how much deadlines and budgets are passed.
    double violation() const;
    double cost_of_mode(std::uint32_t choice, std::size_t mode) const {
        return costs_of_[choice][mode];
    }
    double excess_of_budgets() const { return excess_; }
    // The mean, over the resources, of the time that their tasks would fill.
    double mean_load() const { return load_ / static_cast<double>(problem_.resources.size()); }
    // From the event back to where nothing holds it back. It uses the committed times.
    void find_critical_path(EventId event, Random& random, std::vector<Critical>& path) const;

    std::span<const Value> times() const { return now_.times; }
    std::span<const Value> committed_times() const { return committed_.times; }
    // The slot before this one on its machine, in the committed schedule.
    std::uint32_t previous(std::uint32_t slot) const { return committed_.previous[slot]; }
    std::uint32_t last_on(std::uint32_t machine) const { return machines_[machine].last; }
    const Slot& slot(std::uint32_t number) const { return slots_[number]; }
    std::size_t slot_count() const { return slots_.size(); }
    std::pair<std::uint32_t, std::uint32_t> slots_of(EventId event) const {
        return {events_[event].first_slot, events_[event].end_slot};
    }
    std::span<const Link> links_to(EventId event) const {
        return {links_.data() + events_[event].first_link, links_.data() + events_[event].end_link};
    }
    Value set_up(std::uint32_t resource, std::uint32_t member, std::uint32_t next) const {
        const ScheduleProblem::Resource& machine = problem_.resources[resource];
        return machine.set_ups.empty() ? 0 : machine.set_ups[member * machine.members + next];
    }
    std::span<const std::uint32_t> choices_of(EventId event) const { return choices_of_[event]; }
    std::span<const EventId> weighted_events() const { return weighted_; }
    Unit unit_of(EventId event) const { return unit_of_[event]; }
    std::size_t position_of(Unit unit) const { return positions_[unit]; }
    bool has_profiles() const { return has_profiles_; }
    std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    struct EventState {
        Value earliest;
        std::uint32_t first_link, end_link, first_slot, end_slot;
    };
    struct MachineState {
        Value free;
        const Value* set_ups;  // from its last task, by member
        const Value* matrix;
        std::uint32_t row_length, last;
    };
    struct Times {
        std::vector<Value> times;
        std::vector<std::uint32_t> previous;
    };

    void apply_mode(std::uint32_t choice, std::uint32_t mode);
    void find_optional_deadlines();
    void refresh(EventId event);
    void note_reordering(std::size_t first, std::size_t end);
    template <bool HasProfiles>
    Value earliest_of(EventId event);
    template <bool HasProfiles>
    void place_at_earliest(EventId event);
    template <bool HasProfiles>
    void place_all();
    void place_without_waiting(Unit unit);
    Value fit_profiles(EventId event, Value time, bool is_mirrored);

    const ScheduleProblem& problem_;
    Plan plan_;
    std::vector<std::uint32_t> positions_;
    std::vector<Unit> unit_of_;
    std::vector<EventId> weighted_;
    bool has_profiles_ = false;  // or closed times

    std::vector<EventState> events_;
    std::vector<Link> links_;  // as the problem's precedences
    std::vector<Slot> slots_;
    Lists<std::uint32_t> choices_of_;  // by event: those that decide its uses
    // By choice, as the next two are: the events, and past those the links, that depend on it.
    Lists<std::uint32_t> dependents_;
    Lists<std::pair<std::uint32_t, const Amount::Part*>> budgets_of_;
    std::vector<std::vector<double>> costs_of_;
    // Deadlines of tasks that may be absent, with a choice and its mode that make them so.
    std::vector<std::array<std::uint32_t, 3>> optional_deadlines_;
    std::vector<Value> excesses_;  // by budget
    double excess_ = 0, mode_cost_ = 0, load_ = 0;

    std::vector<MachineState> machines_;
    std::vector<ResourceProfile> profiles_;
    std::vector<Value> no_set_ups_;
    Times now_, committed_;

    std::vector<Unit> committed_order_;
    std::size_t first_moved_ = SIZE_MAX, end_moved_ = 0;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> committed_modes_;
    std::vector<std::uint64_t> unit_marks_, machine_marks_;
    std::uint64_t mark_ = 0;
    std::vector<Unit> dragged_;
    std::uint64_t work_ = 0;
};

// By a dispatching rule: of the tasks that can start first, the most urgent, in the mode that ends
// it first.
Schedule::Plan dispatch(Schedule& schedule);

}  // namespace bt::cp
