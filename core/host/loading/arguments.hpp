// Values for declared parameters, of a plugin or of a strategy.
#pragma once

#include <bt/abi.h>

#include <bt/decimal.hpp>
#include <bt/parameters.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/suggestion.hpp"

namespace bt::host {

struct Argument {
    std::string text;
    Decimal number;
};

// Nothing when the text is not what the declaration allows.
std::optional<Argument> parse_argument(const Parameter& parameter, std::string_view text);

// What the declaration allows: "a whole number from 1 to 32".
std::string expectation(const Parameter& parameter);

std::vector<std::string_view> words_of(const Parameter& parameter);

// For a name that none of them has.
std::string suggestion(std::string_view wrong, std::span<const Parameter> declared);

struct GivenArgument {
    const Parameter& parameter;
    std::string_view text;
};

class Arguments {
public:
    // Each starts at its default. `declared` must outlive this.
    explicit Arguments(std::span<const Parameter> declared);
    Arguments(Arguments&&) = default;
    Arguments& operator=(Arguments&&) = default;

    // False when there is no such parameter, or it does not allow the text.
    bool set(std::string_view name, std::string_view text);

    // Those that have a value, and those whose value is not the default.
    std::vector<GivenArgument> given() const;
    std::vector<GivenArgument> changed() const;

    std::span<const Parameter> declared() const { return declared_; }
    Parameters view() const { return {declared_, pointers_.data()}; }
    const bt_argument* const* abi() const { return pointers_.data(); }

private:
    std::span<const Parameter> declared_;
    std::vector<std::string> texts_;
    std::vector<bt_argument> values_;
    std::vector<const bt_argument*> pointers_;
};

}  // namespace bt::host
