#include "constraints/search/routes/route_problem.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <cmath>
#include <map>

#include "constraints/search/local/linear_form.hpp"

namespace bt::cp {

RouteProblem::RouteProblem(std::size_t count, std::size_t vehicles, const Store& root)
    : fixed_costs(vehicles),
      group_of(count),
      earlier(count),
      later(count),
      memory_(root.network().memory.account()) {
    memory_.resize(count * (sizeof(float) * count + vehicles + 1000));
    costs_.resize(count * count);
}

void RouteProblem::bar(std::size_t vehicle, Place place) {
    barred_.resize(places() * vehicles());
    barred_[place * vehicles() + vehicle] = true;
}

void RouteProblem::form_groups(std::span<const View> labels, const std::vector<bool>& is_required) {
    std::map<std::pair<Var, Value>, std::size_t> known;
    for (Place place = 1; place < places(); ++place) {
        const View label = labels.empty() ? View{} : labels[place];
        const std::size_t number =
            label.var < 2
                ? groups.size()
                : known.try_emplace({label.var, label.offset}, groups.size()).first->second;
        if (number == groups.size()) groups.emplace_back();
        group_of[place] = static_cast<std::uint32_t>(number);
        groups[number].places.push_back(place);
        groups[number].is_required |= is_required[place];
    }
}

bool RouteProblem::has_costs() const {
    return std::ranges::any_of(costs_, [](float cost) { return cost != 0; });
}

void RouteProblem::add_guiding_costs() {
    for (const Quantity& quantity : quantities) {
        for (Place tail = 0; tail < places() && quantity.matrix->size() > 1; ++tail) {
            for (Place head = 0; head < places(); ++head)
                add_cost(tail, head,
                         static_cast<double>(std::max<Value>((*quantity.matrix)[tail][head], 0)));
        }
    }
    const float scale =
        2 * (1 + std::ranges::max(costs_)) * static_cast<float>(places() + vehicles());
    for (float& cost : costs_) cost /= scale;
}

void RouteProblem::finish(const Formulation& model, const Store& root, CostTerms& terms) {
    are_vehicles_alike = barred_.empty() &&
                         std::ranges::count(fixed_costs, fixed_costs[0]) == std::ssize(fixed_costs);
    for (Quantity& quantity : quantities) {
        for (std::size_t place = 0; place < places(); ++place)
            quantity.weights.push_back((*quantity.matrix)[place % quantity.matrix->size()].data());
        are_vehicles_alike &= std::ranges::count(quantity.of_vehicle, quantity.of_vehicle[0]) ==
                              std::ssize(fixed_costs);
    }
    read_orders(model, root, terms);
    for (Group& group : groups)
        std::ranges::stable_sort(group.places, {},
                                 [&](Place place) { return earlier[place].size(); });
    if (!has_costs()) add_guiding_costs();
    forbid_arcs(root);
    find_nearest();
}

// What must come after the time at a place is the time at another, or a lateness that has a cost.
void RouteProblem::read_orders(const Formulation& model, const Store& root, CostTerms& terms) {
    std::map<Var, std::pair<Quantity*, Place>> owners;
    const auto add_lateness = [&](Quantity& quantity, Place place, View late, Value due) {
        if (terms.cost_of(late) <= 0) return;
        quantity.lateness.resize(places());
        if (quantity.lateness[place].price == 0) quantity.lateness[place] = {due, terms.take(late)};
    };
    for (Quantity& quantity : quantities) {
        for (Place place = 1; place < quantity.variables.size(); ++place) {
            const View x = quantity.variables[place];
            owners[x.var] = {&quantity, place};
            add_lateness(quantity, place, x, root.min(x));
        }
    }
    struct Late {
        Var time;
        Value gap;
    };
    std::multimap<Var, Late> lates;
    const auto read = [&](const LinearForm& form) {
        if (form.terms.size() != 2 || form.terms[0].coefficient != 1 ||
            form.terms[1].coefficient != 1)
            return;
        for (const std::size_t side : {0U, 1U}) {
            const auto first = owners.find(form.terms[side].var);
            const auto second = owners.find(form.terms[1 - side].var ^ 1);
            if (first == owners.end()) continue;
            const auto [quantity, place] = first->second;
            if (second == owners.end()) {
                lates.emplace(form.terms[1 - side].var ^ 1, Late{first->first, -form.limit});
                continue;
            }
            const auto [its_quantity, other] = second->second;
            if (its_quantity != quantity || other == place) continue;
            const Value gap =
                quantity->variables[other].offset - form.limit - quantity->variables[place].offset;
            if (gap >= 0) {
                earlier[other].push_back(place);
                later[place].push_back(other);
            } else {
                quantity->longest_rides.resize(places());
                quantity->longest_rides[place] = {other, -gap};
            }
        }
    };
    for (const Statement& statement : model.statements) {
        if (statement.enforcement.is_unconditional() && !owners.empty())
            for_each_inequality(statement, root, read);
    }
    for (const auto& [var, late] : lates) {
        const auto [quantity, place] = owners[late.time];
        if (lates.count(var) == 1)
            add_lateness(*quantity, place, {var},
                         root.min({var}) - late.gap + quantity->variables[place].offset);
    }
}

void RouteProblem::find_nearest() {
    constexpr std::size_t most_neighbours = 128;
    nearest.resize(places());
    std::vector<std::pair<double, Place>> others(places() - 1);
    const auto kept = std::ssize(std::span(others).first(std::min(most_neighbours, others.size())));
    for (Place place = 1; place < places(); ++place) {
        throw_if_stopped();
        for (Place other = 1; other < places(); ++other) {
            const double there = cost(place, other);
            others[other - 1] = {other == place            ? -HUGE_VAL
                                 : there != forbidden_cost ? there
                                                           : cost(other, place),
                                 other};
        }
        std::ranges::nth_element(others, others.begin() + kept - 1);
        std::sort(others.begin(), others.begin() + kept);
        for (auto other = others.begin(); other != others.begin() + kept; ++other)
            nearest[place].push_back(other->second);
    }
}

bool RouteProblem::may_take(const Store& root, Place tail, Place head) const {
    const auto has_arc = [&](const std::vector<View>& matrix) {
        return root.max(matrix[tail * places() + head]) == 1;
    };
    if (!arcs.empty()) return std::ranges::any_of(arcs, has_arc);
    return ((tail == 0 || head == 0) && vehicles() > 1) ||
           root.contains(successors[node_of(tail)], as_value(node_of(head)));
}

// A route may have such an arc while places are out of it, so it is dear rather than impossible.
void RouteProblem::forbid_arcs(const Store& root) {
    const auto [least, most] = std::ranges::minmax(costs_);
    const float forbidden = (1 + most - least) * static_cast<float>(4 * (places() + vehicles()));
    forbidden_cost = forbidden;
    for (Place tail = 0; tail < places(); ++tail) {
        throw_if_stopped();
        for (Place head = 0; head < places(); ++head) {
            if (head != tail && !may_take(root, tail, head))
                costs_[tail * places() + head] = forbidden;
        }
    }
}

VariableValue RouteProblem::value_of_arc(std::size_t vehicle, Place tail, Place head) const {
    if (!arcs.empty()) return {arcs[vehicle % arcs.size()][tail * places() + head], 1};
    return {successors[tail == 0 ? vehicle : node_of(tail)],
            as_value(head == 0 ? (vehicle + 1) % vehicles() : node_of(head))};
}

std::vector<VariableValue> RouteProblem::values_of_route(std::size_t vehicle,
                                                         std::span<const Place> route) const {
    std::vector<VariableValue> values;
    values.reserve(route.size());
    for (Place tail = 0; const Place head : route)
        values.push_back(value_of_arc(vehicle, std::exchange(tail, head), head));
    return values;
}

void RouteProblem::add_values(const Tours& tours, std::vector<VariableValue>& values) const {
    const auto take = [&](std::size_t vehicle, Place tail, Place head) {
        const VariableValue value = value_of_arc(vehicle, tail, head);
        if (tail != head || value.variable.var > 1) values.push_back(value);
    };
    std::vector<std::size_t> vehicle_of(places(), SIZE_MAX);
    for (std::size_t vehicle = 0; vehicle < vehicles(); ++vehicle) {
        Place tail = 0;
        for (const Place head : tours[vehicle]) {
            take(vehicle, std::exchange(tail, head), head);
            vehicle_of[head] = vehicle;
        }
        take(vehicle, tail, 0);
    }
    for (Place place = 1; place < places(); ++place) {
        for (std::size_t matrix = 0; matrix < std::max<std::size_t>(arcs.size(), 1); ++matrix) {
            if (arcs.size() > 1 ? vehicle_of[place] != matrix : vehicle_of[place] == SIZE_MAX)
                take(matrix, place, place);
        }
    }
}

bool RouteProblem::admits(const Tours& tours) const {
    std::vector<std::size_t> vehicle_of(places(), SIZE_MAX);
    for (std::size_t vehicle = 0; vehicle < vehicles(); ++vehicle) {
        for (const Place place : tours[vehicle]) {
            if (std::exchange(vehicle_of[place], vehicle) != SIZE_MAX) return false;
        }
    }
    return std::ranges::all_of(groups, [&](const Group& group) {
        const std::size_t vehicle = vehicle_of[group.places.front()];
        return (vehicle != SIZE_MAX || !group.is_required) &&
               std::ranges::all_of(group.places,
                                   [&](Place place) { return vehicle_of[place] == vehicle; });
    });
}

Tours RouteProblem::tours_in(const SavedPhases& best) const {
    Tours tours(vehicles());
    Place last_first = 0;  // where vehicles share their arcs, they leave for places in this order
    for (std::size_t vehicle = 0; vehicle < vehicles(); ++vehicle) {
        const auto next_of = [&](Place tail) -> Place {
            if (arcs.empty()) {
                const std::size_t node =
                    as_index(best.best(successors[tail == 0 ? vehicle : node_of(tail)]));
                return static_cast<Place>(node < vehicles() ? 0 : node + 1 - vehicles());
            }
            for (Place head = tail == 0 && arcs.size() == 1 ? last_first + 1 : 1; head < places();
                 ++head) {
                if (best.best(arcs[vehicle % arcs.size()][tail * places() + head]) == 1)
                    return head;
            }
            return 0;
        };
        for (Place place = next_of(0); place != 0; place = next_of(place))
            tours[vehicle].push_back(place);
        if (!tours[vehicle].empty()) last_first = tours[vehicle].front();
    }
    return tours;
}

}  // namespace bt::cp
