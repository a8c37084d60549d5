// A tree that is made by hashing, wide enough to fill blocks of lanes. A node is a number and a
// depth, and has up to four branches.
#pragma once

#include <cstdint>

namespace hashed_tree {

inline constexpr std::uint32_t height = 12;
inline constexpr std::int64_t most_points = 10;

inline std::uint16_t child(std::uint32_t node, std::uint32_t bit) {
    const auto product = static_cast<std::uint16_t>((node + 77 * bit) * 40503);
    return static_cast<std::uint16_t>((product ^ product >> 7U) * 25173U + 13849);
}
inline std::uint32_t branches(std::uint32_t node, std::uint32_t depth) {
    return depth == height ? 0 : (node >> 4 | node >> 12) & 15;
}
inline bool is_passable(std::uint32_t node, std::uint32_t bit) {
    return child(node, bit) >> 13 != 0;
}
inline std::int64_t points(std::uint32_t node, std::uint32_t bit) {
    return (child(node, bit) >> 6 & 15) - 5;
}
inline bool is_goal(std::uint32_t node, std::uint32_t depth) {
    return depth > 8 && node % 997 == 0;
}

}  // namespace hashed_tree
