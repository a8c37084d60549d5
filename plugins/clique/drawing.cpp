#include "drawing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

namespace clique {
namespace {

constexpr std::size_t most_shown = 48;

// `graph` may be a part of the whole, which has `vertices`.
void draw_ring(const Graph& graph, std::size_t vertices, std::span<const std::int64_t> members,
               bt::Picture& picture) {
    const auto is_member = [&](std::size_t vertex) {
        return std::ranges::binary_search(members, graph.labels[vertex]);
    };
    std::vector<std::size_t> ring;
    for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
        if (graph.size() <= most_shown || is_member(vertex)) ring.push_back(vertex);
    }
    std::ranges::sort(ring, {}, [&](std::size_t vertex) { return graph.labels[vertex]; });
    ring.resize(std::min(ring.size(), most_shown));
    const auto count = static_cast<double>(ring.size());
    const double radius = std::max(60.0, 2.6 * count);
    const auto centre = [&](std::size_t place) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(place) / count;
        return bt::Point{radius * std::sin(angle), -radius * std::cos(angle)};
    };
    for (const bool inside : {false, true}) {
        for (std::size_t a = 0; a < ring.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (graph.neighbours[ring[a]].contains(ring[b]) &&
                    inside == (is_member(ring[a]) && is_member(ring[b])))
                    picture.line(centre(a), centre(b), inside && members.size() < 12 ? 1.1 : 0.25,
                                 inside ? bt::Tone::accent : bt::Tone::faint);
            }
        }
    }
    for (std::size_t place = 0; place < ring.size(); ++place) {
        const bool member = is_member(ring[place]);
        picture.disc(centre(place), 7, member ? bt::Tone::accent : bt::Tone::shade);
        const std::string label = std::to_string(graph.labels[ring[place]]);
        picture.text(centre(place), label, std::min(6.0, 22 / static_cast<double>(label.size())),
                     member ? bt::Tone::paper : bt::Tone::ink);
    }
    if (ring.size() < vertices)
        picture.text(
            {0, radius + 16},
            std::to_string(ring.size()) + " of " + std::to_string(vertices) + " vertices shown", 6,
            bt::Tone::faint);
}

}  // namespace

void draw_clique(const Graph& graph, std::span<const std::int64_t> members, bt::Picture& picture) {
    draw_ring(graph, graph.size(), members, picture);
}

void draw_clique(const Network& network, std::span<const std::int64_t> members,
                 bt::Picture& picture) {
    Graph shown;
    if (network.size() <= most_shown) {
        for (Vertex vertex = 0; vertex < network.size(); ++vertex) {
            shown.add_vertex(network.label(vertex));
            for (const Vertex other : network.earlier(vertex)) shown.connect(vertex, other);
        }
    } else {
        for (const std::int64_t label : members.first(std::min(members.size(), most_shown))) {
            shown.add_vertex(label);
            for (std::size_t other = 0; other + 1 < shown.size(); ++other)
                shown.connect(shown.size() - 1, other);
        }
    }
    draw_ring(shown, network.size(), members, picture);
}

}  // namespace clique
