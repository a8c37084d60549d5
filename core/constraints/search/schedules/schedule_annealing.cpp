#include "constraints/search/schedules/schedule_annealing.hpp"

#include <algorithm>
#include <cmath>

namespace bt::cp {

ScheduleAnnealing::ScheduleAnnealing(Schedule& schedule)
    : schedule_(schedule), problem_(schedule.problem()) {
    for (const EventId event : schedule.weighted_events())
        penalty_ = std::max(penalty_, std::abs(problem_.events[event].weight));
    if (penalty_ == 0) penalty_ = 1;
    for (std::uint32_t choice = 0; choice < problem_.selectors.size(); ++choice) {
        std::vector<double> loads;
        std::vector<std::uint32_t>& modes = modes_by_load_.emplace_back();
        for (std::uint32_t mode = 0; mode < problem_.selectors[choice].size(); ++mode) {
            schedule.set_mode(choice, modes.emplace_back(mode));
            loads.push_back(schedule.mean_load());
        }
        schedule.roll_back();
        std::ranges::stable_sort(modes, {}, [&](std::uint32_t mode) { return loads[mode]; });
    }
}

void ScheduleAnnealing::begin_round() {
    constexpr double first_share = 0.02, last_share = 0.002;  // of the worse moves, that it accepts
    steps_ = std::max<std::uint64_t>(2 * steps_, 10 * problem_.units());
    // A short round has no time to recover from much heat. Every other very long one has more.
    const auto units = static_cast<double>(problem_.units());
    const double length = static_cast<double>(steps_) / (10 * units * units);
    is_hot_ = !is_hot_ && length > 2;
    const double heat = is_hot_ ? 10 : std::sqrt(std::min(1.0, length));
    annealing_.begin(steps_, first_share * heat, last_share * std::min(1.0, 3 * heat));
    cost_ = guiding_cost();
    violation_ = schedule_.violation();
}

// Many schedules have the same makespan. Of those, one with less work and fewer tasks that end last
// is nearer to a better one.
double ScheduleAnnealing::guiding_cost() const {
    const std::span<const EventId> weighted = schedule_.weighted_events();
    if (weighted.size() != 1) return schedule_.cost();
    const std::span<const Value> times = schedule_.times();
    const Value makespan = times[weighted.front()];
    double critical = 0;
    for (const auto [event, gap] : schedule_.links_to(weighted.front()))
        critical += times[event] + gap == makespan ? 1 : 0;
    return schedule_.cost() + std::abs(problem_.events[weighted.front()].weight) *
                                  (schedule_.mean_load() + critical / (2 * critical + 6));
}

bool ScheduleAnnealing::step(Random& random) {
    constexpr double penalty_change = 1.002;
    constexpr int most_drops = 3;
    const double before = cost_ + penalty_ * violation_;
    const double most = before + annealing_.next_allowance(random);
    change(random);
    schedule_.generate();
    if (schedule_.has_profiles() && schedule_.weighted_events().size() == 1) schedule_.justify();
    // A late task that is not dropped shows the way to a schedule that has room for it.
    for (int drops = !schedule_.may_drop_tasks() || random.below(2) == 0 ? 0 : most_drops;
         drops != 0 && schedule_.cost() <= most && schedule_.drop_late_task();)
        --drops;
    const double cost = guiding_cost();
    const double violation = cost <= most ? schedule_.violation() : violation_;
    const double after = cost + penalty_ * violation;
    const bool is_accepted = cost <= most && after <= most;
    annealing_.record(after - before - 1e-9 * std::abs(before), is_accepted);
    if (is_accepted) {
        schedule_.commit();
        cost_ = cost;
        violation_ = violation;
    } else {
        schedule_.roll_back();
    }
    // It settles where half of the schedules break nothing.
    penalty_ = std::clamp(violation_ > 0 ? penalty_ * penalty_change : penalty_ / penalty_change,
                          annealing_.temperature() / 100 + 1e-9, 1e30);
    return is_accepted;
}

// One that costs more than it might, or that misses a deadline.
EventId ScheduleAnnealing::pick_late_event(Random& random) const {
    constexpr int most_tries = 20;
    const std::span<const Value> times = schedule_.committed_times();
    const std::span<const EventId> weighted = schedule_.weighted_events();
    for (int tries = 0; tries < most_tries; ++tries) {
        const auto& deadlines = violation_ > 0 ? problem_.deadlines : problem_.fined_deadlines;
        const std::size_t index = random.below(weighted.size() + deadlines.size());
        if (index < weighted.size()) {
            if (times[weighted[index]] > problem_.events[weighted[index]].earliest)
                return weighted[index];
        } else if (!deadlines.empty()) {
            const auto& [from, to, gap, fine] = deadlines[index - weighted.size()];
            if (times[from] + gap.at(schedule_.plan().modes) > times[to]) return from;
        }
    }
    return 0;
}

void ScheduleAnnealing::change(Random& random) {
    const auto any_unit = static_cast<Unit>(random.below(problem_.units()));
    const EventId first = problem_.unit_starts[any_unit];
    const std::size_t size = problem_.unit_starts[any_unit + 1] - first;
    path_.clear();
    // A path does not show how a shared resource holds a task back.
    const bool is_path_whole = !schedule_.has_profiles();
    if (size == 1 && random.below(4) < (is_path_whole ? 3U : 1U))
        schedule_.find_critical_path(pick_late_event(random), random, path_);
    const std::size_t index = random.below(path_.size());
    const EventId event =
        path_.empty() ? first + static_cast<EventId>(random.below(size)) : path_[index].event;
    if (random.below(2) == 0 && change_mode(event, random)) return;
    if (!path_.empty()) return reorder_block(index, random);
    random.below(4) == 0 ? exchange(any_unit, random) : schedule_.shift(any_unit, random);
}

bool ScheduleAnnealing::change_mode(EventId event, Random& random) {
    const auto pick_mode = [&](EventId each) {
        const std::span<const std::uint32_t> choices = schedule_.choices_of(each);
        if (choices.empty()) return false;
        const std::uint32_t choice = choices[random.below(choices.size())];
        // Quick modes are likelier.
        const std::vector<std::uint32_t>& modes = modes_by_load_[choice];
        std::size_t rank = random.below(modes.size());
        for (std::size_t draws = modes.size() / 4; draws != 0; draws /= 2)
            rank = random.below(1 + rank);
        if (modes[rank] == schedule_.plan().modes[choice]) rank = (rank + 1) % modes.size();
        schedule_.set_mode(choice, modes[rank]);
        return true;
    };
    if (!pick_mode(event)) return false;
    if (random.below(2) == 0) schedule_.shift(schedule_.unit_of(event), random);
    if (random.below(2) == 0) return true;
    // Another task makes room for it: on its new machine if it has one, or else in a budget.
    const auto [slot, end] = schedule_.slots_of(event);
    const std::uint32_t resource = slot != end ? schedule_.slot(slot).resource : Schedule::none;
    const bool has_machine = slot != end && problem_.resources[resource].is_machine;
    const std::vector<Unit>& order = schedule_.plan().order;
    const std::size_t step = random.below(2) == 0 ? 1 : order.size() - 1;
    std::size_t position = has_machine && random.below(2) == 0
                               ? schedule_.position_of(schedule_.unit_of(event))
                               : random.below(order.size());
    for (std::size_t left = order.size() - 1; left != 0; --left) {
        const EventId other =
            problem_.unit_starts[order[position = (position + step) % order.size()]];
        const auto [its, its_end] = schedule_.slots_of(other);
        if (other == event ||
            (has_machine && (its == its_end || schedule_.slot(its).resource != resource)))
            continue;
        pick_mode(other);
        break;
    }
    return true;
}

// A task of a critical block changes places with some of the others.
void ScheduleAnnealing::reorder_block(std::size_t index, Random& random) {
    for (std::size_t left = path_.size(); left != 0 && path_[index].slot == Schedule::none; --left)
        index = (index + 1) % path_.size();
    if (path_[index].slot == Schedule::none)
        return schedule_.shift(schedule_.unit_of(path_[index].event), random);
    const std::uint32_t machine = schedule_.slot(path_[index].slot).resource;
    std::size_t length = 1;
    while (index + length < path_.size() && path_[index + length].slot != Schedule::none &&
           schedule_.slot(path_[index + length].slot).resource == machine)
        ++length;
    std::uint32_t other = path_[index + random.below(1 + random.below(length))].slot;
    Unit later = schedule_.unit_of(path_[index].event);
    Unit earlier = schedule_.unit_of(schedule_.slot(schedule_.previous(other)).event);
    if (earlier == Schedule::none) return;
    if (random.below(2) == 0) std::swap(later, earlier);
    schedule_.move(later, schedule_.position_of(earlier), machine);
}

void ScheduleAnnealing::exchange(Unit unit, Random& random) {
    const std::size_t position = schedule_.position_of(unit);
    const std::size_t other_position = random.below(problem_.units());
    const Unit other = schedule_.plan().order[other_position];
    schedule_.move(unit, other_position);
    schedule_.move(other, position);
}

}  // namespace bt::cp
