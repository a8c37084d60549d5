// Finds 32 listed vertices in a row of neighbours, by a shuffle for each 16 bytes of the row.
#pragma once

#if defined(__x86_64__)
#include <immintrin.h>

#include <array>
#include <bit>
#include <bt/small_set.hpp>
#include <cstddef>
#include <cstdint>

namespace clique {

// Needs AVX2.
template <std::size_t Words>
class RowLookup {
public:
    static_assert(Words % 2 == 0);

    [[gnu::target("avx2")]] RowLookup(const std::uint16_t* list, std::size_t words)
        : parts_((words + 1) / 2) {
        const auto* const halves = reinterpret_cast<const __m256i*>(list);
        const __m256i low = _mm256_loadu_si256(halves);
        const __m256i high = _mm256_loadu_si256(halves + 1);
        // Some bits of each vertex's number, as a byte.
        const auto field = [&](int shift, short mask) __attribute__((target("avx2"))) {
            const __m256i kept = _mm256_set1_epi16(mask);
            const __m256i packed = _mm256_packus_epi16(_mm256_srli_epi16(low, shift) & kept,
                                                       _mm256_srli_epi16(high, shift) & kept);
            return _mm256_permute4x64_epi64(packed, 0b11'01'10'00);
        };
        const __m256i its_part = field(7, 255);
        const __m256i its_byte = field(3, 15);
        // A vertex of another part gets a place of all ones, for which a shuffle gives 0.
        for (std::size_t part = 0; part < parts_; ++part) {
            places_[part] =
                its_byte | ~_mm256_cmpeq_epi8(its_part, _mm256_set1_epi8(static_cast<char>(part)));
        }
        bit_ = _mm256_shuffle_epi8(_mm256_set1_epi64x(std::bit_cast<long long>(powers_of_two)),
                                   field(0, 7));
    }

    // A byte of ones for each that is in the row.
    [[gnu::target("avx2")]] __m256i operator()(const bt::SmallSet<Words>& row) const {
        const auto* const parts = reinterpret_cast<const __m128i*>(row.words.data());
        __m256i found = _mm256_setzero_si256();
        for (std::size_t part = 0; part < parts_; ++part) {
            found |= _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(parts + part)),
                                         places_[part]);
        }
        return _mm256_cmpeq_epi8(found & bit_, bit_);
    }

private:
    static constexpr std::array<std::uint8_t, 8> powers_of_two{1, 2, 4, 8, 16, 32, 64, 128};

    std::size_t parts_;
    __m256i places_[Words / 2];  // std::array would drop the type's attributes
    __m256i bit_;
};

}  // namespace clique
#endif
