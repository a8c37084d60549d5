// A choice's id, when the model gives none.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>

namespace bt::detail {

#if __has_builtin(__builtin_clear_padding)
inline constexpr bool clears_padding = true;
template <class T>
void clear_padding(T& value) {
    __builtin_clear_padding(std::addressof(value));
}
#else
inline constexpr bool clears_padding = false;
template <class T>
void clear_padding(T& /*value*/) {}
#endif

// Up to eight bytes are their own id. More are mixed down to 53 bits, which any reader of JSON
// keeps whole. Results and checkpoints hold these ids, so this must never change.
// A mask, if there is one, is as long as the bytes.
inline std::uint64_t id_of_bytes(const void* bytes, std::size_t size, const void* mask = nullptr) {
    std::uint64_t id = 0;
    for (std::size_t at = 0; at < size; at += 8) {
        const auto word_of = [&](const void* source) {
            std::uint64_t word = 0;
            std::memcpy(&word, static_cast<const char*>(source) + at,
                        std::min<std::size_t>(8, size - at));
            return word;
        };
        const std::uint64_t word = word_of(bytes) & (mask == nullptr ? UINT64_MAX : word_of(mask));
        if (size <= 8) return word;
        id = (id ^ word) * 0x9e3779b97f4a7c15;
        id ^= id >> 29;
    }
    return id >> 11;
}

}  // namespace bt::detail
