// Routes, as a cycle of successors and quantities along it.
#include <algorithm>
#include <bt/constraints/globals.hpp>
#include <bt/constraints/model.hpp>
#include <string>

#include "constraints/model/arguments.hpp"
#include "constraints/model/description.hpp"

namespace bt::cp {
namespace {

using Role = Model::Role;

void define(Model& model, Constraint constraint, Bool condition = true) {
    model.add_if(condition, std::move(constraint));
    model.mark_as_definition();
}

// By node, from a value for each vehicle and for each place.
Ints by_node(const Ints& by_vehicle, const Ints& by_place) {
    Ints list = by_vehicle;
    list.insert(list.end(), by_place.begin() + 1, by_place.end());
    return list;
}

// A quantity that each vehicle has when it leaves and returns, and at each place.
Constraint along_routes(const Fleet& fleet, Matrix weights, const Ints& at_start,
                        const Ints& at_places, Ints at_return, bool may_wait) {
    std::ranges::rotate(at_return, at_return.end() - 1);
    return along_arcs({fleet.successors, at_start.size(), std::move(weights)},
                      by_node(at_start, at_places), by_node(at_return, at_places), may_wait);
}

WeightedArcs weighted_arcs(const Arcs& arcs) {
    if (arcs.vehicles == 0 || arcs.vehicles > arcs.successors.size())
        throw InputError("routes need at least one vehicle, and a successor for each");
    const std::size_t places = arcs.successors.size() + 1 - arcs.vehicles;
    if (arcs.weights.size() == 1) {
        require_one_each("the list", arcs.weights[0].size(), "numbers", places, "places");
    } else if (!arcs.weights.empty()) {
        require_square("the matrix", arcs.weights, places, "places");
    }
    require_within("the matrix", arcs.weights, -largest_value);
    return {views_of(arcs.successors), arcs.vehicles, std::make_shared<Matrix>(arcs.weights)};
}

void require_in_order(const char* name, const std::vector<Range>& ranges) {
    for (std::size_t index = 0; const Range& range : ranges) {
        if (range.first > range.second || magnitude(Wide{range.first}) > largest_value)
            throw InputError(name + ('[' + std::to_string(index)) + "] is " + text_of_range(range) +
                             "; expected when it opens and then when it closes, within 2^60");
        ++index;
    }
}

Constraint arc_circuit(std::size_t nodes, const std::vector<Arc>& arcs, bool has_depot) {
    std::vector<ArcCircuit::Choice> choices;
    choices.reserve(arcs.size());
    for (const auto& [tail, head, is_taken] : arcs) {
        if (std::max(tail, head) >= nodes)
            throw InputError("an arc names the node " + std::to_string(std::max(tail, head)) +
                             ", but the " + std::to_string(nodes) + " nodes count from 0");
        choices.push_back({tail, head, view_of(is_taken)});
    }
    return constraint_of(ArcCircuit{std::move(choices), nodes, has_depot});
}

}  // namespace

Routes Model::routes(std::size_t places, std::size_t vehicles, const std::vector<Value>& optional,
                     std::string name) {
    constexpr std::size_t most_nodes = 1 << 24;
    if (places == 0 || vehicles == 0 || places > most_nodes || vehicles > most_nodes)
        throw InputError("routes need from 1 to 16 million places, and as many vehicles");
    std::vector<bool> is_optional(places);
    for (const Value place : optional) {
        if (place == 0 || !is_position(place, places))
            throw InputError("the optional place " + std::to_string(place) + " is not from 1 to " +
                             std::to_string(places - 1));
        is_optional[as_index(place)] = true;
    }
    const Value first_place = as_value(vehicles);
    const Value last_node = as_value(vehicles + places - 2);
    Fleet fleet{description_->unique_name(std::move(name)), {}, {-1}, {false}, {}, {}};
    Ints numbers;
    for (Value vehicle = 0; vehicle < first_place; ++vehicle) {
        const Value home = (vehicle + 1) % first_place;
        const Int first = fleet.successors.emplace_back(hidden(0, last_node, Role::decision));
        restrict_domain(first, {{home, home}, {first_place, last_node}});
        fleet.used.push_back(whether(first >= first_place));
        numbers.push_back(vehicle);
    }
    for (std::size_t place = 1; place < places; ++place) {
        const Value node = as_value(fleet.successors.size());
        const Int next = fleet.successors.emplace_back(hidden(0, last_node, Role::decision));
        const Int vehicle = fleet.vehicle.emplace_back(
            hidden(is_optional[place] ? -1 : 0, first_place - 1, Role::auxiliary,
                   fleet.name + ".vehicle[" + std::to_string(place) + ']'));
        const Bool visited =
            fleet.visited.emplace_back(is_optional[place] ? whether(vehicle >= 0) : Bool(true));
        add_iff(visited, next != node);
        mark_as_definition();
        // A single vehicle that stays home is its own successor, which leaves the depot out.
        if (vehicles == 1) define(*this, any_of({!visited, fleet.used[0]}));
    }
    define(*this, (optional.empty() && last_node != 0 ? circuit : subcircuit)(fleet.successors, 0));
    define(*this, along_routes(fleet, {}, numbers, fleet.vehicle, numbers, false));
    show(fleet.name + ".successors", fleet.successors, {fleet.successors.size()}, false);
    name_fleet(fleet);
    return {*this, std::move(fleet)};
}

void Model::name_fleet(const Fleet& fleet) {
    description_->uses_of_names.try_emplace(fleet.name, 1);
    std::vector<Fleet>& fleets = description_->fleets;
    const auto known = std::ranges::find(fleets, fleet.name, &Fleet::name);
    (known != fleets.end() ? *known : fleets.emplace_back()) = fleet;
}

void Routes::load(const std::vector<Value>& demands, Value capacity, std::string_view label) {
    load(demands, std::vector(used.size(), capacity), label);
}

void Routes::load(const std::vector<Value>& demands, const std::vector<Value>& capacities,
                  std::string_view label) {
    require_one_each("demands", demands.size(), "numbers", vehicle.size(),
                     "places, with the depot");
    require_one_each("the capacity", capacities.size(), "numbers", used.size(), "vehicles");
    require_within("demands", {demands}, -largest_value);
    require_within("the capacity", {capacities}, 0);
    if (demands[0] != 0)
        throw InputError("demands[0] is " + std::to_string(demands[0]) +
                         ", but place 0 is the depot, which has no demand");
    Model& model = *model_;
    const std::string rule = label.empty() ? "the loads of " + name : std::string(label);
    const auto [smallest, largest] = std::ranges::minmax(capacities);
    const bool may_fall = std::ranges::min(demands) < 0;
    std::vector<Value> by_vehicle{0};
    by_vehicle.insert(by_vehicle.end(), capacities.begin(), capacities.end());

    Ints loads{0};
    Sum unloaded;
    for (std::size_t place = 1; place < demands.size(); ++place) {
        const Int load = loads.emplace_back(model.hidden(0, largest));
        model.add_if(visited[place], load >= demands[place], rule);
        define(model, load <= 0, !visited[place]);
        if (may_fall && smallest != largest)
            model.add(
                load <= model.element(by_vehicle, {vehicle[place].id, vehicle[place].offset + 1}),
                rule);
        unloaded.add(demands[place], visited[place]);
    }
    Ints at_return;
    for (std::size_t index = 0; index < used.size(); ++index) {
        at_return.push_back(model.hidden(0, capacities[index]));
        define(model, at_return.back() <= capacities[index] * used[index]);
    }
    model.add(
        along_routes(*this, {demands}, std::vector<Value>(used.size()), loads, at_return, false),
        rule);
    // It follows from the rest, but shows at once that a fleet is too small.
    model.add(sum(at_return) == unloaded, rule);
}

std::vector<Int> Routes::time(const Matrix& minutes, const std::vector<Range>& windows,
                              const std::vector<Range>& shifts, std::string_view label) {
    require_square("minutes", minutes, vehicle.size(), "places, with the depot");
    require_within("minutes", minutes, 0);
    require_one_each("windows", windows.size(), "windows", vehicle.size(),
                     "places, with the depot");
    if (!shifts.empty())
        require_one_each("shifts", shifts.size(), "shifts", used.size(), "vehicles");
    require_in_order("windows", windows);
    require_in_order("shifts", shifts);
    Model& model = *model_;
    const std::string rule = label.empty() ? "the times of " + name : std::string(label);

    std::vector<Int> begins{windows[0].first};
    for (std::size_t place = 1; place < windows.size(); ++place) {
        const auto [opens, closes] = windows[place];
        begins.push_back(model.hidden(opens, closes));
        define(model, begins.back() <= opens, !visited[place]);
    }
    Ints leaves;
    returns.clear();
    for (std::size_t index = 0; index < used.size(); ++index) {
        const auto [opens, closes] = shifts.empty() ? windows[0] : shifts[index];
        leaves.push_back(opens);
        returns.push_back(model.hidden(opens, closes, Role::auxiliary,
                                       name + ".returns[" + std::to_string(index) + ']'));
        define(model, returns.back() <= opens, !used[index]);
    }
    model.add(along_routes(*this, minutes, leaves, begins, returns, true), rule);
    model.show(name + ".begins", begins, {begins.size()}, false);
    model.name_fleet(*this);
    return begins;
}

Int Routes::total(const Matrix& costs) {
    require_square("the matrix", costs, vehicle.size(), "places, with the depot");
    const Int result = model_->hidden(-unbounded, unbounded, Role::auxiliary, "a total of " + name);
    define(*model_, is_total_of_arcs(result, {successors, used.size(), costs}));
    return result;
}

Matrix Solution::operator[](const Fleet& fleet) const {
    Matrix routes(fleet.used.size());
    const Value vehicles = as_value(routes.size());
    for (std::size_t vehicle = 0; vehicle < routes.size(); ++vehicle) {
        // In a state on the way to a solution, a route ends where its successor is still open.
        for (Int next = fleet.successors[vehicle]; is_fixed(next) && min(next) >= vehicles &&
                                                   routes[vehicle].size() < fleet.vehicle.size();
             next = fleet.successors[as_index(min(next))])
            routes[vehicle].push_back(min(next) - vehicles + 1);
    }
    return routes;
}

Constraint along_arcs(const Arcs& arcs, const Ints& leaving, const Ints& arriving, bool may_wait) {
    for (const Ints* list : {&leaving, &arriving})
        require_as_many("along_arcs", arcs.successors.size(), "nodes", list->size(), "values");
    return constraint_of(
        AlongArcs{Boxed(weighted_arcs(arcs)), views_of(leaving), views_of(arriving), may_wait});
}

Constraint is_total_of_arcs(Int total, const Arcs& arcs) {
    return constraint_of(TotalOfArcs{view_of(total), weighted_arcs(arcs)});
}

Constraint circuit_of_arcs(std::size_t nodes, const std::vector<Arc>& arcs) {
    return arc_circuit(nodes, arcs, false);
}

Constraint routes_of_arcs(std::size_t nodes, const std::vector<Arc>& arcs) {
    return arc_circuit(nodes, arcs, true);
}

}  // namespace bt::cp
