#include "frames.hpp"

#include <algorithm>
#include <array>
#include <bt/table.hpp>
#include <utility>

#include "grid.hpp"
#include "line_kinds.hpp"

namespace sudoku {
namespace {

// Takes the first character from the text.
std::string_view take_plain_form(std::string_view& text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> forms{
        {{"│┆┊╎¦｜", "|"},
         {"┃║‖┇┋█", "||"},
         {"—", "--"},
         {"–¯‾", "-"},
         {"·•∙⋅□×", "."},
         {"…", "..."},
         {"\xc2\xa0", " "}}};
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    if (character.size() == 1) return character;
    for (const auto& [drawn, plain] : forms) {
        if (drawn.find(character) != std::string_view::npos) return plain;
    }
    // The rest of Unicode's Box Drawing block, U+2500 to U+257F, is rules and their corners.
    return character >= "─" && character <= "╿" ? "--" : character;
}

// What lies between the marks, less the empty parts.
std::vector<std::string_view> parts_between(std::string_view line, std::string_view mark) {
    std::vector<std::string_view> parts;
    while (!line.empty()) {
        const std::string_view part = bt::before(line, mark);
        if (!part.empty()) parts.push_back(part);
        line.remove_prefix(std::min(line.size(), part.size() + mark.size()));
    }
    return parts;
}

}  // namespace

std::string_view first_character(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && (text[0] & 0x80) != 0 && (text[length] & 0xc0) == 0x80) ++length;
    return text.substr(0, length);
}

std::string with_plain_frame(std::string_view line) {
    const bool is_ascii = std::ranges::none_of(line, [](char c) { return (c & 0x80) != 0; });
    std::string text(is_ascii ? line : "");
    while (!is_ascii && !line.empty()) text += take_plain_form(line);
    const std::string content = bt::trimmed(text);
    const std::size_t first = content.find('|');
    if (first == std::string::npos) return text;
    // A label is one short word before a closed frame. In "12|..|34|", 12 is a box like the others.
    const std::string label = bt::trimmed(std::string_view(content).substr(0, first));
    const auto boxes = parts_between(std::string_view(content).substr(first), "|");
    const bool has_label = label.size() <= 3 && label.find_first_of(" ._*") == std::string::npos &&
                           content.ends_with('|') && boxes.size() > 1 &&
                           label.size() < bt::trimmed(boxes.front()).size();
    if (first != 0 && !has_label) return text;
    text = content.substr(first);
    std::ranges::replace(text, ':', '|');
    return text;
}

bool is_rule(std::string_view line) {
    if (line.find_first_not_of("-=+|* \t,;\"") == std::string_view::npos)
        return line.find_first_not_of("*| \t") != std::string_view::npos;
    const auto holds = [&](const char* part) { return line.find(part) != std::string_view::npos; };
    const auto strokes = static_cast<std::size_t>(std::ranges::count(line, '_'));
    // Corners may be drawn with anything, and a row of blanks has no such strokes.
    return ((holds("--") || holds("==") || holds("~~") || holds("-+-") || holds("-|-")) &&
            line.find_first_not_of("-=~+|*.:'`/\\!<>^oO_ \t,;\"") == std::string_view::npos) ||
           (holds("__") && line.find_first_not_of("_|+ \t") == std::string_view::npos &&
            !box_for(strokes) && side_for(strokes) == 0 && strokes > 10 && strokes < 72);
}

std::optional<std::string> cells_by_position(std::string_view line, bool needs_clue) {
    if (!line.starts_with('|') || !line.ends_with('|') || std::ranges::any_of(line, is_blank))
        return std::nullopt;
    const std::vector<std::string_view> parts = parts_between(line, "|");
    std::string cells;
    for (const std::string_view part : parts) {
        if (part.size() != parts.front().size() || part.size() % 2 == 0) return std::nullopt;
        if (part.size() == 1) cells += part;
        for (std::size_t at = 0; at < part.size() && part.size() > 1; ++at) {
            if (at % 2 == 1) cells += part[at];
            if (at % 2 == 0 && part[at] != ' ') return std::nullopt;
        }
    }
    const auto blanks = static_cast<std::size_t>(std::ranges::count(cells, ' '));
    if (!box_for(cells.size()) || blanks == 0 ||
        (needs_clue && blanks == cells.size() && parts.size() != cells.size()))
        return std::nullopt;
    std::ranges::replace(cells, ' ', '.');
    return cells;
}

std::size_t box_width_in(std::string_view line, std::size_t side) {
    for (const std::string_view mark : {"||", "|", "!", "+", "  ", " "}) {
        std::vector<std::string_view> parts = parts_between(line, mark);
        // A mark that divides the row into boxes leaves as many cells in each part.
        const auto cells_in = [](std::string_view part) {
            const auto words = bt::fields(part, ",;|!+");
            return words.size() == 1 ? words[0].size() : words.size();
        };
        if (parts.size() < 2 || parts.size() >= side || side % parts.size() != 0) continue;
        const std::size_t width = side / parts.size();
        if (std::ranges::all_of(parts, [&](std::string_view part) {
                return cells_in(part) == width ||
                       (mark.starts_with('|') && part.size() == parts.front().size());
            }))
            return width;
    }
    return 0;
}

}  // namespace sudoku
