// What `bt::solve` is asked to do: the keys of a config, typed, with the defaults of bt-run.
#pragma once

#include <array>
#include <bt/decimal.hpp>
#include <bt/limits.hpp>
#include <bt/model.hpp>
#include <bt/selection.hpp>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace bt {

// The value of a strategy's option or a plugin's parameter, as it would be written in a config.
struct OptionValue {
    // NOLINTBEGIN(google-explicit-constructor)
    OptionValue() = default;
    OptionValue(const char* words) : text(words) {}
    OptionValue(std::string words) : text(std::move(words)) {}
    OptionValue(Decimal number) : text(number.text()) {}
    template <class Number>
        requires std::is_arithmetic_v<Number>
    OptionValue(Number number) {
        if constexpr (std::same_as<Number, bool>) {
            text = number ? "true" : "false";
        } else {
            std::array<char, 64> digits{};
            text.assign(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
        }
    }
    // NOLINTEND(google-explicit-constructor)

    std::string text;
};

using OptionValues = std::map<std::string, OptionValue>;

enum class LogLevel : std::uint8_t { info, warning };

// Under `best`: there is a better solution, or a better bound.
struct Improvement {
    std::size_t priority = 0;  // of the objective that is being searched, from 0
    std::size_t objective_count = 1;
    std::optional<Decimal> objective, bound;  // of that one
    double seconds = 0;
};

struct Options {
    std::optional<Goal> goal{};  // default: best with an objective, and else first
    std::string strategy = "auto";
    OptionValues strategy_options{};    // {{"width", 100}}
    std::optional<unsigned> threads{};  // default: the cores that this process may use
    std::uint64_t seed = 1;
    Limits limits{};

    std::optional<Keep> keep{};      // under `best`: the N best solutions, or every optimal one
    std::optional<Target> cutoff{};  // only solutions at least this good exist
    // Solutions to begin from: `options.start = {*earlier.solution}`.
    std::vector<StartingPoint> start{};

    // Ends the search as a signal ends bt-run: the result holds what has been found.
    std::stop_token stop{};
    // Hears what bt-run would log, one call at a time, on any thread of the search.
    std::function<void(LogLevel, std::string_view)> log{};

    // These are for a loaded plugin.
    OptionValues params{};
    std::string model{};     // default: the plugin chooses
    std::string encoding{};  // of an input with no byte-order mark; default: UTF-8

    // It is called as `log` is. The search waits for it, so it should be quick.
    std::function<void(const Improvement&)> progress{};
};

// The strategies that serve a goal.
[[gnu::visibility("default")]] std::vector<std::string> strategy_names(Goal goal);

}  // namespace bt
