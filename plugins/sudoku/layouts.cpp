#include "layouts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bt/stop.hpp>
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

using Cells = std::vector<std::uint8_t>;
constexpr std::string_view between_cells = ",;|!+";
constexpr std::string_view between_words = ",;|!+:=[]()'";

// With its code point, since it may be invisible or look like another.
std::string name_of_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead > ' ' && lead < 0x7f) return bt::quote(text.substr(0, 1));
    const auto length = static_cast<std::size_t>(std::max(1, std::countl_one(lead)));
    unsigned code = length == 1 ? lead : lead & (0x7fU >> length);
    bool is_sound = length == 1 ? lead < 0x80 : length <= std::min<std::size_t>(text.size(), 4);
    for (std::size_t at = 1; is_sound && at < length; ++at) {
        is_sound = (text[at] & 0xc0) == 0x80;
        code = code << 6 | (static_cast<unsigned char>(text[at]) & 0x3fU);
    }
    std::array<char, 24> name{};
    std::ignore = is_sound ? std::snprintf(name.data(), name.size(), "U+%04X", code)
                           : std::snprintf(name.data(), name.size(), "the byte 0x%02X", lead);
    if (!is_sound || code < 0xa0) return name.data();
    return bt::quote(text.substr(0, length)) + " (" + name.data() + ')';
}

// Nearly every large file has 81 cells at the start of each line, so this is tried first.
std::optional<Grid> whole_line(std::string_view line) {
    constexpr std::size_t count = 81;
    if (line.size() < count || (line.size() > count && std::string_view(" \t:,;#").find(
                                                           line[count]) == std::string_view::npos))
        return std::nullopt;
    Grid grid{Box{}, Cells(count)};
    std::uint8_t* const cells = grid.cells.data();
    std::uint8_t highest = 0;
    for (std::size_t at = 0; at < count; ++at) {
        cells[at] = static_cast<std::uint8_t>(line[at] - '0' + int{line[at] == '.'} * ('0' - '.'));
        highest = std::max(highest, cells[at]);
    }
    return highest <= 9 ? std::optional(std::move(grid)) : std::nullopt;
}

// A spreadsheet leaves a blank cell empty.
std::optional<std::vector<std::string>> spreadsheet_row(std::string_view line) {
    if (line.find_first_of("|-") != std::string_view::npos) return std::nullopt;
    for (const char separator : {',', ';', '\t'}) {
        if (!box_for(static_cast<std::size_t>(std::ranges::count(line, separator)) + 1)) continue;
        std::vector<std::string> cells;
        for (std::size_t start = 0; start <= line.size();) {
            const std::size_t end = std::min(line.find(separator, start), line.size());
            const auto words = bt::fields(line.substr(start, end - start), "");
            if (words.size() > 1) return std::nullopt;
            cells.emplace_back(words.empty() ? "." : words.front());
            start = end + 1;
        }
        return cells;
    }
    return std::nullopt;
}

class PuzzleReader {
public:
    PuzzleReader(bt::Reader& reader, const bt::Parameters& parameters)
        : reader_(reader), parameters_(parameters) {}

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
            const std::string plain = with_plain_frame(without_comment(*line));
            const Cells cells = cells_in(plain);
            if (cells.empty() || !add(cells, plain)) continue;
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
    // An id may be written as "#12" or "Puzzle #12", so a puzzle after such a '#' must not be lost
    // in silence.
    std::string_view without_comment(std::string_view line) const {
        const std::string_view kept = bt::before(line, "#");
        const std::string_view comment = line.substr(kept.size());
        if (comment.size() > 81 && is_clue(comment[1]) && kept.size() < 16 &&
            !puzzle_among(bt::fields(comment, between_words)).empty())
            reader_.fail(
                "this '#' could start an id, or make a comment of the puzzle; remove it, or put a "
                "blank after it");
        return kept;
    }

    // A file may hold millions of puzzles, and the first few show how it is written.
    void note(const char* message) const {
        if (reader_.instances_read() < 2) bt::Reader::note(message);
    }

    void note_layout(const Grid& grid, bool is_one_line) const {
        const bool is_first = reader_.instances_read() == 0;
        // A line that has lost some cells could pass for one of these sizes.
        if (!is_first && grid.box.rows == grid.box.columns) return;
        const std::string side = std::to_string(grid.side());
        bt::Reader::note(
            (is_first ? "the first puzzle is read as " : "a later puzzle is read as ") + side +
            " x " + side + (is_one_line ? ", on one line" : ", with a line for each row"));
    }

    void skip_rest(std::string_view rest) const {
        const std::string_view content = bt::before(rest, "#");
        if (holds_another_puzzle(content)) {
            reader_.fail(
                "this line holds a second puzzle; give it a line of its own, or put '#' before it");
        } else if (content.find_first_not_of(" \t,;\"") != std::string_view::npos) {
            note("what follows the cells on a line is ignored");
        }
    }

    static std::string nearest_word(std::string_view line) {
        const auto words = bt::fields(line, between_words);
        const std::string_view longest = std::ranges::max(words, {}, &std::string_view::size);
        for (std::size_t at = 0; at < longest.size() && longest.size() > 40; ++at) {
            if (!is_symbol(longest[at], 9))
                return ": " + name_of_character(longest.substr(at)) + " is not a cell";
        }
        return longest.size() > 40 ? ": its longest has " + std::to_string(longest.size()) : "";
    }

    void skip_words(std::string_view words) {
        const Likeness likeness = likeness_to_puzzle(words);
        if (likeness == Likeness::strong)
            reader_.fail("this line looks like a puzzle, but has no word of exactly 81 cells" +
                         nearest_word(words) + "; mend it, or put '#' before it");
        if (rows_ != 0) fail_short();
        if (words_line_ == 0) words_line_ = line_;
        if (likeness == Likeness::some) {
            reader_.fail(
                "this line could be a remark, or hold cells; remove its words, or put '#' before "
                "it");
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
            reader_.fail(
                "this line could be part of the section above, or start a puzzle; put [Puzzle] "
                "before a puzzle");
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
        if (const std::string_view puzzle = puzzle_among(bt::fields(content, between_words));
            !puzzle.empty()) {
            skip_id({std::string_view(content).begin(), puzzle.begin()});
            skip_rest({puzzle.data() + puzzle.size(), content.data() + content.size()});
            has_numbers_ = false;
            Cells cells(puzzle.size());
            std::ranges::transform(puzzle, cells.begin(), mark_of);
            return cells;
        }
        if (const auto row = spreadsheet_row(line);
            row &&
            (!is_words(content) || are_lettered_cells({row->begin(), row->end()}, rows_ == 0)))
            return numbers(*row);
        if (const auto cells = cells_by_position(content, !has_spaces_for_blanks_)) {
            has_spaces_for_blanks_ = true;
            Cells row = characters(*cells);
            has_numbers_ = true;
            return row;
        }
        const bool is_ruled = is_rule(content);
        if (is_ruled || content.empty()) {
            if (drawn_.rows == 0) drawn_.rows = rows_;
            if (!is_ruled) note_gap();
            return {};
        }
        return cells_in_words(content);
    }

    Cells cells_in_words(std::string_view content) {
        const std::string_view data = bt::before(content, ":");
        const auto words = bt::fields(data, between_cells);
        const bool has_letters = are_lettered_cells(words, rows_ == 0);
        if (!has_letters && is_words(content) && (words.empty() || words.front().size() != 81)) {
            skip_words(content);
            return {};
        }
        if (const std::string_view rest = content.substr(data.size()); !rest.empty()) {
            if (data.size() < 16 && likeness_to_puzzle(rest) == Likeness::strong)
                skip_words(content);
            skip_rest(rest);
        }
        for (const std::size_t count : {12U, 16U, 25U, 144U, 256U, 625U}) {
            if (words.size() == count)
                return numbers(std::vector<std::string>(words.begin(), words.end()));
        }
        if (words.size() == 1 && is_count_of_puzzles(words.front())) {
            note("the lone number at the top is taken for a count of puzzles, and is ignored");
            return {};
        }
        std::string joined;
        for (const std::string_view word : words) joined += word;
        // Numbers past 9 must not be taken apart, so only the boxes of a large grid are joined.
        const bool are_boxes = words.size() <= 5 && std::ranges::all_of(words, [&](auto word) {
                                   return word.size() == words.front().size();
                               });
        if (rows_ != 0 && grid_.side() > 9 && !are_boxes) fail_width(words.size());
        if (rows_ == 0 && (joined.size() == 12 || joined.size() == 25) && !are_boxes)
            fail_count(words.size());
        if (words.size() > 1 && words.size() < 6 && likeness_to_puzzle(data) == Likeness::strong &&
            side_for(joined.size()) == 0)
            skip_words(content);
        return characters(joined);
    }

    void skip_id(std::string_view id) const {
        if (likeness_to_puzzle(id) == Likeness::strong &&
            std::ranges::max(bt::fields(id, between_words), {}, &std::string_view::size).size() >
                64)
            reader_.fail("what stands before the cells looks like a puzzle itself" +
                         nearest_word(id) + "; mend it, or put '#' before the line");
        if (id.find_first_not_of(" \t,;\"") != std::string_view::npos)
            note("what stands before the cells on a line is taken for an id, and is ignored");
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
        const std::size_t side = box_for(text.size()) ? text.size() : side_for(text.size());
        Cells cells;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (!is_symbol(text[at], rows_ == 0 ? side : grid_.side()))
                fail_cell(name_of_character(text.substr(at)));
            cells.push_back(mark_of(text[at]));
        }
        return cells;
    }

    Cells numbers(const std::vector<std::string>& words) {
        has_numbers_ = true;
        const std::size_t side = box_for(words.size()) ? words.size() : side_for(words.size());
        Cells cells;
        for (const std::string& word : words) {
            if (word.size() == 1 && is_symbol(word[0], side)) {
                cells.push_back(mark_of(word[0]));
                continue;
            }
            const auto is_no_clue = [](char c) { return is_blank(c) || is_cross(c); };
            const bool blank = std::ranges::all_of(word, is_no_clue);
            const std::int64_t number = blank ? 0 : bt::parse_integer(word).value_or(-1);
            if (number < 0 || number > 25)
                fail_cell(word[0] > ' ' && word[0] < 0x7f ? bt::quote(word)
                                                          : name_of_character(word));
            cells.push_back(static_cast<std::uint8_t>(number));
        }
        return cells;
    }

    // Sixteen cells with no gaps could be a small puzzle, or the first row of a large one.
    bool is_small_puzzle(const Cells& cells) {
        if (const std::string_view layout = parameters_.word("layout"); layout != "auto")
            return layout == "line";
        const auto is_large = [](std::uint8_t mark) {
            return mark > 4 && mark != zero_mark && mark != mark_of('x');
        };
        if (has_numbers_ || std::ranges::any_of(cells, is_large)) return false;
        const auto next = reader_.next_line();
        if (!next) return true;
        const std::string plain = with_plain_frame(bt::before(*next, "#"));
        reader_.put_back();
        return !are_lettered_cells(bt::fields(plain, between_cells), true);
    }

    // True when the grid is whole. `line` is where the cells come from.
    bool add(const Cells& cells, std::string_view line) {
        const bool is_framed = line.starts_with('|');
        if (std::exchange(could_be_column_labels_, false) && is_framed) {
            note("the line above a grid's frame is taken for the columns' labels");
            grid_.cells.clear();
            rows_ = 0;
        }
        if (rows_ == 0) {
            first_line_ = line_;
            const bool is_whole =
                cells.size() > 25 || (cells.size() == 16 && is_small_puzzle(cells));
            const std::optional<Box> box =
                box_for(is_whole ? side_for(cells.size()) : cells.size());
            if (!box) fail_count(cells.size());
            grid_.box = *box;
            drawn_ = {0, is_whole ? 0 : box_width_in(bt::trimmed(line), cells.size())};
            could_be_column_labels_ = !is_framed && cells.front() != 0 &&
                                      std::ranges::is_sorted(cells) &&
                                      std::ranges::adjacent_find(cells) == cells.end();
        } else if (cells.size() != grid_.side()) {
            fail_width(cells.size());
        }
        for (const std::uint8_t mark : cells) {
            if (mark > grid_.side() && mark < zero_mark)
                bt::Reader::fail_at(line_, "a cell holds " + std::to_string(mark) +
                                               "; in this grid they go up to " +
                                               std::to_string(grid_.side()));
        }
        grid_.cells.insert(grid_.cells.end(), cells.begin(), cells.end());
        ++rows_;
        return grid_.cells.size() == grid_.side() * grid_.side();
    }

    // A grid that lacks a row must not take one from the next. Blank lines between bands, or all
    // through a grid, are no sign of that.
    void note_gap() {
        if (rows_ == 0 || rows_ % grid_.box.rows == 0) return;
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
    [[noreturn]] void fail_count(std::size_t cells) const {
        bt::Reader::fail_at(line_, "this line has " + std::to_string(cells) +
                                       " cells; expected a whole puzzle, such as 81, or a row of "
                                       "4, 6, 8, 9, 12, 16 or 25");
    }
    [[noreturn]] void fail_cell(const std::string& name) const {
        bt::Reader::fail_at(line_,
                            name + " is not a cell; write a number, or . 0 _ * or X for a blank");
    }

    bt::Reader& reader_;
    const bt::Parameters& parameters_;
    Grid grid_;
    DrawnBox drawn_;
    std::size_t rows_ = 0;
    std::size_t section_lines_ = 0;
    std::uint64_t line_ = 0, first_line_ = 0, words_line_ = 0;
    bool has_numbers_ = false;  // the line's cells stand apart
    // Of an .sdk file: these look like grids, and are not the puzzle.
    bool in_other_section_ = false;
    bool is_spaced_ = false;
    bool has_spaces_for_blanks_ = false;
    bool could_be_column_labels_ = false;  // the only row so far
};

}  // namespace

std::optional<Grid> read_puzzle(bt::Reader& reader, const bt::Parameters& parameters) {
    return PuzzleReader(reader, parameters).read();
}

}  // namespace sudoku
