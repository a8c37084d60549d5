#include "layouts.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <bt/table.hpp>
#include <string_view>

#include "line_kinds.hpp"

namespace sudoku {
namespace {

using Cells = std::vector<std::uint8_t>;
constexpr std::string_view between_cells = ",;|!+";

std::uint8_t cell_from(char c) { return static_cast<std::uint8_t>(is_blank(c) ? 0 : c - '0'); }

// The side of a box, if a row may have this many cells; else 0.
std::size_t box_for(std::size_t side) {
    for (std::size_t box = 2; box <= 5; ++box) {
        if (box * box == side) return box;
    }
    return 0;
}

// Nearly every large file has 81 cells at the start of each line, so this is tried first.
std::optional<Grid> whole_line(std::string_view line) {
    constexpr std::size_t count = 81;
    if (line.size() < count || (line.size() > count && std::string_view(" \t:,;#").find(
                                                           line[count]) == std::string_view::npos))
        return std::nullopt;
    Grid grid{3, Cells(count)};
    std::uint8_t* const cells = grid.cells.data();
    std::uint8_t highest = 0;
    for (std::size_t at = 0; at < count; ++at) {
        cells[at] = line[at] == '.' ? 0 : static_cast<std::uint8_t>(line[at] - '0');
        highest = std::max(highest, cells[at]);
    }
    return highest <= 9 ? std::optional(std::move(grid)) : std::nullopt;
}

// A spreadsheet leaves a blank cell empty.
std::optional<std::vector<std::string>> spreadsheet_row(std::string_view line) {
    for (const char separator : {',', ';', '\t'}) {
        if (box_for(static_cast<std::size_t>(std::ranges::count(line, separator)) + 1) == 0)
            continue;
        std::vector<std::string> cells;
        for (std::size_t start = 0; start <= line.size();) {
            const std::size_t end = std::min(line.find(separator, start), line.size());
            const auto words = bt::fields(line.substr(start, end - start), "");
            if (words.size() > 1) return std::nullopt;
            cells.emplace_back(words.empty() ? "0" : words.front());
            start = end + 1;
        }
        return cells;
    }
    return std::nullopt;
}

class PuzzleReader {
public:
    explicit PuzzleReader(bt::Reader& reader) : reader_(reader) {}

    std::optional<Grid> read() {
        while (const auto line = reader_.next_line()) {
            if (rows_ == 0 && !in_other_section_) {
                if (std::optional<Grid> grid = whole_line(*line)) {
                    if (line->size() > 81) skip_rest(line->substr(81));
                    note_layout(*grid, true);
                    return grid;
                }
            }
            line_ = reader_.line_number();
            if (line_ % 1024 == 0) bt::throw_if_stopped();
            const Cells cells = cells_in(bt::before(*line, "#"));
            if (cells.empty() || !add(cells)) continue;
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
    // A file may hold millions of puzzles, and the first few show how it is written.
    void note(const char* message) const {
        if (reader_.instances_read() < 2) bt::Reader::note(message);
    }

    void note_layout(const Grid& grid, bool is_one_line) const {
        if (reader_.instances_read() != 0) return;
        const std::string side = std::to_string(grid.side());
        bt::Reader::note("the first puzzle is read as " + side + " x " + side +
                         (is_one_line ? ", on one line" : ", with a line for each row"));
    }

    void skip_rest(std::string_view rest) const {
        const std::string_view content = bt::before(rest, "#");
        if (holds_another_puzzle(content)) {
            reader_.warn("a second puzzle on this line is ignored; give it a line of its own");
        } else if (content.find_first_not_of(" \t,;\"") != std::string_view::npos) {
            note("what follows the cells on a line is ignored");
        }
    }

    void skip_words(std::string_view words) {
        const Likeness likeness = likeness_to_puzzle(words);
        if (likeness == Likeness::strong)
            reader_.fail(
                "this line looks like a puzzle, but does not start with exactly 81 cells; mend it, "
                "or put '#' before it");
        if (rows_ != 0) fail_short();
        if (words_line_ == 0) words_line_ = line_;
        if (likeness == Likeness::some) {
            reader_.warn(
                "skipped as a remark, though it could hold cells; if so, remove its words");
        } else if (reader_.instances_read() == 0) {
            note("lines of words are skipped as titles");
        }
    }

    // Such a section is one grid, so any more lines may be puzzles that lack their heading.
    void skip_in_section(std::string_view content) {
        note("the sections [State], [PencilMarks] and [Colours] are ignored");
        if (content.starts_with('[')) {
            section_lines_ = 0;
        } else if (!content.empty() && ++section_lines_ == 10) {
            reader_.warn("ignored as part of the section above; put [Puzzle] before a puzzle");
        }
    }

    // None for a line that is no part of a puzzle.
    Cells cells_in(std::string_view line) {
        const std::string content = bt::trimmed(line);
        if (content.starts_with('[')) {
            const std::string name = bt::lower_case(content);
            in_other_section_ = name == "[state]" || name == "[pencilmarks]" ||
                                name == "[colours]" || (in_other_section_ && name != "[puzzle]");
        }
        if (in_other_section_) {
            skip_in_section(content);
            return {};
        }
        if (const auto row = spreadsheet_row(line); row && !is_words(content)) return numbers(*row);
        if (is_rule(content)) return {};
        if (content.empty()) {
            note_gap();
            return {};
        }
        const std::string_view data = bt::before(content, ":");
        const auto words = bt::fields(data, between_cells);
        if (!words.empty() && words.front().size() == 81) {
            skip_rest({words.front().data() + 81, content.data() + content.size()});
            return characters(words.front());
        }
        if (is_words(content)) {
            skip_words(content);
            return {};
        }
        if (const std::string_view rest = std::string_view(content).substr(data.size());
            !rest.empty()) {
            if (data.size() < 16 && likeness_to_puzzle(rest) == Likeness::strong)
                reader_.fail("a puzzle must start its line; remove the ':' and what is before it");
            skip_rest(rest);
        }
        for (const std::size_t count : {16U, 25U, 256U, 625U}) {
            if (words.size() == count)
                return numbers(std::vector<std::string>(words.begin(), words.end()));
        }
        if (rows_ != 0 && grid_.box > 3) fail_width(words.size());
        if (words.size() == 1 && is_count_of_puzzles(words.front())) {
            note("the lone number at the top is taken for a count of puzzles, and is ignored");
            return {};
        }
        std::string joined;
        for (const std::string_view word : words) joined += word;
        return characters(joined);
    }

    // A lone number at the top, with whole puzzles on the lines below it.
    bool is_count_of_puzzles(std::string_view word) {
        if (reader_.instances_read() != 0 || rows_ != 0 || word.size() > 8 ||
            !bt::parse_integer(word))
            return false;
        const auto next = reader_.next_content();
        if (next) reader_.put_back();
        return next && next->size() >= 81;
    }

    Cells characters(std::string_view text) {
        has_numbers_ = false;
        Cells cells;
        for (const char c : text) {
            if (!is_cell(c))
                fail_cell(std::string(1, static_cast<unsigned char>(c) < 0x80 ? c : '?'));
            cells.push_back(cell_from(c));
        }
        return cells;
    }

    Cells numbers(const std::vector<std::string>& words) {
        has_numbers_ = true;
        Cells cells;
        for (const std::string& word : words) {
            const bool blank = std::ranges::all_of(word, is_blank);
            const std::int64_t number = blank ? 0 : bt::parse_integer(word).value_or(-1);
            if (number < 0 || number > 25) fail_cell(word);
            cells.push_back(static_cast<std::uint8_t>(number));
        }
        return cells;
    }

    // True when the grid is whole.
    bool add(const Cells& cells) {
        if (rows_ == 0) {
            first_line_ = line_;
            const bool is_whole = cells.size() > 25 || (cells.size() == 16 && !has_numbers_);
            grid_.box = 0;
            for (std::size_t box = 2; box <= 5; ++box) {
                if (cells.size() == (is_whole ? box * box * box * box : box * box)) grid_.box = box;
            }
            if (grid_.box == 0)
                bt::Reader::fail_at(
                    line_, "this line has " + std::to_string(cells.size()) +
                               " cells; expected a puzzle of 81, or a row of 4, 9, 16 or 25");
        } else if (cells.size() != grid_.side()) {
            fail_width(cells.size());
        }
        if (const std::size_t highest = std::ranges::max(cells); highest > grid_.side())
            bt::Reader::fail_at(line_, "a cell holds " + std::to_string(highest) +
                                           "; in this grid they go up to " +
                                           std::to_string(grid_.side()));
        grid_.cells.insert(grid_.cells.end(), cells.begin(), cells.end());
        ++rows_;
        return grid_.cells.size() == grid_.side() * grid_.side();
    }

    // A grid that lacks a row must not take one from the next. Blank lines between bands, or all
    // through a grid, are no sign of that.
    void note_gap() {
        if (rows_ == 0 || rows_ % grid_.box == 0) return;
        if (rows_ + 1 == grid_.side() && !is_spaced_) fail_short();
        is_spaced_ = true;
    }

    [[noreturn]] void fail_short() const {
        bt::Reader::fail_at(first_line_, "the grid that starts here ends after " +
                                             std::to_string(rows_) + " of its " +
                                             std::to_string(grid_.side()) + " rows");
    }
    [[noreturn]] void fail_width(std::size_t cells) const {
        bt::Reader::fail_at(line_, "this row has " + std::to_string(cells) +
                                       " cells; the first row of its grid has " +
                                       std::to_string(grid_.side()));
    }
    [[noreturn]] void fail_cell(const std::string& text) const {
        bt::Reader::fail_at(
            line_, bt::quote(text) + " is not a cell; write a number, or . 0 _ or * for a blank");
    }

    bt::Reader& reader_;
    Grid grid_;
    std::size_t rows_ = 0;
    std::size_t section_lines_ = 0;
    std::uint64_t line_ = 0, first_line_ = 0, words_line_ = 0;
    bool has_numbers_ = false;  // the line's cells stand apart
    // Of an .sdk file: these look like grids, and are not the puzzle.
    bool in_other_section_ = false;
    bool is_spaced_ = false;
};

}  // namespace

std::optional<Grid> read_puzzle(bt::Reader& reader) { return PuzzleReader(reader).read(); }

}  // namespace sudoku
