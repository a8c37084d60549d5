#include <algorithm>
#include <numeric>
#include <ranges>
#include <tuple>

#include "constraints/search/schedules/schedule_problem.hpp"

namespace bt::cp {
namespace {

// Appends the events that it reaches and that are not yet seen, each after those that it leads to.
void visit_in_depth(EventId first, const Lists<EventId>& next, std::vector<bool>& is_seen,
                    std::vector<EventId>& finished) {
    if (is_seen[first]) return;
    is_seen[first] = true;
    for (std::vector<std::pair<EventId, std::size_t>> path{{first, 0}}; !path.empty();) {
        auto& [event, done] = path.back();
        if (done == next[event].size()) {
            finished.push_back(event);
            path.pop_back();
        } else if (const EventId other = next[event][done++]; !is_seen[other]) {
            is_seen[other] = true;
            path.emplace_back(other, 0);
        }
    }
}

// Kosaraju's algorithm. They come in topological order.
std::vector<std::vector<EventId>> strong_components(const Lists<EventId>& next,
                                                    const Lists<EventId>& previous) {
    std::vector<bool> is_seen(next.size());
    std::vector<EventId> finished;
    for (auto event = static_cast<EventId>(next.size()); event-- > 0;)
        visit_in_depth(event, next, is_seen, finished);
    is_seen.flip();
    std::vector<std::vector<EventId>> components;
    for (const EventId event : std::views::reverse(finished)) {
        if (!is_seen[event]) visit_in_depth(event, previous, is_seen, components.emplace_back());
    }
    return components;
}

Lists<EventId> lists_of(std::size_t count, Lists<EventId>::Entries arcs, bool is_reversed) {
    if (is_reversed) {
        for (auto& [from, to] : arcs) std::swap(from, to);
    }
    std::ranges::sort(arcs);
    arcs.erase(std::ranges::unique(arcs).begin(), arcs.end());
    return {count, arcs};
}

// The old number of each event, in the new order.
std::vector<EventId> order_events(ScheduleProblem& problem, const std::vector<bool>& is_fixed,
                                  const std::vector<std::pair<EventId, EventId>>& tied) {
    const std::size_t count = problem.events.size();
    Lists<EventId>::Entries arcs;
    for (const auto& [from, to, gap, fine] : problem.precedences) {
        if (!is_fixed[from] && !is_fixed[to]) arcs.emplace_back(from, to);
    }
    for (const auto& [one, other] : tied) arcs.insert(arcs.end(), {{one, other}, {other, one}});
    const Lists<EventId> previous = lists_of(count, arcs, true);
    std::vector<bool> leads_to_task(count);
    std::vector<EventId> order;
    for (EventId event = 0; event < count; ++event) {
        if (!problem.events[event].uses.empty())
            visit_in_depth(event, previous, leads_to_task, order);
    }
    order.clear();
    for (EventId event = 0; event < count; ++event) {
        if (is_fixed[event]) order.push_back(event);
    }
    std::vector<EventId> last_events;
    for (std::vector<EventId>& component :
         strong_components(lists_of(count, arcs, false), previous)) {
        if (is_fixed[component.front()]) continue;
        std::ranges::sort(component, {}, [&](EventId event) {
            const ScheduleProblem::EventData& data = problem.events[event];
            return std::tuple(data.earliest, data.uses.empty(), event);
        });
        const bool is_unit = leads_to_task[component.front()];
        if (is_unit) problem.unit_starts.push_back(static_cast<EventId>(order.size()));
        std::ranges::copy(component, std::back_inserter(is_unit ? order : last_events));
    }
    problem.unit_starts.push_back(static_cast<EventId>(order.size()));
    order.insert(order.end(), last_events.begin(), last_events.end());
    return order;
}

// A makespan need not hear of a task that another must follow.
void drop_implied_ends(ScheduleProblem& problem) {
    std::vector<ScheduleProblem::Precedence>& all = problem.precedences;
    Lists<std::size_t>::Entries entries;
    for (std::size_t index = 0; index < all.size(); ++index)
        entries.emplace_back(all[index].from, index);
    const Lists<std::size_t> leaving(problem.events.size(), entries);
    std::vector<ScheduleProblem::Precedence> kept;
    for (const ScheduleProblem::Precedence& direct : all) {
        const auto is_detour = [&](std::size_t first) {
            return std::ranges::any_of(leaving[all[first].to], [&](std::size_t second) {
                return all[second].to == direct.to && Amount(all[first].gap)
                                                              .add(all[second].gap)
                                                              .add(direct.gap, -1)
                                                              .range()
                                                              .first >= 0;
            });
        };
        if (direct.to < problem.unit_starts.back() || direct.from == 0 ||
            std::ranges::none_of(leaving[direct.from], is_detour))
            kept.push_back(direct);
    }
    all = std::move(kept);
}

}  // namespace

void form_units(ScheduleProblem& problem, const std::vector<bool>& is_fixed,
                const std::vector<std::pair<EventId, EventId>>& tied) {
    std::vector<EventId> numbers(problem.events.size());
    std::vector<ScheduleProblem::EventData> events;
    for (const EventId event : order_events(problem, is_fixed, tied)) {
        numbers[event] = static_cast<EventId>(events.size());
        events.push_back(std::move(problem.events[event]));
    }
    problem.events = std::move(events);
    for (auto* list : {&problem.deadlines, &problem.fined_deadlines, &problem.precedences}) {
        for (auto& [from, to, gap, fine] : *list) {
            from = numbers[from];
            to = numbers[to];
        }
    }
    const auto is_backward = [](const auto& each) { return each.from > each.to; };
    std::ranges::copy_if(problem.precedences, std::back_inserter(problem.deadlines), is_backward);
    std::erase_if(problem.precedences, is_backward);
    drop_implied_ends(problem);
    std::ranges::stable_sort(problem.precedences, {}, &ScheduleProblem::Precedence::to);

    const std::vector<EventId>& starts = problem.unit_starts;
    const auto unit_of = [&](EventId event) {
        return static_cast<Unit>(std::ranges::upper_bound(starts, event) - starts.begin() - 1);
    };
    Lists<Unit>::Entries arcs;
    for (const auto& [from, to, gap, fine] : problem.precedences) {
        if (from >= starts.front() && to < starts.back() && unit_of(from) != unit_of(to))
            arcs.emplace_back(unit_of(from), unit_of(to));
    }
    Lists<std::uint32_t>::Entries waits;
    for (std::uint32_t index = 0; const auto& [from, to, gap, fine] : problem.deadlines) {
        if (to >= starts.front() && from < starts.back()) waits.emplace_back(unit_of(to), index);
        ++index;
    }
    problem.waits = {problem.units(), waits};
    problem.later_units = lists_of(problem.units(), arcs, false);
    problem.earlier_units = lists_of(problem.units(), arcs, true);
}

}  // namespace bt::cp
