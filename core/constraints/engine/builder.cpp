// The builder's constraints and propagators, and the finished network.
#include "constraints/engine/builder.hpp"

#include <algorithm>
#include <bt/errors.hpp>
#include <bt/stop.hpp>
#include <utility>

#include "constraints/engine/store.hpp"

namespace bt::cp {

Builder::Builder(bool learns, MemoryAccount* account, std::size_t most_decomposed)
    : most_decomposed_(most_decomposed) {
    network_.memory = MemoryShare(account);
    network_.learns = learns;
    network_.equalities.push_back(0);
    new_integer(0, 0);
}

void Builder::take_more_memory() {
    constexpr std::size_t between_looks = 1 << 18;
    throw_if_stopped();
    network_.memory.resize(bytes_ + between_looks);
}

View Builder::new_integer(Value min, Value max) {
    if (min > max) throw Contradiction{};
    const auto var = static_cast<Var>(bounds_.size());
    if (var >= Cause::most_indices)
        throw InputError("the model has more than 67 million variables");
    grow(160);
    for (std::vector<Value>* bounds : {&bounds_, &network_.initial}) {
        bounds->push_back(min);
        bounds->push_back(-max);
    }
    network_.degrees.push_back(1);
    has_gaps_.push_back(false);
    return {var};
}

void Builder::add_trigger(Literal condition, Trigger::Kind kind, Var target, std::uint32_t other,
                          Value value) {
    grow(2 * sizeof(triggers_[0]));
    triggers_.emplace_back(condition.var,
                           Trigger{condition.bound, value, target, other, source_, kind});
}

void Builder::clause(std::vector<Literal> literals) {
    if (std::ranges::any_of(literals, [&](Literal literal) { return is_true(literal); })) return;
    std::erase_if(literals, [&](Literal literal) { return is_false(literal); });
    std::ranges::sort(literals, {}, [](Literal l) { return std::pair(l.var, l.bound); });
    literals.erase(std::ranges::unique(literals, {}, &Literal::var).begin(), literals.end());
    for (std::size_t index = 1; index < literals.size(); ++index) {
        const Literal other = ~literals[index - 1];
        if (other.var == literals[index].var && other.bound >= literals[index].bound) return;
    }
    if (literals.size() <= 1) return require(literals.empty() ? never : literals.front());
    add_clause(std::move(literals));
}

void Builder::add_clause(std::vector<Literal> literals) {
    if (is_guarded()) literals.push_back(~guard_);
    for (const Literal literal : literals) ++network_.degrees[literal.var >> 1];
    if (keeps_rows() &&
        std::ranges::all_of(literals, [&](Literal l) { return width({l.var}) == 2; })) {
        std::vector<Term> terms;
        Wide least = 1;
        for (const Literal literal : literals) {
            terms.push_back({1, literal.var});
            least += literal.bound - 1;
        }
        add_row(terms, least, std::nullopt);
    }
    if (literals.size() == 2) {
        add_trigger(~literals[0], Trigger::bound, literals[1].var, 0, literals[1].bound);
        add_trigger(~literals[1], Trigger::bound, literals[0].var, 0, literals[0].bound);
        return;
    }
    if (!learns()) {
        const auto number = static_cast<std::uint32_t>(network_.clauses.size());
        for (const Literal literal : literals) add_trigger(~literal, Trigger::clause, 0, number, 0);
    }
    grow(2 * sizeof(Literal) * (literals.size() + 1));
    network_.clauses.push_back(literals);
    network_.clause_sources.push_back(source_);
}

void Builder::difference(View from, Value gap, View to, Literal condition) {
    if (is_false(condition) || max(from) + gap <= min(to)) return;
    if (min(from) + gap > max(to)) return require(~condition);
    if (is_fixed(from)) return implies(condition, to >= min(from) + gap);
    if (is_fixed(to)) return implies(condition, from <= min(to) - gap);
    gap += from.offset - to.offset;
    if (from.var == to.var) return implies(condition, gap <= 0 ? always : never);
    if (from.var == (to.var ^ 1))
        return implies(condition, {to.var, ceiling_quotient<Value>(gap, 2)});
    if (width(from) == 2 && width(to) == 2) {
        for (const Value value : {bounds_[from.var], bounds_[from.var] + 1})
            clause({~condition, ~Literal{from.var, value}, {to.var, value + gap}});
        return;
    }
    for (const auto& key : {std::tuple(from.var, to.var, gap), {to.var ^ 1, from.var ^ 1, gap}}) {
        if (const auto known = orderings_.find(key); known != orderings_.end())
            return implies(condition, known->second);
    }
    if (is_true(condition)) condition = always;
    if (is_guarded()) {
        const Literal both = condition == always ? guard_ : new_boolean();
        if (condition != always) implies(condition, both);
        condition = both;
    }
    for (const auto& [tail, head] : {std::pair(from.var, to.var), {to.var ^ 1, from.var ^ 1}}) {
        grow(2 * (sizeof(edges_[0]) + sizeof(edge_sources_[0])));
        edges_.emplace_back(tail, Edge{gap, condition.bound, condition.var, head});
        edge_sources_.emplace_back(tail, source_);
        ++network_.degrees[tail >> 1];
        if (condition != always) add_trigger(condition, Trigger::bound, head, tail, gap);
    }
    ++network_.degrees[condition.var >> 1];
}

Literal Builder::ordering(View from, Value gap, View to, Value back_gap) {
    const Value shift = from.offset - to.offset;
    const std::tuple forward(from.var, to.var, gap + shift);
    const std::tuple backward(to.var, from.var, back_gap - shift);
    const auto known = orderings_.find(forward);
    const Literal literal = known != orderings_.end()        ? known->second
                            : min(from) + gap > max(to)      ? never
                            : min(to) + back_gap > max(from) ? always
                                                             : new_boolean();
    difference(from, gap, to, literal);
    difference(to, back_gap, from, ~literal);
    // Only then does each order rule out the other, so that the literal is the difference.
    if (gap + back_gap > 0) {
        grow(160);
        orderings_.emplace(forward, literal);
        orderings_.emplace(backward, ~literal);
    }
    return literal;
}

void Builder::note_end(View start, View size, Literal condition, View end) {
    grow(96);
    ends_.emplace(std::tuple(start.var, size.var, condition.var, condition.bound),
                  end - start.offset - size.offset);
}

std::optional<View> Builder::known_end(View start, View size, Literal condition) const {
    const auto known = ends_.find({start.var, size.var, condition.var, condition.bound});
    if (known == ends_.end()) return std::nullopt;
    const View end = known->second + start.offset + size.offset;
    return std::max(max(end), max(-end)) <= largest_value ? std::optional(end) : std::nullopt;
}

Cell Builder::new_cells(std::size_t count, Value initial) {
    grow(4 * sizeof(Value) * count);
    cells_.resize(cells_.size() + count, initial);
    return static_cast<Cell>(cells_.size() - count);
}

void Builder::watch(Lists<std::uint32_t>::Entries& watchers, View x, std::uint32_t key) {
    if (is_fixed(x)) return;
    const auto id = static_cast<std::uint32_t>(network_.propagators.size() - 1);
    grow(64);  // with its place in the propagator
    watchers.emplace_back(key, id);
    const std::pair entry(id, x.var >> 1);
    if (!scopes_.empty() && scopes_.back() == entry) return;
    scopes_.push_back(entry);
    ++network_.degrees[x.var >> 1];
}

void Builder::on_min(View x) { watch(bound_watchers_, x, x.var); }

void Builder::on_bounds(View x) {
    on_min(x);
    on_min(-x);
}

void Builder::on_fix(View x) { watch(fix_watchers_, x, x.var >> 1); }

void Builder::on_domain(View x) {
    on_bounds(x);
    if (width(x) > 2) watch(hole_watchers_, x, x.var >> 1);
}

void Builder::on_slack(Cell slack, Term term) {
    const auto id = static_cast<std::uint32_t>(network_.propagators.size() - 1);
    // The engine starts from the bound that the variable was made with. The sum may wrap until it
    // has caught up, which unsigned arithmetic allows.
    cells_[slack] = static_cast<Value>(static_cast<std::uint64_t>(cells_[slack]) -
                                       static_cast<std::uint64_t>(term.coefficient) *
                                           static_cast<std::uint64_t>(network_.initial[term.var]));
    grow(96);
    slacks_.emplace_back(term.var, SlackShare{term.coefficient, slack, id});
    scopes_.emplace_back(id, term.var >> 1);
    ++network_.degrees[term.var >> 1];
}

void Builder::add_row(std::span<const Term> terms, std::optional<Wide> least,
                      std::optional<Wide> most) {
    constexpr std::size_t most_rows = 200'000;
    constexpr Wide largest = Wide{1} << 50;
    if (!keeps_rows() || terms.size() < 2 || network_.rows.size() == most_rows) return;
    Row row;
    Wide size = magnitude(least.value_or(0)) + magnitude(most.value_or(0));
    for (const auto [coefficient, var] : terms) {
        if (size > largest) return;
        size += Wide{magnitude(coefficient)} *
                std::max({bounds_[var], -bounds_[var], max({var}), Value{1}});
        row.terms.push_back({(var & 1) != 0 ? -coefficient : coefficient, var & ~1U});
    }
    if (size > largest) return;
    if (least) row.least = static_cast<Value>(*least);
    if (most) row.most = static_cast<Value>(*most);
    grow(sizeof(Term) * row.terms.capacity());
    network_.rows.push_back(std::move(row));
}

void Builder::finish_lists() {
    const std::size_t variables = network_.variables;
    const auto lists_of = [](std::size_t keys, auto& entries) {
        using Item = typename std::remove_reference_t<decltype(entries)>::value_type::second_type;
        throw_if_stopped();
        return Lists<Item>(keys, std::exchange(entries, {}));
    };
    network_.triggers = lists_of(2 * variables, triggers_);
    network_.edges = lists_of(2 * variables, edges_);
    network_.edge_sources = lists_of(2 * variables, edge_sources_);
    network_.slacks = lists_of(2 * variables, slacks_);
    network_.bound_watchers = lists_of(2 * variables, bound_watchers_);
    network_.fix_watchers = lists_of(variables, fix_watchers_);
    network_.hole_watchers = lists_of(variables, hole_watchers_);
    network_.scopes = lists_of(network_.propagators.size(), scopes_);
    for (Var var = 0; var < 2 * variables; ++var) {
        const std::span<Trigger> triggers = network_.triggers[var];
        if (!std::ranges::is_sorted(triggers, {}, &Trigger::threshold))
            std::ranges::stable_sort(triggers, {}, &Trigger::threshold);
        const ValueSet& values = network_.value_sets[var >> 1];
        unsigned reactions = 0;
        if (!triggers.empty()) reactions |= Network::has_triggers;
        if (!network_.edges[var].empty()) reactions |= Network::has_edges;
        if (!network_.slacks[var].empty()) reactions |= Network::has_slacks;
        if (!network_.bound_watchers[var].empty()) reactions |= Network::has_bound_watchers;
        if (!network_.fix_watchers[var >> 1].empty()) reactions |= Network::has_fix_watchers;
        if (values.width != 0) reactions |= Network::has_values;
        if (values.first_equality != 0) reactions |= Network::has_equalities;
        network_.reactions.push_back(static_cast<std::uint8_t>(reactions));
        if (bounds_[var] != network_.initial[var])
            network_.narrowed_bounds.push_back({var, bounds_[var]});
    }
}

// Removing a value sets its Boolean at once. A propagator that has both variables may miss that.
void Builder::finish_traits() {
    std::vector<bool> is_equality(network_.variables);
    for (const Var boolean : network_.equalities) is_equality[boolean >> 1] = true;
    for (std::size_t id = 0; id < network_.propagators.size(); ++id) {
        const std::span<const std::uint32_t> scope = network_.scopes[id];
        const auto has_equalities = [&](std::uint32_t variable) {
            return network_.value_sets[variable].first_equality != 0;
        };
        if (std::ranges::any_of(scope, [&](std::uint32_t index) { return is_equality[index]; }) &&
            std::ranges::any_of(scope, has_equalities))
            network_.propagators[id].traits.is_idempotent = false;
    }
}

Network Builder::finish() {
    source_ = no_source;
    finish_domains();
    finish_lists();
    finish_traits();
    // `Store::mask` is quickest for a variable that has a set, so the narrow ones share a full one.
    const Cell full = new_cells(1, -1);
    for (Var var = 0; var < 2 * network_.variables; var += 2) {
        ValueSet& set = network_.value_sets[var >> 1];
        if (set.width == 0 && width({var}) <= 64)
            set = {min({var}), static_cast<std::uint32_t>(width({var})), full};
    }
    network_.initial.insert(network_.initial.end(), cells_.begin(), cells_.end());
    network_.initial.push_back(0);
    network_.memory.resize(bytes_ / 3 * 2);
    return std::move(network_);
}

Network Builder::failed() {
    Network network = Builder(learns()).finish();
    network.failure = source_;
    return network;
}

}  // namespace bt::cp
