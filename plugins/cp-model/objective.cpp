#include "objective.hpp"

#include <algorithm>
#include <array>
#include <bt/decimal.hpp>
#include <bt/reader.hpp>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace cp_model {
namespace {

struct WeightedSum {
    double weight;
    Sum sum;
};

// Fifteen digits drop the noise of binary fractions, so that 0.1 + 0.2 is 0.3.
std::optional<bt::Decimal> decimal_of(double number) {
    std::array<char, 32> text{};
    const int digits = number == std::floor(number) ? 19 : 15;
    const char* end =
        std::to_chars(text.begin(), text.end(), number, std::chars_format::general, digits).ptr;
    return bt::parse_decimal({text.data(), end});
}

double magnitude_of(Range range) {
    return std::max(std::abs(static_cast<double>(range.first)),
                    std::abs(static_cast<double>(range.second)));
}

// As many as the weights have, if the objective's values then fit in a variable. Variables seldom
// reach the ends of wide domains, so a few are always kept, and the solver says if that was too
// many.
int decimal_places(const std::vector<WeightedSum>& parts, const Variables& variables) {
    constexpr int always_kept = 7;
    int places = 0;
    double largest = 1;
    for (const auto& [weight, sum] : parts) {
        if (!(std::abs(weight) < 1e18))
            throw bt::InputError("its numbers must be finite, and smaller than 1e18");
        const std::optional<bt::Decimal> decimal = decimal_of(weight);
        places = std::max(places, decimal ? decimal->places : bt::Decimal::max_places);
        largest += std::abs(weight) * magnitude_of(variables.bounds(sum));
    }
    const auto room =
        static_cast<int>(std::log10(static_cast<double>(bt::cp::largest_value) / 2 / largest));
    return std::min(places, std::max(room, always_kept));
}

void set_weighted(const std::vector<WeightedSum>& parts, bool maximizes, const Variables& variables,
                  bt::cp::Model& model) {
    constexpr double tolerance = 1e-6;  // CP-SAT's own, for the same rounding
    const int places = decimal_places(parts, variables);
    const long double unit = std::pow(10.0L, places);
    Sum total;
    double total_error = 0;
    for (const auto& [weight, sum] : parts) {
        if (std::abs(weight) * unit > 9e18L)
            throw bt::InputError("its numbers have more digits than fit in 64 bits; round them");
        const std::optional<bt::Decimal> decimal = decimal_of(weight);
        const bool is_exact = decimal && decimal->places <= places;
        const Value digits = is_exact ? *decimal->with_places(places) : std::llround(weight * unit);
        total += sum * digits;
        if (is_exact) continue;
        const auto change = static_cast<double>(std::abs(digits / unit - weight));
        const double error = change * magnitude_of(variables.bounds(sum));
        if (error > tolerance && change > tolerance * std::abs(weight))
            throw bt::InputError(
                "a coefficient is too fine for the range of the values; round it, or give the "
                "variables smaller domains");
        total_error += error;
    }
    if (total_error > tolerance)
        bt::Reader::warn_at(0, "the objective's coefficients were rounded to " +
                                   std::to_string(places) + " places, which may change it by " +
                                   std::to_string(total_error));
    maximizes ? model.maximize(total, static_cast<unsigned>(places))
              : model.minimize(total, static_cast<unsigned>(places));
}

}  // namespace

// CP-SAT minimizes the sum, and shows scale * (sum + offset).
void set_objective(const proto::Objective& objective, const Variables& variables,
                   bt::cp::Model& model) {
    const double scale = objective.scaling_factor() == 0 ? 1 : objective.scaling_factor();
    set_weighted({{scale, variables.sum(span_of(objective.vars()), span_of(objective.coeffs()))},
                  {scale * objective.offset(), 1}},
                 scale < 0, variables, model);
}

void set_objective(const proto::FloatObjective& objective, const Variables& variables,
                   bt::cp::Model& model) {
    require_as_many(objective.vars_size(), "vars", objective.coeffs_size(), "coeffs");
    std::vector<WeightedSum> parts{{objective.offset(), 1}};
    for (int index = 0; index < objective.vars_size(); ++index)
        parts.push_back({objective.coeffs(index), variables.integer(objective.vars(index))});
    set_weighted(parts, objective.maximize(), variables, model);
}

}  // namespace cp_model
