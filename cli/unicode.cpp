#include "cli/unicode.hpp"

#include <algorithm>

namespace bt::cli {

std::size_t character_length(std::string_view text) {
    const auto byte = [&](std::size_t at) {
        return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
    };
    const unsigned first = byte(0);
    if (first < 0x80) return 1;
    if (first < 0xc2 || first > 0xf4) return 0;
    const std::size_t length = 2 + (first >= 0xe0 ? 1U : 0U) + (first >= 0xf0 ? 1U : 0U);
    for (std::size_t at = 1; at < length; ++at) {
        if (byte(at) >> 6 != 2) return 0;
    }
    const unsigned lead = first << 8 | byte(1);
    const bool overlong = (lead >= 0xe080 && lead < 0xe0a0) || (lead >= 0xf080 && lead < 0xf090);
    const bool surrogate = lead >= 0xeda0 && lead < 0xee00;
    return overlong || surrogate || lead >= 0xf490 ? 0 : length;
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        const bool control =
            static_cast<unsigned char>(text.front()) < ' ' || text.front() == '\x7f';
        result += length == 0 ? "\xef\xbf\xbd" : control ? " " : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

}  // namespace bt::cli
