// Packs the nodes of one vector whose word in `keep` is not zero, and returns how many those are. A
// node is one lane of `Rows` rows, and its word of `keep`, which becomes row `Rows` of `to`.
//
// A whole vector is written to each row, so junk follows what is packed. `to` may overlap `from` if
// it does not start after it.
//
// It uses the built-ins that Clang and g++ 11 share: <immintrin.h> would add half a second to the
// compiling of every plugin.
#pragma once

#include <bit>
#include <bt/detail/cpu.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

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
        Longs256 words;
        std::memcpy(&words, keep, sizeof words);
        if constexpr (sizeof(Word) == 2) {
            // Bits 0 to 7 and 16 to 23, for the two halves.
            const auto dropped = static_cast<std::uint32_t>(__builtin_ia32_pmovmskb256(
                __builtin_ia32_packsswb256(Shorts256(words) == 0, Shorts256{})));
            const std::uint32_t of_low = dropped & 0xff;
            Ints128 first, second;
            std::memcpy(&first, orders<Word>.by_dropped[of_low], sizeof first);
            std::memcpy(&second, orders<Word>.by_dropped[dropped >> 16], sizeof second);
            const auto order = Bytes256(__builtin_ia32_vinsertf128_si256(
                __builtin_ia32_vinsertf128_si256(Ints256{}, first, 0), second, 1));
            Word* const high = to + 8 - std::popcount(of_low);
#pragma GCC unroll 17
            for (std::size_t row = 0; row <= Rows; ++row) {
                std::memcpy(&words, row_of(row, keep, from), sizeof words);
                words = Longs256(__builtin_ia32_pshufb256(Bytes256(words), order));
                first = __builtin_ia32_vextractf128_si256(Ints256(words), 0);
                second = __builtin_ia32_vextractf128_si256(Ints256(words), 1);
                std::memcpy(to + row * ToStride, &first, sizeof first);
                std::memcpy(high + row * ToStride, &second, sizeof second);
            }
            return 16 - static_cast<std::size_t>(std::popcount(dropped));
        } else {
            const auto dropped = static_cast<std::uint32_t>(
                sizeof(Word) == 4 ? __builtin_ia32_movmskps256(Floats256(Ints256(words) == 0))
                                  : __builtin_ia32_movmskpd256(Doubles256(words == 0)));
            Ints256 order;
            std::memcpy(&order, orders<Word>.by_dropped[dropped], sizeof order);
#pragma GCC unroll 17
            for (std::size_t row = 0; row <= Rows; ++row) {
                std::memcpy(&words, row_of(row, keep, from), sizeof words);
                words = Longs256(__builtin_ia32_permvarsi256(Ints256(words), order));
                std::memcpy(to + row * ToStride, &words, sizeof words);
            }
            return Orders<Word>::lanes - static_cast<std::size_t>(std::popcount(dropped));
        }
    }

    // Each compress goes to a register: straight to memory it is very slow on some processors.
    [[gnu::target(BT_AVX512_FEATURES)]] static std::size_t pack(Avx512 /*level*/, const Word* keep,
                                                                const Word* from, Word* to) {
        Longs512 words;
        std::memcpy(&words, keep, sizeof words);
        const unsigned mask =
            sizeof(Word) == 4
                ? __builtin_ia32_cmpd512_mask(Ints512(words), Ints512{}, not_equal, 0xffff)
                : __builtin_ia32_cmpq512_mask(words, Longs512{}, not_equal, 0xff);
#pragma GCC unroll 17
        for (std::size_t row = 0; row <= Rows; ++row) {
            std::memcpy(&words, row_of(row, keep, from), sizeof words);
            words = sizeof(Word) == 4
                        ? Longs512(__builtin_ia32_compresssi512_mask(
                              Ints512(words), Ints512(words), static_cast<std::uint16_t>(mask)))
                        : __builtin_ia32_compressdi512_mask(words, words,
                                                            static_cast<std::uint8_t>(mask));
            std::memcpy(to + row * ToStride, &words, sizeof words);
        }
        return static_cast<std::size_t>(std::popcount(mask));
    }

    [[gnu::target(BT_VBMI2_FEATURES)]] static std::size_t pack(Vbmi2 /*level*/, const Word* keep,
                                                               const Word* from, Word* to) {
        Shorts512 words;
        std::memcpy(&words, keep, sizeof words);
        const std::uint32_t mask =
            __builtin_ia32_cmpw512_mask(words, Shorts512{}, not_equal, UINT32_MAX);
#pragma GCC unroll 17
        for (std::size_t row = 0; row <= Rows; ++row) {
            std::memcpy(&words, row_of(row, keep, from), sizeof words);
            words = __builtin_ia32_compresshi512_mask(words, words, mask);
            std::memcpy(to + row * ToStride, &words, sizeof words);
        }
        return static_cast<std::size_t>(std::popcount(mask));
    }

private:
    using Ints128 [[gnu::vector_size(16)]] = int;
    using Bytes256 [[gnu::vector_size(32)]] = char;
    using Shorts256 [[gnu::vector_size(32)]] = short;
    using Ints256 [[gnu::vector_size(32)]] = int;
    using Longs256 [[gnu::vector_size(32)]] = long long;
    using Floats256 [[gnu::vector_size(32)]] = float;
    using Doubles256 [[gnu::vector_size(32)]] = double;
    using Shorts512 [[gnu::vector_size(64)]] = short;
    using Ints512 [[gnu::vector_size(64)]] = int;
    using Longs512 [[gnu::vector_size(64)]] = long long;
    static constexpr int not_equal = 4;

    static const Word* row_of(std::size_t row, const Word* keep, const Word* from) {
        return row < Rows ? from + row * FromStride : keep;
    }
#endif
};

}  // namespace bt::detail
