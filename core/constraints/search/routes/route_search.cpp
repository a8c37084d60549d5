#include "constraints/search/routes/route_search.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace bt::cp {
namespace {

// A smaller one is no work for the engine, and a larger one's matrices would be mostly empty.
template <class Kind>
const Kind* circuit_in(const Statement& statement) {
    constexpr std::size_t fewest_nodes = 4, most_nodes = 6000;
    const Kind* kind = std::get_if<Kind>(&statement.kind);
    if (kind == nullptr || !statement.enforcement.is_unconditional()) return nullptr;
    std::size_t nodes = 0;
    if constexpr (std::is_same_v<Kind, Circuit>) {
        nodes = kind->successors.size();
    } else {
        nodes = kind->nodes * kind->nodes <= 1'000'000 + 20 * kind->arcs.size() ? kind->nodes : 0;
    }
    return nodes >= fewest_nodes && nodes <= most_nodes ? kind : nullptr;
}

}  // namespace

// Beside a plain circuit there are usually rules that this search does not know.
double RouteSearch::weight_for(const CompiledModel& model) {
    const auto& statements = model.presolved().statements;
    if (!model.description().fleets.empty() ||
        std::ranges::any_of(statements, circuit_in<ArcCircuit>))
        return 10;
    const auto may_be_cost = [](const Statement& each) {
        return std::holds_alternative<Element>(each.kind);
    };
    return std::ranges::any_of(statements, circuit_in<Circuit>) &&
                   std::ranges::any_of(statements, may_be_cost)
               ? 2
               : 0;
}

RouteSearch::RouteSearch(const CompiledModel& model, const bt_search_setup& setup)
    : LocalSearch(model, setup) {
    if (!solver_.is_refuted()) read_problems();
    for (const RouteProblem& problem : problems_) {
        first_routes_.emplace_back(plans_.emplace_back(problem), problem, random());
        plans_.back().check_insertions([this, fleet = plans_.size() - 1](std::size_t vehicle) {
            return is_allowed(fleet, vehicle);
        });
        places_ += problem.places();
    }
    is_trusted_ = knows_objective_;
    if (problems_.empty()) give_up();
}

void RouteSearch::read_problems() {
    const PresolvedModel& model = model_.presolved();
    const Store& root = solver_.engine();
    std::vector<bool> is_understood(model.domains.size());
    const auto understand = [&](View x) { is_understood[x.var >> 1] = true; };
    for (const Fleet& fleet : model_.description().fleets) {
        for (const std::vector<Bool>* list : {&fleet.used, &fleet.visited}) {
            for (const Bool b : *list) understand(model.image_of(view_of(b)));
        }
    }
    std::map<std::size_t, std::vector<const ArcCircuit*>> circuits;  // by size, or each alone
    for (const Statement& statement : model.statements) {
        if (const auto* circuit = circuit_in<ArcCircuit>(statement)) {
            const bool may_share =
                !circuit->has_depot && std::ranges::any_of(circuit->arcs, [](const auto& arc) {
                    return arc.tail == arc.head && arc.tail != 0;
                });
            circuits[may_share ? circuit->nodes : ~circuits.size()].push_back(circuit);
            for_each_term(*circuit, understand);
        }
        if (const auto* total = std::get_if<TotalOfArcs>(&statement.kind)) understand(total->total);
        if (const auto* element = std::get_if<Element>(&statement.kind))
            understand(element->result);
    }
    CostTerms terms(model, root, [&](Var var) { return is_understood[var >> 1]; });
    for (const Fleet& fleet : model_.description().fleets) {
        if (fleet.vehicle.size() > 1) problems_.push_back(read_fleet(model, root, fleet, terms));
    }
    // Circuits that cost nothing beside tasks are the orders of machines.
    const auto has_cost = [&](const ArcCircuit::Choice& arc) {
        return terms.cost_of(arc.is_taken) != 0;
    };
    for (const auto& [size, alike] : circuits) {
        if (model_.tasks().tasks.empty() || std::ranges::any_of(alike.front()->arcs, has_cost))
            problems_.push_back(read_arcs(model, root, alike, terms));
    }
    for (const Statement& statement : model.statements) {
        const auto* circuit = circuit_in<Circuit>(statement);
        if (circuit != nullptr && model_.description().fleets.empty())
            problems_.push_back(read_successors(model, root, *circuit, terms));
    }
    knows_objective_ = terms.empty();
}

void RouteSearch::step() {
    if (!best_) return find_first_plan();
    if (!is_best_proposed_ && is_proposal_due()) return propose_best();
    if (steps_left_ == 0) begin_cooling();
    --steps_left_;
    temperature_ *= cooling_;
    anneal();
}

// If the engine refuses one, it begins again, and shows the engine each route as it grows.
void RouteSearch::find_first_plan() {
    bool is_whole = true;
    for (std::size_t fleet = 0; fleet < plans_.size(); ++fleet) {
        if (!first_routes_[fleet].is_whole() || !is_proposal_due())
            first_routes_[fleet].step(random());
        is_whole &= first_routes_[fleet].is_whole();
        charge(200 + plans_[fleet].take_work());
    }
    if (!is_whole || !is_proposal_due()) return;
    if (const std::optional<Gain> gain = propose_tours(tours(), Fit::exact, -largest_value)) {
        best_ = {tours(), cost_of(*gain)};
    } else if (std::exchange(checks_routes_, true)) {
        propose_tours(tours(), Fit::near, -largest_value);
    } else {
        is_trusted_ = false;
        refusal_rate_ = 1;
        first_routes_.clear();
        for (std::size_t fleet = 0; fleet < plans_.size(); ++fleet)
            first_routes_.emplace_back(plans_[fleet], problems_[fleet], random());
    }
}

// To ask about each insertion is slow, so it is only for when the engine refuses most plans.
bool RouteSearch::is_allowed(std::size_t fleet, std::size_t vehicle) {
    return !checks_routes_ ||
           is_possible(problems_[fleet].values_of_route(vehicle, plans_[fleet].route(vehicle)));
}

std::vector<Tours> RouteSearch::tours() const {
    std::vector<Tours> all;
    all.reserve(plans_.size());
    for (const RoutePlan& plan : plans_) all.push_back(plan.tours());
    return all;
}

void RouteSearch::follow(const std::vector<Tours>& tours) {
    for (std::size_t fleet = 0; fleet < plans_.size(); ++fleet) plans_[fleet].follow(tours[fleet]);
}

double RouteSearch::cost_of_arcs() const {
    double total = 0;
    for (const RoutePlan& plan : plans_) total += plan.cost_of_arcs();
    return total;
}

double RouteSearch::own_cost() const {
    double total = 0;
    for (const RoutePlan& plan : plans_) total += plan.cost();
    return total;
}

// Of the plans in hand, if the engine finds that they have this gain.
double RouteSearch::cost_of(Gain gain) const {
    if (knows_objective_) return own_cost();
    return std::clamp(cost_of_arcs(), 0.0, 0.5) - static_cast<double>(gain);
}

// The next cooling begins from it, if it is better than this search's own best.
void RouteSearch::adopt_incumbent() {
    Best incumbent{{}, 0};
    for (const RouteProblem& problem : problems_) {
        if (!problem.admits(incumbent.tours.emplace_back(problem.tours_in(solver_.phases()))))
            return;
    }
    const std::vector<Tours> current = tours();
    follow(incumbent.tours);
    incumbent.cost = cost_of(solver_.phases().best(*gain_));
    follow(current);
    if (best_ && best_->cost <= incumbent.cost) return;
    best_ = std::move(incumbent);
    is_best_proposed_ = true;
}

// The temperatures are in mean arcs. A short cooling has no time to recover from much heat.
void RouteSearch::begin_cooling() {
    constexpr double steps_for_full_heat = 2000;  // for each place
    constexpr double last_temperature = 0.01;
    const auto places = static_cast<double>(places_);
    follow(best_->tours);
    cost_ = best_->cost;
    steps_left_ = steps_ = std::max<std::uint64_t>(2 * steps_, 4 * places_);
    const double first =
        std::clamp(std::sqrt(static_cast<double>(steps_) / (steps_for_full_heat * places)),
                   last_temperature, 1.0);
    temperature_ =
        first * std::abs(knows_objective_ && cost_of_arcs() >= 1 ? cost_of_arcs() : cost_) / places;
    cooling_ = std::pow(last_temperature / first, 1 / static_cast<double>(steps_));
}

void RouteSearch::anneal() {
    const double most_cost = cost_ - temperature_ * std::log(1 - random().fraction());
    const std::size_t fleet = random().below(plans_.size());
    RoutePlan& plan = plans_[fleet];
    checks_routes_ = refusal_rate_ > 0.9 && random().below(2) == 0;
    remove_strings(plan, problems_[fleet], random());
    bool is_accepted =
        insert_absent(plan, problems_[fleet], random()).empty() && plan.keeps_limits();
    charge(200 + problems_[fleet].places() + plan.take_work());
    double cost = own_cost();
    is_accepted = is_accepted && (!knows_objective_ || (cost <= most_cost && cost != cost_));
    if (is_accepted && !is_trusted_) {
        const double least_gain = std::max(-most_cost, -static_cast<double>(largest_value));
        const Gain before = level();
        const std::optional<Gain> gain = propose_tours(
            tours(), Fit::exact, knows_objective_ ? -largest_value : static_cast<Gain>(least_gain));
        if (!checks_routes_ && knows_objective_)
            refusal_rate_ += ((gain ? 0 : 1) - refusal_rate_) / 50;
        if (gain) cost = cost_of(*gain);
        is_accepted = gain && (*gain > before || cost <= most_cost);
    }
    if (!is_accepted) return plan.roll_back();
    plan.commit();
    cost_ = cost;
    if (cost >= best_->cost) return;
    best_ = {tours(), cost};
    is_best_proposed_ = !is_trusted_;
}

void RouteSearch::propose_best() {
    is_best_proposed_ = true;
    if (propose_tours(best_->tours, Fit::exact, -largest_value)) return;
    is_trusted_ = false;
    best_.reset();
    steps_ = steps_left_ = 0;
    if (has_incumbent()) adopt_incumbent();
}

std::optional<Gain> RouteSearch::propose_tours(const std::vector<Tours>& tours, Fit fit,
                                               Gain least) {
    std::vector<VariableValue> values;
    for (std::size_t fleet = 0; fleet < tours.size(); ++fleet)
        problems_[fleet].add_values(tours[fleet], values);
    return propose(values, fit, least);
}

}  // namespace bt::cp
