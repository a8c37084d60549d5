// A choice as text, for a model with no `print_choice`: a number, a letter, or an array or a small
// struct of those.
#pragma once

#include <bt/detail/keys.hpp>
#include <concepts>
#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

namespace bt::detail {

template <class T>
concept Spellable = (std::is_arithmetic_v<T> && sizeof(T) <= 8) || std::is_enum_v<T>;

struct AnyNumber {
    template <Spellable T>
    operator T() const;
};

struct AnyClass {
    template <class T>
        requires(std::is_class_v<T> || std::is_union_v<T>)
    operator T() const;
};

// The braces count an array as one field, and the numbers count its items. A base class or a union
// would take a class, and cannot be taken apart by a structured binding.
template <class T, std::size_t... Index>
constexpr bool has_only_these_numbers(std::index_sequence<Index...> /*fields*/) {
    constexpr auto takes_a_class = []<std::size_t At>(std::index_sequence<At>) {
        return requires { T{std::conditional_t<Index == At, AnyClass, AnyNumber>{}...}; };
    };
    return requires { T{(void(Index), AnyNumber{})...}; } &&
           requires { T{{(void(Index), AnyNumber{})}...}; } &&
           !requires { T{(void(Index), AnyNumber{})..., {}}; } &&
           !(takes_a_class(std::index_sequence<Index>{}) || ...);
}

template <class T, std::size_t Count>
concept StructOfNumbers = std::is_class_v<T> && std::is_aggregate_v<T> && !TupleLike<T> &&
                          has_only_these_numbers<T>(std::make_index_sequence<Count>{});

template <class T>
constexpr bool can_spell() {
    if constexpr (Iterable<T>) return Spellable<ItemOf<T>>;
    return Spellable<T> || StructOfNumbers<T, 2> || StructOfNumbers<T, 3> || StructOfNumbers<T, 4>;
}

template <class T>
std::string spelling_of(const T& choice) {
    std::string text;
    const auto add = [&](auto... part) {
        (text.append(text.empty() ? "(" : ", ").append(spelling_of(part)), ...);
    };
    if constexpr (std::same_as<T, char>) {
        return choice > ' ' && choice <= '~' ? std::string(1, choice) : std::to_string(+choice);
    } else if constexpr (std::is_enum_v<T>) {
        return spelling_of(static_cast<std::underlying_type_t<T>>(choice));
    } else if constexpr (Spellable<T>) {
        return std::to_string(+choice);
    } else {
        if constexpr (Iterable<T>) {
            for (const auto& item : choice) add(item);
        } else if constexpr (StructOfNumbers<T, 2>) {
            const auto& [first, second] = choice;
            add(first, second);
        } else if constexpr (StructOfNumbers<T, 3>) {
            const auto& [first, second, third] = choice;
            add(first, second, third);
        } else {
            const auto& [first, second, third, fourth] = choice;
            add(first, second, third, fourth);
        }
        return text.empty() ? "()" : text + ")";
    }
}

}  // namespace bt::detail
