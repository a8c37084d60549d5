#include "layouts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bt/table.hpp>
#include <cstdio>
#include <string_view>
#include <tuple>
#include <utility>

#include "boxes.hpp"
#include "frames.hpp"
#include "line_kinds.hpp"
#include "symbols.hpp"

namespace sudoku {
namespace {

using Marks = std::vector<std::uint8_t>;
using Cells = std::vector<std::string_view>;
constexpr std::string_view between_cells = ",;|!+";
constexpr std::string_view between_words = ",;|!+:=[]()'";

// Nearly every large file has 81 cells at the start of each line, so this is tried first.
std::optional<Grid> whole_line(std::string_view line) {
    constexpr std::size_t count = 81;
    if (line.size() < count ||
        (line.size() > count && line.find_first_of(" \t:,;#", count) != count))
        return std::nullopt;
    Grid grid{Box{}, Marks(count)};
    std::uint8_t* const cells = grid.cells.data();
    std::uint8_t highest = 0;
    for (std::size_t at = 0; at < count; ++at) {
        cells[at] = static_cast<std::uint8_t>(line[at] - '0' + int{line[at] == '.'} * ('0' - '.'));
        highest = std::max(highest, cells[at]);
    }
    return highest <= 9 ? std::optional(std::move(grid)) : std::nullopt;
}

// A spreadsheet leaves a blank cell empty. None if this is no such row.
Cells spreadsheet_row(std::string_view line) {
    for (const char separator : {',', ';', '\t'}) {
        if (line.find_first_of("|-") != std::string_view::npos ||
            !box_for(static_cast<std::size_t>(std::ranges::count(line, separator)) + 1))
            continue;
        Cells cells;
        for (std::size_t start = 0, end = 0; start <= line.size(); start = end + 1) {
            end = std::min(line.find(separator, start), line.size());
            const Cells words = bt::fields(line.substr(start, end - start), "");
            if (words.size() > 1) return {};
            cells.push_back(words.empty() ? "." : words.front());
        }
        return cells;
    }
    return {};
}

Cells characters_of(const Cells& words) {
    Cells characters;
    characters.reserve(25);
    for (std::string_view word : words) {
        for (; !word.empty(); word.remove_prefix(characters.back().size()))
            characters.push_back(first_character(word));
    }
    return characters;
}

// With the code point of a character past ASCII, which may be invisible or look like another.
std::string name_of_cell(std::string_view cell) {
    const int length = std::countl_one(static_cast<unsigned char>(cell[0]));
    if (length < 2) return bt::quote(cell);
    int code = cell[0] & 0x7f >> length;
    for (const char byte : first_character(cell).substr(1, 3)) code = code << 6 | (byte & 0x3f);
    std::array<char, 16> text{};
    std::ignore = std::snprintf(text.data(), text.size(), " (U+%04X)", static_cast<unsigned>(code));
    return bt::quote(cell) + text.data();
}

// The side of the grid of which so many cells are a row, or else the whole; 0 if there is none.
std::size_t side_with(std::size_t cells) { return box_for(cells) ? cells : side_for(cells); }

class PuzzleReader {
public:
    PuzzleReader(bt::Reader& reader, const bt::Parameters& parameters)
        : reader_(reader), parameters_(parameters) {}

    std::optional<Grid> read() {
        while (const auto line = reader_.next_line()) {
            line_ = reader_.line_number();
            if (rows_ == 0 && !section_lines_) {
                if (std::optional<Grid> grid = whole_line(*line)) {
                    if (line->size() > 81) skip_beside(bt::before(line->substr(81), "#"));
                    note_layout(*grid, true);
                    return grid;
                }
            }
            const std::string plain = with_plain_frame(without_comment(*line));
            const Marks marks = marks_in(plain);
            if (marks.empty() || !add(marks, plain)) continue;
            number_marks(grid_, first_line_);
            if (grid_.box.rows != grid_.box.columns)
                choose_box(grid_, drawn_, parameters_.word("boxes"), first_line_);
            note_layout(grid_, rows_ == 1);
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
            !puzzle_among(bt::fields(comment, between_words)).empty())
            fail(
                "this '#' could start an id, or make a comment of the puzzle; remove it, or put a "
                "blank after it");
        return kept;
    }

    // A file may hold millions of puzzles, and the first few show how it is written.
    void note(const char* message) const {
        if (reader_.instances_read() < 2) bt::Reader::note(message);
    }

    // A line that has lost some cells could pass for a size whose boxes are not square.
    void note_layout(const Grid& grid, bool is_one_line) const {
        if (reader_.instances_read() != 0 && grid.box.rows == grid.box.columns) return;
        const std::string side = std::to_string(grid.side());
        bt::Reader::note("a puzzle is read as " + side + " x " + side +
                         (is_one_line ? ", on one line" : ", with a line for each row"));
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
            fail(
                "this line could be part of the section above, or start a puzzle; put [Puzzle] "
                "before a puzzle");
        }
        return section_lines_.has_value();
    }

    // None for a line that is no part of a puzzle.
    Marks marks_in(std::string_view line) {
        const std::string trimmed = bt::trimmed(line);
        const std::string_view content = trimmed;
        if (skips_section(content)) return {};
        cells_stand_apart_ = false;
        if (const auto puzzle = puzzle_among(bt::fields(content, between_words)); !puzzle.empty()) {
            skip_beside({content.begin(), puzzle.begin()});
            skip_beside({puzzle.end(), content.end()});
            Marks marks(puzzle.size());
            std::ranges::transform(puzzle, marks.begin(), mark_of);
            return marks;
        }
        cells_stand_apart_ = true;
        if (const Cells row = spreadsheet_row(line);
            !row.empty() && (!is_words(content) || are_lettered_cells(row, rows_ == 0)))
            return marks_of(row);
        if (const auto row = cells_by_position(content, !has_spaces_for_blanks_)) {
            has_spaces_for_blanks_ = true;
            return marks_of(characters_of({*row}));
        }
        if (!content.empty() && !is_rule(content)) return marks_of(cells_among_words(content));
        if (drawn_.rows == 0) drawn_.rows = rows_;
        // A grid that lacks a row must not take one from the next. Blank lines between bands, or
        // all through a grid, are no sign of that.
        if (content.empty() && rows_ % grid_.box.rows != 0 && !std::exchange(is_spaced_, true) &&
            rows_ + 1 == grid_.side())
            fail_short();
        return {};
    }

    Cells cells_among_words(std::string_view content) {
        const std::string_view data = bt::before(content, ":");
        Cells words = bt::fields(data, between_cells);
        if (words.empty() ? is_words(content) || could_hold_cells(content)
                          : is_words(content) && words[0].size() != 81 &&
                                !are_lettered_cells(words, rows_ == 0)) {
            skip_words(content);
            return {};
        }
        skip_beside(content.substr(data.size()));
        if (words.size() == 1 && data == content && is_count_of_puzzles(words[0])) return {};
        if (side_with(words.size()) > 9) return words;
        // Numbers past 9 must not be taken apart, so only the boxes of a large grid are.
        Cells characters = characters_of(words);
        const auto is_like_first = [&](auto word) { return word.size() == words[0].size(); };
        const bool are_boxes = words.size() <= 5 && std::ranges::all_of(words, is_like_first);
        if (box_for(characters.size()) && characters.size() > 9 && !are_boxes)
            fail_count(words.size());
        cells_stand_apart_ = false;
        return characters;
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

    Marks marks_of(const Cells& cells) const {
        const std::size_t side = rows_ != 0 ? grid_.side() : side_with(cells.size());
        Marks marks;
        marks.reserve(cells.size());
        for (const std::string_view cell : cells) {
            if (cell.size() == 1 && is_symbol(cell[0], side)) {
                marks.push_back(mark_of(cell[0]));
                continue;
            }
            const bool is_empty = cell.find_first_not_of("._*xX") == std::string_view::npos;
            const std::int64_t number = is_empty ? 0 : bt::parse_integer(cell).value_or(-1);
            if (number < 0 || number > 25)
                fail(name_of_cell(cell) +
                     " is not a cell; write a number, or . 0 _ * or X for a blank");
            marks.push_back(static_cast<std::uint8_t>(number));
        }
        return marks;
    }

    // Sixteen cells with no gaps could be a small puzzle, or the first row of a large one.
    bool is_small_puzzle(const Marks& marks) {
        if (const std::string_view layout = parameters_.word("layout"); layout != "auto")
            return layout == "line";
        const auto is_large = [](std::uint8_t mark) {
            return mark > 4 && mark != zero_mark && mark != mark_of('x');
        };
        if (cells_stand_apart_ || std::ranges::any_of(marks, is_large)) return false;
        const auto next = reader_.next_line();
        if (!next) return true;
        const std::string plain = with_plain_frame(bt::before(*next, "#"));
        reader_.put_back();
        return !are_lettered_cells(bt::fields(plain, between_cells), true);
    }

    // True when the grid is whole. `line` is where the marks come from.
    bool add(const Marks& marks, std::string_view line) {
        const bool is_framed = line.starts_with('|');
        if (std::exchange(could_be_column_labels_, false) && is_framed) {
            note("the line above a grid's frame is taken for the columns' labels");
            grid_.cells.clear();
            rows_ = 0;
        }
        if (rows_ == 0) {
            first_line_ = line_;
            const bool is_whole =
                marks.size() > 25 || (marks.size() == 16 && is_small_puzzle(marks));
            const std::optional<Box> box =
                box_for(is_whole ? side_for(marks.size()) : marks.size());
            if (!box) fail_count(marks.size());
            grid_.box = *box;
            drawn_ = {0, is_whole ? 0 : box_width_in(bt::trimmed(line), marks.size())};
            could_be_column_labels_ =
                !is_framed && marks.front() != 0 &&
                std::ranges::adjacent_find(marks, std::greater_equal{}) == marks.end();
        } else if (marks.size() != grid_.side()) {
            fail_count(marks.size());
        }
        for (const std::uint8_t mark : marks) {
            if (mark > grid_.side() && mark < zero_mark)
                fail("a cell holds " + std::to_string(mark) + "; in this grid they go up to " +
                     std::to_string(grid_.side()));
        }
        grid_.cells.insert(grid_.cells.end(), marks.begin(), marks.end());
        ++rows_;
        return grid_.cells.size() == grid_.side() * grid_.side();
    }

    [[noreturn]] void fail(const std::string& cause) const { bt::Reader::fail_at(line_, cause); }
    [[noreturn]] void fail_short() const {
        bt::Reader::fail_at(first_line_, "the grid that starts here ends after " +
                                             std::to_string(rows_) + " of its " +
                                             std::to_string(grid_.side()) + " rows");
    }
    [[noreturn]] void fail_count(std::size_t cells) const {
        if (rows_ != 0)
            fail("this row has " + std::to_string(cells) +
                 " cells; the first row of its grid has " + std::to_string(grid_.side()));
        fail("this line has " + std::to_string(cells) +
             " cells; expected a whole puzzle, such as 81, or a row of 4, 6, 8, 9, 12, 16 or 25");
    }

    bt::Reader& reader_;
    const bt::Parameters& parameters_;
    Grid grid_;
    DrawnBox drawn_;
    std::size_t rows_ = 0;
    std::optional<int> section_lines_;  // so far, while a section is skipped
    std::uint64_t line_ = 0, first_line_ = 0, words_line_ = 0;
    bool cells_stand_apart_ = false;  // on the current line
    bool is_spaced_ = false;          // a blank line stands within a band
    bool has_spaces_for_blanks_ = false;
    bool could_be_column_labels_ = false;  // the only row so far
};

}  // namespace

std::optional<Grid> read_puzzle(bt::Reader& reader, const bt::Parameters& parameters) {
    return PuzzleReader(reader, parameters).read();
}

}  // namespace sudoku
