// A route for each vehicle, and the places that are left out. It tests an insertion in constant
// time, and can take back the changes since it was last committed.
#pragma once

#include <bt/random.hpp>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "constraints/search/routes/route_problem.hpp"

namespace bt::cp {

class RoutePlan {
public:
    static constexpr std::uint32_t no_vehicle = UINT32_MAX;

    // All places are left out.
    explicit RoutePlan(const RouteProblem& problem);

    Tours tours() const;
    void follow(const Tours& tours);

    std::span<const Place> route(std::size_t vehicle) const {
        const std::vector<Place>& stops = routes_[vehicle].stops;
        return std::span(stops).subspan(1, stops.size() - 2);
    }
    std::uint32_t vehicle_of(Place place) const { return vehicle_of_[place]; }
    std::size_t position_of(Place place) const { return stop_of_[place] - 1; }
    // The groups that are left out.
    std::vector<std::uint32_t> absent() const;

    // With the prizes that are lost.
    double cost() const;
    double cost_of_arcs() const;
    // Taking a place out may make a route longer, or its load greater.
    bool keeps_quantities() const;
    // It has no arc that is ruled out, either.
    bool keeps_limits() const;

    // With the rest of their groups. They are on one route.
    void remove(std::span<const Place> places);
    // At the cheapest positions, of which it overlooks a few. It returns what the group adds to the
    // cost; or nothing, with no change, if there is no room.
    std::optional<double> insert(std::uint32_t group, Random& random);
    // From now on an insertion is kept only if this accepts the vehicle's route.
    void check_insertions(std::function<bool(std::size_t)> is_allowed) {
        is_allowed_ = std::move(is_allowed);
    }

    void commit();
    void roll_back();
    std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    struct Route {
        std::vector<Place> stops{0, 0};  // with the depot at each end
        std::vector<Range> slack;        // by stop, then by quantity: the least and the most there
        double cost = 0, lateness = 0;   // the costs of its arcs, and of being late
        bool keeps_quantities = true, keeps_arcs = true, is_saved = false;
    };
    struct Position {
        double cost;
        std::uint32_t vehicle = no_vehicle;
        std::size_t stop = 0;  // before which the place goes
    };

    std::vector<Place>& edit(std::size_t vehicle);
    void update(std::size_t vehicle);
    bool keeps_rides(const Route& route, std::size_t index) const;
    bool fits(const Route& route, std::size_t stop, Place place) const;
    Value latest_return(std::size_t index) const;  // of a quantity
    double added_lateness(std::uint32_t vehicle, std::size_t first, Place place);
    Position best_position(Place place, Random& random);
    std::optional<double> insert_places(std::span<const Place> places, bool are_adjacent,
                                        Random& random);
    void find_position(Place place, std::uint32_t vehicle, Position& best, Random& random);

    const RouteProblem& problem_;
    std::vector<Route> routes_;
    std::vector<std::uint32_t> vehicle_of_, stop_of_;
    std::vector<std::pair<std::size_t, std::vector<Place>>> saved_;
    std::function<bool(std::size_t)> is_allowed_;
    std::vector<std::uint32_t> refused_;  // the vehicles that have refused the group in hand
    std::vector<Value> latest_returns_;   // by quantity, as an insertion begins
    std::vector<std::uint64_t> tried_;    // by vehicle: the last insertion that tried it
    std::uint64_t insertions_ = 0, work_ = 0;
};

}  // namespace bt::cp
