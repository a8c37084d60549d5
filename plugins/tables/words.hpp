// The words of a title or a heading.
#pragma once

#include <algorithm>
#include <bt/fields.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace tables {

inline bool is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }

// The runs of letters, in lower case.
inline std::vector<std::string> words_in(std::string_view text) {
    std::vector<std::string> words;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!is_letter(text[at])) continue;
        if (at == 0 || !is_letter(text[at - 1])) words.emplace_back();
        words.back() += static_cast<char>(text[at] | 32);
    }
    return words;
}

// Spaces divide the words of `list`.
inline bool is_among(std::string_view word, std::string_view list) {
    for (std::size_t at = 0; (at = list.find(word, at)) != std::string_view::npos; ++at) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
            return word.find(' ') == std::string_view::npos;
    }
    return false;
}

inline bool mentions(std::string_view text, std::string_view list) {
    return std::ranges::any_of(words_in(text), [&](auto& word) { return is_among(word, list); });
}

// With an ellipsis after the last whole character that fits.
inline std::string shortened(std::string_view text, std::size_t most_characters) {
    std::size_t characters = 0;
    std::size_t cut = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if ((text[at] & 0xc0) == 0x80) continue;
        if (++characters == most_characters) cut = at;
        if (characters > most_characters) return std::string(text.substr(0, cut)) + "…";
    }
    return std::string(text);
}

std::string joined(const auto& words, std::string_view between = " ") {
    std::string text;
    for (const auto& word : words) text.append(text.empty() ? "" : between) += word;
    return text;
}

}  // namespace tables
