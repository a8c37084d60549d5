// Searches a subtree as a plain recursion, with the state in registers. It handles only the usual
// node. At anything else, such as a solution to report or the end of its budget, it unwinds and
// leaves the path that it was on, so that the dive can make frames for that path and go on.
#pragma once

#include <bt/abi.h>

#include <algorithm>
#include <array>
#include <bt/detail/cpu.hpp>
#include <bt/detail/kernels/cursor.hpp>
#include <bt/detail/members.hpp>
#include <bt/detail/recursion/bound_cache.hpp>
#include <bt/detail/recursion/key_cache.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <variant>

namespace bt::detail {

template <class Range>
inline constexpr bool is_mask = false;
template <class Word>
inline constexpr bool is_mask<Bits<Word>> = true;

// The number of choices must be known, and a level must be cheap enough for the gain to show. A
// model with an objective is spared the time to compile it for the other goals.
template <class M, bool Optimising, class Range = RangeOfChoices<M, Optimising>>
concept FitsRecursion =
    Optimising == HasSense<M> && (is_mask<Range> || Indexable<Range>) &&
    std::is_trivially_destructible_v<Range> && sizeof(Cursor<Range, ChoiceOf<M>>) <= 1024 &&
    sizeof(ChoiceOf<M>) <= 64 &&
    (HasUndo<M> || (std::is_trivially_copyable_v<StateOf<M>> && sizeof(StateOf<M>) <= 128));

template <class M, bool Optimising>
class Recursion {
public:
    using State = StateOf<M>;
    static constexpr std::size_t max_height = 96;

    struct Outcome {
        bool is_whole;
        std::uint64_t nodes, refused, cut;
        Uint128 count;
    };

    explicit Recursion(const bt_dive_setup& setup)
        : keys(setup.pass), shared_(*setup.shared), counts_(setup.goal == BT_GOAL_COUNT) {}

    KeyCache<M> keys;

    // Of all that it has left for not beating the best.
    Gain cut_ceiling() const { return cut_ceiling_; }

    // Slow members would gain nothing from a recursion, and delay a stop in it.
    bool is_worthwhile() const { return between_looks_ != 0; }

    // Tells it of a slice of the dive.
    void record(const bt_tally& tally, double seconds) {
        const auto steps = static_cast<double>(tally.nodes + tally.refused);
        if (steps <= 16) return;
        // Each look for a stop is a mispredicted branch, so the quickest members get fewer.
        const double in_time = std::clamp<double>(steps * 40e-6 / seconds, most_choices, 4096);
        between_looks_ = seconds > steps * 2e-6 ? 0 : static_cast<std::int64_t>(in_time);
        if constexpr (caches_bounds) {
            if (is_worthwhile()) bounds_.record(tally.nodes, seconds);
        }
    }

    // Below an open state, for at most this many choices and levels. The state is left as it was.
    template <class Level>
    BT_INLINE Outcome search(const M& model, State& state, Gain gain, Gain best,
                             std::uint64_t steps, std::size_t depth, std::size_t height) {
        height = std::min(height, max_height);
        deepest_ = depth + height;
        best_ = best;
        cut_level_ = gains::cut_level(best);
        const auto allowed = static_cast<std::int64_t>(std::min(steps, one_ending - 1));
        left_ = 0;
        reserve_ = allowed;
        weights_ = 0;
        height_ = 0;
        const Tally tally =
            is_modest(gain) ? begin<Level>(model, state, gain, height) : interrupt_at(0);
        const std::uint64_t nodes = tally % one_ending;
        const std::uint64_t endings = tally / one_ending % one_ending;
        return {!is_interrupted(tally), nodes,
                static_cast<std::uint64_t>(allowed - reserve_ - left_) - nodes,
                Optimising ? endings : 0, Optimising ? 0 : weights_ + endings};
    }

    // Where it was interrupted, the deepest first: the position of the choice that is next, or at
    // which a member threw, and then those of the choices that led there.
    std::span<const std::uint64_t> positions() const { return {positions_.data(), height_}; }

private:
    using Range = RangeOfChoices<M, Optimising>;
    using Choice = ChoiceOf<M>;
    static constexpr bool in_place = HasUndo<M>;
    static constexpr bool caches_bounds = Optimising && FitsBoundCache<M>;
    using Passed = std::conditional_t<in_place, State&,
                                      std::conditional_t<sizeof(State) <= 16, State, const State&>>;
    static constexpr std::int64_t most_choices = 256;  // at a node

    // Below 2^61 either way. If a gain and its wrapped sum with any number both are, that sum is
    // exact, which is quicker to test than each way in which it might not be.
    BT_INLINE static bool is_modest(Gain gain) {
        Gain product = 0;
        return !__builtin_mul_overflow(gain, 4, &product);
    }
    BT_INLINE static Gain wrapped_sum(Gain gain, std::int64_t number) {
        const auto a = static_cast<std::uint64_t>(gain);
        const auto b = static_cast<std::uint64_t>(number);
        return static_cast<Gain>(minimizes<M> ? a - b : a + b);
    }

    // What a subtree held, in one register: its nodes, and above those the ones that ended a path.
    // Those are the cuts of an optimiser, and otherwise the solutions.
    using Tally = std::uint64_t;
    static constexpr Tally one_ending = 1 << 20;
    static constexpr Tally interrupted = Tally{1} << 63;
    static bool is_interrupted(Tally tally) { return tally >= interrupted; }

    // These stand for a level in the copies of the recursion that use a cache. A test at each node
    // would slow a light model by a tenth.
    template <class Level>
    struct SkippingRepeats : Level {
        static constexpr bool looks_up_keys = true;
    };
    template <class Level>
    struct Caching : Level {
        static constexpr bool looks_up_bounds = true;
    };

    template <class Level>
    BT_INLINE Tally begin(const M& model, Passed state, Gain gain, std::size_t room) {
        if constexpr (Optimising && FitsKeyCache<M>) {
            if (keys.is_in_use()) return descend<SkippingRepeats<Level>>(model, state, gain, room);
        }
        if constexpr (caches_bounds) {
            if (bounds_.is_in_use()) return descend<Caching<Level>>(model, state, gain, room);
        }
        return descend<Level>(model, state, gain, room);
    }

    template <class Level>
    BT_INLINE Tally descend(const M& model, Passed state, Gain gain, std::size_t room) {
        if constexpr (Optimising && HasValue<M>) {
            return Level::template call<&visit<Level, Gain>, Recursion&, const M&, Passed,
                                        std::size_t, Gain>(*this, model, state, room, gain);
        } else {
            return Level::template call<&visit<Level>, Recursion&, const M&, Passed, std::size_t>(
                *this, model, state, room);
        }
    }

    template <class Level, class... Gained>
    BT_INLINE static Tally visit(Recursion& self, const M& model, Passed state, std::size_t room,
                                 Gained... gained) {
        const Gain gain = (Gain{0} + ... + gained);
        if (room == 0) [[unlikely]]
            return self.interrupt_at(0);
        return self.template try_choices<Level>(model, state, gain, room);
    }

    BT_INLINE Tally interrupt_at(std::uint64_t position) {
        positions_[height_++] = position;
        return interrupted;
    }

    BT_INLINE bool pay_for(std::uint64_t choices) {
        if (choices > most_choices) [[unlikely]]
            return false;
        left_ -= static_cast<std::int64_t>(choices);
        if (left_ >= 0) [[likely]]
            return true;
        const std::int64_t drawn = std::min(reserve_, between_looks_);
        reserve_ -= drawn;
        left_ += drawn;
        if (left_ >= 0 && gains::attention_of(shared_) == 0) return true;
        left_ += static_cast<std::int64_t>(choices);
        return false;
    }

    template <class Level, bool IsDeepest = false>
    BT_INLINE Tally try_choices(const M& model, Passed state, Gain gain, std::size_t room) {
        Range range = useful_choices_at<Level, Optimising>(model, state, gain, best_);
        const auto size = static_cast<std::uint64_t>(std::size(range));
        if (!pay_for(size)) [[unlikely]]
            return interrupt_at(0);
        Tally tally = 0;
        std::uint64_t position = 0;
        try {
            auto next = std::begin(range);
            const auto goes_on = [&]() BT_INLINE {
                auto choice = static_cast<Choice>(*next);
                if (!model.promising(std::as_const(state), std::as_const(choice))) return true;
                if constexpr (IsDeepest) {
                    return count_solution(model, state, choice, tally);
                } else {
                    return take<Level>(model, state, choice, gain, room, tally);
                }
            };
            if constexpr (!Optimising && !IsDeepest && !is_mask<Range>) {
                // Such as the moves on a board. Unrolled, each has a branch of its own.
                if (__builtin_constant_p(size <= 8) != 0 && size <= 8) {
#pragma GCC unroll 8
                    for (; position < size; ++position, ++next) {
                        if (!goes_on()) [[unlikely]]
                            return stop_at(position, size, tally);
                    }
                    return tally;
                }
            }
            for (; position < size; ++position, ++next) {
                if constexpr (in_place && !IsDeepest && std::is_move_assignable_v<Choice>) {
                    // Where the state changes, `promising` must read it anew for each choice. So
                    // refused choices get a loop of their own.
                    auto choice = static_cast<Choice>(*next);
                    while (!model.promising(std::as_const(state), std::as_const(choice))) {
                        if (++position == size) return tally;
                        choice = static_cast<Choice>(*++next);
                    }
                    if (take<Level>(model, state, choice, gain, room, tally)) [[likely]]
                        continue;
                } else if (goes_on()) [[likely]] {
                    continue;
                }
                return stop_at(position, size, tally);
            }
        } catch (...) {
            interrupt_at(position);
            throw;
        }
        return tally;
    }

    // The choice itself is still to be taken, unless it was interrupted further down.
    BT_INLINE Tally stop_at(std::uint64_t position, std::uint64_t size, Tally tally) {
        left_ += static_cast<std::int64_t>(size - position) - (height_ == 0 ? 0 : 1);
        return tally | interrupt_at(position);
    }

    // False unless the choice ends a solution. With no branch between `apply` and `undo`, the
    // compiler can often drop both.
    BT_INLINE bool count_solution(const M& model, Passed state, const Choice& choice,
                                  Tally& tally) {
        std::conditional_t<in_place, State&, State> child = state;
        apply_choice(model, child, choice);
        const bool is_complete = model.complete(std::as_const(child));
        if constexpr (in_place) model.undo(child, choice);
        tally += is_complete ? 1 + one_ending : 0;
        return is_complete;
    }

    // This and `settle` are false to interrupt.
    template <class Level>
    BT_INLINE bool take(const M& model, Passed state, const Choice& choice, Gain gain,
                        std::size_t room, Tally& tally) {
        if constexpr (Optimising && HasValue<M>) {
            gain = wrapped_sum(gain, model.value(std::as_const(state), choice));
            if (!is_modest(gain)) [[unlikely]]
                return false;
        }
        std::conditional_t<in_place, State&, State> child = state;
        apply_choice(model, child, choice);
        const bool goes_on = settle<Level>(model, child, gain, room, tally);
        if constexpr (in_place) model.undo(child, choice);
        return goes_on;
    }

    template <class Level>
    BT_INLINE std::int64_t bound_of(const M& model, const State& state) {
        if constexpr (requires { Level::looks_up_bounds; }) {
            return bounds_.bound(model, state);
        } else {
            return bound_at<Level, true>(model, state);
        }
    }

    template <class Level>
    BT_INLINE bool is_cut(const M& model, const State& state, Gain gain) {
        if constexpr (Optimising && HasBound<M>) {
            const std::int64_t bound = bound_of<Level>(model, state);
            Gain ceiling = wrapped_sum(gain, bound);
            if (!is_modest(ceiling)) [[unlikely]]
                ceiling = gains::add_estimate(gain, bound, minimizes<M>);
            if (ceiling > cut_level_) return false;
            note_cut(ceiling);
            return true;
        }
        return false;
    }

    BT_INLINE void note_cut(Gain ceiling) {
        if (ceiling > cut_ceiling_) [[unlikely]]
            cut_ceiling_ = ceiling;
    }

    template <class Level>
    BT_INLINE bool settle(const M& model, State& state, Gain gain, std::size_t room, Tally& tally) {
        if (model.complete(std::as_const(state))) {
            const Gain total = final_gain<Optimising>(model, state, gain);
            if (Optimising ? total > best_ : !counts_) [[unlikely]]
                return false;
            if constexpr (Optimising) note_cut(total);
            if constexpr (HasWeight<M>) weights_ += weight_of(model, state);
            tally += Optimising || HasWeight<M> ? 1 : 1 + one_ending;
            return true;
        }
        if (is_cut<Level>(model, state, gain)) {
            tally += 1 + one_ending;
            return true;
        }
        if constexpr (requires { Level::looks_up_keys; }) {
            if (keys.is_repeat(model, state, gain, deepest_ - room + 1)) {
                ++tally;
                return true;
            }
        }
        if constexpr (!Optimising && !HasWeight<M>) {
            // Most nodes of a count are its deepest, and those need no call.
            if (room == room_above_leaves_) {
                tally += 1 + try_choices<Level, true>(model, state, gain, 1);
                return !is_interrupted(tally);
            }
        }
        // Only this copy has an address, so a node that is cut need never be made whole.
        // A larger state mostly holds an array, and is in memory anyway.
        std::conditional_t<(in_place || sizeof(State) > 16), State&, State> opened = state;
        tally += 1 + descend<Level>(model, opened, gain, room - 1);
        return !is_interrupted(tally);
    }

    const bt_shared& shared_;
    bool counts_;
    std::size_t room_above_leaves_ = counts_ ? 2 : 0;  // no node has a room of 0
    Gain best_ = no_gain, cut_level_ = no_gain;        // they hold for a whole call of `search`
    std::int64_t left_ = 0;           // choices; a node pays for all of its own when it is opened
    std::int64_t reserve_ = 0;        // those that it may draw after a look for a stop
    std::int64_t between_looks_ = 0;  // those that it draws at a time
    Gain cut_ceiling_ = no_gain;
    std::size_t deepest_ = 0;  // the depth of a node that has no room
    Uint128 weights_ = 0;
    std::size_t height_ = 0;
    std::conditional_t<caches_bounds, BoundCache<M>, std::monostate> bounds_;
    std::array<std::uint64_t, max_height + 1> positions_;
};

}  // namespace bt::detail
