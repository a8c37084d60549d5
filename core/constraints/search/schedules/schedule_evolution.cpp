#include "constraints/search/schedules/schedule_evolution.hpp"

#include <algorithm>
#include <numeric>

namespace bt::cp {

void ScheduleEvolution::begin_round() {
    constexpr std::size_t most_units_in_all = 2'000'000;
    if (size_ == 0 || is_round_over())
        size_ = std::clamp<std::size_t>(2 * size_, 20,
                                        20 + most_units_in_all / schedule_.problem().units());
    founder_ = schedule_.plan();
    founder_times_.assign(schedule_.times().begin(), schedule_.times().end());
    population_.clear();
    fruitless_steps_ = 0;
}

void ScheduleEvolution::step(Random& random) {
    if (population_.size() < size_) {
        vary_founder(random);
    } else {
        const auto parent = [&] {
            return &population_[std::min(random.below(size_), random.below(size_))].plan;
        };
        const Schedule::Plan* mother = parent();
        cross(*mother, *parent(), random);
    }
    while (random.below(3) != 0) mutate(random);
    schedule_.generate();
    if (schedule_.weighted_events().size() == 1) schedule_.justify();
    const std::span<const Value> times = schedule_.times();
    schedule_.sort_by(times);
    schedule_.commit();

    const Individual child{schedule_.plan(),
                           {schedule_.violation(), schedule_.cost()},
                           std::accumulate(times.begin(), times.end(), std::uint64_t{0},
                                           [](std::uint64_t hash, Value time) {
                                               return 1'000'003 * hash +
                                                      static_cast<std::uint64_t>(time);
                                           })};
    const auto [first, end] =
        std::ranges::equal_range(population_, child.rank, {}, &Individual::rank);
    // The round goes on while the better half changes for the better.
    const bool has_paid = population_.size() < size_ || child.rank < population_[size_ / 2].rank;
    ++fruitless_steps_;
    if (std::ranges::count(first, end, child.hash, &Individual::hash) != 0) return;
    if (has_paid) fruitless_steps_ = 0;
    population_.insert(first, child);
    if (population_.size() > size_) population_.pop_back();
}

void ScheduleEvolution::vary_founder(Random& random) {
    const auto [first, last] = std::ranges::minmax(std::span(founder_times_).subspan(1));
    // Justification mends a makespan however the order is shaken, but no other cost.
    const std::size_t spread = as_index(last - first) >>
                               (schedule_.weighted_events().size() == 1 ? 0 : 3 + random.below(4));
    std::vector<Value> times = founder_times_;
    for (Value& time : times) time += as_value(random.below(spread + 1));
    schedule_.take_plan(founder_);
    schedule_.sort_by(times);
}

// The child has its mother's order, but for a stretch, whose units come in their father's.
void ScheduleEvolution::cross(const Schedule::Plan& mother, const Schedule::Plan& father,
                              Random& random) {
    const std::size_t units = mother.order.size();
    const std::size_t one = random.below(units + 1);
    const auto [first, end] = std::minmax({one, std::size_t{random.below(units + 1)}});
    Schedule::Plan child{{}, mother.modes};
    std::vector<bool> is_taken(units);
    const auto take_from = [&](const Schedule::Plan& parent, std::size_t until) {
        for (auto unit = parent.order.begin(); child.order.size() < until; ++unit) {
            if (is_taken[*unit]) continue;
            is_taken[child.order.emplace_back(*unit)] = true;
            for (const std::uint32_t choice :
                 schedule_.choices_of(schedule_.problem().unit_starts[*unit]))
                child.modes[choice] = parent.modes[choice];
        }
    };
    take_from(mother, first);
    take_from(father, end);
    take_from(mother, units);
    schedule_.take_plan(child);
}

void ScheduleEvolution::mutate(Random& random) {
    const ScheduleProblem& problem = schedule_.problem();
    if (!problem.selectors.empty() && random.below(2) == 0) {
        const auto choice = static_cast<std::uint32_t>(random.below(problem.selectors.size()));
        return schedule_.set_mode(
            choice, static_cast<std::uint32_t>(random.below(problem.selectors[choice].size())));
    }
    schedule_.shift(static_cast<Unit>(random.below(problem.units())), random);
}

}  // namespace bt::cp
