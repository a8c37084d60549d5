#include "boxes.hpp"

#include <bt/reader.hpp>
#include <string>

#include "printing.hpp"

namespace sudoku {
namespace {

std::string words_for(Box box) {
    return std::to_string(box.rows) + " rows by " + std::to_string(box.columns) + " columns";
}

}  // namespace

void choose_box(Grid& grid, DrawnBox drawn, std::string_view wanted, std::uint64_t line) {
    const std::size_t side = grid.side();
    const Box wide = grid.box;
    const Box tall{wide.columns, wide.rows};
    if (drawn.rows < 2 || side % drawn.rows != 0) drawn.rows = 0;
    const char* reason = ", as params.boxes says";
    if (wanted != "auto") {
        grid.box = wanted == "tall" ? tall : wide;
    } else if (drawn.rows != 0 || drawn.columns != 0) {
        grid.box = {drawn.rows != 0 ? drawn.rows : side / drawn.columns,
                    drawn.columns != 0 ? drawn.columns : side / drawn.rows};
        if (grid.side() != side)
            bt::Reader::fail_at(line, "the grid that starts here is drawn with boxes of " +
                                          words_for(grid.box) + ", but a box has " +
                                          std::to_string(side) + " cells; set params.boxes");
        reason = ", as they are drawn";
    } else {
        if (!clash_in(grid).empty() && clash_in({tall, grid.cells}).empty())
            bt::Reader::fail_at(line, "the clues clash in boxes of " + words_for(wide) +
                                          ", but would not in boxes of " + words_for(tall) +
                                          "; set params.boxes to wide or tall");
        reason = "; params.boxes=tall turns them";
    }
    bt::Reader::note("boxes are " + words_for(grid.box) + reason);
}

}  // namespace sudoku
