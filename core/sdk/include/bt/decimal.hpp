// Exact decimal numbers, read the same way from flags, configs and inputs, whatever the locale.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bt {

// digits / 10^places
struct Decimal {
    static constexpr int max_places = 18;

    std::int64_t digits = 0;
    int places = 0;

    // The digits of this number when written with more places, if they fit in 64 bits.
    std::optional<std::int64_t> with_places(int wanted) const {
        std::int64_t scaled = digits;
        for (int place = places; place < wanted; ++place) {
            if (__builtin_mul_overflow(scaled, 10, &scaled)) return std::nullopt;
        }
        return scaled;
    }

    std::string text() const {
        std::string result = std::to_string(digits);
        if (places == 0) return result;
        const std::size_t sign = digits < 0 ? 1 : 0;
        const auto fraction = static_cast<std::size_t>(places);
        if (result.size() <= sign + fraction) {
            result.insert(sign, sign + fraction + 1 - result.size(), '0');
        }
        return result.insert(result.size() - fraction, 1, '.');
    }
};

namespace detail {

inline bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

// Removes "e-3" from the end of the text and returns -3.
inline std::optional<int> take_exponent(std::string_view& text) {
    const auto* mark = std::ranges::find_if(text, [](char c) { return c == 'e' || c == 'E'; });
    if (mark == text.end()) return 0;
    std::string_view digits(mark + 1, text.end());
    text = std::string_view(text.begin(), mark);
    const bool negative = take_sign(digits);
    std::uint8_t size = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), size);
    if (error != std::errc{} || end != digits.end()) return std::nullopt;
    return negative ? -size : size;
}

}  // namespace detail

// Reads "12", "-0.50", "1_000" or "1e6", with no more places than the value needs.
inline std::optional<Decimal> parse_decimal(std::string_view text) {
    const bool negative = detail::take_sign(text);
    const std::optional<int> exponent = detail::take_exponent(text);
    if (!exponent) return std::nullopt;

    // Zeros are held back until a digit follows, so that trailing ones cannot overflow.
    std::int64_t digits = 0;
    std::int64_t zeros = 0;
    std::int64_t places = -*exponent;
    bool after_point = false;
    bool any_digit = false;
    for (const char c : text) {
        if (c == '_' && any_digit) continue;
        if (c == '.' && !after_point) {
            after_point = true;
            continue;
        }
        if (c < '0' || c > '9') return std::nullopt;
        any_digit = true;
        places += after_point ? 1 : 0;
        ++zeros;
        if (c == '0') continue;
        for (; zeros > 0; --zeros) {
            if (__builtin_mul_overflow(digits, 10, &digits)) return std::nullopt;
        }
        if (__builtin_add_overflow(digits, negative ? '0' - c : c - '0', &digits)) {
            return std::nullopt;
        }
    }
    if (!any_digit) return std::nullopt;
    if (digits == 0) return Decimal{};
    for (places -= zeros; places < 0; ++places) {
        if (__builtin_mul_overflow(digits, 10, &digits)) return std::nullopt;
    }
    if (places > Decimal::max_places) return std::nullopt;
    return Decimal{digits, static_cast<int>(places)};
}

inline std::optional<std::int64_t> parse_integer(std::string_view text) {
    const std::optional<Decimal> number = parse_decimal(text);
    if (!number || number->places != 0) return std::nullopt;
    return number->digits;
}

}  // namespace bt
