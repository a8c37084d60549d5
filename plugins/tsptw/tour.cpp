#include "tour.hpp"

#include <algorithm>
#include <bt/table.hpp>

namespace tsptw {

Tour::Tour(const Instance& instance, std::span<const Arc> arcs)
    : nodes{0}, arrivals{{instance.earliest[0], instance.places}}, travel_time{0, instance.places} {
    Time leaving = instance.earliest[0];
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

void draw_tour(const Instance& instance, const Tour& tour, bt::Picture& picture) {
    std::vector<std::size_t> rows(tour.nodes.begin(), tour.nodes.end());
    Time end = std::max<Time>(1, tour.arrivals.back().digits);
    for (std::size_t node = 1; node < instance.size(); ++node) {
        if (std::ranges::find(rows, node) == rows.end()) rows.push_back(node);
        end = std::max(end, instance.earliest[node] + instance.travel[node][0]);
    }
    if (rows.size() == instance.size()) rows.push_back(0);
    const double width = std::max(200.0, 10 * static_cast<double>(rows.size()));
    const auto across = [&](Time time) {
        return width * static_cast<double>(std::min(time, end)) / static_cast<double>(end);
    };
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double opens = across(instance.earliest[rows[row]]);
        picture.text({-5, 10 * row + 4}, std::to_string(rows[row]), 6, bt::Tone::ink,
                     bt::Align::end);
        picture.box({opens, 10 * row},
                    {std::max(0.5, across(instance.latest[rows[row]]) - opens), 8},
                    bt::Tone::shade);
    }
    bt::Point leaving{across(instance.earliest[0]), 4};
    for (std::size_t stop = 0; stop < tour.nodes.size(); ++stop) {
        const bt::Point arrival{across(tour.arrivals[stop].digits), 10 * stop + 4};
        picture.line(leaving, arrival, 1, bt::Tone::accent);
        leaving = {std::max(arrival.x, across(instance.earliest[rows[stop]])), arrival.y};
        if (leaving.x > arrival.x) picture.line(arrival, leaving, 1, bt::Tone::faint);
        picture.disc(leaving, 2, bt::Tone::accent);
    }
    picture.text({0, 10 * rows.size() + 6}, "time 0", 6, bt::Tone::faint, bt::Align::start);
    picture.text({width, 10 * rows.size() + 6}, bt::Decimal{end, instance.places}.text(), 6,
                 bt::Tone::faint, bt::Align::end);
}

}  // namespace tsptw
