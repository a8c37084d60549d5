// Numbers as bytes, seven bits to a byte from the lowest (LEB128). Checkpoints hold this form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bt {

inline void append_varint(std::string& bytes, std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

// From the front of the bytes. Nothing if they end too soon.
inline std::optional<std::uint64_t> take_varint(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
        const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80) return number;
    }
    return std::nullopt;
}

// The sign goes in the lowest bit, so that a small negative number is short too.
constexpr std::uint64_t to_zigzag(std::int64_t number) {
    return static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
}
constexpr std::int64_t from_zigzag(std::uint64_t word) {
    return static_cast<std::int64_t>(word >> 1 ^ -(word & 1));
}

}  // namespace bt
