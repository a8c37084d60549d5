// README.md has the plain five members. This file picks among faster models of them.
#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "around_cross.hpp"
#include "board.hpp"
#include "by_rows.hpp"
#include "scarcest_row.hpp"

namespace nqueens {

class Problem {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("n", "8", 1, 1000, "the number of queens, rows and columns"),
        bt::boolean_parameter("symmetry", "true",
                              "whether a count searches one of each set of symmetric boards"),
    };

    explicit Problem(const bt::Parameters& parameters)
        : size_(static_cast<int>(parameters.integer("n"))),
          symmetry_(parameters.boolean("symmetry")) {}

    using Narrow = AroundCross<std::uint16_t>;
    using Wide = AroundCross<std::uint32_t>;
    using Models = bt::OneOf<ByRows, ScarcestRow, Narrow, Wide>;

    Models choose_model(bt::Goal goal) const {
        // Row by row, a first solution takes millions of nodes by the time that n is 30.
        if (size_ > (goal == bt::Goal::first ? 16 : ByRows::max_size)) return ScarcestRow(size_);
        if (goal != bt::Goal::count || size_ == 1) return ByRows(size_);
        if (size_ <= Narrow::max_size) return Narrow(size_, crosses());
        return Wide(size_, crosses());
    }

    std::optional<Models> bt_named_model(std::string_view name, bt::Goal goal) const {
        if (name == ScarcestRow::model_name) return ScarcestRow(size_);
        if (size_ > ByRows::max_size) return std::nullopt;
        if (name == ByRows::model_name) return ByRows(size_);
        if (goal != bt::Goal::count || size_ == 1) return std::nullopt;
        if (name == Narrow::model_name && size_ <= Narrow::max_size)
            return Narrow(size_, crosses());
        if (name == Wide::model_name) return Wide(size_, crosses());
        return std::nullopt;
    }

    template <class Model>
    std::string print_solution(const bt::Solution<Model>& solution) const {
        return board_text(columns(solution));
    }

    template <class Model>
    void solution_data(const bt::Solution<Model>& solution, bt::Data& data) const {
        data.set("columns", columns(solution));
    }

    template <class Model>
    void draw(const bt::Solution<Model>& so_far, bt::Picture& picture) const {
        draw_board(columns(so_far), picture);
    }

private:
    std::vector<Cross> crosses() const {
        return symmetry_ ? distinct_crosses(size_) : std::vector<Cross>{{{}, 1}};
    }

    template <class Model>
    std::vector<int> columns(const bt::Solution<Model>& so_far) const {
        std::vector<int> result(static_cast<std::size_t>(size_));
        for (std::size_t step = 0; step < so_far.choices.size(); ++step) {
            const Square queen = Model::square(step, so_far.choices[step]);
            result[static_cast<std::size_t>(queen.row)] = queen.column + 1;
        }
        return result;
    }

    int size_;
    bool symmetry_;
};

}  // namespace nqueens

BT_PLUGIN(nqueens::Problem, "nqueens", "N queens on a chessboard, no two attacking each other")
