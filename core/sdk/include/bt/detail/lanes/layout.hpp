// How a node lies in a lane: one word of each of several rows. The first rows hold its state, less
// the layer of a bt::Layered. Under `best`, the next hold its gain since the root of the subtree.
// The last holds the choices not yet tried.
#pragma once

#include <algorithm>
#include <bt/choices.hpp>
#include <bt/detail/cpu.hpp>
#include <bt/detail/members.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

namespace bt::detail {

template <class State>
BT_INLINE inline auto& own_part(State& state) {
    if constexpr (is_layered<std::remove_const_t<State>>) {
        return state.own;
    } else {
        return state;
    }
}

template <class M>
using OwnPartOf = std::remove_reference_t<decltype(own_part(std::declval<StateOf<M>&>()))>;

template <class M, bool Optimising>
concept FitsLanes = std::same_as<RangeOfChoices<M, Optimising>,
                                 Bits<decltype(RangeOfChoices<M, Optimising>::mask)>> &&
                    std::is_trivially_copyable_v<StateOf<M>> && sizeof(StateOf<M>) <= 64 &&
                    sizeof(OwnPartOf<M>) <= 32 * sizeof(RangeOfChoices<M, Optimising>);

template <class M, bool Optimising>
class LaneLayout {
    using State = StateOf<M>;
    static constexpr std::size_t own_size = sizeof(OwnPartOf<M>);

    // As wide as the mask, unless the state is made of wider words and then as wide as those.
    static constexpr std::size_t word_size = std::clamp<std::size_t>(
        std::max(sizeof(RangeOfChoices<M, Optimising>), alignof(OwnPartOf<M>)), 2, 8);
    static constexpr std::size_t gain_row = (own_size + word_size - 1) / word_size;
    static constexpr std::size_t gain_rows = Optimising ? (4 + word_size - 1) / word_size : 0;

public:
    using Word =
        std::conditional_t<word_size == 2, std::uint16_t,
                           std::conditional_t<word_size == 4, std::uint32_t, std::uint64_t>>;
    static constexpr std::size_t open_row = gain_row + gain_rows;
    static constexpr std::size_t rows = open_row + 1;

    // `stride` is the distance from one row to the next.
    BT_INLINE static void load(State& state, const Word* lane, std::size_t stride) {
        auto* const bytes = reinterpret_cast<char*>(&own_part(state));
        each_row<gain_row>([&](std::size_t row) BT_INLINE {
            const Word word = lane[row * stride];
            std::memcpy(bytes + row * word_size, &word, bytes_in(row));
        });
    }

    BT_INLINE static void store(const State& state, Word* lane, std::size_t stride) {
        const auto* const bytes = reinterpret_cast<const char*>(&own_part(state));
        each_row<gain_row>([&](std::size_t row) BT_INLINE {
            Word word = 0;
            std::memcpy(&word, bytes + row * word_size, bytes_in(row));
            lane[row * stride] = word;
        });
    }

    BT_INLINE static std::int32_t load_gain(const Word* lane, std::size_t stride) {
        std::uint32_t bits = 0;
        if constexpr (gain_rows > 0) bits = static_cast<std::uint32_t>(lane[gain_row * stride]);
        if constexpr (gain_rows > 1) bits |= std::uint32_t{lane[(gain_row + 1) * stride]} << 16;
        return static_cast<std::int32_t>(bits);
    }

    BT_INLINE static void store_gain(std::int32_t gain, Word* lane, std::size_t stride) {
        const auto bits = static_cast<std::uint32_t>(gain);
        if constexpr (gain_rows > 0) lane[gain_row * stride] = static_cast<Word>(bits);
        if constexpr (gain_rows > 1) lane[(gain_row + 1) * stride] = static_cast<Word>(bits >> 16);
    }

    BT_INLINE static void copy_to_lane(const Word* node, Word* lane, std::size_t stride) {
        each_row<rows>([&](std::size_t row) BT_INLINE { lane[row * stride] = node[row]; });
    }

private:
    static constexpr std::size_t bytes_in(std::size_t row) {
        return row + 1 < gain_row ? word_size : own_size - row * word_size;
    }

    // With no loop, so that offsets are constant and the compiler keeps each field in a register.
    template <std::size_t Count, class Use>
    BT_INLINE static void each_row(const Use& use) {
        [&]<std::size_t... Row>(std::index_sequence<Row...>)
            BT_INLINE { (use(Row), ...); }(std::make_index_sequence<Count>{});
    }
};

}  // namespace bt::detail
