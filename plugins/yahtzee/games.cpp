#include "games.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace yahtzee {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// A field is one die, or a whole roll run together. A line may hold several whole rolls.
void read_dice(const bt::Reader& reader, std::string_view line, Rolls& rolls,
               std::size_t& dice_read) {
    constexpr std::size_t dice = std::tuple_size_v<Roll>;
    const std::size_t dice_before = dice_read;
    for (std::string_view field = bt::take_field(line); !field.empty();
         field = bt::take_field(line)) {
        if (field.ends_with(".0")) field.remove_suffix(2);  // as a spreadsheet may write it
        if (field.size() != 1 && (field.size() != dice || dice_read % dice != 0)) {
            if (field.size() <= 2 || !std::ranges::all_of(field, is_digit))
                reader.fail("a die shows " + bt::quote(field) + "; dice show 1 to 6");
            reader.fail(bt::quote(field) + " is not a roll of five dice");
        }
        for (const char face : field) {
            if (face < '1' || face > '6') {
                reader.fail("a die shows " +
                            (is_digit(face) ? std::string(1, face) : bt::quote(field)) +
                            "; dice show 1 to 6");
            }
            if (dice_read == dice * rounds)
                reader.fail("this line runs past the 13th roll; start each game on a new line");
            rolls[dice_read / dice][dice_read % dice] = static_cast<std::uint8_t>(face - '0');
            ++dice_read;
        }
    }
    if (dice_read % dice != 0) {
        reader.fail("a roll has 5 dice, but this line has " +
                    std::to_string(dice_read - dice_before));
    }
}

// Words with no roll among them, above the first game: a title, or the names of columns.
bool is_heading(std::string_view line) {
    const auto is_letter = [](char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; };
    const auto is_dice = [](std::string_view field) {
        return std::ranges::all_of(field, is_digit) && field.size() == 5;
    };
    const auto all = bt::fields(line);
    return std::ranges::count_if(all.front(), is_letter) > 0 &&
           std::ranges::none_of(all, is_dice) &&
           std::ranges::count_if(
               all, [](std::string_view field) { return is_digit(field.front()); }) < 4;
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
    constexpr std::size_t dice = std::tuple_size_v<Roll>;
    Rolls rolls{};
    std::size_t dice_read = 0;
    std::uint64_t first_line = 0;
    std::uint64_t last_line = 0;
    std::vector<Gap> gaps;
    bt::Titles titles(reader, "expected a roll of five dice, such as 1 2 3 4 5");
    while (dice_read < dice * rounds) {
        const std::optional<std::string_view> line = reader.next_content();
        if (!line && dice_read == 0) {
            titles.input_ends();
            return std::nullopt;
        }
        if (!line) {
            bt::Reader::fail_at(last_line, "the game from line " + std::to_string(first_line) +
                                               " ends after " + std::to_string(dice_read / dice) +
                                               " rolls; a game has 13");
        }
        if (reader.instances_read() == 0 && dice_read == 0 && is_heading(*line)) {
            titles.skip();
            continue;
        }
        if (dice_read != 0 && reader.line_number() != last_line + 1)
            gaps.push_back({dice_read / dice, reader.line_number()});
        last_line = reader.line_number();
        if (dice_read == 0) first_line = last_line;
        read_dice(reader, *line, rolls, dice_read);
    }
    titles.data_follows();
    refuse_uneven_games(reader, gaps, first_line);
    if (reader.instances_read() == 0)
        bt::Reader::note("read as rolls of five dice, with a new game after every 13");
    return rolls;
}

}  // namespace yahtzee
