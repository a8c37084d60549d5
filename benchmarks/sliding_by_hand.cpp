// The 15-puzzle by IDA*, with an incremental Manhattan distance, never taking back the last move.
// It reads the tiles row by row, and prints the fewest moves.
#include <array>
#include <cstdlib>
#include <iostream>

namespace {

struct Neighbours {
    int count = 0;
    std::array<unsigned, 4> cells{};
};

std::array<unsigned, 16> tiles;
std::array<std::array<int, 16>, 16> distances;
std::array<Neighbours, 16> neighbours;

bool solves(unsigned blank, unsigned last, int distance, int moves_left) {
    if (distance == 0) return true;
    const Neighbours& near = neighbours[blank];
    for (int index = 0; index < near.count; ++index) {
        const unsigned cell = near.cells[static_cast<unsigned>(index)];
        if (cell == last) continue;
        const unsigned tile = tiles[cell];
        const int next = distance + distances[tile][blank] - distances[tile][cell];
        if (next >= moves_left) continue;
        tiles[blank] = tile;
        if (solves(cell, blank, next, moves_left - 1)) return true;
        tiles[cell] = tile;
    }
    return false;
}

}  // namespace

int main() {
    for (unsigned a = 0; a < 16; ++a) {
        for (unsigned b = 0; b < 16; ++b) {
            const auto apart = [](unsigned x, unsigned y) {
                return static_cast<int>(x > y ? x - y : y - x);
            };
            const int steps = apart(a / 4, b / 4) + apart(a % 4, b % 4);
            distances[a][b] = a == 0 ? 0 : steps;
            if (steps == 1) neighbours[a].cells[static_cast<unsigned>(neighbours[a].count++)] = b;
        }
    }
    unsigned blank = 0;
    int distance = 0;
    for (unsigned cell = 0; cell < 16; ++cell) {
        if (!(std::cin >> tiles[cell]) || tiles[cell] > 15) return EXIT_FAILURE;
        if (tiles[cell] == 0) blank = cell;
        distance += distances[tiles[cell]][cell];
    }
    int moves = distance;
    while (!solves(blank, 16, distance, moves)) moves += 2;
    std::cout << moves << '\n';
}
