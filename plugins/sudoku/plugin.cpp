#include <array>
#include <bt/plugin.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "any_size.hpp"
#include "layouts.hpp"
#include "nine_by_nine.hpp"
#include "printing.hpp"

namespace sudoku {

class Puzzle {
public:
    static constexpr std::array declared_parameters{
        bt::word_parameter("style", "grid", "grid|line",
                           "print a grid and its status, or only one line for each puzzle"),
        bt::word_parameter(
            "layout", "auto", "auto|line|rows",
            "whether 16 cells on a line are a 4 x 4 puzzle, or a row of a larger one"),
        bt::word_parameter("boxes", "auto", "auto|wide|tall",
                           "which way the boxes of 6 x 6, 8 x 8 and 12 x 12 lie; auto is as they "
                           "are drawn, or else wide"),
    };
    static constexpr const char* input_format =
        "puzzles with a side of 4, 6, 8, 9, 12, 16 or 25, each on one line or with a line for each "
        "row; a blank is . 0 _ * or X";

    static std::optional<Puzzle> read_instance(bt::Reader& reader,
                                               const bt::Parameters& parameters) {
        std::optional<Grid> clues = read_puzzle(reader, parameters);
        if (!clues) return std::nullopt;
        return Puzzle(std::move(*clues), parameters.word("style") == "line");
    }

    using Models = bt::OneOf<NineByNine, AnySize>;

    Models choose_model(bt::Goal /*goal*/) const {
        if (clues_.side() == 9) return NineByNine(clues_);
        return AnySize(clues_);
    }

    std::optional<Models> bt_named_model(std::string_view name, bt::Goal /*goal*/) const {
        if (name == NineByNine::model_name && clues_.side() == 9) return NineByNine(clues_);
        if (name == AnySize::model_name) return AnySize(clues_);
        return std::nullopt;
    }

    bool bare_output() const { return as_line_; }

    template <class Model>
    std::string print_solution(const bt::Solution<Model>& solution) const {
        const Grid grid = solution.model.grid(solution.state);
        return as_line_ ? line_text(grid) : grid_text(grid);
    }

    template <class Model>
    static void solution_data(const bt::Solution<Model>& solution, bt::Data& data) {
        const Grid grid = solution.model.grid(solution.state);
        std::vector<std::span<const std::uint8_t>> rows(grid.side());
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row] = {&grid.cells[row * rows.size()], rows.size()};
        data.set("grid", rows);
        if (!grid.symbols.empty()) data.set("symbols", grid.symbols);
    }

    template <class Model>
    void draw(const bt::Solution<Model>& so_far, bt::Picture& picture) const {
        draw_grid(clues_, so_far.model.grid(so_far.state), picture);
    }

    std::string why_infeasible() const { return clash_in(clues_); }

private:
    Puzzle(Grid clues, bool as_line) : clues_(std::move(clues)), as_line_(as_line) {}

    Grid clues_;
    bool as_line_;
};

}  // namespace sudoku

BT_PLUGIN(sudoku::Puzzle, "sudoku", "Sudoku from 4 x 4 to 25 x 25, any number of puzzles in a file")
