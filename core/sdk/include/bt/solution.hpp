// What a plugin is given to print a solution.
#pragma once

#include <bt/abi.h>

#include <bt/decimal.hpp>
#include <concepts>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <type_traits>

namespace bt {

template <class Model>
struct Solution {
    const Model& model;
    const typename Model::State& state;               // complete, except perhaps in `draw`
    std::span<const typename Model::Choice> choices;  // from the root
};

// Builds `solution.data`. The host writes the JSON, so text needs no escaping.
class Data {
public:
    explicit Data(const bt_data& out) : out_(out) {}

    // An integer, a Decimal, a bool, text, a range of any of these, or a function that takes a
    // Data& and sets the fields of a nested object.
    template <class Value>
    void set(const char* name, const Value& value) {
        static_assert(!std::floating_point<Value>, "bt: numbers are exact; use bt::Decimal");
        if constexpr (std::same_as<Value, bool>) {
            out_.boolean(out_.context, name, value);
        } else if constexpr (std::integral<Value>) {
            if constexpr (std::is_unsigned_v<Value> && sizeof(Value) == sizeof(std::int64_t)) {
                if (value > INT64_MAX) throw std::range_error("solution data is past 63 bits");
            }
            out_.number(out_.context, name, static_cast<std::int64_t>(value), 0);
        } else if constexpr (std::same_as<Value, Decimal>) {
            out_.number(out_.context, name, value.digits, static_cast<std::uint32_t>(value.places));
        } else if constexpr (std::convertible_to<const Value&, std::string_view>) {
            const std::string_view text = value;
            out_.text(out_.context, name, text.data(), text.size());
        } else if constexpr (std::invocable<const Value&, Data&>) {
            out_.open(out_.context, name, false);
            value(*this);
            out_.close(out_.context);
        } else {
            out_.open(out_.context, name, true);
            for (const auto& item : value) set(nullptr, item);
            out_.close(out_.context);
        }
    }

private:
    const bt_data& out_;
};

}  // namespace bt
