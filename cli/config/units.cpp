#include "cli/config/units.hpp"

#include <fmt/format.h>

#include <bt/decimal.hpp>
#include <bt/fields.hpp>
#include <cmath>
#include <initializer_list>

namespace bt::cli {
namespace {

struct Unit {
    std::string_view spellings;
    double size;
};

std::optional<double> parse_amount(std::string_view text, double bare_size,
                                   std::initializer_list<Unit> units) {
    const std::size_t end = text.find_last_of("0123456789.") + 1;
    const std::optional<Decimal> number = parse_decimal(text.substr(0, end));
    if (!number || number->digits < 0) return std::nullopt;
    const double amount = static_cast<double>(number->digits) / std::pow(10, number->places);
    text.remove_prefix(end);
    const std::string name = lower_case(text.substr(text.starts_with(' ') ? 1 : 0));
    if (name.empty()) return amount * bare_size;
    for (const Unit& unit : units) {
        for (const std::string_view spelling : fields(unit.spellings)) {
            if (spelling == name) return amount * unit.size;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Seconds> parse_duration(std::string_view text) {
    const auto seconds = parse_amount(text, 1,
                                      {{"us", 1e-6},
                                       {"ms", 1e-3},
                                       {"s sec second seconds", 1},
                                       {"m min minute minutes", 60},
                                       {"h hour hours", 3600},
                                       {"d day days", 86400}});
    return seconds ? std::optional(Seconds(*seconds)) : std::nullopt;
}

std::optional<Bytes> parse_size(std::string_view text) {
    const auto bytes = parse_amount(text, 1,
                                    {{"b", 1},
                                     {"k kib", 0x1p10},
                                     {"m mib", 0x1p20},
                                     {"g gib", 0x1p30},
                                     {"t tib", 0x1p40},
                                     {"kb", 1e3},
                                     {"mb", 1e6},
                                     {"gb", 1e9},
                                     {"tb", 1e12}});
    if (!bytes || *bytes < 1 || *bytes > 0x1p60) return std::nullopt;
    return static_cast<Bytes>(*bytes);
}

std::optional<double> parse_share(std::string_view text) {
    const auto share = parse_amount(text, 1, {{"%", 0.01}});
    return text.ends_with('%') || share < 1 ? share : std::nullopt;
}

std::string duration_text(Seconds time) {
    const double seconds = time.count();
    if (seconds < 1e-3) return fmt::format("{:.0f} us", seconds * 1e6);
    if (seconds < 1) return fmt::format("{:.1f} ms", seconds * 1e3);
    if (seconds < 120) return fmt::format("{:.{}f} s", seconds, seconds < 10 ? 2 : 1);
    if (seconds < 7200) return fmt::format("{:.1f} min", seconds / 60);
    if (seconds < 172'800) return fmt::format("{:.1f} h", seconds / 3600);
    const double days = seconds / 86'400;
    return days < 730 ? fmt::format("{:.1f} days", days) : amount_text(days / 365.25) + " years";
}

std::string size_text(Bytes bytes) {
    const double mebibytes = static_cast<double>(bytes) / 0x1p20;
    return mebibytes < 1024 ? fmt::format("{:.1f} MiB", mebibytes)
                            : fmt::format("{:.2f} GiB", mebibytes / 1024);
}

std::string share_text(double share) {
    return share < 1 ? fmt::format("{:.3g}%", share * 100) : fmt::format("{:.0f}%", share * 100);
}

std::string amount_text(double amount) {
    if (amount < 999'500) return grouped(static_cast<std::uint64_t>(std::llround(amount)));
    double scaled = amount / 1e6;
    for (const char* name : {"million", "billion", "trillion"}) {
        if (scaled < 999.5) return fmt::format("{:.3g} {}", scaled, name);
        scaled /= 1000;
    }
    return fmt::format("{:.3g}", amount);
}

std::string shortened(std::string_view text, std::size_t most_bytes) {
    if (text.size() <= most_bytes) return std::string(text);
    // A byte inside a character, or the first of a combining accent (U+0300 to U+033F).
    const auto continues = [](char byte) { return (byte & 0xc0) == 0x80 || byte == '\xcc'; };
    while (most_bytes != 0 && continues(text[most_bytes])) --most_bytes;
    return std::string(text.substr(0, most_bytes)) + "\u2026";
}

std::string grouped(std::string digits) {
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
    return digits;
}

}  // namespace bt::cli
