// The text of a picture whose unit is the height of its letters.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace bt::cp::drawing {

inline constexpr double letter_width = 0.62;  // on average, in a sans-serif font

inline bool begins_letter(char byte) { return (byte & 0xc0) != 0x80; }

inline double width_of(std::string_view text) {
    return letter_width * static_cast<double>(std::ranges::count_if(text, begins_letter));
}

// With an ellipsis in place of what would not fit.
inline std::string fitted(std::string_view text, double width) {
    if (width_of(text) <= width) return std::string(text);
    std::size_t end = 0;
    while (width_of(text.substr(0, end + 1)) + letter_width <= width) ++end;
    return std::string(text.substr(0, end)) + "\u2026";
}

// "Not drawn: 3 more rows"
inline std::string not_drawn(std::size_t count, const std::string& noun) {
    return "Not drawn: " + std::to_string(count) + " more " + noun + (count == 1 ? "" : "s");
}

}  // namespace bt::cp::drawing
