// Keys and groups as bytes, which are equal only if the keys are.
#pragma once

#include <bt/abi.h>

#include <array>
#include <cstddef>
#include <cstring>
#include <iterator>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

namespace bt::detail {

template <class T>
concept PaddingFree = std::has_unique_object_representations_v<std::remove_cvref_t<T>> &&
                      !std::is_pointer_v<std::remove_cvref_t<T>>;

template <class T>
concept Iterable = requires(const T& range) { std::begin(range) != std::end(range); };

template <Iterable T>
using ItemOf = std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>;

template <class T>
concept Contiguous = requires(const T& range) {
    std::data(range);
    std::size(range);
};

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

// Calls `use(tag...)` with a std::type_identity for the type of each part.
template <TupleLike T, class Use>
constexpr auto with_part_types(const Use& use) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return use(std::type_identity<std::remove_cvref_t<std::tuple_element_t<Index, T>>>{}...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
}

// It is its own bytes, unlike a view, which is an address and a length.
template <class T>
constexpr bool is_flat() {
    if constexpr (!Iterable<T>) {
        return PaddingFree<T> && !Contiguous<T>;
    } else if constexpr (std::is_array_v<T> || TupleLike<T>) {
        return PaddingFree<T> && is_flat<ItemOf<T>>();
    } else {
        return false;
    }
}

template <class T>
concept FlatRange =
    Contiguous<T> && is_flat<std::remove_cvref_t<decltype(*std::data(std::declval<const T&>()))>>();

template <class T>
constexpr bool is_key() {
    if constexpr (FlatRange<T>) {
        return true;
    } else if constexpr (Iterable<T>) {
        return is_key<ItemOf<T>>();
    } else if constexpr (TupleLike<T>) {
        return with_part_types<T>(
            [](auto... part) { return (is_key<typename decltype(part)::type>() && ...); });
    } else {
        return is_flat<T>();
    }
}

template <class T>
concept KeyLike = is_key<std::remove_cvref_t<T>>();

// How many bytes every key of this type has, or 0 if that varies.
template <class T>
constexpr std::size_t fixed_key_size() {
    if constexpr (is_flat<T>()) {
        return sizeof(T);
    } else if constexpr (TupleLike<T> && !Iterable<T>) {
        return with_part_types<T>([](auto... part) {
            const bool is_fixed = ((fixed_key_size<typename decltype(part)::type>() != 0) && ...);
            return is_fixed
                       ? (std::size_t{0} + ... + fixed_key_size<typename decltype(part)::type>())
                       : 0;
        });
    } else {
        return 0;
    }
}

// Gives `append(bytes, size)` each part. A range begins with its length, so that ("ab", "c") is not
// ("a", "bc").
template <class T, class Append>
void write_key(const T& key, const Append& append) {
    if constexpr (is_flat<T>()) {
        append(std::addressof(key), sizeof key);
    } else if constexpr (FlatRange<T>) {
        const std::size_t length = std::size(key);
        append(&length, sizeof length);
        append(std::data(key), length * sizeof(*std::data(key)));
    } else if constexpr (Iterable<T>) {
        std::size_t length = 0;
        for (auto next = std::begin(key); next != std::end(key); ++next) ++length;
        append(&length, sizeof length);
        for (const auto& item : key) write_key<ItemOf<T>>(item, append);
    } else {
        std::apply([&](const auto&... part) { (write_key(part, append), ...); }, key);
    }
}

// The key itself, if its bytes lie side by side, and otherwise a copy in which they do.
template <class T>
decltype(auto) flattened(const T& key) {
    if constexpr (is_flat<T>() || FlatRange<T>) {
        return key;
    } else if constexpr (fixed_key_size<T>() != 0) {
        std::array<char, fixed_key_size<T>()> bytes;
        char* next = bytes.data();
        write_key(key, [&](const void* part, std::size_t size) {
            std::memcpy(next, part, size);
            next += size;
        });
        return bytes;
    } else {
        std::string bytes;
        write_key(key, [&](const void* part, std::size_t size) {
            bytes.append(static_cast<const char*>(part), size);
        });
        return bytes;
    }
}

// Of a key that is flattened.
template <class Key>
bt_bytes bytes_of(const Key& key) {
    if constexpr (FlatRange<Key>) {
        return {std::data(key), std::size(key) * sizeof(*std::data(key))};
    } else {
        return {std::addressof(key), sizeof key};
    }
}

}  // namespace bt::detail
