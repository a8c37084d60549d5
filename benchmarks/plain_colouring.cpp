// Graph colouring as a plain model: DSATUR (Brelaz, 1979), with the number of colours as a total.
#include <algorithm>
#include <array>
#include <bit>
#include <bt/plugin.hpp>
#include <cstdint>
#include <optional>
#include <ranges>
#include <vector>

namespace {

class Colouring {
public:
    static constexpr std::size_t most = 512;  // vertices
    static constexpr const char* input_format = "DIMACS text";
    static constexpr auto sense = bt::Sense::minimize;

    struct State {
        std::array<std::uint32_t, most> barred;  // the colours of each vertex's neighbours
        std::array<bool, most> coloured;
        std::uint32_t next, left, colours;
    };
    using Choice = std::uint32_t;  // the colour of the next vertex

    static std::optional<Colouring> read_instance(bt::Reader& reader, const bt::Parameters& /*p*/) {
        Colouring graph;
        while (const auto line = reader.next_line()) {
            const auto fields = bt::fields(*line);
            if (fields.size() < 3) continue;
            if (fields[0] == "p")
                graph.neighbours_.resize(
                    static_cast<std::size_t>(reader.integer(fields[2], "the size", 1, most)));
            if (fields[0] != "e") continue;
            const auto vertex = [&](std::size_t field) {
                return static_cast<std::uint32_t>(
                    reader.integer(fields[field], "a vertex", 1, std::ssize(graph.neighbours_)) -
                    1);
            };
            graph.neighbours_[vertex(1)].push_back(vertex(2));
            graph.neighbours_[vertex(2)].push_back(vertex(1));
        }
        return graph.neighbours_.empty() ? std::nullopt : std::optional(graph);
    }

    State root() const {
        State s{};
        s.left = static_cast<std::uint32_t>(neighbours_.size());
        pick_next(s);
        return s;
    }
    static auto choices(const State& s) {
        return std::views::iota(0U, std::min(s.colours + 1, 32U));
    }
    static bool promising(const State& s, Choice colour) {
        return (s.barred[s.next] >> colour & 1) == 0;
    }
    void apply(State& s, Choice colour) const {
        s.coloured[s.next] = true;
        for (const std::uint32_t other : neighbours_[s.next]) s.barred[other] |= 1U << colour;
        s.colours = std::max(s.colours, colour + 1);
        --s.left;
        pick_next(s);
    }
    static bool complete(const State& s) { return s.left == 0; }
    static std::int64_t objective(const State& s) { return s.colours; }
    static std::int64_t bound(const State& s) { return s.colours; }

private:
    // The vertex that sees the most colours, and of those the one with the most neighbours.
    void pick_next(State& s) const {
        std::size_t highest = 0;
        for (std::uint32_t vertex = 0; vertex < neighbours_.size(); ++vertex) {
            const std::size_t rank = static_cast<std::size_t>(std::popcount(s.barred[vertex]))
                                         << 16 |
                                     (neighbours_[vertex].size() + 1);
            if (s.coloured[vertex] || rank <= highest) continue;
            highest = rank;
            s.next = vertex;
        }
    }

    std::vector<std::vector<std::uint32_t>> neighbours_;
};

}  // namespace

BT_PLUGIN(Colouring, "plain_colouring", "The fewest colours for a graph")
