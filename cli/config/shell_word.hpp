#pragma once

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <string>
#include <string_view>

namespace bt::cli {

// Quoted if need be, so that a shell reads it as this one word.
inline std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("-_./=:,+").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
    return '\'' + boost::replace_all_copy(word, "'", R"('\'')") + '\'';
}

}  // namespace bt::cli
