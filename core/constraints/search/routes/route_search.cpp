#include "constraints/search/routes/route_search.hpp"

#include <algorithm>
#include <cmath>

#include "constraints/search/routes/string_removal.hpp"

namespace bt::cp {

RouteSearch::RouteSearch(const CompiledModel& model, CdclSolver& solver, const Fleet& fleet)
    : solver_(solver),
      gain_(model.gain().value_or(View{})),
      problem_(model, solver.engine(), fleet),
      is_trusted_(problem_.knows_objective) {}

bool RouteSearch::search(Gain best, std::uint64_t last_work) {
    if (adopted_ != solver_.phases().best(gain_)) adopt_incumbent();
    while (solver_.engine().work() < last_work) {
        if (!is_best_proposed_ && solver_.engine().work() >= next_proposal_ && propose_best(best))
            return true;
        if (steps_left_ == 0) begin_cooling();
        --steps_left_;
        temperature_ *= cooling_;
        if (step(best)) return true;
    }
    return false;
}

// Of the plan in hand, if the engine finds that it has this gain.
double RouteSearch::cost_of(Gain gain) const {
    if (problem_.knows_objective) return plan_.cost();
    return std::clamp(plan_.cost_of_arcs(), 0.0, 0.5) - static_cast<double>(gain);
}

// The next cooling begins from it, if it is better than this search's own best.
void RouteSearch::adopt_incumbent() {
    adopted_ = solver_.phases().best(gain_);
    Plan incumbent{{}, 0};
    for (const View next : problem_.successors)
        incumbent.successors.push_back(solver_.phases().best(next));
    const std::vector<Value> current = plan_.successors();
    plan_.follow(incumbent.successors);
    incumbent.cost = cost_of(*adopted_);
    plan_.follow(current);
    if (best_ && best_->cost <= incumbent.cost) return;
    best_ = std::move(incumbent);
    is_best_proposed_ = true;
}

// The temperatures are in mean arcs. A short cooling has no time to recover from much heat.
void RouteSearch::begin_cooling() {
    constexpr double steps_for_full_heat = 2000;  // for each place
    constexpr double last_temperature = 0.01;
    const auto places = static_cast<double>(problem_.places());
    plan_.follow(best_->successors);
    cost_ = best_->cost;
    steps_left_ = steps_ = std::max<std::uint64_t>(2 * steps_, 4 * problem_.places());
    const double first =
        std::clamp(std::sqrt(static_cast<double>(steps_) / (steps_for_full_heat * places)),
                   last_temperature, 1.0);
    const double scale = problem_.knows_objective ? plan_.cost_of_arcs() : cost_;
    temperature_ = first * std::abs(scale) / places;
    cooling_ = std::pow(last_temperature / first, 1 / static_cast<double>(steps_));
}

bool RouteSearch::step(Gain best) {
    Random& random = solver_.random();
    const double most_cost = cost_ - temperature_ * std::log(1 - random.fraction());
    remove_strings(plan_, problem_, random);
    bool is_accepted = insert_absent(plan_, problem_, random).empty() && plan_.keeps_limits();
    solver_.engine().charge(200 + problem_.successors.size() + plan_.take_work());
    double cost = plan_.cost();
    is_accepted =
        is_accepted && (!problem_.knows_objective || (cost <= most_cost && cost != cost_));
    bool is_better = false;
    if (is_accepted && !is_trusted_) {
        const double least_gain = std::max(-most_cost, -static_cast<double>(largest_value));
        const std::optional<Gain> gain =
            solve(plan_.successors(),
                  problem_.knows_objective ? -largest_value : static_cast<Gain>(least_gain));
        is_better = close_unless(gain > best);
        if (gain) cost = cost_of(*gain);
        is_accepted = is_better || (gain && cost <= most_cost);
    }
    if (!is_accepted) {
        plan_.roll_back();
        return false;
    }
    plan_.commit();
    cost_ = cost;
    if (cost < best_->cost) {
        best_ = {plan_.successors(), cost};
        is_best_proposed_ = !is_trusted_;
    }
    return is_better;
}

bool RouteSearch::propose_best(Gain best) {
    // The engine gets a tenth of the work at most.
    constexpr std::uint64_t steps_for_each_of_its_own = 10;
    const std::uint64_t first_work = solver_.engine().work();
    const std::optional<Gain> gain = solve(best_->successors, -largest_value);
    next_proposal_ =
        first_work + steps_for_each_of_its_own * (solver_.engine().work() - first_work);
    is_best_proposed_ = true;
    if (close_unless(gain > best)) return true;
    if (gain) return false;
    is_trusted_ = false;
    best_.reset();
    steps_ = steps_left_ = 0;
    adopt_incumbent();
    return false;
}

// It leaves a subproblem open.
std::optional<Gain> RouteSearch::solve(std::span<const Value> successors, Gain least) {
    constexpr std::uint64_t most_conflicts = 200;
    std::vector<Literal> literals{gain_ >= least};
    for (std::size_t node = 0; const View next : problem_.successors) {
        literals.insert(literals.end(), {next >= successors[node], next <= successors[node]});
        ++node;
    }
    solver_.open_subproblem();
    if (!solver_.restrict_to(literals)) return std::nullopt;
    const BranchingMode mode{BranchingMode::Order::model, BranchingMode::Values::model};
    const Effort limit{UINT64_MAX, UINT64_MAX, solver_.effort().conflicts + most_conflicts};
    if (solver_.run(mode, limit) != CdclSolver::Event::solution) return std::nullopt;
    return solver_.engine().min(gain_);
}

bool RouteSearch::close_unless(bool is_better) {
    if (!is_better) solver_.close_subproblem();
    return is_better;
}

}  // namespace bt::cp
