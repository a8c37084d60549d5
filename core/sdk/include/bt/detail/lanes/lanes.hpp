// The lanes kernel: searches a subtree by running the model's scalar members over a block of open
// nodes in a loop that the compiler vectorises. Each depth has a struct-of-arrays stack of its own.
//
// Nodes here have no paths, so a subtree is counted whole or not at all. Under the other goals
// that serves to pass over the subtrees that hold no solution, or none better than the best.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <bt/detail/lanes/compress.hpp>
#include <bt/detail/lanes/layout.hpp>
#include <bt/detail/lanes/step.hpp>
#include <bt/detail/members.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace bt::detail {

struct Subtree {
    enum class End : std::uint8_t {
        finished,
        has_solution,  // one that the dive must find again, for its path
        too_large,     // or the search has been stopped
        too_high,
        values_too_wide,
    };

    End end = End::finished;
    std::uint64_t nodes = 0, refused = 0, cut = 0;
    std::size_t height = 0;
    Uint128 count = 0;
};

template <class M, bool Optimising>
class Lanes {
public:
    using State = StateOf<M>;
    static constexpr std::size_t max_height = 128;

    // What to search: the `open` choices of a state that has this gain.
    struct Root {
        const State& state;
        std::uint64_t open;
        Gain gain;
    };

    template <class Level>
    Subtree search(const M& model, const bt_dive_setup& setup, const Root& root,
                   std::uint64_t max_nodes) {
        if constexpr (sizeof(Word) == 2 && requires { typename Level::ForHalfwords; }) {
            using Wider = typename Level::ForHalfwords;
            return Wider::is_here() ? search<Wider>(model, setup, root, max_nodes)
                                    : search<Avx2>(model, setup, root, max_nodes);
        } else {
            const auto body = [&]()
                                  BT_INLINE { return walk<Level>(model, setup, root, max_nodes); };
            return Level::run(body);
        }
    }

private:
    using Layout = LaneLayout<M, Optimising>;
    using Word = typename Layout::Word;
    using Outcome = LaneOutcome<Word>;
    static constexpr std::size_t rows = Layout::rows;
    // Long enough to hide what a step costs to start, and short enough to stay in the cache.
    static constexpr std::size_t block =
        std::max<std::size_t>(64, std::bit_floor(4096 / (rows * sizeof(Word))));
    // A stack is added to only while it holds less than a block, and junk follows its top.
    static constexpr std::size_t capacity = 2 * block + 64 / sizeof(Word);

    struct Stack {
        alignas(64) std::array<Word, rows * capacity> words{};
        std::size_t size = 0;
        State pattern;  // any state, but with the layer of this depth

        explicit Stack(const State& state) : pattern(state) {}
    };

    template <class Level>
    BT_INLINE Subtree walk(const M& shared_model, const bt_dive_setup& setup, const Root& root,
                           std::uint64_t max_nodes) {
        // The compiler vectorises conditional reads of a local copy, which it knows cannot fault.
        constexpr bool small = std::is_trivially_copy_constructible_v<M> && sizeof(M) <= 4096;
        const std::conditional_t<small, M, const M&> model = shared_model;

        Subtree subtree;
        push_root(root);
        // Whole blocks are taken from the deepest stack that has one. Only `draining`, the
        // shallowest stack with any nodes, is worked on with lanes to spare.
        std::size_t draining = 0;
        std::size_t depth = 0;
        while (true) {
            const std::optional<std::int32_t> to_beat =
                Optimising ? NarrowGain::to_beat(gains::best_of(*setup.shared), root.gain) : 0;
            if (!to_beat) {
                subtree.end = Subtree::End::values_too_wide;
            } else if (depth + 1 == reached_ && !reach_deeper(shared_model)) {
                subtree.end = Subtree::End::too_high;
            } else {
                step<Level>(model, depth, *to_beat, subtree);
            }
            if (subtree.nodes > max_nodes ||
                (gains::attention_of(*setup.shared) & BT_ATTENTION_STOP) != 0)
                subtree.end = Subtree::End::too_large;
            if (subtree.count != 0 && setup.goal != BT_GOAL_COUNT)
                subtree.end = Subtree::End::has_solution;
            if (subtree.end != Subtree::End::finished) return subtree;
            ++depth;
            while (depth > draining && stacks_[depth]->size < block) --depth;
            if (stacks_[depth]->size != 0) continue;
            do {
                depth = ++draining;
                if (depth > subtree.height) return subtree;
            } while (stacks_[depth]->size == 0);
        }
    }

    [[gnu::noinline]] void push_root(const Root& root) {
        reached_ = 0;
        Stack& first = add_stack(root.state);
        Layout::store(root.state, first.words.data(), capacity);
        Layout::store_gain(0, first.words.data(), capacity);
        first.words[Layout::open_row * capacity] = static_cast<Word>(root.open);
        first.size = 1;
    }

    [[gnu::noinline]] bool reach_deeper(const M& model) {
        if (reached_ > max_height) return false;
        State pattern = stacks_[reached_ - 1]->pattern;
        if constexpr (HasNextLayer<M>)
            pattern.layer = model.next_layer(std::as_const(pattern.layer));
        add_stack(pattern);
        return true;
    }

    Stack& add_stack(const State& pattern) {
        if (reached_ == stacks_.size()) stacks_.push_back(std::make_unique<Stack>(pattern));
        Stack& stack = *stacks_[reached_++];
        stack.size = 0;
        stack.pattern = pattern;
        return stack;
    }

    // Tries the next choice of each node in the top block of a stack. Each vector is packed while
    // it is still in registers.
    template <class Level>
    BT_INLINE void step(const M& model, std::size_t depth, std::int32_t to_beat, Subtree& subtree) {
        constexpr std::size_t lanes = Level::vector_bytes / sizeof(Word);
        Stack& parents = *stacks_[depth];
        Stack& children = *stacks_[depth + 1];
        const State parent_pattern = parents.pattern;
        const State child_pattern = children.pattern;
        const std::size_t live = std::min(parents.size, block);
        Word* const top = parents.words.data() + parents.size - live;
        std::fill_n(top + live + Layout::open_row * capacity, lanes, Word{0});

        Word* parents_end = top;
        Word* children_end = children.words.data() + children.size;
        alignas(64) std::array<Word, lanes> search_totals{};
        alignas(64) std::array<Word, lanes> gain_totals{};
        for (const Word* vector = top; vector < top + live; vector += lanes) {
            alignas(64) std::array<Word, lanes> untried;
            alignas(64) std::array<Word, rows * lanes> made;
            alignas(64) std::array<Word, lanes> of_search;
            alignas(64) std::array<Word, lanes> of_gain;
#pragma GCC unroll 1
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const Word open = vector[Layout::open_row * capacity + lane];
                const auto bit = static_cast<Word>(open & -open);
                untried[lane] = open ^ bit;

                State state = parent_pattern;
                Layout::load(state, vector + lane, capacity);
                const std::int32_t gain = Layout::load_gain(vector + lane, capacity);
                const auto choice = static_cast<ChoiceOf<M>>(bit);
                // Zero unless it is taken: a mask costs less than a blend.
                std::array<Word, rows> child{};
#if defined(__clang__)
                // Or clang moves the loads under the test, and AVX2 cannot mask one of 16 bits.
                if constexpr (sizeof(Word) == 2) {
                    Layout::store(state, child.data(), 1);
                    Layout::store_gain(gain, child.data(), 1);
                }
#endif
                Outcome outcome;
                if (open != 0 && model.promising(std::as_const(state), choice))
                    outcome = take_in_lane<Optimising>(model, state, choice, child_pattern, gain,
                                                       to_beat, child.data());
                Layout::copy_to_lane(child.data(), &made[lane], lanes);
                of_search[lane] = outcome.of_search;
                of_gain[lane] = outcome.of_gain;
            }
            // Summed apart, because g++ does not vectorise a sum behind two conditions.
#pragma GCC unroll 1
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                search_totals[lane] += of_search[lane];
                gain_totals[lane] += of_gain[lane];
            }
            if constexpr (HasWeight<M>) {
                for (std::size_t lane = 0; lane < lanes; ++lane) {
                    if (of_search[lane] < Outcome::solved) continue;
                    State state = child_pattern;
                    Layout::load(state, &made[lane], lanes);
                    subtree.count += weight_of(model, state);
                }
            }
            parents_end += Compress<Word, rows - 1, capacity, capacity>::pack(
                Level{}, untried.data(), vector, parents_end);
            children_end += Compress<Word, rows - 1, lanes, capacity>::pack(
                Level{}, &made[Layout::open_row * lanes], made.data(), children_end);
        }
        parents.size = static_cast<std::size_t>(parents_end - parents.words.data());
        children.size = static_cast<std::size_t>(children_end - children.words.data());

        const auto [taken, solved] = sums_of(search_totals);
        const auto [cut, too_wide] = Optimising ? sums_of(gain_totals) : std::pair<Word, Word>{};
        subtree.nodes += taken;
        subtree.refused += live - taken;
        subtree.cut += cut;
        if constexpr (!HasWeight<M>) subtree.count += solved;
        if (taken != 0) subtree.height = std::max(subtree.height, depth + 1);
        if (too_wide != 0) subtree.end = Subtree::End::values_too_wide;
    }

    // Of the low bytes, and of the rest.
    template <std::size_t Count>
    BT_INLINE static std::pair<Word, Word> sums_of(const std::array<Word, Count>& totals) {
        static_assert(block / Count < 256);
        Word low = 0;
        Word high = 0;
#pragma GCC unroll 1
        for (const Word total : totals) {
            low += static_cast<Word>(total % 256);
            high += static_cast<Word>(total / 256);
        }
        return {low, high};
    }

    std::vector<std::unique_ptr<Stack>> stacks_;
    std::size_t reached_ = 0;  // the stacks that this subtree has used
};

}  // namespace bt::detail
