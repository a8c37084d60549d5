// Users' text may be any bytes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bt::cli {

// The length of the well-formed UTF-8 character that starts the text, or 0.
std::size_t character_length(std::string_view text);

// Valid UTF-8 on one line: a control character becomes a space, and a stray byte U+FFFD.
std::string printable(std::string_view text);

}  // namespace bt::cli
