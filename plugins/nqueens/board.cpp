#include "board.hpp"

namespace nqueens {

std::string draw_board(std::span<const int> columns) {
    const int size = static_cast<int>(columns.size());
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

}  // namespace nqueens
