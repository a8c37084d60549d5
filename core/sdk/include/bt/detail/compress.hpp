// Packs the nodes of one vector whose word in `keep` is not zero, and returns how many those are. A
// node is one lane of `Rows` rows, and its word of `keep`, which becomes row `Rows` of `to`.
//
// A whole vector is written to each row, so junk follows what is packed. `to` may overlap `from` if
// it does not start after it.
#pragma once

#include <bit>
#include <bt/detail/cpu.hpp>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#if defined(BT_HAS_WIDE_KERNELS)
#include <immintrin.h>
#endif

namespace bt::detail {

// AVX2 cannot compress, so a table gives the shuffle for each set of dropped lanes: of bytes in a
// half register for 16-bit words, and of 32-bit parts in a whole one otherwise.
template <class Word>
struct Orders {
    using Part = std::conditional_t<sizeof(Word) == 2, std::uint8_t, std::uint32_t>;
    static constexpr std::size_t lanes = sizeof(Word) == 8 ? 4 : 8;
    static constexpr std::size_t parts = sizeof(Word) == 4 ? 1 : 2;

    // A plain array is quicker to compile.
    alignas(32) Part by_dropped[1 << lanes][lanes * parts]{};

    constexpr Orders() {
        for (std::size_t dropped = 0; dropped >> lanes == 0; ++dropped) {
            for (std::size_t part = 0, next = 0; part < lanes * parts; ++part) {
                if ((dropped >> (part / parts) & 1) == 0)
                    by_dropped[dropped][next++] = static_cast<Part>(part);
            }
        }
    }
};

template <class Word>
inline constexpr Orders<Word> orders;

template <class Word, std::size_t Rows, std::size_t FromStride, std::size_t ToStride>
class Compress {
public:
    static std::size_t pack(Baseline /*level*/, const Word* keep, const Word* from, Word* to) {
        std::size_t packed = 0;
        for (std::size_t lane = 0; lane < Baseline::vector_bytes / sizeof(Word); ++lane) {
            const Word kept = keep[lane];
#pragma GCC unroll 16
            for (std::size_t row = 0; row < Rows; ++row)
                to[row * ToStride + packed] = from[row * FromStride + lane];
            to[Rows * ToStride + packed] = kept;
            packed += kept != 0 ? 1 : 0;
        }
        return packed;
    }

#if defined(BT_HAS_WIDE_KERNELS)
    [[gnu::target(BT_AVX2_FEATURES)]] static std::size_t pack(Avx2 /*level*/, const Word* keep,
                                                              const Word* from, Word* to) {
        const __m256i kept = _mm256_loadu_si256(as<__m256i>(keep));
        const __m256i zero = _mm256_setzero_si256();
        if constexpr (sizeof(Word) == 2) {
            // Bits 0 to 7 and 16 to 23, for the two halves.
            const auto dropped = static_cast<std::uint32_t>(
                _mm256_movemask_epi8(_mm256_packs_epi16(_mm256_cmpeq_epi16(kept, zero), zero)));
            const std::uint32_t of_low = dropped & 0xff;
            const __m256i order =
                _mm256_loadu2_m128i(as<__m128i>(orders<Word>.by_dropped[dropped >> 16]),
                                    as<__m128i>(orders<Word>.by_dropped[of_low]));
            Word* const high = to + 8 - std::popcount(of_low);
#pragma GCC unroll 17
            for (std::size_t row = 0; row <= Rows; ++row) {
                const __m256i words = _mm256_loadu_si256(as<__m256i>(row_of(row, keep, from)));
                const __m256i packed = _mm256_shuffle_epi8(words, order);
                _mm_storeu_si128(reinterpret_cast<__m128i*>(to + row * ToStride),
                                 _mm256_castsi256_si128(packed));
                _mm_storeu_si128(reinterpret_cast<__m128i*>(high + row * ToStride),
                                 _mm256_extracti128_si256(packed, 1));
            }
            return 16 - static_cast<std::size_t>(std::popcount(dropped));
        } else {
            const auto dropped = static_cast<std::uint32_t>(
                sizeof(Word) == 4
                    ? _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(kept, zero)))
                    : _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(kept, zero))));
            const __m256i order = _mm256_load_si256(as<__m256i>(orders<Word>.by_dropped[dropped]));
#pragma GCC unroll 17
            for (std::size_t row = 0; row <= Rows; ++row) {
                const __m256i words = _mm256_loadu_si256(as<__m256i>(row_of(row, keep, from)));
                _mm256_storeu_si256(reinterpret_cast<__m256i*>(to + row * ToStride),
                                    _mm256_permutevar8x32_epi32(words, order));
            }
            return Orders<Word>::lanes - static_cast<std::size_t>(std::popcount(dropped));
        }
    }

    // Each compress goes to a register: straight to memory it is very slow on some processors.
    [[gnu::target(BT_AVX512_FEATURES)]] static std::size_t pack(Avx512 /*level*/, const Word* keep,
                                                                const Word* from, Word* to) {
        const __m512i kept = _mm512_loadu_si512(keep);
        const unsigned mask = sizeof(Word) == 4 ? _mm512_test_epi32_mask(kept, kept)
                                                : _mm512_test_epi64_mask(kept, kept);
#pragma GCC unroll 17
        for (std::size_t row = 0; row <= Rows; ++row) {
            const __m512i words = _mm512_loadu_si512(row_of(row, keep, from));
            _mm512_storeu_si512(
                to + row * ToStride,
                sizeof(Word) == 4
                    ? _mm512_mask_compress_epi32(words, static_cast<__mmask16>(mask), words)
                    : _mm512_mask_compress_epi64(words, static_cast<__mmask8>(mask), words));
        }
        return static_cast<std::size_t>(std::popcount(mask));
    }

    [[gnu::target(BT_VBMI2_FEATURES)]] static std::size_t pack(Vbmi2 /*level*/, const Word* keep,
                                                               const Word* from, Word* to) {
        const __m512i kept = _mm512_loadu_si512(keep);
        const __mmask32 mask = _mm512_test_epi16_mask(kept, kept);
#pragma GCC unroll 17
        for (std::size_t row = 0; row <= Rows; ++row) {
            const __m512i words = _mm512_loadu_si512(row_of(row, keep, from));
            _mm512_storeu_si512(to + row * ToStride,
                                _mm512_mask_compress_epi16(words, mask, words));
        }
        return static_cast<std::size_t>(std::popcount(mask));
    }

private:
    static const Word* row_of(std::size_t row, const Word* keep, const Word* from) {
        return row < Rows ? from + row * FromStride : keep;
    }

    template <class Vector>
    static const Vector* as(const void* bytes) {
        return static_cast<const Vector*>(bytes);
    }
#endif
};

}  // namespace bt::detail
