#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "around_cross.hpp"
#include "board.hpp"
#include "by_rows.hpp"

namespace nqueens {

class Problem {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("n", "8", 1, 32, "the number of queens, rows and columns"),
    };

    explicit Problem(const bt::Parameters& parameters)
        : size_(static_cast<int>(parameters.integer("n"))) {}

    using Narrow = AroundCross<std::uint16_t>;
    using Wide = AroundCross<std::uint32_t>;

    bt::OneOf<ByRows, Narrow, Wide> choose_model(bt::Goal goal) const {
        if (goal != bt::Goal::count || size_ == 1) return ByRows(size_);
        if (size_ <= Narrow::max_size) return Narrow(size_);
        return Wide(size_);
    }

    static std::string print_solution(const bt::Solution<ByRows>& solution) {
        return draw_board(columns(solution));
    }

    static void solution_data(const bt::Solution<ByRows>& solution, bt::Data& data) {
        data.set("columns", columns(solution));
    }

private:
    static std::vector<int> columns(const bt::Solution<ByRows>& solution) {
        std::vector<int> result;
        for (const ByRows::Choice queen : solution.choices) result.push_back(ByRows::column(queen));
        return result;
    }

    int size_;
};

}  // namespace nqueens

BT_PLUGIN(nqueens::Problem, "nqueens", "N queens on a chessboard, no two attacking each other")
