// A schedule's plan, and the changes to it.
#include "constraints/search/schedules/schedule.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace bt::cp {

Schedule::Schedule(const ScheduleProblem& problem)
    : problem_(problem),
      plan_{std::vector<Unit>(problem.units()),
            std::vector<std::uint32_t>(problem.selectors.size())},
      unit_of_(problem.events.size(), none),
      machines_(problem.resources.size()),
      profiles_(problem.resources.size()),
      unit_marks_(problem.units()),
      machine_marks_(problem.resources.size()) {
    std::iota(plan_.order.begin(), plan_.order.end(), 0);
    positions_ = committed_order_ = plan_.order;
    for (const Unit unit : plan_.order)
        std::fill(unit_of_.begin() + problem.unit_starts[unit],
                  unit_of_.begin() + problem.unit_starts[unit + 1], unit);
    for (const ScheduleProblem::Resource& resource : problem.resources) {
        no_set_ups_.resize(std::max<std::size_t>(no_set_ups_.size(), resource.members));
        has_profiles_ |= !resource.is_machine;
    }

    Lists<std::uint32_t>::Entries choices;
    Lists<EventId>::Entries dependents;
    for (EventId event = 0; const ScheduleProblem::EventData& data : problem.events) {
        const auto first_link = static_cast<std::uint32_t>(links_.size());
        const auto first_slot = static_cast<std::uint32_t>(slots_.size());
        while (links_.size() < problem.precedences.size() &&
               problem.precedences[links_.size()].to == event) {
            for (const Amount::Part& part : problem.precedences[links_.size()].gap.parts)
                dependents.emplace_back(
                    part.choice, static_cast<EventId>(problem.events.size() + links_.size()));
            const auto& [from, to, gap, fine] = problem.precedences[links_.size()];
            links_.push_back({from, gap.at(plan_.modes)});
        }
        for (const ScheduleProblem::Use& use : data.uses) {
            for (const Amount* amount : {&use.size, &use.demand}) {
                for (const Amount::Part& part : amount->parts)
                    choices.emplace_back(event, part.choice);
            }
        }
        slots_.resize(slots_.size() + data.uses.size());
        events_.push_back({data.earliest, first_link, static_cast<std::uint32_t>(links_.size()),
                           first_slot, first_slot});
        has_profiles_ |= !data.closed.empty();
        if (data.weight != 0) weighted_.push_back(event);
        refresh(event++);
    }
    std::ranges::sort(choices);
    choices.erase(std::ranges::unique(choices).begin(), choices.end());
    choices_of_ = {events_.size(), choices};
    for (const auto& [event, choice] : choices) dependents.emplace_back(choice, event);
    dependents_ = {plan_.modes.size(), dependents};

    decltype(budgets_of_)::Entries budgets;
    for (const Amount& budget : problem.budgets) {
        for (const Amount::Part& part : budget.parts)
            budgets.push_back({part.choice, {static_cast<std::uint32_t>(excesses_.size()), &part}});
        excess_ +=
            static_cast<double>(std::max<Value>(excesses_.emplace_back(budget.at(plan_.modes)), 0));
    }
    budgets_of_ = {plan_.modes.size(), budgets};
    for (const std::vector<VariableValue>& modes : problem.selectors)
        costs_of_.emplace_back(modes.size());
    for (const auto& [weight, amount] : problem.mode_costs) {
        for (const auto& [choice, by_mode] : amount.parts) {
            for (std::size_t mode = 0; mode < by_mode.size(); ++mode)
                costs_of_[choice][mode] += weight * static_cast<double>(by_mode[mode] - by_mode[0]);
        }
    }
    find_optional_deadlines();
    committed_ = now_ = {std::vector<Value>(events_.size()), std::vector(slots_.size(), none)};
}

void Schedule::find_optional_deadlines() {
    for (std::uint32_t index = 0; index < problem_.deadlines.size(); ++index) {
        const EventId event = problem_.deadlines[index].from;
        for (const std::uint32_t choice : choices_of(event)) {
            for (std::uint32_t mode = 0; mode < problem_.selectors[choice].size(); ++mode) {
                const auto is_absent = [&](const ScheduleProblem::Use& use) {
                    const auto part =
                        std::ranges::find(use.demand.parts, choice, &Amount::Part::choice);
                    return part != use.demand.parts.end() && part->by_mode[mode] < -Amount::largest;
                };
                if (std::ranges::all_of(problem_.events[event].uses, is_absent))
                    optional_deadlines_.push_back({index, choice, mode});
            }
        }
    }
}

void Schedule::refresh(EventId event) {
    EventState& state = events_[event];
    const auto load_of = [&](const Slot& slot) {
        return static_cast<double>(slot.size) * static_cast<double>(slot.demand) /
               static_cast<double>(std::max<Value>(problem_.resources[slot.resource].capacity, 1));
    };
    for (; state.end_slot != state.first_slot; --state.end_slot)
        load_ -= load_of(slots_[state.end_slot - 1]);
    for (const auto& [resource, member, offset, size, demand] : problem_.events[event].uses) {
        const ScheduleProblem::Resource& its = problem_.resources[resource];
        const Value needed = std::min(demand.at(plan_.modes), its.capacity);
        if (needed <= 0) continue;
        const Slot slot{event, resource, member, offset, size.at(plan_.modes), needed};
        if (slot.size > 0 || its.is_machine) load_ += load_of(slots_[state.end_slot++] = slot);
    }
    work_ += 4 + problem_.events[event].uses.size();
}

void Schedule::apply_mode(std::uint32_t choice, std::uint32_t mode) {
    const std::uint32_t old = std::exchange(plan_.modes[choice], mode);
    if (old == mode) return;
    for (const std::size_t dependent : dependents_[choice]) {
        if (dependent < events_.size()) {
            refresh(static_cast<EventId>(dependent));
        } else {
            const std::size_t link = dependent - events_.size();
            links_[link].gap = problem_.precedences[link].gap.at(plan_.modes);
        }
    }
    for (const auto& [budget, part] : budgets_of_[choice]) {
        const Value before = std::max<Value>(excesses_[budget], 0);
        excesses_[budget] += part->by_mode[mode] - part->by_mode[old];
        excess_ += static_cast<double>(std::max<Value>(excesses_[budget], 0) - before);
    }
    mode_cost_ += costs_of_[choice][mode] - costs_of_[choice][old];
    work_ += dependents_[choice].size() + budgets_of_[choice].size();
}

void Schedule::set_mode(std::uint32_t choice, std::uint32_t mode) {
    committed_modes_.emplace_back(choice, plan_.modes[choice]);
    apply_mode(choice, mode);
}

void Schedule::take_plan(const Plan& plan) {
    for (std::uint32_t choice = 0; choice < plan.modes.size(); ++choice)
        apply_mode(choice, plan.modes[choice]);
    plan_.order = plan.order;
    note_reordering(0, plan_.order.size());
}

void Schedule::follow(const Plan& plan) {
    take_plan(plan);
    generate();
    commit();
}

void Schedule::note_reordering(std::size_t first, std::size_t end) {
    for (std::size_t position = first; position < end; ++position)
        positions_[plan_.order[position]] = static_cast<std::uint32_t>(position);
    first_moved_ = std::min(first_moved_, first);
    end_moved_ = std::max(end_moved_, end);
    work_ += end - first;
}

bool Schedule::move(Unit unit, std::size_t position, std::uint32_t passed) {
    const std::size_t origin = positions_[unit];
    if (position == origin) return false;
    const bool is_forward = position > origin;
    const std::size_t step = is_forward ? 1 : SIZE_MAX;
    const Lists<Unit>& followers = is_forward ? problem_.later_units : problem_.earlier_units;
    const auto slots_in = [&](Unit each) {
        const auto [first, end] = slots_of(problem_.unit_starts[each]);
        return std::span(slots_).subspan(first, end - first);
    };
    const auto drag = [&](Unit each) {
        dragged_.push_back(each);
        for (const Unit follower : followers[each]) unit_marks_[follower] = mark_;
        for (const Slot& slot : slots_in(each)) {
            if (problem_.resources[slot.resource].is_machine &&
                (each != unit || (passed != none && slot.resource != passed)))
                machine_marks_[slot.resource] = mark_;
        }
    };
    ++mark_;
    dragged_.clear();
    drag(unit);
    const Unit target = plan_.order[position];
    std::size_t written = origin;
    for (std::size_t read = origin; read != position;) {
        const Unit other = plan_.order[read += step];
        const auto is_marked = [&](const Slot& slot) {
            return machine_marks_[slot.resource] == mark_;
        };
        if (unit_marks_[other] == mark_ || std::ranges::any_of(slots_in(other), is_marked)) {
            drag(other);
        } else {
            plan_.order[std::exchange(written, written + step)] = other;
        }
    }
    for (const Unit each : dragged_) plan_.order[std::exchange(written, written + step)] = each;
    note_reordering(std::min(origin, position), std::max(origin, position) + 1);
    return dragged_.back() != target;
}

void Schedule::shift(Unit unit, Random& random) {
    const std::size_t units = problem_.units();
    const std::size_t position = position_of(unit);
    const std::size_t reach = 1 + random.below(1 + random.below(units));
    const bool is_forward = position == 0 || (position + 1 < units && random.below(2) == 0);
    move(unit,
         is_forward ? std::min(position + reach, units - 1) : position - std::min(position, reach));
}

void Schedule::sort_by(std::span<const Value> times) {
    std::vector<Value> keys(plan_.order.size());
    for (const Unit unit : plan_.order) {
        keys[unit] = times[problem_.unit_starts[unit]];
        for (const Unit earlier : problem_.earlier_units[unit])
            keys[unit] = std::max(keys[unit], keys[earlier]);
    }
    std::ranges::stable_sort(plan_.order, {}, [&](Unit unit) { return keys[unit]; });
    work_ += 8 * keys.size() + links_.size() / 2;
    note_reordering(0, keys.size());
}

void Schedule::commit() {
    for (std::size_t position = first_moved_; position < end_moved_; ++position)
        committed_order_[position] = plan_.order[position];
    first_moved_ = SIZE_MAX;
    end_moved_ = 0;
    committed_modes_.clear();
    committed_ = now_;
}

void Schedule::roll_back() {
    for (const auto& [choice, mode] : std::views::reverse(committed_modes_))
        apply_mode(choice, mode);
    committed_modes_.clear();
    for (std::size_t position = first_moved_; position < end_moved_; ++position) {
        plan_.order[position] = committed_order_[position];
        positions_[plan_.order[position]] = static_cast<std::uint32_t>(position);
    }
    first_moved_ = SIZE_MAX;
    end_moved_ = 0;
}

}  // namespace bt::cp
