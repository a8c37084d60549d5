// A sum is at most a limit, if a condition holds. A reason's detail is the index of the term that
// was narrowed, or their number when the condition was refuted.
#include <algorithm>
#include <array>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// What the bounds exceed the limit by is spent on dropping literals, from the smallest term up, and
// then on weakening those that are left.
void explain_inequality(const Inequality& inequality, Explanation& why, Literal literal,
                        std::size_t narrowed) {
    const std::span<const Term> terms = inequality.terms;
    const std::span<std::uint64_t> rises = why.scratch_words(terms.size());
    Wide spare = -inequality.limit - 1;
    for (std::size_t index = 0; index < terms.size(); ++index) {
        const View x{terms[index].var};
        const Value least = index == narrowed ? 1 - literal.bound : why.min(x);
        rises[index] = index == narrowed ? 0 : static_cast<std::uint64_t>(least - why.root_min(x));
        spare += Wide{terms[index].coefficient} * least;
    }
    if (narrowed < terms.size() && inequality.condition != always) why.add(inequality.condition);
    for (std::size_t index = terms.size(); index-- > 0 && spare > 0;) {
        const Wide gain = Wide{terms[index].coefficient} * static_cast<Value>(rises[index]);
        if (gain > spare) continue;
        spare -= gain;
        rises[index] = 0;
    }
    for (std::size_t index = 0; index < terms.size(); ++index) {
        if (rises[index] == 0) continue;
        const auto [coefficient, var] = terms[index];
        const Value eased = spare < coefficient ? 0 : static_cast<Value>(spare / coefficient);
        spare -= Wide{coefficient} * eased;
        why.add({var, why.root_min({var}) + static_cast<Value>(rises[index]) - eased});
    }
}

// Adds the terms up on each run.
template <class Number, class Terms>
class ScanningAtMost final : public Propagator {
public:
    ScanningAtMost(Terms terms, Wide limit, Literal condition)
        : terms_(std::move(terms)), limit_(static_cast<Number>(limit)), condition_(condition) {}

    bool propagate(Store& store) const override {
        Number slack = limit_;
        for (const auto [coefficient, var] : terms_)
            slack -= Number{coefficient} * store.min({var});
        if (slack < 0) return store.set(~condition_, Lazily(terms_.size()));
        if (!store.is_true(condition_)) return true;
        for (std::size_t index = 0; index < terms_.size(); ++index) {
            const Number coefficient = terms_[index].coefficient;
            const View x{terms_[index].var};
            if (coefficient * (store.max(x) - store.min(x)) <= slack) continue;
            const auto room = static_cast<Value>(coefficient == 1 ? slack : slack / coefficient);
            store.set(x <= store.min(x) + room, Lazily(index));
        }
        return true;
    }

    void explain(Explanation& why, Literal literal, std::uint32_t detail) const override {
        explain_inequality(inequality(), why, literal, detail);
    }

    Inequality inequality() const override { return {terms_, limit_, condition_}; }

private:
    Terms terms_;
    Number limit_;
    Literal condition_;
};

// The engine keeps its slack, and runs it only when some term may be able to use more than that.
class CountingAtMost final : public Propagator {
public:
    static constexpr Cell slack_cell = 0, threshold_cell = 1, first_open_cell = 2, cell_count = 3;

    CountingAtMost(Linear linear, std::vector<Value> spans, Literal condition, Cell cells)
        : linear_(std::move(linear)),
          spans_(std::move(spans)),
          condition_(condition),
          cells_(cells) {}

    bool propagate(Store& store) const override {
        const std::vector<Term>& terms = linear_.terms;
        const Value slack = store.cell(cells_ + slack_cell);
        if (slack < 0) return store.set(~condition_, Lazily(terms.size()));
        if (!store.is_true(condition_)) return true;
        const std::size_t first_open = store.word(cells_ + first_open_cell);
        std::size_t next_open = first_open;
        std::size_t index = first_open;
        Value threshold = 0;
        for (; spans_[index] > slack; ++index) {
            const auto [coefficient, var] = terms[index];
            const View x{var};
            Value span = coefficient * (store.max(x) - store.min(x));
            if (span > slack) {
                const Value room = coefficient > slack ? 0
                                   : coefficient == 1  ? slack
                                                       : slack / coefficient;
                store.set(x <= store.min(x) + room, Lazily(index));
                span = coefficient * room;
            }
            threshold = std::max(threshold, span);
            if (threshold == 0) next_open = index + 1;
        }
        store.charge((index - first_open) / 2);
        threshold = std::max(threshold, spans_[index]);
        if (threshold != store.cell(cells_ + threshold_cell))
            store.set_cell(cells_ + threshold_cell, threshold);
        if (next_open != first_open) store.set_word(cells_ + first_open_cell, next_open);
        return true;
    }

    void explain(Explanation& why, Literal literal, std::uint32_t detail) const override {
        explain_inequality(inequality(), why, literal, detail);
    }

    Inequality inequality() const override { return {linear_.terms, linear_.limit, condition_}; }

private:
    Linear linear_;
    std::vector<Value> spans_;  // how far each term could rise at first, largest first; and then 0
    Literal condition_;
    Cell cells_;
};

std::unique_ptr<Propagator> scanning_at_most(const Linear& linear, Literal condition, bool fits) {
    const std::vector<Term>& terms = linear.terms;
    if (!fits) {
        return std::make_unique<ScanningAtMost<Wide, std::vector<Term>>>(terms, linear.limit,
                                                                         condition);
    }
    if (terms.size() == 2) {
        return std::make_unique<ScanningAtMost<Value, std::array<Term, 2>>>(
            std::array{terms[0], terms[1]}, linear.limit, condition);
    }
    return std::make_unique<ScanningAtMost<Value, std::array<Term, 3>>>(
        std::array{terms[0], terms[1], terms[2]}, linear.limit, condition);
}

}  // namespace

void add_at_most(Builder& builder, Linear linear, Literal condition) {
    const auto span_of = [&](Term term) {
        return Wide{term.coefficient} * (builder.width({term.var}) - 1);
    };
    std::ranges::stable_sort(linear.terms, std::greater{}, span_of);
    Wide size = 0;
    for (const auto [coefficient, var] : linear.terms)
        size += Wide{coefficient} * std::max(-builder.min({var}), builder.max({var}));
    const bool fits = size < Wide{1} << 61;
    const std::vector<Term> terms = linear.terms;
    // Its changes are to upper bounds, and it watches lower ones, so it never wakes itself.
    if (terms.size() <= 3 || !fits) {
        builder.add(scanning_at_most(linear, condition, fits),
                    {terms.size() <= 3 ? Priority::constant : Priority::linear, 1 + terms.size()});
        for (const Term& term : terms) builder.on_min({term.var});
    } else {
        std::vector<Value> spans(terms.size() + 1);
        std::ranges::transform(terms, spans.begin(),
                               [&](Term term) { return static_cast<Value>(span_of(term)); });
        const Cell cells = builder.new_cells(CountingAtMost::cell_count, 0);
        builder.cell(cells) = static_cast<Value>(linear.limit);
        builder.add(
            std::make_unique<CountingAtMost>(std::move(linear), std::move(spans), condition, cells),
            {Priority::linear, 4 + terms.size() / 16});
        for (const Term& term : terms) builder.on_slack(cells, term);
    }
    builder.on_true(condition);
}

}  // namespace bt::cp
