// The expand kernel: the children of a batch of states, for strategies that keep tables or queues.
// A child is shown where it was made, so the host copies only those that it keeps.
#pragma once

#include <bt/abi.h>

#include <bt/detail/cpu.hpp>
#include <bt/detail/kernels/cursor.hpp>
#include <bt/detail/members.hpp>
#include <cstdint>
#include <utility>

namespace bt::detail {

template <class M>
Gain guess_of(const M& model, const StateOf<M>& state, Gain gain, Gain ceiling) {
    if constexpr (HasGuide<M>) {
        return gains::add_estimate(gain, model.guide(state), minimizes<M>);
    } else {
        return HasBound<M> ? ceiling : gain;
    }
}

// `state_at(index)` gives a state of the batch.
template <class Level = Unflattened, class M, class StateAt>
BT_INLINE inline void expand(const M& model, bt_batch& batch, const StateAt& state_at,
                             const bt_observer& observer, bt_tally& tally) {
    constexpr bool valued = HasSense<M>;
    if (batch.parent == batch.count) return;
    StateOf<M> child = state_at(batch.parent);
    bt_node node{};
    node.size = sizeof node;
    node.weight = 1;
    for (std::uint64_t from = batch.position; batch.parent < batch.count;
         ++batch.parent, from = 0) {
        const StateOf<M>& parent = state_at(batch.parent);
        const Gain gain = batch.gains[batch.parent];
        batch.position = no_position;
        const auto choices = [&]() BT_INLINE -> decltype(auto) {
            return useful_choices_at<Level, valued>(model, parent, gain,
                                                    gains::best_of(*batch.shared));
        };
        Cursor<decltype(choices()), ChoiceOf<M>> cursor(std::in_place, choices);
        cursor.skip_to(from);
        for (batch.position = from; cursor.more(); ++batch.position) {
            if (tally.nodes == batch.max_nodes) return;
            if ((gains::attention_of(*batch.shared) & BT_ATTENTION_STOP) != 0) return;
            ChoiceOf<M> choice = cursor.take();
            if (!model.promising(parent, std::as_const(choice))) {
                ++tally.refused;
                continue;
            }
            ++tally.nodes;
            node.gain = gain_after<valued>(model, parent, choice, gain);
            child = parent;
            apply_choice(model, child, choice);
            const StateOf<M>& state = child;
            node.state = address_of<M>(state);
            node.parent = batch.parent;
            node.position = batch.position;
            if (model.complete(state)) {
                node.kind = BT_NODE_SOLUTION;
                node.ceiling = node.guess = node.gain = final_gain<valued>(model, state, node.gain);
                if (node.gain > gains::best_of(*batch.shared))
                    observer.visit(observer.context, &node);
                continue;
            }
            node.ceiling = ceiling_at<Level, valued>(model, state, node.gain);
            if (node.ceiling <= gains::cut_level(gains::best_of(*batch.shared))) {
                ++tally.cut;
                continue;
            }
            node.kind = BT_NODE_OPEN;
            if ((observer.show & BT_SHOW_GUESS) != 0) {
                node.guess = guess_of(model, state, node.gain, node.ceiling);
            }
            show_open(model, state, node, observer);
        }
    }
}

}  // namespace bt::detail
