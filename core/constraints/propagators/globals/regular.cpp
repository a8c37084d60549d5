// An automaton accepts the sequence.
#include <algorithm>
#include <array>
#include <bit>
#include <bt/stop.hpp>
#include <tuple>
#include <vector>

#include "constraints/propagators/shared.hpp"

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

Unrolled unroll(Builder& builder, std::span<const View> sequence, const Automaton& automaton) {
    Unrolled unrolled{std::vector<std::vector<Transition>>(sequence.size()),
                      std::vector<std::uint32_t>(sequence.size() + 1, 1)};
    std::vector<std::uint32_t> reached{static_cast<std::uint32_t>(automaton.start)};
    for (std::size_t step = 0; step < sequence.size(); ++step) {
        const std::vector<Value> values = builder.values(sequence[step]);
        for (const std::uint32_t from : std::exchange(reached, {})) {
            for (const Value symbol : values) {
                const Value to = automaton.next[from][as_index(symbol)];
                if (to < 0) continue;
                reached.push_back(static_cast<std::uint32_t>(to));
                unrolled.steps[step].push_back(
                    {from, static_cast<std::uint32_t>(symbol), reached.back()});
            }
        }
        builder.grow(sizeof(Transition) * unrolled.steps[step].capacity());
        std::ranges::sort(reached);
        reached.erase(std::ranges::unique(reached).begin(), reached.end());
    }
    // Backwards, the accepting states become one, and the rest are numbered if they lead there.
    constexpr std::uint32_t dead = UINT32_MAX;
    std::vector<std::uint32_t> numbers(automaton.next.size(), dead);
    for (const Value state : automaton.accepting) numbers[as_index(state)] = 0;
    for (std::size_t step = sequence.size(); step-- > 0;) {
        std::vector<Transition>& transitions = unrolled.steps[step];
        throw_if_stopped();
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
    if (numbers[as_index(automaton.start)] == dead) throw Contradiction{};
    return unrolled;
}

// Transitions of one step that take the same symbols, from one word of states to another, and move
// by the same number of places. Most automata count or match a pattern, so a few of these hold all.
struct Bundle {
    std::uint64_t from, symbols;
    std::uint32_t from_word, to_word;
    int rotation;
};

std::vector<Bundle> bundles_of(const std::vector<Transition>& transitions) {
    std::vector<Bundle> bundles;
    for (auto first = transitions.begin(), last = first; first != transitions.end(); first = last) {
        const std::size_t own = bundles.size();
        for (; last != transitions.end() && last->from == first->from; ++last) {
            const Bundle next{bit_at(last->from), bit_at(last->symbol), last->from / 64,
                              last->to / 64, static_cast<int>((last->to - last->from) % 64)};
            const auto same = std::find_if(
                bundles.begin() + as_value(own), bundles.end(), [&](const Bundle& other) {
                    return other.to_word == next.to_word && other.rotation == next.rotation;
                });
            if (same == bundles.end()) {
                bundles.push_back(next);
            } else {
                same->symbols |= next.symbols;
            }
        }
    }
    const auto key = [](const Bundle& bundle) {
        return std::tie(bundle.from_word, bundle.to_word, bundle.rotation, bundle.symbols);
    };
    std::ranges::sort(bundles, {}, key);
    std::vector<Bundle> merged;
    for (const Bundle& bundle : bundles) {
        if (merged.empty() || key(merged.back()) != key(bundle)) merged.push_back(bundle);
        merged.back().from |= bundle.from;
    }
    return merged;
}

// Its cells hold the live states of each layer, and the symbols that it last saw at each step. A
// reason's detail is 64 times a step plus the symbol that it lost, or else `no_path`.
class LayeredGraph final : public Propagator {
public:
    LayeredGraph(Builder& builder, std::span<const View> sequence, const Unrolled& unrolled)
        : sequence_(sequence.begin(), sequence.end()),
          seen_(builder.new_cells(sequence.size(), -1)) {
        for (const std::uint32_t count : unrolled.state_counts) {
            const Cell live = builder.new_cells(words_for(count), 0);
            for (std::size_t state = 0; state < count; ++state)
                builder.cell(live + state / 64) |= static_cast<Value>(bit_at(state));
            layers_.push_back({live, static_cast<std::uint32_t>(words_for(count)), all_words_});
            all_words_ += words_for(count);
            most_words_ = std::max(most_words_, words_for(count));
        }
        for (const std::vector<Transition>& step : unrolled.steps) {
            const std::vector<Bundle> bundles = bundles_of(step);
            builder.grow(2 * sizeof(Bundle) * bundles.size());
            throw_if_stopped();
            bundles_.push_back(bundles);
        }
    }

    bool propagate(Store& store) const override {
        const std::span<std::uint64_t> spare = store.scratch<std::uint64_t>(0, 2 * most_words_);
        const std::span<std::uint8_t> losses = store.scratch<std::uint8_t>(1, sequence_.size());
        unsigned lost = 0;
        for (std::size_t step = 0; step < sequence_.size(); ++step) {
            const bool must_revise = (lost & lost_after) != 0 ||
                                     store.mask(sequence_[step], 0) != store.word(seen_ + step);
            lost = must_revise ? revise(store, step, spare) : 0;
            if (lost == failure) return false;
            losses[step] = static_cast<std::uint8_t>(lost);
        }
        for (std::size_t step = sequence_.size() - 1; step-- > 0;) {
            if ((losses[step + 1] & lost_before) == 0) continue;
            lost = revise(store, step, spare);
            if (lost == failure) return false;
            // Only a repeated variable can do this, and its change brings another run.
            if ((lost & lost_after) != 0) store.set_cell(seen_ + step + 1, -1);
            losses[step] |= static_cast<std::uint8_t>(lost);
        }
        return true;
    }

    // Supposing the lost symbol, it finds the states that could still accept. Going forwards, it
    // then names a symbol that was missing only where that keeps the start from reaching them.
    void explain(Explanation& why, Literal /*literal*/, std::uint32_t detail) const override {
        const std::span<std::uint64_t> words = why.scratch_words(2 * all_words_ + sequence_.size());
        std::ranges::fill(words, 0);
        const std::span<std::uint64_t> accepting = words.first(all_words_);
        const std::span<std::uint64_t> reached = words.subspan(all_words_, all_words_);
        const std::span<std::uint64_t> present = words.last(sequence_.size());
        const auto is_supposed = [&](std::size_t step) {
            return detail != no_path && step == detail / 64;
        };
        accepting.back() = reached.front() = 1;
        for (std::size_t step = sequence_.size(); step-- > 0;) {
            present[step] = is_supposed(step) ? bit_at(detail) : why.mask(sequence_[step], 0);
            for (const Bundle& bundle : bundles_[step]) {
                if ((bundle.symbols & present[step]) == 0) continue;
                accepting[layers_[step].place + bundle.from_word] |=
                    bundle.from &
                    std::rotr(accepting[layers_[step + 1].place + bundle.to_word], bundle.rotation);
            }
        }
        for (std::size_t step = 0; step < sequence_.size(); ++step) {
            const std::size_t after = layers_[step + 1].place;
            const auto targets = [&](const Bundle& bundle) {
                return std::rotl(reached[layers_[step].place + bundle.from_word] & bundle.from,
                                 bundle.rotation);
            };
            std::uint64_t barred = is_supposed(step) ? ~present[step] : 0;
            for (const Bundle& bundle : bundles_[step])
                barred |=
                    (targets(bundle) & accepting[after + bundle.to_word]) != 0 ? bundle.symbols : 0;
            for (const Bundle& bundle : bundles_[step])
                reached[after + bundle.to_word] |=
                    (bundle.symbols & ~barred) != 0 ? targets(bundle) : 0;
            for (const unsigned symbol : Bits(is_supposed(step) ? 0 : barred))
                why.add_not_equal(sequence_[step], symbol);
            why.charge(2 + bundles_[step].size());
        }
    }

private:
    static constexpr unsigned lost_before = 1, lost_after = 2, failure = 4;
    static constexpr std::uint32_t no_path = UINT32_MAX;
    struct Layer {
        Cell live;
        std::uint32_t words;
        std::size_t place;  // of its first word among those of all layers
    };

    // Keeps the states and symbols of the step's live transitions, and says which layers lost some.
    unsigned revise(Store& store, std::size_t step, std::span<std::uint64_t> spare) const {
        const Layer& before = layers_[step];
        const Layer& after = layers_[step + 1];
        const std::uint64_t symbols = store.mask(sequence_[step], 0);
        std::uint64_t used = 0;
        const auto follow = [&](const Bundle& bundle, std::uint64_t& kept, std::uint64_t& reached) {
            const std::uint64_t live =
                ((bundle.symbols & symbols) != 0 ? bundle.from : 0) &
                store.word(before.live + bundle.from_word) &
                std::rotr(store.word(after.live + bundle.to_word), bundle.rotation);
            kept |= live;
            reached |= std::rotl(live, bundle.rotation);
            used |= live != 0 ? bundle.symbols : 0;
        };
        const auto narrow = [&](std::size_t cell, std::uint64_t states, unsigned loss) {
            if (states == store.word(cell)) return 0U;
            store.set_word(cell, states);
            return loss;
        };
        unsigned lost = 0;
        if (before.words + after.words == 2) {
            std::uint64_t kept = 0;
            std::uint64_t reached = 0;
            for (const Bundle& bundle : bundles_[step]) follow(bundle, kept, reached);
            lost = narrow(before.live, kept, lost_before) | narrow(after.live, reached, lost_after);
        } else {
            std::ranges::fill(spare, 0);
            for (const Bundle& bundle : bundles_[step])
                follow(bundle, spare[bundle.from_word], spare[most_words_ + bundle.to_word]);
            for (std::size_t word = 0; word < before.words; ++word)
                lost |= narrow(before.live + word, spare[word], lost_before);
            for (std::size_t word = 0; word < after.words; ++word)
                lost |= narrow(after.live + word, spare[most_words_ + word], lost_after);
        }
        store.charge(3 + bundles_[step].size() / 2);
        used &= symbols;
        if (used == 0) return store.fail(Lazily(no_path)) ? 0 : failure;
        if (used != store.word(seen_ + step)) store.set_word(seen_ + step, used);
        const auto why_not = [&](Value symbol) { return Lazily(64 * step + as_index(symbol)); };
        return store.remove_all(sequence_[step], 0, symbols & ~used, why_not) ? lost : failure;
    }

    std::vector<View> sequence_;
    std::vector<Layer> layers_;
    Lists<Bundle> bundles_;  // by step
    std::size_t most_words_ = 1, all_words_ = 0;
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

void Regular::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    for (const View x : sequence) builder.require_between(x, 0, as_value(symbols()) - 1);
    const Unrolled unrolled = unroll(builder, sequence, *automaton);
    std::size_t transitions = 0;
    for (const std::vector<Transition>& step : unrolled.steps) transitions += step.size();
    // Past this many for a step, tables cost more than their shorter clauses save.
    const bool is_small = transitions <= 20 * sequence.size();
    if ((builder.learns() && (is_small || !are_distinct(builder, sequence))) || symbols() >= 64 ||
        sequence.empty())
        return post_transition_tables(builder, sequence, unrolled);
    for (const View x : sequence) builder.enumerate(x, 64);
    builder.add(std::make_unique<LayeredGraph>(builder, sequence, unrolled),
                {Priority::slow, 4 + sequence.size(), are_distinct(builder, sequence)});
    for (const View x : sequence) builder.on_domain(x);
}

}  // namespace bt::cp
