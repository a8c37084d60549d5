// A set of numbers below 64 * Words, held in place. It has no padding, so it may be part of a key.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace bt {

template <std::size_t Words>
struct SmallSet {
    static constexpr std::size_t capacity = 64 * Words;

    std::array<std::uint64_t, Words> words{};

    bool contains(std::size_t item) const { return (words[item / 64] >> (item % 64) & 1) != 0; }
    void insert(std::size_t item) { words[item / 64] |= std::uint64_t{1} << (item % 64); }
    void erase(std::size_t item) { words[item / 64] &= ~(std::uint64_t{1} << (item % 64)); }

    bool empty() const {
        std::uint64_t any = 0;
        for (const std::uint64_t word : words) any |= word;
        return any == 0;
    }

    // Here and in `for_each`, a caller who knows that only the first words are in use can say so.
    std::size_t size(std::size_t used_words = Words) const {
        int count = 0;
        for (std::size_t index = 0; index < used_words; ++index)
            count += std::popcount(words[index]);
        return static_cast<std::size_t>(count);
    }

    // The least item, or the capacity when there is none.
    std::size_t first() const {
        std::size_t item = 0;
        for (std::size_t index = 0; index < Words; ++index) {
            if (item == 64 * index)
                item += static_cast<std::size_t>(std::countr_zero(words[index]));
        }
        return item;
    }

    // In rising order.
    template <class Use>
    void for_each(const Use& use, std::size_t used_words = Words) const {
        for (std::size_t index = 0; index < used_words; ++index) {
            for (std::uint64_t rest = words[index]; rest != 0; rest &= rest - 1) {
                use(64 * index + static_cast<std::size_t>(std::countr_zero(rest)));
            }
        }
    }

    friend SmallSet operator&(SmallSet a, const SmallSet& b) {
        for (std::size_t index = 0; index < Words; ++index) a.words[index] &= b.words[index];
        return a;
    }

    friend SmallSet operator|(SmallSet a, const SmallSet& b) {
        for (std::size_t index = 0; index < Words; ++index) a.words[index] |= b.words[index];
        return a;
    }

    friend SmallSet operator^(SmallSet a, const SmallSet& b) {
        for (std::size_t index = 0; index < Words; ++index) a.words[index] ^= b.words[index];
        return a;
    }

    // Those of `a` that are not in `b`.
    friend SmallSet operator-(SmallSet a, const SmallSet& b) {
        for (std::size_t index = 0; index < Words; ++index) a.words[index] &= ~b.words[index];
        return a;
    }

    bool operator==(const SmallSet&) const = default;
};

}  // namespace bt
