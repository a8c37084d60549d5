// Packs the lanes whose word in `keep` is not zero. A node is one lane of `Rows` rows of state and
// its word of `keep`, which becomes row `Rows` of the destination.
//
// `lanes` is a multiple of 64 bytes. Up to 64 bytes of junk follow what is packed. The destination
// may be the source.
#pragma once

#include <bit>
#include <bt/detail/cpu.hpp>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#if defined(__x86_64__)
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

    alignas(32) Part
        by_dropped[1 << lanes][lanes * parts]{};  // a plain array is quicker to compile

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
struct Compress {
    static std::size_t pack(Baseline /*level*/, const Word* keep, const Word* from, Word* to,
                            std::size_t lanes) {
        std::size_t packed = 0;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const Word kept = keep[lane];
#pragma GCC unroll 16
            for (std::size_t row = 0; row < Rows; ++row) {
                to[row * ToStride + packed] = from[row * FromStride + lane];
            }
            to[Rows * ToStride + packed] = kept;
            packed += kept != 0 ? 1 : 0;
        }
        return packed;
    }

#if defined(__x86_64__)
    [[gnu::target(BT_AVX2_FEATURES)]] static std::size_t pack(Avx2 /*level*/, const Word* keep,
                                                              const Word* from, Word* to,
                                                              std::size_t lanes) {
        std::size_t packed = 0;
        for (std::size_t lane = 0; lane < lanes; lane += avx2_lanes) {
            const unsigned dropped = zero_lanes(keep + lane);
            const void* order = orders<Word>.by_dropped[dropped];
#pragma GCC unroll 16
            for (std::size_t row = 0; row < Rows; ++row) {
                shuffle(order, from + row * FromStride + lane, to + row * ToStride + packed);
            }
            shuffle(order, keep + lane, to + Rows * ToStride + packed);
            packed += avx2_lanes - static_cast<std::size_t>(std::popcount(dropped));
        }
        return packed;
    }

    [[gnu::target(BT_AVX512_FEATURES)]] static std::size_t pack(Avx512 /*level*/, const Word* keep,
                                                                const Word* from, Word* to,
                                                                std::size_t lanes) {
        if constexpr (sizeof(Word) == 2) {
            return __builtin_cpu_supports("avx512vbmi2") ? pack_halfwords(keep, from, to, lanes)
                                                         : pack(Avx2{}, keep, from, to, lanes);
        }
        std::size_t packed = 0;
        for (std::size_t lane = 0; lane < lanes; lane += 64 / sizeof(Word)) {
            const __m512i kept = _mm512_loadu_si512(keep + lane);
            const unsigned mask = sizeof(Word) == 4 ? _mm512_test_epi32_mask(kept, kept)
                                                    : _mm512_test_epi64_mask(kept, kept);
#pragma GCC unroll 17
            for (std::size_t row = 0; row <= Rows; ++row) {
                const __m512i words =
                    row < Rows ? _mm512_loadu_si512(from + row * FromStride + lane) : kept;
                _mm512_storeu_si512(
                    to + row * ToStride + packed,
                    sizeof(Word) == 4
                        ? _mm512_mask_compress_epi32(words, static_cast<__mmask16>(mask), words)
                        : _mm512_mask_compress_epi64(words, static_cast<__mmask8>(mask), words));
            }
            packed += static_cast<std::size_t>(std::popcount(mask));
        }
        return packed;
    }

private:
    [[gnu::target(BT_AVX512_FEATURES ",avx512vbmi2"), gnu::noinline]] static std::size_t
    pack_halfwords(const Word* keep, const Word* from, Word* to, std::size_t lanes) {
        std::size_t packed = 0;
        for (std::size_t lane = 0; lane < lanes; lane += 32) {
            const __m512i kept = _mm512_loadu_si512(keep + lane);
            const __mmask32 mask = _mm512_test_epi16_mask(kept, kept);
#pragma GCC unroll 17
            for (std::size_t row = 0; row <= Rows; ++row) {
                const __m512i words =
                    row < Rows ? _mm512_loadu_si512(from + row * FromStride + lane) : kept;
                _mm512_storeu_si512(to + row * ToStride + packed,
                                    _mm512_mask_compress_epi16(words, mask, words));
            }
            packed += static_cast<std::size_t>(std::popcount(mask));
        }
        return packed;
    }

    static constexpr std::size_t avx2_lanes = Orders<Word>::lanes;

    [[gnu::target(BT_AVX2_FEATURES)]] static unsigned zero_lanes(const void* words) {
        if constexpr (sizeof(Word) == 2) {
            const __m128i zero = _mm_setzero_si128();
            const __m128i found =
                _mm_cmpeq_epi16(_mm_loadu_si128(static_cast<const __m128i*>(words)), zero);
            return static_cast<unsigned>(_mm_movemask_epi8(_mm_packs_epi16(found, zero)));
        }
        const __m256i loaded = _mm256_loadu_si256(static_cast<const __m256i*>(words));
        const __m256i zero = _mm256_setzero_si256();
        return static_cast<unsigned>(
            sizeof(Word) == 4
                ? _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(loaded, zero)))
                : _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(loaded, zero))));
    }

    [[gnu::target(BT_AVX2_FEATURES)]] static void shuffle(const void* order, const void* from,
                                                          void* to) {
        if constexpr (sizeof(Word) == 2) {
            _mm_storeu_si128(static_cast<__m128i*>(to),
                             _mm_shuffle_epi8(_mm_loadu_si128(static_cast<const __m128i*>(from)),
                                              _mm_load_si128(static_cast<const __m128i*>(order))));
        } else {
            _mm256_storeu_si256(
                static_cast<__m256i*>(to),
                _mm256_permutevar8x32_epi32(_mm256_loadu_si256(static_cast<const __m256i*>(from)),
                                            _mm256_load_si256(static_cast<const __m256i*>(order))));
        }
    }
#endif
};

}  // namespace bt::detail
