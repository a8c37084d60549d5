// The dive kernel: depth-first search over an explicit stack, for a budget of steps. It hands
// subtrees to vector lanes or to a recursion, where the model suits them.
#pragma once

#include <bt/abi.h>

#include <algorithm>
#include <bt/detail/cpu.hpp>
#include <bt/detail/kernels/method_timer.hpp>
#include <bt/detail/kernels/path_stack.hpp>
#include <bt/detail/lanes/lanes.hpp>
#include <bt/detail/lanes/policy.hpp>
#include <bt/detail/members.hpp>
#include <bt/detail/recursion/recursion.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <variant>

namespace bt::detail {

template <class M, bool Optimising, bool Observed>
class Dive {
public:
    static constexpr bool has_lanes = FitsLanes<M, Optimising> && !Observed;
    static constexpr bool has_recursion = FitsRecursion<M, Optimising> && !Observed;
    static constexpr bool caches_keys = has_recursion && Optimising && FitsKeyCache<M>;

    Dive(const M& model, const bt_dive_setup& setup)
        : model_(model),
          setup_(setup),
          lanes_allowed_(has_lanes && setup.lanes),
          depth_limit_(setup.pass != nullptr ? setup.pass->depth_limit : UINT64_MAX),
          policy_(setup.goal == BT_GOAL_COUNT),
          recursion_(setup) {}

    PathStack<M, Optimising>& stack() { return stack_; }
    Gain best() const { return Optimising ? gains::best_of(*setup_.shared) : no_gain; }

    void begin(const bt_work& work) {
        stack_.begin(model_, setup_.goal, work, best(),
                     [this](const StateOf<M>& state, Gain gain, std::size_t depth) {
                         is_repeat(state, gain, depth);
                     });
        for (Frame* frame = stack_.top; frame != nullptr; frame = frame->parent)
            frame->nodes_before = nodes_;
        just_opened_ = lanes_allowed_;
    }

    template <class Level>
    std::uint32_t run(const bt_budget& budget, bt_tally& tally) {
        count_ = 0;
        std::uint32_t result = BT_DIVE_PAUSED;
        const std::uint64_t steps = std::min(budget.steps, budget.nodes);
        lanes_wanted_ = lanes_allowed_ && policy_.wants_lanes();
        const bool is_timed = (has_lanes && lanes_allowed_) || (has_recursion && steps > 16);
        const double started = is_timed ? seconds_now() : 0;
        // With lanes, the loop comes back here at each node that it opens.
        do {
            if constexpr (has_lanes) {
                if (std::exchange(just_opened_, false) && lanes_wanted_)
                    try_lanes<Level>(budget, tally);
            }
            if (tally.nodes + tally.refused >= steps || count_ >= budget.count) break;
            const std::uint64_t left = steps - tally.nodes - tally.refused;
            result =
                Level::run([&]() BT_INLINE { return search<Level>(left, budget.count, tally); });
        } while (just_opened_);
        const double seconds = is_timed ? seconds_now() - started : 0;
        if constexpr (has_recursion) {
            if (is_timed && !lanes_wanted_) recursion_.record(tally, seconds);
        }
        if (has_lanes && lanes_allowed_) {
            policy_.record(tally.nodes, seconds);
            if (result == BT_DIVE_SOLUTION) policy_.saw_solution(nodes_);
        }
        tally.depth = std::max<std::uint64_t>(tally.depth, stack_.greatest_depth());
        if (setup_.pass != nullptr) {
            if constexpr (has_recursion) note_cut(recursion_.cut_ceiling());
            tally.cut_ceiling = cut_ceiling_;
            tally.deep_ceiling = deep_ceiling_;
        }
        tally.count_low = static_cast<std::uint64_t>(count_);
        tally.count_high = static_cast<std::uint64_t>(count_ >> 64);
        return result;
    }

private:
    using Frame = typename PathStack<M, Optimising>::Frame;

    // What one call of `search` keeps in registers.
    struct Slice {
        const M& model;
        const bt_shared& shared;
        Frame* frame;
        std::uint64_t steps;
        std::uint64_t left = steps;
        std::uint64_t refused = 0;
        std::uint64_t cut = 0;

        BT_INLINE std::uint64_t nodes() const { return steps - left; }
        BT_INLINE bool is_over() const {
            return left == 0 || refused >= steps || gains::attention_of(shared) != 0;
        }
    };

    enum class Step : std::uint8_t { taken, taken_and_next_found, paused, solution };

    // A new frame's first scan has code of its own, so that its branches are predicted apart from
    // those of a resumed scan. An optimiser cuts most dead ends unopened, and would only lose by
    // it.
    static constexpr bool scans_at_once = !Optimising && !Observed && !has_recursion;

    template <class Level>
    BT_INLINE std::uint32_t search(std::uint64_t steps, std::uint64_t wanted, bt_tally& tally) {
        Slice slice{model_, *setup_.shared, stack_.top, steps};
        std::uint32_t result = BT_DIVE_PAUSED;
        while (true) {
            Frame& frame = *slice.frame;
            const Gain best = Optimising ? gains::best_of(slice.shared) : no_gain;
            const bool open =
                frame.cursor->more() && (!Optimising || frame.ceiling > gains::cut_level(best));
            if (open && slice.is_over()) [[unlikely]]
                break;

            auto taken = open ? scan(slice) : std::nullopt;
            if (!taken) {
                if (open) show(BT_NODE_REFUSED, frame, frame.gain, no_gain);
                if (Optimising && !open && frame.cursor->more()) note_cut(frame.ceiling);
                if (open && frame.cursor->more()) [[unlikely]]
                    continue;
                if (frame.parent == nullptr) {
                    result = BT_DIVE_FINISHED;
                    break;
                }
                leave(slice, best);
                continue;
            }

            ChoiceOf<M> choice = *taken;
            Step step = Step::taken_and_next_found;
            while (step == Step::taken_and_next_found)
                step = take<Level>(slice, choice, best, wanted, tally);
            if (step == Step::solution) result = BT_DIVE_SOLUTION;
            if (step != Step::taken) break;
        }
        nodes_ += slice.nodes();
        tally.nodes += slice.nodes();
        tally.refused += slice.refused;
        tally.cut += slice.cut;
        return result;
    }

    // Refused choices are passed over in a tight loop, unless each is to be shown.
    BT_INLINE std::optional<ChoiceOf<M>> scan(Slice& slice) {
        const bool singly = Observed && (setup_.observer->show & BT_SHOW_REFUSED) != 0;
        const M& model = slice.model;
        const StateOf<M>& state = stack_.state_at(*slice.frame);
        const auto promising = [&](const ChoiceOf<M>& choice)
                                   BT_INLINE { return model.promising(state, choice); };
        return slice.frame->cursor->take_wanted(promising, singly ? 1 : 64, slice.refused);
    }

    // Makes the child. If it opens it and finds a promising choice there, that replaces `choice`.
    template <class Level>
    BT_INLINE Step take(Slice& slice, ChoiceOf<M>& choice, Gain best, std::uint64_t wanted,
                        bt_tally& tally) {
        const M& model = slice.model;
        Frame& frame = *slice.frame;
        --slice.left;
        const Gain gain = gain_after<Optimising>(model, stack_.state_at(frame), choice, frame.gain);
        Frame& child = stack_.make_child(model, frame, choice);
        const StateOf<M>& state = stack_.state_at(child);

        if (model.complete(state)) {
            const Gain total = final_gain<Optimising>(model, state, gain);
            const bool matters = solved(frame, state, total, best);
            stack_.unmake(model, child);
            if (!matters) return count_ >= wanted ? Step::paused : Step::taken;
            tally.gain = total;
            return Step::solution;
        }

        if constexpr (Optimising) {
            child.gain = gain;
            constexpr bool inlines_bound = !has_recursion;
            child.ceiling =
                std::min(ceiling_at<Level, true, inlines_bound>(model, state, gain), frame.ceiling);
            if (child.ceiling <= gains::cut_level(best)) {
                ++slice.cut;
                note_cut(child.ceiling);
                show(BT_NODE_CUT, frame, gain, child.ceiling);
                stack_.unmake(model, child);
                return Step::taken;
            }
        }
        if (is_too_deep(child) || is_repeat(state, gain, child.depth) ||
            !show(BT_NODE_OPEN, frame, gain, child.ceiling)) {
            stack_.unmake(model, child);
            return Step::taken;
        }
        // Asked first, so that the new cursor stays in registers: an atomic load would reload it.
        const bool goes_on = scans_at_once && !slice.is_over();
        stack_.template open<Level>(model, child, best);
        stack_.top = slice.frame = &child;
        if constexpr (has_lanes) child.nodes_before = nodes_ + slice.nodes();
        if (has_lanes && lanes_wanted_) {
            just_opened_ = true;
            return Step::paused;
        }
        if constexpr (has_recursion) {
            if (recursion_.is_worthwhile() && nodes_ + slice.nodes() >= recurse_after_ &&
                wanted == UINT64_MAX)
                recurse<Level>(slice, best);
        }
        if (!goes_on || !child.cursor->more()) return Step::taken;
        if (const auto next = scan(slice)) {
            std::construct_at(&choice, *next);  // a choice need not be assignable
            return Step::taken_and_next_found;
        }
        if (!child.cursor->more()) leave(slice, best);
        return Step::taken;
    }

    BT_INLINE void note_cut(Gain ceiling) { cut_ceiling_ = std::max(cut_ceiling_, ceiling); }

    BT_INLINE bool is_too_deep(const Frame& child) {
        if (child.depth < depth_limit_) [[likely]]
            return false;
        deep_ceiling_ = std::max(deep_ceiling_, child.ceiling);
        return true;
    }

    BT_INLINE bool is_repeat(const StateOf<M>& state, Gain gain, std::size_t depth) {
        if constexpr (caches_keys)
            return recursion_.keys.is_in_use() &&
                   recursion_.keys.is_repeat(model_, state, gain, depth);
        return false;
    }

    // Below the top frame, which has just been opened. Every statistic is as if the dive had done
    // it, and the last node of a budget is the dive's, so that it also ends in the same place.
    template <class Level>
    BT_INLINE void recurse(Slice& slice, Gain best) {
        Frame& frame = *slice.frame;
        const std::size_t height =
            std::min<std::uint64_t>(stack_.greatest_depth(), depth_limit_ - 1) - frame.depth;
        if (slice.left < 2 || height == 0 || !frame.cursor->more()) return;
        typename Recursion<M, Optimising>::Outcome outcome;
        try {
            outcome =
                recursion_.template search<Level>(slice.model, stack_.state_at(frame), frame.gain,
                                                  best, slice.left - 1, frame.depth, height);
        } catch (...) {
            stack_.fail_below(recursion_.positions());
            throw;
        }
        slice.left -= outcome.nodes;
        slice.refused += outcome.refused;
        slice.cut += outcome.cut;
        count_ += outcome.count;
        if (outcome.is_whole) return frame.cursor->end_at(0);
        stack_.template extend<Level>(slice.model, recursion_.positions(), best);
        slice.frame = stack_.top;
        // That path was made twice, which must stay a small part of the work.
        const std::uint64_t price = 32 * recursion_.positions().size();
        recurse_after_ = nodes_ + slice.nodes() + price - std::min(price, outcome.nodes);
    }

    // Whether the host wants to hear of this solution.
    BT_INLINE bool solved(Frame& parent, const StateOf<M>& state, Gain gain, Gain best) {
        const bool counting = !Optimising && setup_.goal == BT_GOAL_COUNT;
        const std::uint64_t weight = counting ? weight_of(model_, state) : 1;
        show(BT_NODE_SOLUTION, parent, gain, gain, weight);
        if (counting) count_ += weight;
        if (Optimising && gain <= best) note_cut(gain);
        return !counting && gain > best;
    }

    BT_INLINE void leave(Slice& slice, Gain best) {
        Frame& frame = *slice.frame;
        if constexpr (Observed) {
            // Choices go unshown when the frame's ceiling is reached or the model drops a tail.
            const bool unshown = Optimising && (HasChoicesToBeat<M> || frame.cursor->more());
            show(BT_NODE_LEFT, *frame.parent, frame.gain,
                 unshown ? std::min(frame.ceiling, best) : no_gain);
        }
        if (has_lanes && lanes_wanted_) {
            policy_.saw(frame.depth, nodes_ + slice.nodes() - frame.nodes_before);
        }
        if constexpr (!std::is_trivially_destructible_v<decltype(frame.cursor)>)
            frame.cursor.reset();
        stack_.unmake(slice.model, frame);
        stack_.top = slice.frame = frame.parent;
    }

    // Shows the child that `parent` last tried. False when the observer keeps the dive out of it.
    BT_INLINE bool show(std::uint32_t kind, Frame& parent, Gain gain, Gain ceiling,
                        std::uint64_t weight = 0) {
        if constexpr (Observed) {
            const bt_observer& observer = *setup_.observer;
            const bool refused = kind == BT_NODE_REFUSED;
            if (refused && (observer.show & BT_SHOW_REFUSED) == 0) return true;
            bt_node node{};
            node.size = sizeof node;
            node.kind = kind;
            node.state = refused ? nullptr : address_of<M>(stack_.state_at(*parent.child));
            node.parent = parent.depth;
            node.position = parent.cursor->position() - 1;
            node.gain = gain;
            node.ceiling = ceiling;
            node.weight = weight;
            if (kind != BT_NODE_OPEN) return observer.visit(observer.context, &node);
            return show_open(model_, stack_.state_at(*parent.child), node, observer);
        }
        return true;
    }

    // Whether or not lanes search a subtree, every statistic is the same. The last node or solution
    // of a budget is always the dive's, so it also ends in the same place.
    template <class Level>
    void try_lanes(const bt_budget& budget, bt_tally& tally) {
        Frame& frame = *stack_.top;
        const std::uint64_t allowance =
            std::min(policy_.allowance(frame.depth, nodes_), budget.nodes - tally.nodes);
        if (allowance <= 1 || !frame.cursor->more()) return;
        if (Optimising && frame.ceiling <= gains::cut_level(best())) return;
        Subtree subtree;
        try {
            const auto search_at = [&]<class Wide>(Wide /*level*/) {
                return lanes_.template search<Wide>(
                    model_, setup_, {stack_.state_at(frame), frame.cursor->rest(), frame.gain},
                    allowance - 1);
            };
            using Widest = std::conditional_t<std::same_as<Level, Avx2>, Avx512, Level>;
            subtree = setup_.cpu >= BT_CPU_AVX512 ? search_at(Widest{}) : search_at(Level{});
        } catch (...) {
            lanes_allowed_ = lanes_wanted_ = false;  // the dive knows the path to the fault
            ++tally.lane_failures;
            return;
        }
        if (subtree.end == Subtree::End::too_high)
            policy_.saw_too_high(frame.depth, lanes_.max_height);
        if (subtree.end != Subtree::End::finished) return;
        if (budget.count != UINT64_MAX && count_ + subtree.count >= budget.count) return;
        frame.cursor->finish();
        if (frame.parent == nullptr) policy_.saw(frame.depth, subtree.nodes);
        nodes_ += subtree.nodes;
        count_ += subtree.count;
        tally.nodes += subtree.nodes;
        tally.lane_nodes += subtree.nodes;
        tally.refused += subtree.refused;
        tally.cut += subtree.cut;
        tally.depth = std::max<std::uint64_t>(tally.depth, frame.depth + subtree.height);
    }

    const M& model_;
    bt_dive_setup setup_;
    PathStack<M, Optimising> stack_;
    Uint128 count_ = 0;
    std::uint64_t nodes_ = 0;
    bool lanes_allowed_;
    std::uint64_t depth_limit_;
    Gain cut_ceiling_ = no_gain, deep_ceiling_ = no_gain;
    bool lanes_wanted_ = false;
    bool just_opened_ = false;
    LanesPolicy policy_;
    struct NoRecursion {
        explicit NoRecursion(const bt_dive_setup& /*setup*/) {}
    };
    std::conditional_t<has_recursion, Recursion<M, Optimising>, NoRecursion> recursion_;
    std::uint64_t recurse_after_ = 0;  // nodes
    std::conditional_t<has_lanes, Lanes<M, Optimising>, std::monostate> lanes_;
};

}  // namespace bt::detail
