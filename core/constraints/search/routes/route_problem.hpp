// What a local search can know of a fleet: its costs, loads and times, and the rules on one or two
// of its places. The model may have other rules, so only the engine can say that a plan is a
// solution.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "constraints/search/cdcl/saved_phases.hpp"
#include "constraints/search/compiled_model.hpp"
#include "constraints/search/local/cost_terms.hpp"

namespace bt::cp {

using Place = std::uint32_t;                    // 0 is the depot
using Tours = std::vector<std::vector<Place>>;  // by vehicle, without the depot

class RouteProblem {
public:
    static constexpr std::size_t most_quantities = 12;  // each slows every insertion

    // The cost of each unit by which a quantity is above `due`.
    struct Lateness {
        Value due = 0;
        double price = 0;

        double cost_at(Value value) const {
            return value > due ? price * static_cast<double>(value - due) : 0;
        }
    };
    // A load or the time. It grows by at least the weight of each arc.
    struct Quantity {
        std::shared_ptr<const Matrix> matrix;  // one row stands for all
        std::vector<Range> at_place;
        std::vector<Range> of_vehicle;        // the least at its start, and the most at its return
        std::vector<View> variables{};        // by place, if it has them
        std::vector<const Value*> weights{};  // by tail, and then by head
        std::vector<Lateness> lateness{};     // by place, or empty
        // By place, or empty: an earlier place of its route, and the most that it may grow between.
        std::vector<std::pair<Place, Value>> longest_rides{};
        // For each unit of it at a vehicle's return, or empty; and for the most at any return.
        std::vector<double> return_prices{};
        double latest_price = 0;

        bool has_prices() const {
            return !lateness.empty() || !return_prices.empty() || latest_price != 0;
        }
    };
    // Places that must share a vehicle, those that must come first in front.
    struct Group {
        std::vector<Place> places;
        bool is_required = false;
        double prize = 0;  // that is lost if it is left out
    };

    RouteProblem(std::size_t count, std::size_t vehicles, const Store& root);

    std::size_t places() const { return group_of.size(); }
    std::size_t vehicles() const { return fixed_costs.size(); }
    double cost(Place tail, Place head) const { return costs_[tail * places() + head]; }
    bool may_serve(std::size_t vehicle, Place place) const {
        return barred_.empty() || !barred_[place * vehicles() + vehicle];
    }

    // These go between tours and the model's variables.
    void add_values(const Tours& tours, std::vector<VariableValue>& values) const;
    // Of a route that may go on after these places.
    std::vector<VariableValue> values_of_route(std::size_t vehicle,
                                               std::span<const Place> route) const;
    Tours tours_in(const SavedPhases& best) const;
    // Each place is visited once at most, with its group, and each that must be is.
    bool admits(const Tours& tours) const;

    // For a reader.
    void add_cost(Place tail, Place head, double cost) {
        costs_[tail * places() + head] += static_cast<float>(cost);
    }
    void bar(std::size_t vehicle, Place place);
    // Places with the same label share a vehicle, unless that is a constant.
    void form_groups(std::span<const View> labels, const std::vector<bool>& is_required);
    bool has_costs() const;
    // Short arcs leave room for more places. Together these weigh less than a unit of the
    // objective.
    void add_guiding_costs();
    void finish(const Formulation& model, const Store& root, CostTerms& terms);

    // A model states one of these: as a Fleet does, or for each arc whether it is taken. Then it
    // has one matrix for all vehicles, or one for each.
    std::vector<View> successors;
    std::vector<std::vector<View>> arcs;

    std::vector<Quantity> quantities;
    std::vector<double> fixed_costs;  // by vehicle
    std::vector<Group> groups;
    std::vector<std::uint32_t> group_of;             // by place
    std::vector<std::vector<Place>> earlier, later;  // than each place, where they share a route
    std::vector<std::vector<Place>> nearest;         // to each place, itself first
    bool are_vehicles_alike = false;
    double forbidden_cost = 0;  // of an arc that is ruled out

private:
    std::size_t node_of(Place place) const { return vehicles() + place - 1; }
    VariableValue value_of_arc(std::size_t vehicle, Place tail, Place head) const;
    bool may_take(const Store& root, Place tail, Place head) const;
    void read_orders(const Formulation& model, const Store& root, CostTerms& terms);
    void find_nearest();
    void forbid_arcs(const Store& root);

    MemoryShare memory_;
    std::vector<float> costs_;
    std::vector<bool> barred_;
};

// These take their own terms out of the objective. The store is at its root.
RouteProblem read_fleet(const PresolvedModel& model, const Store& root, const Fleet& fleet,
                        CostTerms& terms);
RouteProblem read_successors(const Formulation& model, const Store& root, const Circuit& circuit,
                             CostTerms& terms);
// Several circuits of one size are the vehicles of one fleet.
RouteProblem read_arcs(const Formulation& model, const Store& root,
                       std::span<const ArcCircuit* const> circuits, CostTerms& terms);

}  // namespace bt::cp
