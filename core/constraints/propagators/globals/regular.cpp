// An automaton accepts the sequence, whose symbols count from 0. The numbers are the counts of
// states and of symbols, the first state, the transitions by state, and the accepting states.
#include <algorithm>
#include <array>
#include <vector>

#include "constraints/propagators/kinds.hpp"

namespace bt::cp {
namespace {

// The states of each layer are numbered afresh, from 0.
struct Transition {
    std::uint32_t from, symbol, to;
};

struct Unrolled {
    std::vector<std::vector<Transition>> steps;  // only those on a path that accepts
    std::vector<std::uint32_t> state_counts;     // before each step, and after the last
};

Unrolled unroll(const Builder& builder, const Posting& posting) {
    const std::size_t states = as_index(posting.numbers[0]);
    const std::size_t symbols = as_index(posting.numbers[1]);
    const std::span<const Value> next = posting.numbers.subspan(3, states * symbols);
    Unrolled unrolled{std::vector<std::vector<Transition>>(posting.terms.size()),
                      std::vector<std::uint32_t>(posting.terms.size() + 1, 1)};
    std::vector<std::uint32_t> reached{static_cast<std::uint32_t>(posting.numbers[2])};
    for (std::size_t step = 0; step < posting.terms.size(); ++step) {
        const std::vector<Value> values = builder.values(posting.terms[step]);
        for (const std::uint32_t from : std::exchange(reached, {})) {
            for (const Value symbol : values) {
                const Value to = next[from * symbols + as_index(symbol)];
                if (to < 0) continue;
                reached.push_back(static_cast<std::uint32_t>(to));
                unrolled.steps[step].push_back(
                    {from, static_cast<std::uint32_t>(symbol), reached.back()});
            }
        }
        std::ranges::sort(reached);
        reached.erase(std::ranges::unique(reached).begin(), reached.end());
    }
    // Backwards, the accepting states become one, and the rest are numbered if they lead there.
    constexpr std::uint32_t dead = UINT32_MAX;
    std::vector<std::uint32_t> numbers(states, dead);
    for (const Value state : posting.numbers.subspan(3 + next.size())) numbers[as_index(state)] = 0;
    for (std::size_t step = posting.terms.size(); step-- > 0;) {
        std::vector<Transition>& transitions = unrolled.steps[step];
        for (Transition& transition : transitions) transition.to = numbers[transition.to];
        std::erase_if(transitions, [](Transition transition) { return transition.to == dead; });
        std::ranges::fill(numbers, dead);
        std::uint32_t count = 0;
        for (Transition& transition : transitions) {
            if (numbers[transition.from] == dead) numbers[transition.from] = count++;
            transition.from = numbers[transition.from];
        }
        unrolled.state_counts[step] = count;
    }
    if (numbers[as_index(posting.numbers[2])] == dead) throw Contradiction{};
    return unrolled;
}

// Its cells hold the live states of each layer, and the symbols that it last saw at each step. It
// gives no reasons.
class Regular final : public Propagator {
public:
    Regular(Builder& builder, std::span<const View> sequence, const Unrolled& unrolled)
        : sequence_(sequence.begin(), sequence.end()),
          seen_(builder.new_cells(sequence.size(), -1)) {
        for (const std::uint32_t count : unrolled.state_counts) {
            const Cell live = builder.new_cells(words_for(count), 0);
            for (std::size_t state = 0; state < count; ++state)
                builder.cell(live + state / 64) |= static_cast<Value>(bit_at(state));
            layers_.push_back({live, static_cast<std::uint32_t>(words_for(count)), arcs_.size()});
            most_words_ = std::max(most_words_, words_for(count));
            if (layers_.size() > sequence.size()) break;
            std::vector<std::vector<Arc>> lists(count);
            for (const auto [from, symbol, to] : unrolled.steps[layers_.size() - 1])
                lists[from].push_back({symbol, to});
            for (const std::vector<Arc>& list : lists) arcs_.push_back(list);
        }
    }

    bool propagate(Store& store) const override {
        const std::span<std::uint64_t> reached = store.scratch<std::uint64_t>(0, most_words_);
        const std::span<std::uint8_t> losses = store.scratch<std::uint8_t>(1, sequence_.size());
        unsigned lost = 0;
        for (std::size_t step = 0; step < sequence_.size(); ++step) {
            const bool must_revise = (lost & lost_after) != 0 ||
                                     store.mask(sequence_[step], 0) != store.word(seen_ + step);
            lost = must_revise ? revise(store, step, reached) : 0;
            if (lost == failure) return false;
            losses[step] = static_cast<std::uint8_t>(lost);
        }
        for (std::size_t step = sequence_.size() - 1; step-- > 0;) {
            if ((losses[step + 1] & lost_before) == 0) continue;
            lost = revise(store, step, reached);
            if (lost == failure) return false;
            // Only a repeated variable can do this, and its change brings another run.
            if ((lost & lost_after) != 0) store.set_cell(seen_ + step + 1, -1);
            losses[step] |= static_cast<std::uint8_t>(lost);
        }
        return true;
    }

private:
    static constexpr unsigned lost_before = 1, lost_after = 2, failure = 4;
    struct Layer {
        Cell live;
        std::uint32_t words;
        std::size_t first_state;
    };
    struct Arc {
        std::uint32_t symbol, to;
    };

    // Keeps the states and symbols of the step's live transitions, and says which layers lost some.
    unsigned revise(Store& store, std::size_t step, std::span<std::uint64_t> reached) const {
        const Layer& before = layers_[step];
        const Layer& after = layers_[step + 1];
        const std::uint64_t symbols = store.mask(sequence_[step], 0);
        std::uint64_t used = 0;
        unsigned lost = 0;
        std::size_t work = 4;
        reached[0] = 0;
        for (std::size_t word = 1; word < after.words; ++word) reached[word] = 0;
        for (std::size_t word = 0; word < before.words; ++word) {
            std::uint64_t kept = 0;
            for (const unsigned place : Bits(store.word(before.live + word))) {
                for (const auto [symbol, to] : arcs_[before.first_state + 64 * word + place]) {
                    const std::uint64_t is_live =
                        symbols >> symbol & store.word(after.live + to / 64) >> to % 64 & 1;
                    kept |= is_live << place;
                    used |= is_live << symbol;
                    reached[to / 64] |= is_live << to % 64;
                    ++work;
                }
            }
            if (kept == store.word(before.live + word)) continue;
            store.set_word(before.live + word, kept);
            lost |= lost_before;
        }
        store.charge(work / 2);
        for (std::size_t word = 0; word < after.words; ++word) {
            if (reached[word] == store.word(after.live + word)) continue;
            store.set_word(after.live + word, reached[word]);
            lost |= lost_after;
        }
        if (used != store.word(seen_ + step)) store.set_word(seen_ + step, used);
        const auto unexplained = [](Value) { return Lazily(0); };
        return store.remove_all(sequence_[step], 0, symbols & ~used, unexplained) ? lost : failure;
    }

    std::vector<View> sequence_;
    std::vector<Layer> layers_;
    Lists<Arc> arcs_;  // by state, layer after layer
    std::size_t most_words_ = 1;
    Cell seen_;
};

// A variable for each state lets a search learn about states, which is shorter than about symbols.
void post_transition_tables(Builder& builder, std::span<const View> sequence,
                            const Unrolled& unrolled) {
    View before = constant(0);
    for (std::size_t step = 0; step < sequence.size(); ++step) {
        const View after = new_auxiliary(builder, 0, unrolled.state_counts[step + 1] - 1);
        std::vector<Value> rows;
        for (const auto [from, symbol, to] : unrolled.steps[step])
            rows.insert(rows.end(), {from, symbol, to});
        post_rows(builder, std::array{before, sequence[step], after}, rows);
        before = after;
    }
}

}  // namespace

void post_regular(Builder& builder, const Posting& posting) {
    const Value symbols = posting.numbers[1];
    for (const View x : posting.terms) builder.require_between(x, 0, symbols - 1);
    const Unrolled unrolled = unroll(builder, posting);
    if (builder.learns() || symbols >= 64 || posting.terms.empty())
        return post_transition_tables(builder, posting.terms, unrolled);
    for (const View x : posting.terms) builder.enumerate(x, 64);
    builder.add(std::make_unique<Regular>(builder, posting.terms, unrolled),
                {Priority::slow, 4 + posting.terms.size(), are_distinct(builder, posting.terms)});
    for (const View x : posting.terms) builder.on_domain(x);
}

}  // namespace bt::cp
