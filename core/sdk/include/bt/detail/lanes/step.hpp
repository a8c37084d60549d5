// One lane's share of a step: what a dive does with one choice, in a form that the compiler can
// vectorise. The members are called exactly where a dive would call them; it is the compiler that
// turns the tests into masks.
#pragma once

#include <algorithm>
#include <bt/detail/lanes/layout.hpp>
#include <bt/detail/members.hpp>
#include <cstdint>
#include <optional>
#include <utility>

namespace bt::detail {

// Gains in lanes count from the root of the subtree, and are below `limit` in size. So they fit in
// 32 bits with room to spare, and need no check for overflow.
struct NarrowGain {
    static constexpr std::int32_t limit = 1 << 29;
    static constexpr std::int32_t none = INT32_MIN;

    // Nothing when the numbers are too large for lanes.
    static std::optional<std::int32_t> to_beat(Gain best, Gain at_root) {
        if (at_root < limit - unlimited || at_root > unlimited - limit) return std::nullopt;
        if (best == no_gain) return none;
        if (best <= at_root - limit || best >= at_root + limit) return std::nullopt;
        return static_cast<std::int32_t>(best - at_root);
    }

    // A value or a bound that is clamped still takes the sum past the limit.
    BT_INLINE static std::int32_t add(std::int32_t gain, std::int64_t value, bool minimize) {
        const auto clamped = static_cast<std::uint32_t>(
            std::max(std::min(value, std::int64_t{2} * limit), std::int64_t{-2} * limit));
        const auto before = static_cast<std::uint32_t>(gain);
        return static_cast<std::int32_t>(minimize ? before - clamped : before + clamped);
    }

    BT_INLINE static bool fits(std::int32_t gain) {
        return static_cast<std::uint32_t>(gain) + (limit - 1) < 2 * limit - 1;
    }
};

// What became of a choice. Those of a lane are summed over a step, with 8 bits for each kind.
template <class Word>
struct LaneOutcome {
    static constexpr Word taken = 1, solved = 256;  // a solution that matters
    static constexpr Word cut = 1, too_wide = 256;
    Word of_search = 0;
    Word of_gain = 0;
};

// Makes `state` the child, and writes its rows. `next` is any state with the child's layer.
template <bool Optimising, class M, class Layout = LaneLayout<M, Optimising>,
          class Word = typename Layout::Word>
BT_INLINE inline LaneOutcome<Word> take_in_lane(const M& model, StateOf<M>& state,
                                                ChoiceOf<M> choice, const StateOf<M>& next,
                                                std::int32_t gain, std::int32_t to_beat,
                                                Word* child) {
    using Outcome = LaneOutcome<Word>;
    Outcome outcome{.of_search = Outcome::taken};
    if constexpr (Optimising && HasValue<M>) {
        gain = NarrowGain::add(gain, model.value(std::as_const(state), choice), minimizes<M>);
        outcome.of_gain = static_cast<Word>(!NarrowGain::fits(gain) * Outcome::too_wide);
    }
    model.apply(state, choice);
    if constexpr (HasNextLayer<M>) state.layer = next.layer;
    Layout::store(state, child, 1);
    Layout::store_gain(gain, child, 1);
    if (model.complete(std::as_const(state))) {
        if constexpr (Optimising && HasTotal<M>) {
            gain = NarrowGain::add(0, model.objective(std::as_const(state)), minimizes<M>);
            outcome.of_gain = static_cast<Word>(!NarrowGain::fits(gain) * Outcome::too_wide);
        }
        outcome.of_search |= static_cast<Word>((!Optimising || gain > to_beat) * Outcome::solved);
        return outcome;
    }
    if constexpr (Optimising && HasBound<M>) {
        if (NarrowGain::add(gain, model.bound(std::as_const(state)), minimizes<M>) <= to_beat) {
            outcome.of_gain |= Outcome::cut;
            return outcome;
        }
    }
    child[Layout::open_row] =
        useful_choices<Optimising>(model, state, gain,
                                   to_beat == NarrowGain::none ? no_gain : to_beat)
            .mask;
    return outcome;
}

}  // namespace bt::detail
