// The lanes kernel: counts a subtree by running the model's scalar members over a block of open
// nodes in a loop that the compiler vectorises. An open node is its state's words and one more,
// the choices not yet tried. Each depth has a struct-of-arrays stack of its own.
//
// Nodes here have no paths, so a subtree is counted whole or not at all. Under `first` and `all`
// that serves to pass over the subtrees that hold no solution.
#pragma once

#include <algorithm>
#include <array>
#include <bt/choices.hpp>
#include <bt/detail/compress.hpp>
#include <bt/detail/members.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace bt::detail {

__extension__ using Uint128 = unsigned __int128;

template <class M>
using ChoicesOf = decltype(all_choices(std::declval<const M&>(), std::declval<StateOf<M>&>()));

template <class M>
concept FitsLanes = std::same_as<ChoicesOf<M>, Bits<decltype(std::declval<ChoicesOf<M>>().mask)>> &&
                    std::is_trivially_copyable_v<StateOf<M>> && sizeof(StateOf<M>) <= 64 &&
                    sizeof(StateOf<M>) <= 32 * sizeof(ChoicesOf<M>);

struct Subtree {
    std::uint64_t nodes = 0;
    std::uint64_t refused = 0;
    std::size_t height = 0;
    Uint128 count = 0;
};

template <class M>
class Lanes {
public:
    using State = StateOf<M>;
    static constexpr std::size_t max_height = 128;

private:
    // As wide as the mask, unless the state is made of wider words and then as wide as those.
    static constexpr std::size_t word_size =
        std::clamp<std::size_t>(std::max(sizeof(ChoicesOf<M>), alignof(State)), 2, 8);
    using Word =
        std::conditional_t<word_size == 2, std::uint16_t,
                           std::conditional_t<word_size == 4, std::uint32_t, std::uint64_t>>;

public:
    // Gives up, returning nothing, past `max_nodes`, past `max_height`, or when told to stop. With
    // `until_solution` it returns as soon as it has counted any.
    template <class Level>
    BT_INLINE std::optional<Subtree> count(const M& shared_model, const State& root,
                                           std::uint64_t open, std::uint64_t max_nodes,
                                           bool until_solution, const bt_shared& shared) {
        // The compiler vectorises conditional reads of a local copy, which it knows cannot fault.
        constexpr bool small = std::is_trivially_copy_constructible_v<M> && sizeof(M) <= 4096;
        const std::conditional_t<small, M, const M&> model = shared_model;

        Subtree subtree;
        plant(root, static_cast<Word>(open));
        // Whole blocks are taken from the deepest stack that has one. Only `draining`, the
        // shallowest stack with any nodes, is worked on with lanes to spare.
        std::size_t draining = 0;
        std::size_t depth = 0;
        while (true) {
            if (depth + 1 == stacks_.size() && !grow()) return std::nullopt;
            step<Level>(model, root, *stacks_[depth], *stacks_[depth + 1], depth, subtree);
            if (subtree.nodes > max_nodes || (attention_of(shared) & BT_ATTENTION_STOP) != 0) {
                return std::nullopt;
            }
            if (until_solution && subtree.count != 0) return subtree;
            ++depth;
            while (depth > draining && stacks_[depth]->size < block) --depth;
            if (stacks_[depth]->size != 0) continue;
            do {
                depth = ++draining;
                if (depth > subtree.height) return subtree;
            } while (stacks_[depth]->size == 0);
        }
    }

    bool was_too_high() const { return too_high_; }

private:
    static constexpr std::size_t words = (sizeof(State) + word_size - 1) / word_size;
    static constexpr std::size_t vector = 64 / word_size;
    static constexpr std::size_t block = std::max<std::size_t>(64, 256 / word_size);
    static constexpr Word one_taken = 1;
    static constexpr Word one_solved = 256;
    static_assert(block < one_solved);
    static constexpr std::size_t capacity = 2 * block + vector;

    // A stack is added to only while it holds less than a block.
    struct Stack {
        alignas(64) std::array<Word, (words + 1) * capacity> rows{};
        std::size_t size = 0;
    };

    // Word by word at constant offsets, which lets the compiler keep each field in a register.
    template <class Copy>
    BT_INLINE static void each_word(const Copy& copy) {
        [&]<std::size_t... Row>(std::index_sequence<Row...>) BT_INLINE {
            (copy(Row, std::min(word_size, sizeof(State) - Row * word_size)), ...);
        }(std::make_index_sequence<words>{});
    }

    BT_INLINE static void load(State& state, const Word* lane, std::size_t stride) {
        each_word([&](std::size_t row, std::size_t size) BT_INLINE {
            const Word word = lane[row * stride];
            std::memcpy(reinterpret_cast<char*>(&state) + row * word_size, &word, size);
        });
    }

    BT_INLINE static void store(const State& state, Word* lane, std::size_t stride) {
        each_word([&](std::size_t row, std::size_t size) BT_INLINE {
            Word word = 0;
            std::memcpy(&word, reinterpret_cast<const char*>(&state) + row * word_size, size);
            lane[row * stride] = word;
        });
    }

    [[gnu::noinline]] void plant(const State& root, Word open) {
        if (stacks_.empty()) grow();
        too_high_ = false;
        for (const auto& stack : stacks_) stack->size = 0;
        Stack& first = *stacks_.front();
        store(root, first.rows.data(), capacity);
        first.rows[words * capacity] = open;
        first.size = 1;
    }

    [[gnu::noinline]] bool grow() {
        too_high_ = stacks_.size() > max_height;
        if (!too_high_) stacks_.push_back(std::make_unique<Stack>());
        return !too_high_;
    }

    // Tries the next choice of each node in the top block of `parents`. The members are called
    // exactly where a dive would call them; it is the compiler that turns the tests into masks.
    template <class Level>
    BT_INLINE static void step(const M& model, const State& any_state, Stack& parents,
                               Stack& children, std::size_t depth, Subtree& subtree) {
        const std::size_t live = std::min(parents.size, block);
        const std::size_t lanes = (live + vector - 1) / vector * vector;
        parents.size -= live;
        Word* const top = parents.rows.data() + parents.size;
        Word* const open = top + words * capacity;
        std::fill_n(open + live, vector, Word{0});

        alignas(64) std::array<Word, (words + 1) * block> born;
        alignas(64) std::array<Word, block> outcomes;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto bit = static_cast<Word>(open[lane] & -open[lane]);
            open[lane] ^= bit;

            State state = any_state;
            load(state, top + lane, capacity);
            const auto choice = static_cast<ChoiceOf<M>>(bit);
            std::array<Word, words> child{};  // zero unless taken: a mask costs less than a blend
            Word next = 0;
            Word outcome = 0;
            if (bit != 0 && model.promising(std::as_const(state), choice)) {
                model.apply(state, choice);
                store(state, child.data(), 1);
                outcome = one_taken;
                if (model.complete(std::as_const(state))) {
                    outcome = one_taken + one_solved;
                } else {
                    next = all_choices(model, state).mask;
                }
            }
            outcomes[lane] = outcome;
            each_word([&](std::size_t row, std::size_t /*size*/)
                          BT_INLINE { born[row * block + lane] = child[row]; });
            born[words * block + lane] = next;
        }

        // Summed apart, because g++ does not vectorise a sum behind two conditions.
        Word sum = 0;
        for (std::size_t lane = 0; lane < lanes; ++lane) sum += outcomes[lane];
        const std::size_t taken = sum % one_solved;
        const std::size_t found = sum / one_solved;
        subtree.nodes += taken;
        subtree.refused += live - taken;
        if (taken != 0) subtree.height = std::max(subtree.height, depth + 1);
        if constexpr (HasWeight<M>) {
            for (std::size_t lane = 0; found != 0 && lane < live; ++lane) {
                if (outcomes[lane] < one_solved) continue;
                State state = any_state;
                load(state, &born[lane], block);
                subtree.count += weight_of(model, state);
            }
        } else {
            subtree.count += found;
        }

        parents.size +=
            Compress<Word, words, capacity, capacity>::pack(Level{}, open, top, top, lanes);
        children.size += Compress<Word, words, block, capacity>::pack(
            Level{}, &born[words * block], born.data(), &children.rows[children.size], lanes);
    }

    std::vector<std::unique_ptr<Stack>> stacks_;
    bool too_high_ = false;
};

}  // namespace bt::detail
