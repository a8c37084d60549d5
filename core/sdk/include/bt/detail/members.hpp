// Which members a model has, and how the kernels call the optional ones.
#pragma once

#include <bt/abi.h>

#include <bt/detail/cpu.hpp>
#include <bt/detail/keys.hpp>
#include <bt/gain.hpp>
#include <bt/model.hpp>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace bt::detail {

__extension__ using Uint128 = unsigned __int128;

template <class M>
using StateOf = typename M::State;
template <class M>
using ChoiceOf = typename M::Choice;

// An integer that an int64 holds without loss.
template <class T>
concept Whole = std::integral<std::remove_cvref_t<T>> &&
                (std::is_signed_v<std::remove_cvref_t<T>> || sizeof(T) < sizeof(std::int64_t)) &&
                sizeof(T) <= sizeof(std::int64_t);

template <class T>
concept Truth = std::same_as<std::remove_cvref_t<T>, bool>;

template <class Range, class Item>
concept RangeOf = requires(Range& range) {
    { *std::begin(range) } -> std::convertible_to<Item>;
    std::begin(range) != std::end(range);
};

template <class M>
concept HasRoot = requires(const M& m) {
    { m.root() } -> std::convertible_to<StateOf<M>>;
};
template <class M>
concept HasPlainChoices = requires(const M& m, const StateOf<M>& s) {
    { m.choices(s) } -> RangeOf<ChoiceOf<M>>;
};
template <class M>
concept HasChoicesToBeat = requires(const M& m, const StateOf<M>& s, std::int64_t to_beat) {
    { m.choices(s, to_beat) } -> RangeOf<ChoiceOf<M>>;
};
template <class M>
concept HasPromising = requires(const M& m, const StateOf<M>& s, const ChoiceOf<M>& c) {
    { m.promising(s, c) } -> Truth;
};
template <class M>
concept HasComplete = requires(const M& m, const StateOf<M>& s) {
    { m.complete(s) } -> Truth;
};

// A member that also takes a temporary takes its state by value or as const, and changes nothing.
template <class M>
concept HasApply = requires(const M& m, StateOf<M>& s, const ChoiceOf<M>& c) {
    { m.apply(s, c) } -> std::same_as<void>;
} && !requires(const M& m, StateOf<M> s, const ChoiceOf<M>& c) { m.apply(std::move(s), c); };
template <class M>
concept HasUndo = requires(const M& m, StateOf<M>& s, const ChoiceOf<M>& c) {
    { m.undo(s, c) } -> std::same_as<void>;
} && !requires(const M& m, StateOf<M> s, const ChoiceOf<M>& c) { m.undo(std::move(s), c); };

template <class M>
concept HasSense = requires { typename std::integral_constant<Sense, M::sense>; };
template <class M>
concept HasValue = requires(const M& m, const StateOf<M>& s, const ChoiceOf<M>& c) {
    { m.value(s, c) } -> Whole;
};
// Beside `value`, or without `sense`, `objective` is an ordinary name.
template <class M>
concept HasTotal = HasSense<M> && !HasValue<M> && requires(const M& m, const StateOf<M>& s) {
    { m.objective(s) } -> Whole;
};
template <class M>
concept HasHeapBytes = requires(const M& m, const StateOf<M>& s) {
    { m.bt_heap_bytes(s) } -> std::integral;
};
template <class M>
concept HasChoiceId = requires(const M& m, const StateOf<M>& s, const ChoiceOf<M>& c) {
    { m.bt_choice_id(s, c) } -> std::integral;
};
template <class M>
concept HasMove = requires(const M& m, std::vector<std::uint64_t>& ids, std::uint64_t random) {
    { m.bt_move(ids, random) } -> std::same_as<void>;
};
template <class M>
concept HasHint = requires(const M& m) {
    { m.bt_hint() } -> std::same_as<std::vector<std::uint64_t>>;
};
template <class M>
concept HasBound = requires(const M& m, const StateOf<M>& s) {
    { m.bound(s) } -> Whole;
};
template <class M>
concept HasGuide = requires(const M& m, const StateOf<M>& s) {
    { m.guide(s) } -> Whole;
};
template <class M>
concept HasKey = requires(const M& m, const StateOf<M>& s) {
    { m.key(s) } -> KeyLike;
};
template <class M>
concept HasGroup = requires(const M& m, const StateOf<M>& s) {
    { m.group(s) } -> KeyLike;
};
template <class M>
concept HasDominates = requires(const M& m, const StateOf<M>& s) {
    { m.dominates(s, s) } -> Truth;
};
template <class M>
concept HasWeight = requires(const M& m, const StateOf<M>& s) {
    { m.symmetry_weight(s) } -> std::unsigned_integral;
};
template <class M>
concept HasStarts = requires(const M& m) {
    { m.symmetry_starts()[m.symmetry_starts().size()] } -> std::convertible_to<Start<StateOf<M>>>;
    requires std::is_lvalue_reference_v<decltype(m.symmetry_starts())>;
};

template <class State>
inline constexpr bool is_layered = false;
template <class Own, class Layer>
inline constexpr bool is_layered<Layered<Own, Layer>> = true;

template <class M>
concept HasNextLayer = is_layered<StateOf<M>> && requires(const M& m, const StateOf<M>& s) {
    { m.next_layer(s.layer) } -> std::same_as<decltype(s.layer)>;
};

// Such a model never has a solution to print, nor a use for any kernel but the counting dive.
template <class M>
concept OnlyCounts = HasWeight<M> || (HasStarts<M> && !HasRoot<M>);

template <class M>
constexpr std::uint32_t sense_of() {
    if constexpr (HasSense<M>) return static_cast<std::uint32_t>(M::sense);
    return BT_SENSE_NONE;
}

template <class M>
inline constexpr bool minimizes = sense_of<M>() == BT_SENSE_MINIMIZE;

template <class M>
decltype(auto) all_choices(const M& model, const StateOf<M>& state) {
    if constexpr (HasPlainChoices<M>) {
        return model.choices(state);
    } else {
        return model.choices(state, gains::value_to_beat(no_gain, 0, minimizes<M>));
    }
}

// Whatever `apply` does to a layer is dropped, so that every kernel sees the same children.
template <class M>
BT_INLINE inline void apply_choice(const M& model, StateOf<M>& state, const ChoiceOf<M>& choice) {
    if constexpr (HasNextLayer<M>) {
        const auto next = model.next_layer(std::as_const(state.layer));
        model.apply(state, choice);
        state.layer = next;
    } else {
        model.apply(state, choice);
    }
}

// The choices, less any tail that the model knows cannot beat `best`.
template <bool Optimising, class M>
decltype(auto) useful_choices(const M& model, const StateOf<M>& state, Gain gain, Gain best) {
    if constexpr (Optimising && HasChoicesToBeat<M>) {
        // Arithmetic on "nothing to beat" overflows easily, so a model is spared it if it can be.
        if constexpr (std::same_as<decltype(all_choices(model, state)),
                                   decltype(model.choices(state, gain))> &&
                      HasPlainChoices<M>) {
            if (best == no_gain) return model.choices(state);
        }
        return model.choices(state, gains::value_to_beat(best, gain, minimizes<M>));
    } else {
        return all_choices(model, state);
    }
}

template <class M, bool Optimising>
using RangeOfChoices = decltype(useful_choices<Optimising>(std::declval<const M&>(),
                                                           std::declval<StateOf<M>&>(), 0, 0));

template <bool Optimising, class M>
Gain gain_after(const M& model, const StateOf<M>& state, const ChoiceOf<M>& choice, Gain gain) {
    if constexpr (Optimising && HasValue<M>)
        return gains::add_value(gain, model.value(state, choice), minimizes<M>);
    return 0;
}

// The gain of a solution, from its complete state and the gain along its path.
template <bool Optimising, class M>
Gain final_gain(const M& model, const StateOf<M>& state, Gain gain) {
    if constexpr (Optimising && requires { model.plain_final_gain(state, gain); })
        return model.plain_final_gain(state, gain);
    if constexpr (Optimising && HasTotal<M>)
        return gains::add_value(0, model.objective(state), minimizes<M>);
    return gain;
}

template <class M>
std::int64_t call_bound(const M& model, const StateOf<M>& state) {
    return model.bound(state);
}

// A kernel at a CPU level asks through these. The bound of a large state, and choices that are put
// in a list, cost far more than a call, so each is compiled once for a level and not in each
// kernel. Any other bound is inlined only in the loop in which a dive spends its time.
template <class M>
inline constexpr bool has_large_state = sizeof(StateOf<M>) > 64;

template <class Level, bool IsInlined, class M>
BT_INLINE inline std::int64_t bound_at(const M& model, const StateOf<M>& state) {
    if constexpr (IsInlined && (!has_large_state<M> || HasUndo<M>)) {
        return model.bound(state);
    } else {
        return Level::template call<&call_bound<M>, const M&, const StateOf<M>&>(model, state);
    }
}

template <class Level, bool Optimising, bool IsInlined = false, class M>
BT_INLINE inline Gain ceiling_at(const M& model, const StateOf<M>& state, Gain gain) {
    if constexpr (Optimising && HasBound<M>)
        return gains::add_estimate(gain, bound_at<Level, IsInlined>(model, state), minimizes<M>);
    return unlimited;
}

template <class Level, bool Optimising, class M>
BT_INLINE inline decltype(auto) useful_choices_at(const M& model, const StateOf<M>& state,
                                                  Gain gain, Gain best) {
    using Range = RangeOfChoices<M, Optimising>;
    constexpr bool is_list =
        !std::is_reference_v<Range> &&
        (!std::is_trivially_destructible_v<Range> || (sizeof(Range) > 32 && has_large_state<M>));
    if constexpr (is_list) {
        return Level::template call<&useful_choices<Optimising && HasChoicesToBeat<M>, M>, const M&,
                                    const StateOf<M>&, Gain, Gain>(model, state, gain, best);
    } else {
        return useful_choices<Optimising>(model, state, gain, best);
    }
}

template <class M>
std::uint64_t weight_of(const M& model, const StateOf<M>& state) {
    if constexpr (HasWeight<M>) return model.symmetry_weight(state);
    return 1;
}

// The address by which the plain members know a state.
template <class M>
const void* address_of(const StateOf<M>& state) {
    if constexpr (requires { M::plain_address_of(state); }) return M::plain_address_of(state);
    return std::addressof(state);
}

// Shows an open node with the key and group that the observer asked for, which live on this stack.
template <class M>
bool show_open(const M& model, const StateOf<M>& state, bt_node& node,
               const bt_observer& observer) {
    const auto show_with_group = [&] {
        if constexpr (HasGroup<M>) {
            if ((observer.show & BT_SHOW_GROUP) != 0) {
                const auto& group = model.group(state);
                const auto& flat_group = flattened(group);
                node.group = bytes_of(flat_group);
                return observer.visit(observer.context, &node);
            }
        }
        return observer.visit(observer.context, &node);
    };
    if constexpr (HasKey<M>) {
        if ((observer.show & BT_SHOW_KEY) != 0) {
            const auto& key = model.key(state);
            const auto& flat_key = flattened(key);
            node.key = bytes_of(flat_key);
            return show_with_group();
        }
    }
    return show_with_group();
}

}  // namespace bt::detail
