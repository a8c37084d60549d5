// Places n queens on a board, one in each row, so that none attacks another.
//
//   g++ -shared $(pkg-config --cflags bt) nqueens.cpp -o nqueens.so
//   bt-run --problem ./nqueens.so --set params.n=12 --goal count
#include <array>
#include <bit>
#include <bt/plugin.hpp>
#include <cstdint>
#include <string>

class Queens {
public:
    // Each mask has a bit for each square of the next row that is attacked in that direction.
    struct State {
        std::uint32_t columns, rising, falling;
    };
    using Choice = std::uint32_t;  // one bit: the column of the next queen

    static State root() { return {}; }
    auto choices(const State& s) const { return bt::each_bit(board_ & ~s.columns); }
    static bool promising(const State& s, Choice q) { return (q & (s.rising | s.falling)) == 0; }
    static void apply(State& s, Choice q) {
        s = {s.columns | q, (s.rising | q) << 1, (s.falling | q) >> 1};
    }
    bool complete(const State& s) const { return s.columns == board_; }

    static constexpr std::array declared_parameters{
        bt::integer_parameter("n", "8", 1, 31, "the side of the board")};
    explicit Queens(const bt::Parameters& parameters)
        : board_((1U << parameters.integer("n")) - 1) {}

    static std::string print_solution(const bt::Solution<Queens>& solution) {
        std::string text;
        for (const Choice queen : solution.choices) {
            std::string row(solution.choices.size(), '.');
            row[static_cast<std::size_t>(std::countr_zero(queen))] = 'Q';
            text += row + '\n';
        }
        return text;
    }

private:
    std::uint32_t board_;
};

BT_PLUGIN(Queens, "plain-queens", "Queens that do not attack each other")
