// What a local search can know of a fleet: its costs, loads and times, and the rules on one or two
// of its places. The model may have other rules, so only the engine can say that a plan is a
// solution.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "constraints/search/compiled_model.hpp"

namespace bt::cp {

using Place = std::uint32_t;  // 0 is the depot

class RouteProblem {
public:
    // A load or the time. It grows by at least the weight of each arc.
    struct Quantity {
        std::vector<const Value*> weights;  // by tail, and then by head
        std::vector<Range> at_place;
        std::vector<Range> of_vehicle;  // the least at its start, and the most at its return
    };
    // Places that must share a vehicle, those that must come first in front.
    struct Group {
        std::vector<Place> places;
        bool is_required = false;
        double prize = 0;  // that is lost if it is left out
    };

    // The store is at its root.
    RouteProblem(const CompiledModel& model, const Store& root, const Fleet& fleet);

    std::size_t places() const { return group_of.size(); }
    std::size_t vehicles() const { return fixed_costs.size(); }
    double cost(Place tail, Place head) const { return costs_[tail * places() + head]; }
    bool may_serve(std::size_t vehicle, Place place) const {
        return may_serve_[place * vehicles() + vehicle];
    }

    std::vector<View> successors;  // as in a Fleet
    std::vector<Quantity> quantities;
    std::vector<double> fixed_costs;  // by vehicle
    std::vector<Group> groups;
    std::vector<std::uint32_t> group_of;             // by place
    std::vector<std::vector<Place>> earlier, later;  // than each place, where they share a route
    std::vector<std::vector<Place>> nearest;         // to each place, itself first
    // The costs are all of the objective, or else they only guide the search.
    bool knows_objective = false;
    double forbidden_cost = 0;  // of an arc that is ruled out

private:
    void read_quantity(const AlongArcs& kind, const Store& root);
    void read_orders(const AlongArcs& times, const Store& root);
    void read_groups(const PresolvedModel& model, const Store& root, const Fleet& fleet);
    void read_objective(const PresolvedModel& model, const Store& root, const Fleet& fleet);
    void add_costs(const WeightedArcs& arcs, double factor);
    void find_nearest();
    void forbid_arcs(const Store& root);

    MemoryShare memory_;
    std::vector<float> costs_;
    std::vector<bool> may_serve_;
};

}  // namespace bt::cp
