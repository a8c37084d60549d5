#include <algorithm>
#include <bt/stop.hpp>
#include <cmath>
#include <ranges>
#include <tuple>

#include "constraints/search/schedules/schedule.hpp"

namespace bt::cp {
namespace {

// The time after which each event makes something miss a deadline, or if costs count, cost more.
std::vector<Value> due_times(const ScheduleProblem& problem, bool costs_count) {
    std::vector<Value> due;
    due.reserve(problem.events.size());
    for (const ScheduleProblem::EventData& event : problem.events)
        due.push_back(costs_count && event.weight > 0 ? event.earliest : Amount::largest);
    for (const auto* list : {&problem.deadlines, &problem.fined_deadlines}) {
        for (const auto& [from, to, gap, fine] : *list) {
            if (to == 0) due[from] = std::min(due[from], -gap.range().second);
        }
    }
    for (const auto& [from, to, gap, fine] : std::views::reverse(problem.precedences)) {
        const auto [least, most] = gap.range();
        due[from] = std::min(due[from], due[to] - (least < -Amount::largest ? most : least));
    }
    return due;
}

class Dispatcher {
public:
    explicit Dispatcher(Schedule& schedule)
        : schedule_(schedule),
          problem_(schedule.problem()),
          due_(due_times(problem_, true)),
          deadlines_(due_times(problem_, false)),
          is_chosen_(problem_.selectors.size()) {}

    Schedule::Plan run() {
        constexpr std::uint64_t most_work = 30'000'000;
        std::vector<std::size_t> waiting(problem_.units());
        for (Unit unit = 0; unit < waiting.size(); ++unit) {
            waiting[unit] = problem_.earlier_units[unit].size();
            if (waiting[unit] == 0) make_ready(unit);
        }
        std::vector<Unit> order;
        meet_budgets();
        schedule_.clear();
        while (!ready_.empty()) {
            throw_if_stopped();
            const Unit unit = order.emplace_back(take_next(most_work / waiting.size()));
            for (EventId event = problem_.unit_starts[unit]; event < problem_.unit_starts[unit + 1];
                 ++event) {
                choose_modes(event);
                for (const std::uint32_t choice : schedule_.choices_of(event))
                    is_chosen_[choice] = true;
                schedule_.place(event);
            }
            for (const Unit later : problem_.later_units[unit]) {
                if (--waiting[later] == 0) make_ready(later);
            }
            schedule_.keep_modes();
        }
        return {std::move(order), schedule_.plan().modes};
    }

private:
    // Each choice takes the mode that is least over them, and no later step makes that worse.
    void meet_budgets() {
        for (double before = HUGE_VAL;
             schedule_.excess_of_budgets() > 0 && schedule_.excess_of_budgets() < before;) {
            before = schedule_.excess_of_budgets();
            for (std::uint32_t choice = 0; choice < is_chosen_.size(); ++choice)
                take_best_mode(choice, [](std::uint32_t) { return Value{0}; });
        }
    }

    template <class Cost>
    void take_best_mode(std::uint32_t choice, const Cost& cost) {
        std::tuple<double, Value, std::uint32_t> best{HUGE_VAL, 0, 0};
        for (std::uint32_t mode = 0; mode < problem_.selectors[choice].size(); ++mode) {
            schedule_.set_mode(choice, mode);
            best = std::min(best, {schedule_.excess_of_budgets(), cost(mode), mode});
        }
        schedule_.set_mode(choice, std::get<2>(best));
    }

    void make_ready(Unit unit) {
        const auto due_of = [&](Unit each) { return due_[problem_.unit_starts[each]]; };
        ready_.insert(std::ranges::lower_bound(ready_, due_of(unit), std::greater{}, due_of), unit);
    }

    // It looks at the most urgent, for about this much work.
    Unit take_next(std::uint64_t work) {
        auto best = ready_.end() - 1;
        Value first_time = INT64_MAX;
        schedule_.take_work();
        std::uint64_t done = 0;
        for (auto each = ready_.end(); each != ready_.begin() && done <= work;) {
            const EventId event = problem_.unit_starts[*--each];
            choose_modes(event);
            if (const Value time = schedule_.earliest(event); time < first_time) {
                first_time = time;
                best = each;
            }
            done += schedule_.take_work();
        }
        const Unit unit = *best;
        ready_.erase(best);
        return unit;
    }

    // A slow mode takes time from other tasks too, so its size counts twice. A task is absent if
    // that is its cheapest mode, or if it would be late.
    void choose_modes(EventId event) {
        for (const std::uint32_t choice : schedule_.choices_of(event)) {
            const auto cost = [&](std::uint32_t mode) {
                const auto [first, end] = schedule_.slots_of(event);
                const std::size_t other = (mode + 1) % problem_.selectors[choice].size();
                if (first == end &&
                    schedule_.cost_of_mode(choice, mode) > schedule_.cost_of_mode(choice, other))
                    return Amount::largest;
                Value size = 0;
                for (std::uint32_t slot = first; slot != end; ++slot)
                    size = std::max(size, schedule_.slot(slot).size);
                const Value time = schedule_.earliest(event);
                return time + 2 * size + (time > deadlines_[event] ? 2 * Amount::largest : 0);
            };
            if (!is_chosen_[choice]) take_best_mode(choice, cost);
        }
    }

    Schedule& schedule_;
    const ScheduleProblem& problem_;
    std::vector<Value> due_, deadlines_;
    std::vector<bool> is_chosen_;
    std::vector<Unit> ready_;  // the most urgent last
};

}  // namespace

Schedule::Plan dispatch(Schedule& schedule) { return Dispatcher(schedule).run(); }

}  // namespace bt::cp
