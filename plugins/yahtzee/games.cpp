#include "games.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "tables/table.hpp"
#include "tables/words.hpp"

namespace yahtzee {
namespace {

constexpr std::size_t dice = std::tuple_size_v<Roll>;

bool is_digits(std::string_view text) {
    return text.find_first_not_of("0123456789") == std::string_view::npos;
}

// A cell is one die, or a whole roll run together. A line may hold several whole rolls.
void read_dice(const tables::Table& table, Rolls& rolls, std::size_t& dice_read) {
    const std::size_t dice_before = dice_read;
    for (std::string_view cell : table.cells()) {
        if (cell.ends_with(".0")) cell.remove_suffix(2);  // as a spreadsheet may write it
        if (!is_digits(cell) || cell.size() == 2)
            table.fail("a die shows " + bt::quote(cell) + "; dice show 1 to 6");
        if (cell.size() != 1 && (cell.size() != dice || dice_read % dice != 0))
            table.fail(bt::quote(cell) + " is not a roll of five dice");
        for (const char face : cell) {
            if (face < '1' || face > '6')
                table.fail("a die shows " + std::string(1, face) + "; dice show 1 to 6");
            if (dice_read == dice * rounds)
                table.fail("this line runs past the 13th roll; start each game on a new line");
            rolls[dice_read / dice][dice_read % dice] = static_cast<std::uint8_t>(face - '0');
            ++dice_read;
        }
    }
    if (dice_read % dice != 0)
        table.fail("a roll has 5 dice, but this line has " +
                   std::to_string(dice_read - dice_before));
}

// Words with no roll among them are a title, or the names of columns.
tables::Role role_of(const tables::Cells& cells) {
    const auto is_roll = [](std::string_view cell) {
        return cell.size() == dice && is_digits(cell);
    };
    const auto is_die = [](std::string_view cell) { return is_digits(cell.substr(0, 1)); };
    const bool is_title = cells.empty() || (std::ranges::any_of(cells[0], tables::is_letter) &&
                                            std::ranges::none_of(cells, is_roll) &&
                                            std::ranges::count_if(cells, is_die) < 4);
    return is_title ? tables::Role::title : tables::Role::data;
}

// A blank line or a comment among the rolls of a game.
struct Gap {
    std::size_t rolls_before;
    std::uint64_t next_line;
};

// Games are told apart by counting, so one that lacks a roll takes the first of the next.
void refuse_uneven_games(bt::Reader& reader, const std::vector<Gap>& gaps,
                         std::uint64_t first_line) {
    if (gaps.size() != 1 || std::min(gaps[0].rolls_before, rounds - gaps[0].rolls_before) > 2)
        return;
    if (reader.instances_read() == 0 && !reader.next_content()) return;
    bt::Reader::fail_at(
        gaps[0].next_line,
        "the gap above this roll could end the game from line " + std::to_string(first_line) +
            ", which is then too short; give each game 13 rolls, or remove the gap");
}

}  // namespace

std::optional<Rolls> read_game(bt::Reader& reader) {
    tables::Table table(reader);
    if (reader.instances_read() != 0
            ? !table.next()
            : !table.skip_titles("expected a roll of five dice, such as 1 2 3 4 5",
                                 [&] { return role_of(table.cells()); }))
        return std::nullopt;
    const std::uint64_t first_line = table.line();
    Rolls rolls{};
    std::size_t dice_read = 0;
    std::vector<Gap> gaps;
    read_dice(table, rolls, dice_read);
    while (dice_read < dice * rounds) {
        const std::uint64_t last_line = table.line();
        if (!table.next())
            bt::Reader::fail_at(last_line, "the game from line " + std::to_string(first_line) +
                                               " ends after " + std::to_string(dice_read / dice) +
                                               " rolls; a game has 13");
        if (table.line() != last_line + 1) gaps.push_back({dice_read / dice, table.line()});
        read_dice(table, rolls, dice_read);
    }
    refuse_uneven_games(reader, gaps, first_line);
    if (reader.instances_read() == 0)
        bt::Reader::note("read as rolls of five dice, with a new game after every 13");
    return rolls;
}

}  // namespace yahtzee
