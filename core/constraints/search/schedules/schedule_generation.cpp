// From a schedule's plan to its times and costs.
#include <algorithm>
#include <ranges>

#include "constraints/search/schedules/schedule.hpp"

namespace bt::cp {

// In mirrored time, `time` is the event's negated.
Value Schedule::fit_profiles(EventId event, Value time, bool is_mirrored) {
    const auto [first, end] = slots_of(event);
    const std::vector<Range>& closed = problem_.events[event].closed;
    // The last round of all the slots, and of the closed times, has moved nothing.
    for (std::uint32_t number = first, unmoved = 0; unmoved <= end - first; ++unmoved) {
        Value fit = time;
        if (number == end) {
            const auto range = std::ranges::lower_bound(closed, time, {}, &Range::second);
            if (!is_mirrored && range != closed.end() && range->first <= time) {
                time = range->second + 1;
                unmoved = UINT32_MAX;
                continue;
            }
        } else if (const Slot& slot = slots_[number];
                   is_mirrored || !problem_.resources[slot.resource].is_machine) {
            const Value offset = is_mirrored ? -slot.offset - slot.size : slot.offset;
            const Value most = problem_.resources[slot.resource].capacity - slot.demand;
            fit =
                profiles_[slot.resource].first_fit(time + offset, slot.size, most, work_) - offset;
        }
        if (fit != time) unmoved = 0;
        time = fit;
        number = number == end ? first : number + 1;
    }
    return time;
}

template <bool HasProfiles>
Value Schedule::earliest_of(EventId event) {
    const EventState& state = events_[event];
    Value time = state.earliest;
    for (std::uint32_t link = state.first_link; link != state.end_link; ++link)
        time = std::max(time, now_.times[links_[link].event] + links_[link].gap);
    for (std::uint32_t number = state.first_slot; number != state.end_slot; ++number) {
        const Slot& slot = slots_[number];
        const MachineState& machine = machines_[slot.resource];
        time = std::max(time, machine.free + machine.set_ups[slot.member] - slot.offset);
    }
    return HasProfiles && event >= problem_.unit_starts.front() ? fit_profiles(event, time, false)
                                                                : time;
}

template <bool HasProfiles>
[[gnu::always_inline]] inline void Schedule::place_at_earliest(EventId event) {
    const EventState& state = events_[event];
    const Value time = now_.times[event] = earliest_of<HasProfiles>(event);
    for (std::uint32_t number = state.first_slot, end = state.end_slot; number != end; ++number) {
        const Slot& slot = slots_[number];
        if (HasProfiles && !problem_.resources[slot.resource].is_machine) {
            profiles_[slot.resource].add(time + slot.offset, slot.size, slot.demand);
            work_ += 6;
            continue;
        }
        MachineState& machine = machines_[slot.resource];
        machine.free = time + slot.offset + slot.size;
        machine.set_ups = machine.matrix + std::size_t{machine.row_length} * slot.member;
        now_.previous[number] = std::exchange(machine.last, number);
    }
}

// An event starts later if the one after it would otherwise wait too long.
void Schedule::place_without_waiting(Unit unit) {
    constexpr int most_rounds = 20;
    const auto events =
        std::views::iota(problem_.unit_starts[unit], problem_.unit_starts[unit + 1]);
    bool has_delayed = true;
    for (int round = 0; round < most_rounds && std::exchange(has_delayed, false); ++round) {
        for (const EventId event : events) now_.times[event] = earliest(event);
        for (const std::uint32_t index : std::views::reverse(problem_.waits[unit])) {
            const auto& [from, to, gap, fine] = problem_.deadlines[index];
            const Value least = std::min(now_.times[from] + gap.at(plan_.modes), Amount::largest);
            if (least <= now_.times[to]) continue;
            events_[to].earliest = now_.times[to] = least;
            has_delayed = true;
        }
    }
    for (const EventId event : events) {
        place(event);
        events_[event].earliest = problem_.events[event].earliest;
    }
}

template <bool HasProfiles>
void Schedule::place_all() {
    const std::vector<EventId>& starts = problem_.unit_starts;
    if (starts.back() - starts.front() == plan_.order.size()) {
        const EventId first = starts.front();
        for (const Unit unit : plan_.order) place_at_earliest<HasProfiles>(first + unit);
    } else {
        for (const Unit unit : plan_.order) {
            if (!problem_.waits[unit].empty()) {
                place_without_waiting(unit);
                continue;
            }
            for (EventId event = starts[unit], end = starts[unit + 1]; event != end; ++event)
                place_at_earliest<HasProfiles>(event);
        }
    }
    for (EventId event = starts.back(); event < events_.size(); ++event) place(event);
}

void Schedule::clear() {
    for (std::size_t index = 0;
         const auto& [capacity, members, is_machine, set_ups] : problem_.resources) {
        if (!is_machine) profiles_[index].clear();
        machines_[index++] = set_ups.empty() ? MachineState{Amount::ineffective, no_set_ups_.data(),
                                                            no_set_ups_.data(), 0, none}
                                             : MachineState{0, &set_ups[set_ups.size() - members],
                                                            set_ups.data(), members, none};
    }
    for (EventId event = 0; event < problem_.unit_starts.front(); ++event) place(event);
}

Value Schedule::earliest(EventId event) {
    work_ += 2 + links_to(event).size();
    return has_profiles_ ? earliest_of<true>(event) : earliest_of<false>(event);
}

void Schedule::place(EventId event) {
    has_profiles_ ? place_at_earliest<true>(event) : place_at_earliest<false>(event);
}

void Schedule::generate() {
    clear();
    has_profiles_ ? place_all<true>() : place_all<false>();
    work_ += 10 + machines_.size() + (3 * events_.size() + links_.size()) / 4;
}

void Schedule::justify() {
    std::vector<Value> times = now_.times;
    for (EventId event = 0; event < events_.size(); ++event) {
        const auto [first, end] = slots_of(event);
        if (first != end) times[event] += slots_[first].offset + slots_[first].size;
    }
    sort_by(times);
    // From here on the times are negated, so each is the least that it can be.
    std::ranges::fill(times, -std::ranges::max(times));
    for (ResourceProfile& profile : profiles_) profile.clear();
    const auto place_mirrored = [&](EventId event) {
        const auto [first, end] = slots_of(event);
        Value& time = times[event];
        const bool is_fixed = event < problem_.unit_starts.front();
        time = is_fixed       ? -now_.times[event]
               : first == end ? time
                              : fit_profiles(event, time, true);
        for (const Slot& slot : std::span(slots_).subspan(first, end - first))
            profiles_[slot.resource].add(time - slot.offset - slot.size, slot.size, slot.demand);
        for (const auto [earlier, gap] : links_to(event))
            times[earlier] = std::max(times[earlier], time + gap);
        work_ += 6 * (end - first) + links_to(event).size() / 4;
    };
    for (EventId event = 0; event < problem_.unit_starts.front(); ++event) place_mirrored(event);
    for (auto event = static_cast<EventId>(events_.size());
         event-- > problem_.unit_starts.back();) {
        times[event] = std::max(times[event], -now_.times[event]);
        place_mirrored(event);
    }
    for (const Unit unit : std::views::reverse(plan_.order)) {
        for (EventId event = problem_.unit_starts[unit + 1]; event-- > problem_.unit_starts[unit];)
            place_mirrored(event);
    }
    for (Value& time : times) time = -time;
    sort_by(times);
    generate();
}

bool Schedule::drop_late_task() {
    const std::array<std::uint32_t, 3>* first = nullptr;
    Value first_time = INT64_MAX;
    for (const auto& each : optional_deadlines_) {
        const auto& [from, to, gap, fine] = problem_.deadlines[each[0]];
        if (plan_.modes[each[1]] == each[2] || now_.times[from] >= first_time ||
            now_.times[from] + gap.at(plan_.modes) <= now_.times[to])
            continue;
        first = &each;
        first_time = now_.times[from];
    }
    work_ += optional_deadlines_.size() / 2;
    if (first == nullptr) return false;
    set_mode((*first)[1], (*first)[2]);
    generate();
    return true;
}

double Schedule::cost() const {
    double total = mode_cost_;
    for (const EventId event : weighted_)
        total += problem_.events[event].weight * static_cast<double>(now_.times[event]);
    for (const auto& [from, to, gap, fine] : problem_.fined_deadlines)
        total += now_.times[from] + gap.at(plan_.modes) > now_.times[to] ? fine : 0;
    return total;
}

double Schedule::violation() const {
    double total = excess_;
    for (const auto& [from, to, gap, fine] : problem_.deadlines)
        total += static_cast<double>(
            std::max<Value>(now_.times[from] + gap.at(plan_.modes) - now_.times[to], 0));
    return total;
}

void Schedule::find_critical_path(EventId event, Random& random,
                                  std::vector<Critical>& path) const {
    const std::vector<Value>& times = committed_.times;
    path.clear();
    while (event >= problem_.unit_starts.front()) {
        Critical cause{0, none};
        std::uint64_t causes = 0;
        const auto consider = [&](Critical other, Value time) {
            if (time == times[event] && random.below(++causes) == 0) cause = other;
        };
        for (const auto [earlier, gap] : links_to(event))
            consider({earlier, none}, times[earlier] + gap);
        for (auto [number, end] = slots_of(event); number != end; ++number) {
            const Slot& slot = slots_[number];
            if (!problem_.resources[slot.resource].is_machine || previous(number) == none) continue;
            const Slot& before = slots_[previous(number)];
            consider({before.event, number}, times[before.event] + before.offset + before.size +
                                                 set_up(slot.resource, before.member, slot.member) -
                                                 slot.offset);
        }
        if (unit_of_[event] != none) path.push_back({event, cause.slot});
        if (cause.event == event) return;
        event = cause.event;
    }
}

}  // namespace bt::cp
