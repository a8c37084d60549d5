#include "constraints/search/routes/string_removal.hpp"

#include <algorithm>
#include <bt/stop.hpp>

namespace bt::cp {
namespace {

// A string of this length round the place. Half the time it is longer, and its middle stays.
void remove_string(RoutePlan& plan, Place place, std::size_t length, Random& random) {
    const std::span<const Place> route = plan.route(plan.vehicle_of(place));
    std::size_t kept = length > 1 && length < route.size() ? random.below(2) : 0;
    while (kept != 0 && length + kept < route.size() && random.below(100) != 0) ++kept;
    const std::size_t span = length + kept;
    const std::size_t position = plan.position_of(place);
    const std::size_t earliest = position + 1 - std::min(position + 1, span);
    const std::size_t first =
        earliest + random.below(std::min(position, route.size() - span) - earliest + 1);
    const std::size_t front = kept == 0 ? length : 1 + random.below(length - 1);
    std::vector<Place> removed;
    removed.reserve(length);
    for (std::size_t step = 0; step < length; ++step)
        removed.push_back(route[first + step + (step < front ? 0 : kept)]);
    plan.remove(removed);
}

// At random, the heaviest first, the farthest first or the nearest first.
void sort_for_insertion(std::vector<std::uint32_t>& groups, const RouteProblem& problem,
                        Random& random) {
    const std::uint64_t order = random.below(11);
    const RouteProblem::Quantity* quantity =
        problem.quantities.empty() ? nullptr
                                   : &problem.quantities[random.below(problem.quantities.size())];
    std::vector<std::pair<double, std::uint32_t>> ranked;
    ranked.reserve(groups.size());
    for (const std::uint32_t group : groups) {
        const Place place = problem.groups[group].places.front();
        const double rank = order >= 8 ? (order == 10 ? 1 : -1) * problem.cost(0, place)
                            : order >= 4 && quantity != nullptr
                                ? -static_cast<double>(quantity->weights[0][place])
                                : random.fraction();
        ranked.emplace_back(rank, group);
    }
    std::ranges::sort(ranked);
    std::ranges::transform(ranked, groups.begin(), [](const auto& each) { return each.second; });
    std::ranges::stable_partition(
        groups, [&](std::uint32_t group) { return problem.groups[group].is_required; });
}

}  // namespace

void remove_strings(RoutePlan& plan, const RouteProblem& problem, Random& random) {
    constexpr double mean_removed = 10;
    constexpr double longest_string = 10;
    double used = 0;
    double visited = 0;
    for (std::size_t vehicle = 0; vehicle < problem.vehicles(); ++vehicle) {
        used += plan.route(vehicle).empty() ? 0 : 1;
        visited += static_cast<double>(plan.route(vehicle).size());
    }
    if (used == 0) return;
    const double longest = std::min(longest_string, visited / used);
    const auto up_to = [&](double most) {
        return 1 + static_cast<std::size_t>(most * random.fraction());
    };
    const std::size_t strings = up_to(4 * mean_removed / (1 + longest) - 1);
    std::vector<std::uint32_t> ruined;
    for (const Place place : problem.nearest[1 + random.below(problem.places() - 1)]) {
        const std::uint32_t vehicle = plan.vehicle_of(place);
        if (vehicle == RoutePlan::no_vehicle || std::ranges::count(ruined, vehicle) != 0) continue;
        const std::size_t size = plan.route(vehicle).size();
        remove_string(plan, place,
                      std::min(size, up_to(std::min(longest, static_cast<double>(size)))), random);
        ruined.push_back(vehicle);
        if (ruined.size() == strings) return;
    }
}

std::vector<std::uint32_t> insert_absent(RoutePlan& plan, const RouteProblem& problem,
                                         Random& random) {
    std::vector<std::uint32_t> groups = plan.absent();
    sort_for_insertion(groups, problem, random);
    // Some places pay for their arcs only together, so the first few may be inserted at a loss.
    std::uint64_t losses = random.below(2) * random.below(4);
    std::vector<std::uint32_t> missing;
    for (const std::uint32_t number : groups) {
        const RouteProblem::Group& group = problem.groups[number];
        const std::optional<double> cost = plan.insert(number, random);
        if (!cost && group.is_required) missing.push_back(number);
        if (!cost || group.is_required || *cost <= group.prize) continue;
        if (losses == 0) plan.remove(group.places);
        losses -= losses == 0 ? 0 : 1;
    }
    return missing;
}

FirstRoutes::FirstRoutes(RoutePlan& plan, const RouteProblem& problem, Random& random)
    : plan_(plan), problem_(problem), misses_(problem.groups.size()) {
    plan.follow(Tours(problem.vehicles()));
    waiting_ = plan.absent();
    sort_for_insertion(waiting_, problem, random);
    std::ranges::reverse(waiting_);
}

// A plan is better if it misses fewer groups, or groups that have been missed less often.
void FirstRoutes::step(Random& random) {
    if (!waiting_.empty()) {
        const RouteProblem::Group& group = problem_.groups[waiting_.back()];
        const std::optional<double> cost = plan_.insert(waiting_.back(), random);
        if (!cost && group.is_required) missing_.push_back(waiting_.back());
        if (cost && !group.is_required && *cost > group.prize) plan_.remove(group.places);
        waiting_.pop_back();
        return plan_.commit();
    }
    const auto total_of = [&](const std::vector<std::uint32_t>& groups) {
        std::uint64_t total = 0;
        for (const std::uint32_t group : groups) total += misses_[group];
        return total;
    };
    const double forbidden = plan_.cost_of_arcs() / problem_.forbidden_cost;
    remove_strings(plan_, problem_, random);
    std::vector<std::uint32_t> now = insert_absent(plan_, problem_, random);
    if (plan_.cost_of_arcs() / problem_.forbidden_cost < forbidden + 0.5 &&
        plan_.keeps_quantities() &&
        (now.size() < missing_.size() || total_of(now) <= total_of(missing_))) {
        plan_.commit();
        missing_ = std::move(now);
    } else {
        plan_.roll_back();
    }
    for (const std::uint32_t group : missing_) ++misses_[group];
}

}  // namespace bt::cp
