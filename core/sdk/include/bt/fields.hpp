// Taking a line of input apart.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace bt {
namespace detail {

// The length of the blank that starts the text, or 0. Pasted text has no-break spaces, and joined
// files have byte-order marks in the middle.
inline std::size_t blank_length(std::string_view text) {
    const char first = text.front();
    if (first == ' ' || (first >= '\t' && first <= '\r') || first == '\x1a') return 1;
    if (static_cast<unsigned char>(first) < 0x80) return 0;
    if (text.starts_with("\xc2\xa0")) return 2;
    return text.starts_with("\xef\xbb\xbf") ? 3 : 0;
}

}  // namespace detail

// The part of a line before a comment mark.
inline std::string_view before(std::string_view line, std::string_view mark) {
    return line.substr(0, line.find(mark));
}

// Removes the first field from `rest` and returns it; empty when none is left. Blanks and
// `separators` divide fields, and quotes around one are dropped.
inline std::string_view take_field(std::string_view& rest, std::string_view separators = ",;") {
    const auto gap_length = [&](std::string_view text) -> std::size_t {
        if (text.front() >= '0' && text.front() <= '9') return 0;
        if (const std::size_t blank = detail::blank_length(text)) return blank;
        return separators.find(text.front()) != std::string_view::npos ? 1 : 0;
    };
    while (!rest.empty()) {
        if (const std::size_t gap = gap_length(rest)) {
            rest.remove_prefix(gap);
            continue;
        }
        std::size_t length = 1;
        while (length < rest.size() && gap_length(rest.substr(length)) == 0) ++length;
        std::string_view field = rest.substr(0, length);
        rest.remove_prefix(length);
        if (field.starts_with('"')) field.remove_prefix(1);
        if (field.ends_with('"')) field.remove_suffix(1);
        if (!field.empty()) return field;
    }
    return {};
}

inline std::vector<std::string_view> fields(std::string_view line,
                                            std::string_view separators = ",;") {
    std::vector<std::string_view> result;
    for (auto field = take_field(line, separators); !field.empty();
         field = take_field(line, separators)) {
        result.push_back(field);
    }
    return result;
}

// "1.200" and "12,500" are whole numbers in some countries and decimals in others.
inline bool could_mark_thousands(std::string_view field) {
    constexpr std::string_view digits = "0123456789";
    if (field.size() < 5 || field.size() > 7 || field.front() == '0') return false;
    const std::size_t mark = field.size() - 4;
    return (field[mark] == '.' || field[mark] == ',') && field.find_first_not_of(digits) == mark &&
           field.find_last_not_of(digits) == mark;
}

inline std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

// A user's text for an error message: in quotes, short, and free of control characters.
inline std::string quote(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string result = "'";
    for (const char c : text.substr(0, longest)) {
        result += static_cast<unsigned char>(c) < ' ' ? '?' : c;
    }
    return result + (text.size() > longest ? "...'" : "'");
}

}  // namespace bt
