// Durations, sizes and shares as people write and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "system/machine.hpp"
#include "system/units.hpp"

namespace bt::cli {

// "500ms", "1.5s", "5min", "2h", "1d". A bare number is seconds.
std::optional<Seconds> parse_duration(std::string_view text);

// "200MiB", "2GB", "512M" (binary), "4096B". A bare number is bytes.
std::optional<Bytes> parse_size(std::string_view text);

// "1%", or a fraction below 1.
std::optional<double> parse_share(std::string_view text);

std::string duration_text(Seconds time);
std::string size_text(Bytes bytes);
std::string share_text(double share);

// "950", "1.23 million", "4.5e+20"
std::string amount_text(double amount);

// At most this many bytes of UTF-8, cut between characters, and then an ellipsis.
std::string shortened(std::string_view text, std::size_t most_bytes);

// "1,234,567"
std::string grouped(std::string digits);
inline std::string grouped(std::uint64_t number) { return grouped(std::to_string(number)); }

}  // namespace bt::cli
