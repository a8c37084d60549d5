// The 15-puzzle, in the fewest moves. A move can be taken back, and the model need not mind that.
//
//   g++ -shared $(pkg-config --cflags bt) sliding.cpp -o sliding.so
//   echo 12 11 15 3 8 0 4 2 6 13 9 5 14 1 10 7 | bt-run --problem ./sliding.so --input -
#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>

class Sliding {
public:
    struct State {
        std::uint64_t tiles;  // four bits for each cell; the blank is 0
        int blank, distance;  // the latter is that of each tile from its own cell, summed
    };
    using Choice = int;  // the cell that the blank moves to

    State root() const { return start_; }
    const auto& choices(const State& s) const { return neighbours_[unsigned(s.blank)]; }
    static bool promising(const State& /*s*/, Choice /*cell*/) { return true; }
    void apply(State& s, Choice cell) const {
        const std::uint64_t tile = s.tiles >> 4 * cell & 15;
        s.tiles ^= tile << 4 * cell | tile << 4 * s.blank;
        s.distance += distances_[tile][unsigned(s.blank)] - distances_[tile][unsigned(cell)];
        s.blank = cell;
    }
    static bool complete(const State& s) { return s.distance == 0; }

    static constexpr auto sense = bt::Sense::minimize;
    static int value(const State& /*s*/, Choice /*cell*/) { return 1; }
    static int bound(const State& s) { return s.distance; }
    static std::uint64_t key(const State& s) { return s.tiles; }
    static std::string print_choice(const State& s, Choice cell) {
        return std::to_string(s.tiles >> 4 * cell & 15);  // the tile that slides
    }

    static constexpr const char* input_format = "the tiles 0 to 15 on a line, row by row";
    static std::optional<Sliding> read_instance(bt::Reader& in, const bt::Parameters& /*given*/) {
        const auto line = in.next_content();
        if (!line) return std::nullopt;
        const auto words = bt::fields(*line);
        if (words.size() != 16) in.fail("expected 16 tiles");
        Sliding puzzle;
        for (unsigned cell = 0, seen = 0; cell < 16; ++cell) {
            const auto tile = static_cast<std::uint64_t>(in.integer(words[cell], "a tile", 0, 15));
            if ((seen >> tile & 1) != 0) in.fail("a tile is there twice");
            seen |= 1U << tile;
            puzzle.start_.tiles |= tile << 4 * cell;
            puzzle.start_.distance += puzzle.distances_[tile][cell];
            if (tile == 0) puzzle.start_.blank = static_cast<int>(cell);
        }
        return puzzle;
    }

private:
    Sliding() {
        for (int a = 0; a < 16; ++a) {
            for (int b = 0; b < 16; ++b) {
                const int steps = std::abs(a / 4 - b / 4) + std::abs(a % 4 - b % 4);
                distances_[unsigned(a)][unsigned(b)] = a == 0 ? 0 : steps;
                if (steps == 1) neighbours_[unsigned(a)].push_back(b);
            }
        }
    }

    State start_{};
    std::array<std::array<int, 16>, 16> distances_{};  // by tile, and then by cell
    std::array<bt::List<Choice, 4>, 16> neighbours_;
};

BT_PLUGIN(Sliding, "sliding", "The 15-puzzle")
