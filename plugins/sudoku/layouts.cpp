#include "layouts.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "boxes.hpp"
#include "lines.hpp"
#include "symbols.hpp"

namespace sudoku {
namespace {

constexpr std::string_view between_cells = ",;:|!+";

// Nearly every large file has 81 cells at the start of each line, so this is tried first.
std::optional<Grid> whole_line(std::string_view line) {
    constexpr std::size_t count = 81;
    if (line.size() < count ||
        (line.size() > count && line.find_first_of(" \t:,;#", count) != count))
        return std::nullopt;
    Grid grid{Box{}, std::vector<std::uint8_t>(count)};
    std::uint8_t* const cells = grid.cells.data();
    std::uint8_t highest = 0;
    for (std::size_t at = 0; at < count; ++at) {
        cells[at] = static_cast<std::uint8_t>(line[at] - '0' + int{line[at] == '.'} * ('0' - '.'));
        highest = std::max(highest, cells[at]);
    }
    return highest <= 9 ? std::optional(std::move(grid)) : std::nullopt;
}

class PuzzleReader {
public:
    PuzzleReader(bt::Reader& reader, const bt::Parameters& parameters)
        : reader_(reader), parameters_(parameters) {}

    std::optional<Grid> read() {
        while (const auto line = reader_.next_line()) {
            line_ = reader_.line_number();
            if (auto grid = rows_ == 0 && !section_lines_ ? whole_line(*line) : std::nullopt) {
                if (line->size() > 81) skip_beside(bt::before(line->substr(81), "#"));
                note_layout(*grid);
                return grid;
            }
            read_line(with_plain_frame(without_comment(*line)));
            if (grid_.cells.size() != grid_.side() * grid_.side()) continue;
            number_marks(grid_, first_line_);
            if (grid_.box.rows != grid_.box.columns)
                choose_box(grid_, drawn_, parameters_.word("boxes"), first_line_);
            note_layout(grid_);
            return std::move(grid_);
        }
        if (rows_ != 0) fail_short();
        if (words_line_ != 0 && reader_.instances_read() == 0)
            bt::Reader::fail_at(words_line_,
                                "expected a puzzle: 81 cells on a line, or a line for each row");
        return std::nullopt;
    }

private:
    // An id may be written as "#12", and the puzzle after it must not be lost in silence.
    std::string_view without_comment(std::string_view line) const {
        const std::string_view kept = bt::before(line, "#");
        const std::string_view comment = line.substr(kept.size());
        if (comment.size() > 81 && is_clue(comment[1]) && kept.size() < 16 &&
            !puzzle_in(comment).empty())
            fail("this '#' could start an id or a comment; remove it, or put a blank after it");
        return kept;
    }

    void read_line(std::string_view line) {
        const std::string content = bt::trimmed(line);
        if (skips_section(content)) return;
        if (const std::string_view puzzle = puzzle_in(line); !puzzle.empty()) {
            skip_beside({line.begin(), puzzle.begin()});
            skip_beside({puzzle.end(), line.end()});
            start_row(puzzle.size(), true, "");
            for (const char cell : puzzle) add_mark(mark_of(cell));
        } else if (const Cells row = spreadsheet_row(line);
                   !row.empty() && (!is_words(content) || are_lettered_cells(row, rows_ == 0))) {
            add_cells(row, true, content);
        } else if (is_rule(content)) {
            skip_rule(content);
        } else {
            read_words_or_cells(content);
        }
    }

    void read_words_or_cells(std::string_view content) {
        const Cells words = bt::fields(content, between_cells);
        if (words.empty()) return;
        if (is_words(content) && words[0].size() != 81 && !are_lettered_cells(words, rows_ == 0))
            return skip_words(content);
        if (words.size() == 1 && is_count_of_puzzles(words[0])) return;
        if (side_with(words.size()) > 9) return add_cells(words, true, content);
        Cells characters;
        for (const std::string_view word : words) {
            if (std::ranges::any_of(word, [](char c) { return (c & 0x80) != 0; })) fail_cell(word);
            for (const char& character : word) characters.emplace_back(&character, 1);
        }
        // Numbers past 9 must not be taken apart, so only the boxes of a large grid are.
        const auto is_like_first = [&](auto word) { return word.size() == words[0].size(); };
        const bool are_boxes = words.size() <= 5 && std::ranges::all_of(words, is_like_first);
        if (box_for(characters.size()) && characters.size() > 9 && !are_boxes)
            fail_count(words.size());
        add_cells(characters, false, content);
    }

    // A file may hold millions of puzzles, and the first few show how it is written.
    void note(const char* message) const {
        if (reader_.instances_read() < 2) bt::Reader::note(message);
    }

    // A line that has lost some cells could pass for a size whose boxes are not square.
    void note_layout(const Grid& grid) const {
        if (reader_.instances_read() != 0 && grid.box.rows == grid.box.columns) return;
        const std::string side = std::to_string(grid.side());
        bt::Reader::note("a puzzle is read as " + side + " x " + side +
                         (rows_ <= 1 ? ", on one line" : ", with a line for each row"));
    }

    // An id before the cells, or a remark after them.
    void skip_beside(std::string_view text) const {
        if (holds_another_puzzle(text))
            fail(
                "this line holds a second puzzle; give it a line of its own, or put '#' before it");
        if (text.find_first_not_of(" \t,;\"") != std::string_view::npos)
            note("what stands beside the cells on a line is ignored");
    }

    void skip_words(std::string_view words) {
        if (could_hold_cells(words))
            fail(
                "this line could be a remark, or hold a puzzle with too few or too many cells; "
                "mend it, or put '#' before it");
        if (rows_ != 0) fail_short();
        if (words_line_ == 0) words_line_ = line_;
        note("lines of words are skipped as titles");
    }

    // A grid that lacks a row must not take one from the next. Blank lines between bands, or all
    // through a grid, are no sign of that.
    void skip_rule(std::string_view rule) {
        if (drawn_.rows == 0) drawn_.rows = rows_;
        if (rule.empty() && rows_ % grid_.box.rows != 0 && !std::exchange(is_spaced_, true) &&
            rows_ + 1 == grid_.side())
            fail_short();
    }

    // These sections of an .sdk file look like grids, and are not the puzzle. Each is one grid, so
    // any more lines may be puzzles that lack their heading.
    bool skips_section(std::string_view content) {
        if (content.starts_with('[')) {
            const std::string name = bt::lower_case(content);
            const bool is_other = tables::is_among(name, "[state] [pencilmarks] [colours]") ||
                                  (section_lines_ && name != "[puzzle]");
            section_lines_ = is_other ? std::optional(0) : std::nullopt;
            if (is_other) note("the sections [State], [PencilMarks] and [Colours] are ignored");
        } else if (section_lines_ && !content.empty() && ++*section_lines_ == 10) {
            fail("this line could be part of the section above; put [Puzzle] before a puzzle");
        }
        return section_lines_.has_value();
    }

    // A lone number at the top, with whole puzzles on the lines below it.
    bool is_count_of_puzzles(std::string_view word) {
        if (reader_.instances_read() != 0 || rows_ != 0 || word.size() > 8 ||
            !bt::parse_integer(word))
            return false;
        const auto next = reader_.next_content();
        if (next) reader_.put_back();
        if (!next || next->size() < 81) return false;
        note("the lone number at the top is taken for a count of puzzles, and is ignored");
        return true;
    }

    // Sixteen cells with no gaps could be a small puzzle, or the first row of a large one.
    bool is_small_puzzle(const Cells& cells, bool stand_apart) {
        if (const std::string_view layout = parameters_.word("layout"); layout != "auto")
            return layout == "line";
        if (stand_apart ||
            tables::joined(cells, "").find_first_not_of("01234._*xX") != std::string::npos)
            return false;
        const auto next = reader_.next_line();
        if (!next) return true;
        const std::string plain = with_plain_frame(bt::before(*next, "#"));
        reader_.put_back();
        return !are_lettered_cells(bt::fields(plain, between_cells), true);
    }

    // The first row settles the grid's size. A whole puzzle on one line counts as a row.
    void start_row(std::size_t cells, bool is_whole, std::string_view line) {
        // The numbers of the columns above a frame would pass for the first row.
        const std::ptrdiff_t uprights = std::ranges::count(line, '|');
        if (rows_ == 0) {
            const std::optional<Box> box = box_for(is_whole ? side_for(cells) : cells);
            if (!box) fail_count(cells);
            grid_.box = *box;
            if (box->rows != box->columns && !is_whole) drawn_.columns = box_width_in(line, cells);
            first_line_ = line_;
            uprights_ = uprights;
        } else if (cells != grid_.side()) {
            fail_count(cells);
        } else if (rows_ == 1 && uprights > uprights_) {
            bt::Reader::fail_at(first_line_,
                                "this line has fewer '|' than the row below it; if it labels "
                                "their columns, put '#' before it");
        }
        ++rows_;
    }

    void add_mark(std::uint8_t mark) {
        if (mark > grid_.side() && mark < zero_mark)
            fail("a cell holds " + std::to_string(mark) + "; in this grid they go up to " +
                 std::to_string(grid_.side()));
        grid_.cells.push_back(mark);
    }

    void add_cells(const Cells& cells, bool stand_apart, std::string_view line) {
        const bool is_whole = cells.size() > 25 || (rows_ == 0 && cells.size() == 16 &&
                                                    is_small_puzzle(cells, stand_apart));
        start_row(cells.size(), is_whole, line);
        for (const std::string_view cell : cells) {
            const bool is_one_symbol = cell.size() == 1 && is_symbol(cell[0], grid_.side());
            const bool is_empty = cell.find_first_not_of("._*xX") == std::string_view::npos;
            const std::int64_t number =
                is_one_symbol || is_empty ? 0 : bt::parse_integer(cell).value_or(-1);
            if (number < 0 || number > 25) fail_cell(cell);
            add_mark(is_one_symbol ? mark_of(cell[0]) : static_cast<std::uint8_t>(number));
        }
    }

    [[noreturn]] void fail(const std::string& cause) const { bt::Reader::fail_at(line_, cause); }
    [[noreturn]] void fail_cell(std::string_view cell) const {
        fail(bt::quote(cell) + " is not a cell; write a number, or . 0 _ * or X for a blank");
    }
    [[noreturn]] void fail_short() const {
        bt::Reader::fail_at(first_line_, "the grid that starts here ends after " +
                                             std::to_string(rows_) + " of its " +
                                             std::to_string(grid_.side()) + " rows");
    }
    [[noreturn]] void fail_count(std::size_t cells) const {
        fail("this line has " + std::to_string(cells) + " cells; expected " +
             (rows_ != 0 ? std::to_string(grid_.side()) + ", as in the first row of its grid"
                         : "a whole puzzle, such as 81, or a row of 4, 6, 8, 9, 12, 16 or 25") +
             ", with '.' for each blank and no label");
    }

    bt::Reader& reader_;
    const bt::Parameters& parameters_;
    Grid grid_;
    DrawnBox drawn_;
    std::size_t rows_ = 0;
    std::optional<int> section_lines_;  // so far, while a section is skipped
    std::uint64_t line_ = 0, first_line_ = 0, words_line_ = 0;
    std::ptrdiff_t uprights_ = 0;  // in the first row
    bool is_spaced_ = false;       // a blank line stands within a band
};

}  // namespace

std::optional<Grid> read_puzzle(bt::Reader& reader, const bt::Parameters& parameters) {
    return PuzzleReader(reader, parameters).read();
}

}  // namespace sudoku
