#include "constraints/search/routes/route_plan.hpp"

#include <algorithm>
#include <cmath>

namespace bt::cp {

RoutePlan::RoutePlan(const RouteProblem& problem)
    : problem_(problem),
      routes_(problem.vehicles()),
      vehicle_of_(problem.places(), no_vehicle),
      stop_of_(problem.places()),
      latest_returns_(problem.quantities.size()),
      tried_(problem.vehicles()) {
    for (std::size_t vehicle = 0; vehicle < routes_.size(); ++vehicle) update(vehicle);
}

Tours RoutePlan::tours() const {
    Tours all;
    all.reserve(routes_.size());
    for (std::size_t vehicle = 0; vehicle < routes_.size(); ++vehicle)
        all.emplace_back(route(vehicle).begin(), route(vehicle).end());
    return all;
}

void RoutePlan::follow(const Tours& tours) {
    std::ranges::fill(vehicle_of_, no_vehicle);
    for (std::size_t vehicle = 0; vehicle < routes_.size(); ++vehicle) {
        std::vector<Place>& stops = routes_[vehicle].stops = {0, 0};
        stops.insert(stops.begin() + 1, tours[vehicle].begin(), tours[vehicle].end());
        update(vehicle);
    }
    commit();
}

std::vector<std::uint32_t> RoutePlan::absent() const {
    std::vector<std::uint32_t> groups;
    for (Place place = 1; place < vehicle_of_.size(); ++place) {
        if (vehicle_of_[place] == no_vehicle &&
            problem_.groups[problem_.group_of[place]].places.front() == place)
            groups.push_back(problem_.group_of[place]);
    }
    return groups;
}

double RoutePlan::cost_of_arcs() const {
    double total = 0;
    for (const Route& route : routes_) total += route.cost;
    return total;
}

double RoutePlan::cost() const {
    double total = cost_of_arcs();
    for (std::size_t vehicle = 0; vehicle < routes_.size(); ++vehicle)
        total +=
            route(vehicle).empty() ? 0 : problem_.fixed_costs[vehicle] + routes_[vehicle].lateness;
    for (std::size_t index = 0; index < problem_.quantities.size(); ++index) {
        if (const double price = problem_.quantities[index].latest_price; price != 0)
            total += price * static_cast<double>(latest_return(index));
    }
    for (const std::uint32_t group : absent()) total += problem_.groups[group].prize;
    return total;
}

bool RoutePlan::keeps_quantities() const {
    return std::ranges::all_of(routes_, &Route::keeps_quantities);
}

bool RoutePlan::keeps_limits() const {
    return keeps_quantities() && std::ranges::all_of(routes_, &Route::keeps_arcs);
}

std::vector<Place>& RoutePlan::edit(std::size_t vehicle) {
    Route& route = routes_[vehicle];
    if (!std::exchange(route.is_saved, true)) saved_.emplace_back(vehicle, route.stops);
    return route.stops;
}

void RoutePlan::update(std::size_t vehicle) {
    Route& route = routes_[vehicle];
    const std::vector<Place>& stops = route.stops;
    const std::size_t last = stops.size() - 1;
    const std::size_t count = problem_.quantities.size();
    work_ += stops.size() * (1 + count);
    route.cost = route.lateness = 0;
    route.keeps_quantities = route.keeps_arcs = true;
    for (std::size_t stop = 1; stop <= last; ++stop) {
        const double cost = problem_.cost(stops[stop - 1], stops[stop]);
        route.cost += cost;
        route.keeps_arcs &= cost != problem_.forbidden_cost;
        vehicle_of_[stops[stop]] = static_cast<std::uint32_t>(vehicle);
        stop_of_[stops[stop]] = static_cast<std::uint32_t>(stop);
    }
    route.slack.resize(stops.size() * count);
    for (std::size_t index = 0; index < count; ++index) {
        const RouteProblem::Quantity& quantity = problem_.quantities[index];
        const auto limits_at = [&](std::size_t stop) {
            return stops[stop] == 0 ? quantity.of_vehicle[vehicle] : quantity.at_place[stops[stop]];
        };
        const auto weight_to = [&](std::size_t stop) {
            return last == 1 ? 0 : quantity.weights[stops[stop - 1]][stops[stop]];
        };
        auto [least, most] = quantity.of_vehicle[vehicle];
        route.slack[index].first = least;
        route.slack[last * count + index].second = most;
        for (std::size_t stop = 1; stop <= last; ++stop) {
            least = std::clamp(least + weight_to(stop), limits_at(stop).first, largest_value + 1);
            route.keeps_quantities &= least <= limits_at(stop).second;
            route.slack[stop * count + index].first = least;
        }
        if (!quantity.return_prices.empty())
            route.lateness += quantity.return_prices[vehicle] *
                              static_cast<double>(least - quantity.of_vehicle[vehicle].first);
        for (std::size_t stop = last - 1; stop > 0; --stop) {
            if (!quantity.lateness.empty())
                route.lateness +=
                    quantity.lateness[stops[stop]].cost_at(route.slack[stop * count + index].first);
            most =
                std::clamp(most - weight_to(stop + 1), -largest_value - 1, limits_at(stop).second);
            route.slack[stop * count + index].second = most;
        }
        route.keeps_quantities &= quantity.longest_rides.empty() || keeps_rides(route, index);
    }
}

// Each alone: the way is short enough, and the first place can be left late enough.
bool RoutePlan::keeps_rides(const Route& route, std::size_t index) const {
    const RouteProblem::Quantity& quantity = problem_.quantities[index];
    const std::vector<Place>& stops = route.stops;
    const std::size_t count = problem_.quantities.size();
    for (std::size_t stop = 1; stop + 1 < stops.size(); ++stop) {
        const auto [place, most] = quantity.longest_rides[stops[stop]];
        const std::size_t first = stop_of_[place];
        if (place == 0 || first >= stop || stops[first] != place) continue;
        Wide way = 0;
        for (std::size_t each = first; each < stop; ++each)
            way += quantity.weights[stops[each]][stops[each + 1]];
        if (way > most ||
            route.slack[stop * count + index].first - route.slack[first * count + index].second >
                most)
            return false;
    }
    return true;
}

bool RoutePlan::fits(const Route& route, std::size_t stop, Place place) const {
    const std::size_t count = problem_.quantities.size();
    for (std::size_t index = 0; index < count; ++index) {
        const RouteProblem::Quantity& quantity = problem_.quantities[index];
        const auto [opens, closes] = quantity.at_place[place];
        const Value there = std::max(opens, route.slack[(stop - 1) * count + index].first +
                                                quantity.weights[route.stops[stop - 1]][place]);
        if (there > closes || there + quantity.weights[place][route.stops[stop]] >
                                  route.slack[stop * count + index].second)
            return false;
    }
    return true;
}

Value RoutePlan::latest_return(std::size_t index) const {
    Value latest = -largest_value;
    for (const Route& route : routes_)
        latest = std::max(
            latest, route.slack[route.slack.size() - problem_.quantities.size() + index].first);
    return latest;
}

// The place fits there.
double RoutePlan::added_lateness(std::uint32_t vehicle, std::size_t first, Place place) {
    const Route& route = routes_[vehicle];
    const std::size_t count = problem_.quantities.size();
    double total = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const RouteProblem::Quantity& quantity = problem_.quantities[index];
        if (!quantity.has_prices()) continue;
        const auto cost_at = [&](Place there, Value time) {
            if (there != 0)
                return quantity.lateness.empty() ? 0 : quantity.lateness[there].cost_at(time);
            const double price =
                quantity.return_prices.empty() ? 0 : quantity.return_prices[vehicle];
            return price * static_cast<double>(time) +
                   quantity.latest_price *
                       static_cast<double>(std::max(time, latest_returns_[index]));
        };
        const auto arrival = [&](Value left, Place tail, Place head) {
            return std::max(head == 0 ? left : quantity.at_place[head].first,
                            left + quantity.weights[tail][head]);
        };
        Value time =
            arrival(route.slack[(first - 1) * count + index].first, route.stops[first - 1], place);
        total += cost_at(place, time);
        for (std::size_t stop = first; stop < route.stops.size(); ++stop, work_ += 2) {
            const Place next = route.stops[stop];
            time = arrival(time, stop == first ? place : route.stops[stop - 1], next);
            const Value before = route.slack[stop * count + index].first;
            if (time <= before) break;
            total += cost_at(next, time) - cost_at(next, before);
        }
    }
    return total;
}

void RoutePlan::find_position(Place place, std::uint32_t vehicle, Position& best, Random& random) {
    constexpr std::uint64_t one_overlooked_in = 100;
    const Route& route = routes_[vehicle];
    const std::vector<Place>& stops = route.stops;
    std::size_t first = 1;
    std::size_t end = stops.size();
    for (const Place other : problem_.earlier[place]) {
        if (vehicle_of_[other] == vehicle)
            first = std::max<std::size_t>(first, stop_of_[other] + 1);
    }
    for (const Place other : problem_.later[place]) {
        if (vehicle_of_[other] == vehicle) end = std::min<std::size_t>(end, stop_of_[other] + 1);
    }
    work_ += stops.size();
    const double fixed = stops.size() == 2 ? problem_.fixed_costs[vehicle] : 0;
    for (std::size_t stop = first; stop < end; ++stop) {
        const double to = problem_.cost(stops[stop - 1], place);
        const double from = problem_.cost(place, stops[stop]);
        const double cost = fixed + to + from - problem_.cost(stops[stop - 1], stops[stop]);
        if (cost >= best.cost || !fits(route, stop, place)) continue;
        const double total = cost + added_lateness(vehicle, stop, place);
        if (total < best.cost && random.below(one_overlooked_in) != 0)
            best = {total, vehicle, stop};
    }
}

// It tries the routes of the nearest places, and empty ones. Only if those have no room, the rest.
RoutePlan::Position RoutePlan::best_position(Place place, Random& random) {
    constexpr std::size_t most_near_routes = 12;
    Position best{HUGE_VAL};
    std::size_t tried = 0;
    ++insertions_;
    for (const std::uint32_t vehicle : refused_) tried_[vehicle] = insertions_;
    const auto try_vehicle = [&](std::uint32_t vehicle) {
        if (vehicle == no_vehicle || std::exchange(tried_[vehicle], insertions_) == insertions_)
            return;
        ++tried;
        if (problem_.may_serve(vehicle, place)) find_position(place, vehicle, best, random);
    };
    if (routes_.size() > 2 * most_near_routes) {
        for (const Place other : problem_.nearest[place]) {
            try_vehicle(vehicle_of_[other]);
            if (tried == most_near_routes) break;
        }
    }
    const bool tries_all = best.cost > problem_.forbidden_cost / 2;
    bool has_tried_empty = false;
    // Equal vehicles take turns to be the first.
    auto vehicle = static_cast<std::uint32_t>(random.below(routes_.size()));
    for (std::size_t left = routes_.size(); left != 0 && (tries_all || !has_tried_empty); --left) {
        if (++vehicle == routes_.size()) vehicle = 0;
        const bool is_empty = routes_[vehicle].stops.size() == 2;
        if (is_empty ? !has_tried_empty : tries_all) try_vehicle(vehicle);
        has_tried_empty |= is_empty && problem_.are_vehicles_alike;
    }
    return best;
}

// A vehicle that refuses a group may yet take it with no other place between its own.
std::optional<double> RoutePlan::insert(std::uint32_t group, Random& random) {
    const std::vector<Place>& places = problem_.groups[group].places;
    refused_.clear();
    for (bool are_adjacent = false;; are_adjacent = !are_adjacent && places.size() > 1) {
        const std::optional<double> cost = insert_places(places, are_adjacent, random);
        const std::uint32_t vehicle = vehicle_of_[places.front()];
        if (!cost || (routes_[vehicle].keeps_quantities && (!is_allowed_ || is_allowed_(vehicle))))
            return cost;
        remove({places.data(), 1});
        if (are_adjacent || places.size() == 1) refused_.push_back(vehicle);
    }
}

std::optional<double> RoutePlan::insert_places(std::span<const Place> places, bool are_adjacent,
                                               Random& random) {
    std::size_t last_stop = 0;
    double total = 0;
    for (const Place place : places) {
        for (std::size_t index = 0; index < latest_returns_.size(); ++index) {
            if (problem_.quantities[index].latest_price != 0)
                latest_returns_[index] = latest_return(index);
        }
        const std::uint32_t shared = vehicle_of_[places.front()];
        Position best = shared == no_vehicle ? best_position(place, random) : Position{HUGE_VAL};
        if (shared != no_vehicle) find_position(place, shared, best, random);
        if (shared != no_vehicle && are_adjacent && fits(routes_[shared], last_stop + 1, place))
            best = {0, shared, last_stop + 1};
        last_stop = best.stop;
        if (best.vehicle == no_vehicle) {
            if (shared != no_vehicle) remove({places.data(), 1});
            return std::nullopt;
        }
        std::vector<Place>& stops = edit(best.vehicle);
        stops.insert(stops.begin() + as_value(best.stop), place);
        update(best.vehicle);
        total += best.cost;
    }
    return total;
}

void RoutePlan::remove(std::span<const Place> places) {
    const std::uint32_t vehicle = vehicle_of_[places.front()];
    for (const Place place : places) {
        for (const Place other : problem_.groups[problem_.group_of[place]].places)
            vehicle_of_[other] = no_vehicle;
    }
    std::erase_if(edit(vehicle),
                  [&](Place stop) { return stop != 0 && vehicle_of_[stop] == no_vehicle; });
    update(vehicle);
}

void RoutePlan::commit() {
    for (const auto& [vehicle, stops] : saved_) routes_[vehicle].is_saved = false;
    saved_.clear();
}

void RoutePlan::roll_back() {
    for (auto& [vehicle, stops] : saved_) {
        for (const Place place : routes_[vehicle].stops) vehicle_of_[place] = no_vehicle;
        routes_[vehicle].stops.swap(stops);
    }
    for (const auto& [vehicle, stops] : saved_) update(vehicle);
    commit();
}

}  // namespace bt::cp
