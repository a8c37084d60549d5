#include "fractions.hpp"

#include <algorithm>
#include <array>
#include <bt/errors.hpp>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

namespace flatzinc {
namespace {

__extension__ using Wide = __int128;

// A float holds 15 digits and a little more, so a number with fewer was not rounded to fit.
constexpr int most_written_digits = 14;

std::string with_digits(double number, int digits) {
    std::array<char, 32> text{};
    return {
        text.data(),
        std::to_chars(text.begin(), text.end(), number, std::chars_format::general, digits).ptr};
}

std::optional<Fraction> fraction_in(const std::string& text) {
    const std::optional<bt::Decimal> decimal = bt::parse_decimal(text);
    if (!decimal || decimal->digits == INT64_MIN) return std::nullopt;
    const Value power = *bt::Decimal{1, 0}.with_places(decimal->places);
    const Value factor = std::gcd(decimal->digits, power);
    return Fraction{decimal->digits / factor, power / factor};
}

std::optional<Fraction> as_written(double number) {
    const std::string text =
        with_digits(number, number == std::trunc(number) ? 19 : most_written_digits);
    double read = 0;
    std::from_chars(text.data(), text.data() + text.size(), read);
    return read == number ? fraction_in(text) : std::nullopt;
}

// The first convergent of its continued fraction that is nearer than chance would make it.
std::optional<Fraction> simple_fraction_near(double number) {
    constexpr long double most_denominator = 1e6;
    const long double size = std::abs(number);
    long double numerator = 1, denominator = 0, last_numerator = 0, last_denominator = 1;
    for (long double rest = size; size < 1e12; rest = 1 / (rest - std::floor(rest))) {
        last_numerator = std::exchange(numerator, std::floor(rest) * numerator + last_numerator);
        last_denominator =
            std::exchange(denominator, std::floor(rest) * denominator + last_denominator);
        if (denominator > most_denominator) break;
        const long double error = std::abs(size - numerator / denominator);
        if (error <= 1e-13L * std::max(size, 1.0L) && error * denominator * denominator <= 1e-4L)
            return Fraction{static_cast<Value>(std::copysign(numerator, number)),
                            static_cast<Value>(denominator)};
    }
    return std::nullopt;
}

Value greatest_numerator(double most, double tolerance, Value denominator) {
    constexpr Value beyond = bt::cp::largest_value + 1;
    const auto scale = static_cast<long double>(denominator);
    if (std::abs(most * scale) >= beyond) return most < 0 ? -beyond : beyond;
    if (const std::optional<Fraction> exact = as_written(most)) {
        const Wide scaled = Wide{exact->numerator} * denominator;
        return static_cast<Value>(scaled / exact->denominator -
                                  (scaled % exact->denominator < 0 ? 1 : 0));
    }
    // Rounding has moved the bound, so it keeps a value that lies just beyond it.
    const long double moved = std::min(tolerance * scale, 0.5L) + std::abs(most * scale) * 1e-15L;
    return static_cast<Value>(std::floor(most * scale + moved));
}

}  // namespace

Fraction fraction_of(double number) {
    if (const std::optional<Fraction> written = as_written(number)) return *written;
    if (const std::optional<Fraction> near = simple_fraction_near(number)) return *near;
    // A difference of near numbers has lost some digits, but then shows a run of zeros or nines.
    // The smaller it is, the more it has lost, so the run may start sooner if it ends past 1e-13.
    for (const auto& [kept, checked] : {std::pair(9, 13), {12, 15}, {7, 11}, {5, 9}}) {
        if (checked < 13 && std::abs(number) >= std::pow(10.0, checked - 13)) continue;
        const std::string text = with_digits(number, kept);
        const std::optional<Fraction> rounded = fraction_in(text);
        if (rounded && text == with_digits(number, checked)) return *rounded;
    }
    throw bt::InputError(
        "the number " + with_digits(number, 16) +
        " has too many digits to be used exactly; round it to a few decimal places");
}

Range numerators_between(double least, double most, Value denominator) {
    double size = 1;
    for (const double bound : {least, most}) {
        if (std::isfinite(bound)) size = std::max(size, std::abs(bound));
    }
    return {-greatest_numerator(-least, 1e-13 * size, denominator),
            greatest_numerator(most, 1e-13 * size, denominator)};
}

bt::Decimal decimal_of(Fraction fraction) {
    const Wide limit = Wide{100'000'000'000'000'000} * fraction.denominator;
    Wide digits = fraction.numerator;
    int places = 0;
    for (; digits % fraction.denominator != 0 && places < bt::Decimal::max_places &&
           digits < limit && digits > -limit;
         ++places)
        digits *= 10;
    return {static_cast<Value>(digits / fraction.denominator), places};
}

Value exact_product(Value x, Value y) {
    Value product = 0;
    if (!__builtin_mul_overflow(x, y, &product) && product != INT64_MIN) return product;
    throw bt::InputError(
        "the decimals here have too many places to be used exactly; round them to fewer");
}

Value common_multiple(Value x, Value y) { return exact_product(x / std::gcd(x, y), y); }

}  // namespace flatzinc
