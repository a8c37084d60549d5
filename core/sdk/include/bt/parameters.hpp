// Declaring parameters, and reading their values. The host checks each value against its
// declaration before a plugin sees it. A default is written as a user would write it; with a null
// default the parameter may stay unset.
#pragma once

#include <bt/abi.h>

#include <bt/decimal.hpp>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bt {

using Parameter = bt_parameter;

constexpr Parameter integer_parameter(const char* name, const char* fallback, std::int64_t minimum,
                                      std::int64_t maximum, const char* help) {
    return {sizeof(Parameter), name, help, BT_TYPE_INTEGER, fallback, minimum, maximum, nullptr};
}

constexpr Parameter decimal_parameter(const char* name, const char* fallback, std::int64_t minimum,
                                      std::int64_t maximum, const char* help) {
    return {sizeof(Parameter), name, help, BT_TYPE_DECIMAL, fallback, minimum, maximum, nullptr};
}

constexpr Parameter boolean_parameter(const char* name, const char* fallback, const char* help) {
    return {sizeof(Parameter), name, help, BT_TYPE_BOOLEAN, fallback, 0, 1, nullptr};
}

// `words` are separated by '|'.
constexpr Parameter word_parameter(const char* name, const char* fallback, const char* words,
                                   const char* help) {
    return {sizeof(Parameter), name, help, BT_TYPE_WORD, fallback, 0, 0, words};
}

constexpr Parameter text_parameter(const char* name, const char* fallback, const char* help) {
    return {sizeof(Parameter), name, help, BT_TYPE_TEXT, fallback, 0, 0, nullptr};
}

class Parameters {
public:
    Parameters(std::span<const Parameter> declared, const bt_argument* const* arguments)
        : declared_(declared), arguments_(arguments) {}

    bool has(std::string_view name) const { return arguments_[index_of(name)]->text != nullptr; }
    std::int64_t integer(std::string_view name) const { return get(name, BT_TYPE_INTEGER).digits; }
    bool boolean(std::string_view name) const { return get(name, BT_TYPE_BOOLEAN).digits != 0; }
    std::string_view word(std::string_view name) const { return get(name, BT_TYPE_WORD).text; }
    std::string_view text(std::string_view name) const { return get(name, BT_TYPE_TEXT).text; }
    Decimal decimal(std::string_view name) const {
        const bt_argument& argument = get(name, BT_TYPE_DECIMAL);
        return {argument.digits, static_cast<int>(argument.decimal_places)};
    }

private:
    [[noreturn]] static void misuse(std::string_view name, const char* how) {
        throw std::logic_error("parameter '" + std::string(name) + "' " + how);
    }

    std::size_t index_of(std::string_view name) const {
        for (std::size_t index = 0; index < declared_.size(); ++index) {
            if (declared_[index].name == name) return index;
        }
        misuse(name, "is read, but is not in declared_parameters");
    }

    const bt_argument& get(std::string_view name, std::uint32_t type) const {
        const std::size_t index = index_of(name);
        if (declared_[index].type != type) misuse(name, "is read as another type than it has");
        if (arguments_[index]->text == nullptr) misuse(name, "is unset; ask has() first");
        return *arguments_[index];
    }

    std::span<const Parameter> declared_;
    const bt_argument* const* arguments_;
};

}  // namespace bt
