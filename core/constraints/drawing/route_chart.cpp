// A row for each vehicle. A bar begins at a place, and lasts until the vehicle reaches the next.
#include <algorithm>
#include <string>
#include <vector>

#include "constraints/drawing/charts.hpp"
#include "constraints/drawing/timeline.hpp"

namespace bt::cp::drawing {
namespace {

std::string place_name(Value place) {
    return place == 0 ? "the depot" : "place " + std::to_string(place);
}

// With nothing to measure a route by, each stop takes one step.
double draw_stops(const Matrix& routes, double top, Picture& picture) {
    Timeline chart("stops made");
    for (std::size_t vehicle = 0; vehicle < routes.size(); ++vehicle) {
        const std::string name = "vehicle " + std::to_string(vehicle);
        if (!chart.begin_row(name)) continue;
        for (Value made = 0; const Value place : routes[vehicle]) {
            chart.add({made, made + 1, series(vehicle), std::to_string(place),
                       place_name(place) + ": stop " + std::to_string(made + 1) + " of " + name});
            ++made;
        }
    }
    return chart.draw(top, picture);
}

// What measures the routes of a fleet: its latest times, or else its first total.
struct Measure {
    const WeightedArcs* arcs = nullptr;
    const AlongArcs* times = nullptr;
};

Measure measure_of(const Description& description, const Fleet& fleet) {
    const std::vector<View> successors = views_of(fleet.successors);
    Measure measure;
    for (const Statement& statement : description.statements) {
        const auto* times = std::get_if<AlongArcs>(&statement.kind);
        if (times != nullptr && times->may_wait && times->arcs->successors == successors)
            measure = {&*times->arcs, times};
        const auto* total = std::get_if<TotalOfArcs>(&statement.kind);
        if (total != nullptr && measure.arcs == nullptr && total->arcs.successors == successors)
            measure.arcs = &total->arcs;
    }
    return measure;
}

// False if an arc weighs less than nothing, which no bar can show.
bool add_legs(const Measure& measure, std::size_t vehicle, const std::vector<Value>& route,
              const Solution& so_far, Timeline& chart) {
    const WeightedArcs& arcs = *measure.arcs;
    Value end = 0;
    std::size_t tail = vehicle;
    for (std::size_t leg = 0; leg <= route.size() && !route.empty(); ++leg) {
        const Int successor = int_of(arcs.successors[tail]);
        if (!so_far.is_fixed(successor)) break;
        const std::size_t head = as_index(so_far[successor]);
        if (head >= arcs.successors.size()) break;  // only in a state that has failed
        if (arcs.weight(tail, head) < 0) return false;
        const Value start =
            measure.times != nullptr ? so_far.min(int_of(measure.times->leaving[tail])) : end;
        end = clamped(Wide{start} + arcs.weight(tail, head));
        const Value from = leg == 0 ? 0 : route[leg - 1];
        const Value to = leg == route.size() ? 0 : route[leg];
        chart.add({start, end, leg == 0 ? Tone::faint : series(0),
                   leg == 0 ? "" : std::to_string(from),
                   "vehicle " + std::to_string(vehicle) + ": " + place_name(from) + " at " +
                       std::to_string(start) + ", reaches " + place_name(to) + " at " +
                       std::to_string(end)});
        tail = head;
    }
    return true;
}

double draw_fleet(const Description& description, const Fleet& fleet, const Solution& so_far,
                  double top, Picture& picture) {
    const Matrix routes = so_far[fleet];
    const Measure measure = measure_of(description, fleet);
    if (measure.arcs == nullptr) return draw_stops(routes, top, picture);
    Timeline chart((measure.times != nullptr ? "time" : "total so far") +
                   (description.fleets.size() > 1 ? ", of " + fleet.name : ""));
    for (std::size_t vehicle = 0; vehicle < routes.size(); ++vehicle) {
        if (chart.begin_row("vehicle " + std::to_string(vehicle)) &&
            !add_legs(measure, vehicle, routes[vehicle], so_far, chart))
            return draw_stops(routes, top, picture);
    }
    chart.add_to_key("from the depot", Tone::faint);
    chart.add_to_key("from a place to the next", series(0));
    if (measure.times != nullptr) chart.add_to_key("waiting, or at the depot", Tone::shade);
    return chart.draw(top, picture);
}

Matrix routes_of(const ArcCircuit& graph, const Solution& so_far) {
    std::vector<Value> next(graph.nodes);
    Matrix routes;
    for (const auto& [tail, head, is_taken] : graph.arcs) {
        if (so_far.min(int_of(is_taken)) == 0) continue;
        next[tail] = head;
        if (tail == 0) routes.push_back({head});
    }
    for (std::vector<Value>& route : routes) {
        while (next[as_index(route.back())] != 0 && route.size() < graph.nodes)
            route.push_back(next[as_index(route.back())]);
    }
    return routes;
}

}  // namespace

double draw_routes(const Description& description, const Solution& so_far, double top,
                   Picture& picture) {
    for (const Fleet& fleet : description.fleets)
        top = draw_fleet(description, fleet, so_far, top, picture);
    for (const Statement& statement : description.statements) {
        const auto* graph = std::get_if<ArcCircuit>(&statement.kind);
        if (graph != nullptr && graph->has_depot && is_in_force(statement, so_far))
            top = draw_stops(routes_of(*graph, so_far), top, picture);
    }
    return top;
}

}  // namespace bt::cp::drawing
