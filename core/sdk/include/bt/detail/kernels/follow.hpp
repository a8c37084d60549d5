// The follow kernel: replays a list of choices that may have been made under another prefix.
#pragma once

#include <bt/abi.h>

#include <algorithm>
#include <bt/detail/cpu.hpp>
#include <bt/detail/kernels/bytes_id.hpp>
#include <bt/detail/kernels/cursor.hpp>
#include <bt/detail/members.hpp>
#include <cstdint>
#include <optional>
#include <utility>

namespace bt::detail {

template <class M>
BT_INLINE inline std::uint64_t id_of(const M& model, const StateOf<M>& state, ChoiceOf<M> choice,
                                     [[maybe_unused]] const unsigned char* mask) {
    if constexpr (HasChoiceId<M>) {
        return static_cast<std::uint64_t>(model.bt_choice_id(state, choice));
    } else {
        clear_padding(choice);
        return id_of_bytes(std::addressof(choice), sizeof choice, mask);
    }
}

// Of the first `reach` wanted choices, the one to take. It is moved to the front, with its
// position.
template <class Level, class M>
BT_INLINE inline std::optional<ChoiceOf<M>> find_wanted(const M& model, const StateOf<M>& state,
                                                        bt_follow& list, std::size_t reach) {
    using Choice = ChoiceOf<M>;
    bt_step* const wanted = list.wanted + list.next;
    const auto choices = [&]() BT_INLINE -> decltype(auto) {
        return useful_choices_at<Level, false>(model, state, 0, no_gain);
    };
    Cursor<decltype(choices()), Choice> cursor(std::in_place, choices);
    const auto id_at = [&](const Choice& choice, std::uint64_t position) BT_INLINE {
        return list.by_position ? position : id_of(model, state, choice, list.id_mask);
    };
    const auto is_promising = [&](const Choice& choice)
                                  BT_INLINE { return model.promising(state, choice); };
    if constexpr (requires { cursor.at(0); }) {
        if (const std::uint64_t hint = wanted->position;
            hint < cursor.limit() && !list.in_model_order) {
            Choice choice = cursor.at(hint);
            if (id_at(choice, hint) == wanted->id && is_promising(choice)) [[likely]]
                return choice;
        }
    }
    // Many are refused in a look ahead, and asking that first spares a search of the list.
    const bool asks_first = reach > 4;
    std::optional<Choice> found;
    std::uint64_t position = 0;
    for (; cursor.more(); ++position) {
        Choice choice = cursor.take();
        if (asks_first && !is_promising(choice)) continue;
        const std::uint64_t id = id_at(choice, position);
        std::size_t rank = 0;
        while (rank < reach && wanted[rank].id != id) ++rank;
        if (rank == reach || (!asks_first && !is_promising(choice))) continue;
        found.emplace(choice);
        wanted[rank].position = position;
        reach = rank;
        if (rank == 0 || list.in_model_order) break;
    }
    list.offered += position;
    if (found && reach != 0) {
        for (std::size_t rank = reach; rank != 0; --rank) std::swap(wanted[rank], wanted[rank - 1]);
        list.moved_end = std::max(list.moved_end, list.next + reach + 1);
    }
    return found;
}

template <class Level = Unflattened, class M>
BT_INLINE inline std::uint32_t follow(const M& model, StateOf<M>& state, bt_follow& outer) {
    constexpr bool valued = HasSense<M>;
    // A copy can stay in registers; for all the compiler knows, `apply` writes to the original.
    bt_follow list = outer;
    const OnExit put_back{[&]() BT_INLINE {
        outer.gain = list.gain;
        outer.next = list.next;
        outer.moved_end = list.moved_end;
        outer.depth = list.depth;
        outer.offered = list.offered;
    }};
    while (list.depth < list.until &&
           (gains::attention_of(*list.shared) & BT_ATTENTION_STOP) == 0) {
        if (list.next == list.count) return BT_FOLLOW_MISSED;
        auto choice = find_wanted<Level>(model, state, list,
                                         std::min(list.lookahead, list.count - list.next));
        if (!choice) return BT_FOLLOW_MISSED;
        list.taken[list.depth].id = list.wanted[list.next].id;
        list.taken[list.depth++].position = list.wanted[list.next++].position;
        list.gain = gain_after<valued>(model, state, *choice, list.gain);
        apply_choice(model, state, *choice);
        if (model.complete(std::as_const(state))) {
            list.gain = final_gain<valued>(model, state, list.gain);
            return BT_FOLLOW_SOLVED;
        }
    }
    return BT_FOLLOW_PAUSED;
}

}  // namespace bt::detail
