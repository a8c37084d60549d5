#include "board.hpp"

#include <algorithm>
#include <utility>

namespace nqueens {

namespace {

constexpr int widest_board = 32;

std::string list_text(std::span<const int> columns) {
    constexpr std::size_t in_a_line = 20;
    std::string text = "the column of each row's queen:";
    for (std::size_t row = 0; row < columns.size(); ++row)
        text.append(row % in_a_line == 0 ? "\n" : " ") += std::to_string(columns[row]);
    return text + '\n';
}

}  // namespace

std::string board_text(std::span<const int> columns) {
    const int size = static_cast<int>(columns.size());
    if (size > widest_board) return list_text(columns);
    const std::size_t width = std::to_string(size).size();
    std::string text;
    const auto cell = [&](const std::string& content, std::size_t cell_width) {
        text.append(cell_width - content.size(), ' ') += content;
    };
    cell("", width);
    for (int column = 1; column <= size; ++column) cell(std::to_string(column), width + 1);
    int row = 0;
    for (const int queen : columns) {
        text += '\n';
        cell(std::to_string(++row), width);
        for (int column = 1; column <= size; ++column) {
            const char* square = (row + column) % 2 == 0 ? "." : "#";
            cell(column == queen ? "Q" : square, width + 1);
        }
    }
    return text + '\n';
}

void draw_board(std::span<const int> columns, bt::Picture& picture) {
    const int size = static_cast<int>(columns.size());
    picture.box({-0.5, -0.5}, {10 * size + 1, 10 * size + 1}, bt::Tone::faint);
    picture.box({0, 0}, {10 * size, 10 * size}, bt::Tone::paper);
    for (int square = 0; size <= widest_board && square < size * size; ++square) {
        if ((square / size + square % size) % 2 != 0)
            picture.box({square % size * 10, square / size * 10}, {10, 10}, bt::Tone::shade);
    }
    // A wide board has room for only some of its numbers.
    const int step = size <= widest_board ? 1 : size <= 100 ? 10 : size <= 400 ? 50 : 100;
    const double height = std::max(4.5, size / (step == 1 ? 5.0 : 2.5));
    for (int number = 1; number <= size; ++number) {
        if (number != 1 && number % step != 0) continue;
        const std::string text = std::to_string(number);
        picture.text({10 * number - 5, -0.9 * height}, text, height, bt::Tone::faint);
        picture.text({-0.5 * height, 10 * number - 5}, text, height, bt::Tone::faint,
                     bt::Align::end);
    }
    int y = 5;
    for (const int column : columns) {
        const bt::Point centre{10 * column - 5, std::exchange(y, y + 10)};
        if (column == 0) continue;
        picture.disc(centre, std::max(3.8, size / 25.0), bt::Tone::accent);
        if (size <= widest_board) picture.text(centre, "Q", 4.5, bt::Tone::paper);
    }
}

}  // namespace nqueens
