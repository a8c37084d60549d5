#include "tour.hpp"

#include <algorithm>
#include <bt/table.hpp>

namespace tsptw {

Tour::Tour(const Instance& instance, std::span<const Arc> arcs)
    : nodes{0}, arrivals{{0, instance.places}}, travel_time{0, instance.places} {
    Time leaving = 0;
    for (const Arc& arc : arcs) {
        nodes.push_back(arc.node);
        arrivals.push_back({leaving + arc.time, instance.places});
        travel_time.digits += arc.time;
        leaving = std::max(leaving + arc.time, instance.earliest[arc.node]);
    }
}

std::string tour_text(const Instance& instance, const Tour& tour) {
    const auto text = [&](Time time) { return bt::Decimal{time, instance.places}.text(); };
    std::vector<bt::Row> rows{{"node", "arrives", "opens", "closes", "waits"}};
    for (std::size_t stop = 0; stop < tour.nodes.size(); ++stop) {
        const Node node = tour.nodes[stop];
        const Time wait = node == 0 ? 0 : instance.earliest[node] - tour.arrivals[stop].digits;
        rows.push_back({std::to_string(node), tour.arrivals[stop].text(),
                        text(instance.earliest[node]), text(instance.latest[node]),
                        wait > 0 ? text(wait) : ""});
    }
    return bt::columns(rows) + "travel time " + tour.travel_time.text() + ", makespan " +
           tour.arrivals.back().text() + '\n';
}

}  // namespace tsptw
