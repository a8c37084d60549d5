// Routes that are stated with a successor for each node.
#include <algorithm>
#include <bt/stop.hpp>
#include <map>
#include <set>

#include "constraints/search/local/linear_form.hpp"
#include "constraints/search/routes/route_problem.hpp"

namespace bt::cp {
namespace {

const WeightedArcs& arcs_of(const AlongArcs& kind) { return *kind.arcs; }
const WeightedArcs& arcs_of(const TotalOfArcs& kind) { return kind.arcs; }

// Those that hold in any case, and are about these successors.
template <class Kind>
std::vector<const Kind*> statements_on(const Formulation& model, std::span<const View> successors) {
    std::vector<const Kind*> found;
    for (const Statement& statement : model.statements) {
        const Kind* kind = std::get_if<Kind>(&statement.kind);
        if (kind != nullptr && statement.enforcement.is_unconditional() &&
            !arcs_of(*kind).weights->empty() &&
            std::ranges::equal(arcs_of(*kind).successors, successors))
            found.push_back(kind);
    }
    return found;
}

RouteProblem::Quantity quantity_of(const AlongArcs& kind, const Store& root) {
    const std::size_t vehicles = kind.arcs->vehicles;
    RouteProblem::Quantity quantity{kind.arcs->weights, {}, {}};
    for (const View x : std::span(kind.arriving).subspan(vehicles - 1)) {
        quantity.at_place.emplace_back(root.min(x), root.max(x));
        if (kind.may_wait) quantity.variables.push_back(x);
    }
    for (std::size_t vehicle = 0; vehicle < vehicles; ++vehicle)
        quantity.of_vehicle.emplace_back(root.min(kind.leaving[vehicle]),
                                         root.max(kind.arriving[(vehicle + 1) % vehicles]));
    // A pickup is inserted before its delivery is, so meanwhile its load stays until the return.
    if (kind.may_wait || std::ranges::min(quantity.matrix->front()) >= 0) return quantity;
    const Value most = std::ranges::max(quantity.at_place, {}, &Range::second).second;
    for (Range& limits : quantity.of_vehicle) limits.second = most;
    return quantity;
}

// A total with a limit, where there is one vehicle, is a quantity too.
void read_total(const TotalOfArcs& kind, const Store& root, RouteProblem& problem,
                CostTerms& terms) {
    const double factor = terms.take(kind.total);
    for (Place tail = 0; tail < problem.places() && factor != 0; ++tail) {
        throw_if_stopped();
        for (Place head = 0; head < problem.places(); ++head)
            problem.add_cost(
                tail, head,
                factor * static_cast<double>(kind.arcs.weight(problem.vehicles() + tail - 1,
                                                              problem.vehicles() + head - 1)));
    }
    if (factor == 0 && problem.vehicles() == 1)
        problem.quantities.push_back({kind.arcs.weights,
                                      {problem.places(), {-largest_value, largest_value}},
                                      {{0, root.max(kind.total)}}});
}

// Where only some vehicles may leave, those are the first.
void limit_vehicles(const Formulation& model, const Store& root, const std::set<Var>& used,
                    RouteProblem& problem) {
    const auto is_used = [&](Term term) {
        return term.coefficient == 1 && used.contains(term.var);
    };
    const auto read = [&](const LinearForm& form) {
        if (form.terms.size() != problem.vehicles() || !std::ranges::all_of(form.terms, is_used))
            return;
        for (auto vehicle = as_index(form.limit - form.range_in(root).first);
             vehicle < problem.vehicles(); ++vehicle) {
            for (Place place = 1; place < problem.places(); ++place) problem.bar(vehicle, place);
        }
    };
    for (const Statement& statement : model.statements) {
        if (statement.enforcement.is_unconditional()) for_each_inequality(statement, root, read);
    }
}

// A limit on a sum over the places of one vehicle, such as their number, is a load.
void read_counts(const Formulation& model, const Store& root, std::span<const View> vehicle_of,
                 RouteProblem& problem) {
    std::map<Var, Place> places;
    for (Place place = 1; place < vehicle_of.size(); ++place)
        places.emplace(vehicle_of[place].var, place);
    std::map<Var, std::pair<Place, Value>> is_on;  // a Boolean, and its place and vehicle
    for (const Statement& statement : model.statements) {
        if (!statement.enforcement.is_reified) continue;
        for_each_form(statement, root, [&](LinearForm form) {
            if (form.relation != Relation::equal || form.terms.size() != 1 ||
                form.terms[0].coefficient != 1)
                return;
            if (!places.contains(form.terms[0].var)) form.change_signs();
            if (const auto found = places.find(form.terms[0].var); found != places.end())
                is_on[form.condition.var] = {found->second,
                                             form.limit + vehicle_of[found->second].offset};
        });
    }
    const auto read = [&](const LinearForm& form) {
        std::vector<Value> weights(problem.places());
        std::set<Value> vehicles;
        for (const auto [coefficient, var] : form.terms) {
            const auto found = is_on.find(var);
            if (found == is_on.end()) return;
            weights[found->second.first] += coefficient;
            vehicles.insert(found->second.second);
        }
        if (vehicles.size() != 1 || !is_position(*vehicles.begin(), problem.vehicles())) return;
        const auto has_weights = [&](const RouteProblem::Quantity& each) {
            return each.matrix->front() == weights && each.at_place[1].first == -largest_value;
        };
        auto quantity = std::ranges::find_if(problem.quantities, has_weights);
        if (quantity == problem.quantities.end() &&
            problem.quantities.size() >= RouteProblem::most_quantities)
            return;
        if (quantity == problem.quantities.end())
            quantity = problem.quantities.insert(
                quantity, {std::make_shared<Matrix>(1, weights),
                           {problem.places(), {-largest_value, largest_value}},
                           {problem.vehicles(), {0, largest_value}}});
        Value& most = quantity->of_vehicle[as_index(*vehicles.begin())].second;
        most = std::min(most, form.limit - form.range_in(root).first);
    };
    for (const Statement& statement : model.statements) {
        if (statement.enforcement.is_unconditional() && !is_on.empty())
            for_each_inequality(statement, root, read);
    }
}

// The objective may have a term for each vehicle's return, and one for the latest.
void read_returns(const Formulation& model, const AlongArcs& times,
                  RouteProblem::Quantity& quantity, CostTerms& terms) {
    const std::size_t vehicles = times.arcs->vehicles;
    const std::span<const View> returns = std::span(times.arriving).first(vehicles);
    if (std::ranges::any_of(returns, [&](View x) { return terms.cost_of(x) > 0; })) {
        for (std::size_t vehicle = 0; vehicle < vehicles; ++vehicle)
            quantity.return_prices.push_back(terms.take(returns[(vehicle + 1) % vehicles]));
    }
    for (const Statement& statement : model.statements) {
        const auto* latest = std::get_if<Maximum>(&statement.kind);
        if (latest != nullptr && terms.cost_of(latest->result) > 0 &&
            std::ranges::is_permutation(latest->items, returns))
            quantity.latest_price += terms.take(latest->result);
    }
}

}  // namespace

RouteProblem read_fleet(const PresolvedModel& model, const Store& root, const Fleet& fleet,
                        CostTerms& terms) {
    const auto image_of = [&](Int x) { return model.image_of(view_of(x)); };
    RouteProblem problem(fleet.vehicle.size(), fleet.used.size(), root);
    for (const Int next : fleet.successors) problem.successors.push_back(image_of(next));
    for (const AlongArcs* kind : statements_on<AlongArcs>(model, problem.successors))
        read_returns(model, *kind, problem.quantities.emplace_back(quantity_of(*kind, root)),
                     terms);
    for (const TotalOfArcs* kind : statements_on<TotalOfArcs>(model, problem.successors))
        read_total(*kind, root, problem, terms);

    std::vector<View> labels(problem.places());
    std::vector<bool> is_required(problem.places());
    for (Place place = 1; place < problem.places(); ++place) {
        const View vehicle = image_of(fleet.vehicle[place]);
        for (std::size_t index = 0; index < problem.vehicles(); ++index) {
            if (!root.contains(vehicle, as_value(index))) problem.bar(index, place);
        }
        if (!root.is_fixed(vehicle)) labels[place] = vehicle;
        is_required[place] = root.min(vehicle) >= 0;
    }
    problem.form_groups(labels, is_required);
    read_counts(model, root, labels, problem);
    for (Place place = 1; place < problem.places(); ++place)
        problem.groups[problem.group_of[place]].prize -= terms.take(image_of(fleet.visited[place]));
    std::set<Var> used;
    for (std::size_t vehicle = 0; const Bool leaves : fleet.used) {
        problem.fixed_costs[vehicle++] = terms.take(image_of(leaves));
        used.insert(image_of(leaves).var);
    }
    limit_vehicles(model, root, used, problem);
    problem.finish(model, root, terms);
    return problem;
}

// The cost of leaving a node is an element of a list of numbers, which its successor picks.
RouteProblem read_successors(const Formulation& model, const Store& root, const Circuit& circuit,
                             CostTerms& terms) {
    RouteProblem problem(circuit.successors.size(), 1, root);
    problem.successors = circuit.successors;
    std::map<Var, Place> tails;
    std::vector<bool> is_required;
    for (Place place = 0; const View next : circuit.successors) {
        is_required.push_back(!root.contains(next, place));
        tails[next.var] = place++;
    }
    problem.form_groups({}, is_required);
    for (const Statement& statement : model.statements) {
        const auto* element = std::get_if<Element>(&statement.kind);
        if (element == nullptr || !tails.contains(element->index.var) ||
            !std::ranges::all_of(element->items, [&](View x) { return root.is_fixed(x); }))
            continue;
        throw_if_stopped();
        const Place tail = tails[element->index.var];
        const double factor = terms.take(element->result);
        for (Place head = 0; head < problem.places(); ++head) {
            const Value position = head + element->index.offset - circuit.successors[tail].offset;
            if (!is_position(position, element->items.size())) continue;
            const double cost =
                factor * static_cast<double>(root.min(element->items[as_index(position)]));
            if (head == tail && tail != 0) problem.groups[problem.group_of[tail]].prize += cost;
            if (head != tail) problem.add_cost(tail, head, cost);
        }
    }
    problem.finish(model, root, terms);
    return problem;
}

}  // namespace bt::cp
