#include "constraints/search/schedules/schedule_search.hpp"

#include <algorithm>
#include <cmath>

namespace bt::cp {

double ScheduleSearch::weight_for(const CompiledModel& model) {
    const auto has_tasks = [](const Statement& statement) {
        return std::holds_alternative<Disjunctive>(statement.kind) ||
               std::holds_alternative<SetUps>(statement.kind) ||
               std::holds_alternative<Cumulative>(statement.kind);
    };
    return std::ranges::any_of(model.presolved().statements, has_tasks) ? 6 : 0;
}

ScheduleSearch::ScheduleSearch(const CompiledModel& model, const bt_search_setup& setup)
    : LocalSearch(model, setup) {
    if (!solver_.is_refuted()) problem_ = read_schedule(model, solver_.engine());
    if (!problem_) {
        give_up();
        return;
    }
    Schedule& schedule = schedule_.emplace(*problem_);
    schedule.follow(dispatch(schedule));
    // The mode that drops one task may bring in another, so the drops need not end by themselves.
    for (std::size_t left = problem_->selectors.size(); left != 0 && schedule.drop_late_task();
         --left)
        throw_if_stopped();
    schedule.commit();
    keep_if_best();
    annealing_.emplace(schedule);
    if (TabuSearch::suits(schedule)) tabu_.emplace(schedule);
    if (schedule.has_profiles()) evolution_.emplace(schedule);
    accounts_[tabu].due = tabu_ ? 0 : HUGE_VAL;
    accounts_[evolution].due = !evolution_                              ? HUGE_VAL
                               : schedule.weighted_events().size() == 1 ? 0
                                                                        : 1;
}

void ScheduleSearch::step() {
    constexpr std::uint64_t work_of_first_rounds = 10'000'000;
    if (!is_best_proposed_ && best_->violation == 0 && is_proposal_due()) return propose_best();
    if (!method_) begin_round();
    Account& account = accounts_[*method_];
    if (method_ == tabu) {
        step_by_tabu();
    } else if (method_ == evolution) {
        evolution_->step(random());
        has_round_paid_ |= keep_if_best();
        // A new population needs time to catch up, but not without end.
        const bool is_behind =
            !has_round_paid_ &&
            solver_.engine().work() > 4 * work_before_round_ + work_of_first_rounds;
        if (evolution_->is_round_over() || is_behind) method_.reset();
    } else {
        if (annealing_->step(random())) has_round_paid_ |= keep_if_best();
        if (annealing_->is_round_over()) method_.reset();
    }
    const std::uint64_t work = 30 + schedule_->take_work() + (tabu_ ? tabu_->take_work() : 0);
    charge(work);
    account.due += static_cast<double>(work) / account.share;
    if (!method_) account.share = has_round_paid_ ? 1 : std::max(0.1, account.share * 0.7);
}

void ScheduleSearch::begin_round() {
    has_round_paid_ = false;
    work_before_round_ = solver_.engine().work();
    schedule_->follow(best_->plan);
    // The others do little to meet a deadline.
    method_ = best_->violation > 0
                  ? annealing
                  : static_cast<Method>(std::ranges::min_element(accounts_, {}, &Account::due) -
                                        accounts_.begin());
    if (method_ == tabu) {
        steps_left_ = patience_ += patience_ / 4;
        round_makespan_ = tabu_->makespan();
    } else if (method_ == evolution) {
        evolution_->begin_round();
    } else {
        // Moves are near in the order, which should be near in time.
        schedule_->sort_by(best_->times);
        schedule_->generate();
        schedule_->commit();
        annealing_->begin_round();
    }
}

void ScheduleSearch::step_by_tabu() {
    if (!tabu_->step(round_makespan_, random()) || --steps_left_ == 0) method_.reset();
    round_makespan_ = std::min(round_makespan_, tabu_->makespan());
    if (!keep_if_best()) return;
    has_round_paid_ = true;
    steps_left_ = patience_;
}

// True if it is better. One that is as good is a fresh place to go on from.
bool ScheduleSearch::keep_if_best() {
    const double cost = schedule_->cost();
    if (best_ && best_->violation == 0 && cost > best_->cost) return false;
    const double violation = schedule_->violation();
    const std::pair now(violation, cost);
    if (best_ && now > std::pair(best_->violation, best_->cost)) return false;
    const bool is_better = !best_ || now < std::pair(best_->violation, best_->cost);
    if (!is_better && random().below(16) != 0) return false;
    const std::span<const Value> times = schedule_->times();
    best_ = {schedule_->plan(), {times.begin(), times.end()}, violation, cost};
    is_best_proposed_ &= !is_better && was_proposal_kept();
    return is_better;
}

void ScheduleSearch::propose_best() {
    std::vector<VariableValue> values;
    values.reserve(problem_->selectors.size() + problem_->events.size());
    const std::vector<std::uint32_t>& modes = best_->plan.modes;
    for (std::size_t choice = 0; choice < modes.size(); ++choice) {
        if (problem_->guards[choice].at(modes) == 0)
            values.push_back(problem_->selectors[choice][modes[choice]]);
    }
    const std::size_t choices = values.size();
    for (EventId event = 0; const ScheduleProblem::EventData& data : problem_->events) {
        const auto is_present = [&](const auto& use) {
            return use.demand.at(best_->plan.modes) >= 0;
        };
        if (std::ranges::any_of(data.uses, is_present))
            values.push_back({data.time, best_->times[event]});
        ++event;
    }
    std::ranges::stable_sort(std::span(values).subspan(choices), {}, &VariableValue::value);
    is_best_proposed_ = true;
    propose(values, Fit::near);
}

void ScheduleSearch::adopt_incumbent() {
    const SavedPhases& phases = solver_.phases();
    const Schedule::Plan current = schedule_->plan();
    for (std::uint32_t choice = 0; choice < current.modes.size(); ++choice) {
        for (std::uint32_t mode = 0; const auto& [x, value] : problem_->selectors[choice]) {
            if (phases.best(x) == value) schedule_->set_mode(choice, mode);
            ++mode;
        }
    }
    std::vector<Value> times;
    times.reserve(problem_->events.size());
    for (const ScheduleProblem::EventData& event : problem_->events)
        times.push_back(phases.best(event.time));
    schedule_->sort_by(times);
    schedule_->generate();
    keep_if_best();
    schedule_->follow(current);
}

}  // namespace bt::cp
