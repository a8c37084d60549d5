// The instances of the cost-of-generality rows, shared by each plugin and its hand-written twin.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <vector>

namespace generality {

// Branch and bound: give each worker a job, for the least cost.
struct Costs {
    static constexpr std::size_t size = 18;
    std::array<std::array<std::int32_t, size>, size> of{};

    Costs() {
        std::mt19937 random(1);
        for (auto& worker : of) {
            for (std::size_t job = 0; job < size; ++job)
                worker[job] = static_cast<std::int32_t>(random() % 100 + 2 * job);
        }
    }

    // Each worker who is left takes their cheapest free job.
    std::int64_t least(std::size_t next, std::uint32_t free) const {
        std::int32_t sum = 0;
        for (std::size_t worker = next; worker < size; ++worker) {
            std::int32_t cheapest = INT32_MAX;
            for (std::uint32_t rest = free; rest != 0; rest &= rest - 1) {
                cheapest =
                    std::min(cheapest, of[worker][static_cast<std::size_t>(__builtin_ctz(rest))]);
            }
            sum += cheapest;
        }
        return sum;
    }
};

// A count with a large state: the proper colourings of a random graph.
struct Map {
    static constexpr std::size_t size = 40;
    static constexpr std::size_t colours = 8;
    std::array<std::vector<std::uint8_t>, size> later_neighbours;

    // For each vertex and colour, the neighbours that have it: 1,280 bytes.
    using Clashes = std::array<std::array<std::int32_t, colours>, size>;

    Map() {
        std::mt19937 random(1);
        for (std::size_t vertex = 0; vertex < size; ++vertex) {
            for (std::size_t other = vertex + 1; other < size; ++other) {
                if (random() % 100 < 47)
                    later_neighbours[vertex].push_back(static_cast<std::uint8_t>(other));
            }
        }
    }
};

// Branch and bound with a state of four 128-bit words, in which most choices are refused: the
// shortest Golomb ruler.
__extension__ using Word = unsigned __int128;
struct Ruler {
    static constexpr std::int32_t marks = 10, longest = 100;
    Word behind;     // the distances back from the last mark to the others
    Word distances;  // between any two marks
    Word forbidden;  // steps to the next mark that would repeat one
    std::int64_t placed, length;

    void add_mark(std::int32_t step) {
        behind = (behind | 1) << step;
        distances |= behind;
        forbidden = forbidden >> step | distances;
        length += step;
        ++placed;
    }
    // The steps that are left all differ.
    std::int64_t least_left() const { return (marks - placed) * (marks - placed + 1) / 2; }
};

// A count whose choices are a list: self-avoiding walks of a given length on a grid.
struct Walk {
    static constexpr std::int32_t steps = 18, side = 2 * steps + 3;
    static constexpr std::array<std::int32_t, 4> moves{1, -1, side, -side};
    using Visited = std::array<bool, static_cast<std::size_t>(side* side)>;
    static constexpr std::int32_t middle = side * side / 2;
};

// Branch and bound with two choices and a tiny bound: a knapsack whose profits follow its weights.
struct Items {
    static constexpr std::size_t size = 36;
    std::array<std::int64_t, size> weight{}, profit{};
    std::array<std::int64_t, size + 1> profit_from{};
    std::int64_t capacity = 0;

    Items() {
        std::mt19937 random(1);
        for (std::size_t item = size; item-- > 0;) {
            weight[item] = static_cast<std::int64_t>(random() % 1000 + 1);
            profit[item] = weight[item] + static_cast<std::int64_t>(random() % 200);
            profit_from[item] = profit_from[item + 1] + profit[item];
            capacity += weight[item] * 3 / 4;
        }
    }
};

// A bit-mask count: Skolem sequences, mirror images included.
inline constexpr std::uint32_t pairs = 13;

// A bit-mask search with few solutions: queens on a board whose diagonals wrap round, the first in
// the corner. Under `best`, each queen on a dark square scores 1.
struct Torus {
    static constexpr std::uint32_t dark = 0xaaaaaaaa;  // in the second row
    int size;
    std::uint32_t board;

    explicit Torus(int queens) : size(queens), board((1U << queens) - 1) {}

    std::uint32_t right(std::uint32_t row) const { return (row << 1 | row >> (size - 1)) & board; }
    std::uint32_t left(std::uint32_t row) const { return (row >> 1 | row << (size - 1)) & board; }
};

}  // namespace generality
