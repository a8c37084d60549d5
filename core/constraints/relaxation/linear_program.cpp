#include "constraints/relaxation/linear_program.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace bt::cp {
namespace {

class Linearizer {
public:
    explicit Linearizer(const Store& store) : store_(store), network_(store.network()) {
        program.columns.assign(network_.variables, no_index);
    }

    void add_rows() {
        for (const Row& row : network_.rows) {
            for (const auto [coefficient, var] : row.terms) add(coefficient, {var});
            finish_row(row.least, row.most);
        }
    }

    void add_edges() {
        for (Var from = 2; from < 2 * network_.variables; ++from) {
            for (const Edge& edge : network_.edges[from]) {
                // Each is also listed from the negation of its other end.
                if (from < (edge.to ^ 1)) add_edge({from, edge.gap}, {edge.to}, edge.condition());
            }
            if (!occurs(from) || range_of(from) != 1) continue;
            for (const Trigger& trigger : network_.triggers[from]) {
                if (trigger.kind != Trigger::bound || trigger.other != 0 ||
                    range_of(trigger.target) < 2)
                    continue;
                const Literal condition{from, trigger.threshold};
                if ((network_.reactions[trigger.target] & Network::has_equalities) != 0) {
                    add_bound_by_values(condition, {trigger.target}, trigger.value);
                } else if (occurs(trigger.target)) {
                    add_edge(constant(trigger.value), {trigger.target}, condition);
                }
            }
        }
    }

    // Ties a variable to the Booleans for its values, if a row has one of them.
    void add_links(View x, bool is_gain) {
        if ((network_.reactions[x.var] & Network::has_equalities) == 0) return;
        std::vector<std::pair<Value, View>> indicators;
        std::vector<Value> others;
        for (Value value = store_.min(x); value <= store_.max(x);
             value = store_.next(x, value + 1)) {
            if (const Var equality = equality_of(x, value)) {
                indicators.emplace_back(value, indicator_of(truth_of(equality)));
            } else {
                others.push_back(value);
            }
        }
        if (std::ranges::none_of(indicators, [&](auto& item) { return occurs(item.second.var); }))
            return;
        for (const auto& [value, indicator] : indicators) add(1, indicator);
        finish_row(others.empty() ? 1 : 0, 1);
        if (!is_gain && !occurs(x.var)) return;
        const auto add_excess_over = [&](Value otherwise) {
            add(1, x - otherwise);
            for (const auto& [value, indicator] : indicators) add(otherwise - value, indicator);
        };
        add_excess_over(others.empty() ? store_.min(x) : others.front());
        if (others.size() <= 1) return finish_row(0, 0);
        finish_row(0, std::nullopt);
        add_excess_over(others.back());
        finish_row(std::nullopt, 0);
    }

    // It is left out unless each of its open arcs is a column.
    void add_tour(const Tour& tour) {
        constexpr std::size_t most_nodes = 400;
        if (tour.nodes > most_nodes) return;
        RelaxedTour relaxed{tour.nodes, tour.has_depot, {}};
        for (const Tour::Arc& arc : tour.arcs) {
            if (store_.max(arc.is_taken) != 0 && !add_arc(arc, relaxed.arcs)) return;
        }
        program.tours.push_back(std::move(relaxed));
    }

    // Its cuts hold without the arcs that are no columns.
    void add_loads(const LoadedArcs& graph) {
        std::optional<Demands> demands = demands_of(graph, store_);
        if (!demands) return;
        RelaxedLoads& relaxed = program.loads.emplace_back();
        relaxed.demands = std::move(*demands);
        const std::vector<Value>& of_node = relaxed.demands.of_node;
        for (const auto& [arc, step] : graph.arcs) {
            if (store_.max(arc.is_taken) != 0 && of_node[arc.tail] != 0 && of_node[arc.head] != 0)
                add_arc(arc, relaxed.arcs);
        }
    }

    bool occurs(Var var) const { return program.columns[var >> 1] != no_index; }

    LinearProgram program;
    bool has_only_clauses = true;

private:
    Value range_of(Var var) const { return store_.max({var}) - store_.min({var}); }

    // False if it is open, and no column.
    bool add_arc(const Tour::Arc& arc, std::vector<RelaxedTour::Arc>& arcs) const {
        const auto& [tail, head, x] = arc;
        if (store_.min(x) == 1) {
            arcs.push_back({tail, head, no_index, 0, 1});
        } else if (occurs(x.var)) {
            arcs.push_back(
                {tail, head, program.columns[x.var >> 1], (x.var & 1) != 0 ? -1 : 1, x.offset});
        }
        return store_.min(x) == 1 || occurs(x.var);
    }

    // 0 unless the network itself has it.
    Var equality_of(View x, Value value) const {
        const Var equality = store_.equality_of(x, value);
        return equality != 0 && store_.lazy_equality(equality) == nullptr ? equality : 0;
    }

    // If the condition holds, x has none of the values below the least.
    void add_bound_by_values(Literal condition, View x, Value least) {
        constexpr Value most_values = 256;
        if (least <= store_.min(x) || least > store_.max(x) || range_of(x.var) > most_values ||
            (store_.contains(x, least) && equality_of(x, least) == condition.var))
            return;
        std::array<std::vector<Var>, 2> sides;  // below, and from there on
        for (Value value = store_.min(x); value <= store_.max(x); value = store_.next(x, value + 1))
            sides[value < least ? 0 : 1].push_back(equality_of(x, value));
        const auto is_whole = [](const std::vector<Var>& side) {
            return std::ranges::count(side, 0U) == 0;
        };
        const bool counts_above =
            is_whole(sides[1]) && (!is_whole(sides[0]) || sides[1].size() < sides[0].size());
        if (!counts_above && !is_whole(sides[0])) return;
        add(1, indicator_of(condition));
        for (const Var equality : sides[counts_above ? 1 : 0])
            add(counts_above ? -1 : 1, indicator_of(truth_of(equality)));
        finish_row(std::nullopt, counts_above ? 0 : 1);
    }

    void add_edge(View from, View to, Literal condition) {
        constexpr std::size_t most_rows = 200'000;
        // A loose row is still the only link between a quantity and the choice to have any.
        const Value largest_big_m = from.var < 2 ? 1'000'000'000 : 10'000;
        if (store_.is_false(condition) || program.rows.size() >= most_rows) return;
        if (!store_.is_true(condition)) {
            const Value big_m = store_.max(from) - store_.min(to);
            if (big_m <= 0 || big_m > largest_big_m) return;
            if (!occurs(condition.var) || range_of(condition.var) != 1) return;
            add(big_m, indicator_of(~condition));
        }
        add(1, to);
        add(-1, from);
        finish_row(0, std::nullopt);
    }

    void add(Value coefficient, View x) {
        if (store_.is_fixed(x)) {
            constant_ += Wide{coefficient} * store_.min(x);
        } else {
            constant_ += Wide{coefficient} * x.offset;
            terms_.push_back({(x.var & 1) != 0 ? -coefficient : coefficient, x.var & ~1U});
        }
    }

    void merge_terms() {
        std::ranges::sort(terms_, {}, &Term::var);
        for (std::size_t index = 1; index < terms_.size(); ++index) {
            if (terms_[index].var == terms_[index - 1].var)
                terms_[index].coefficient += std::exchange(terms_[index - 1].coefficient, 0);
        }
        std::erase_if(terms_, [](Term term) { return term.coefficient == 0; });
    }

    // One step of a term need do no more than satisfy the row, whatever the other terms are.
    void tighten(Value sign, Value side) {
        const auto worst = [&](Term term) {
            return sign * term.coefficient > 0 ? store_.max({term.var}) : store_.min({term.var});
        };
        Wide excess = sign * (constant_ - side);
        for (const Term term : terms_) excess += Wide{sign * term.coefficient} * worst(term);
        for (Term& term : terms_) {
            if (excess <= 0 || magnitude(term.coefficient) <= excess) continue;
            const auto smaller = static_cast<Value>(term.coefficient > 0 ? excess : -excess);
            constant_ += Wide{term.coefficient - smaller} * worst(term);
            term.coefficient = smaller;
        }
    }

    void finish_row(std::optional<Value> least, std::optional<Value> most) {
        merge_terms();
        if (least.has_value() != most.has_value()) tighten(most ? 1 : -1, most ? *most : *least);
        if (!terms_.empty()) keep_row(least, most);
        terms_.clear();
        constant_ = 0;
    }

    void keep_row(std::optional<Value> least, std::optional<Value> most) {
        Value divisor = 0;
        for (const Term term : terms_) divisor = std::gcd(divisor, term.coefficient);
        Wide lowest = 0, highest = 0, size = 0;
        for (auto& [coefficient, var] : terms_) {
            coefficient /= divisor;
            const Wide at_min = Wide{coefficient} * store_.min({var});
            const Wide at_max = Wide{coefficient} * store_.max({var});
            lowest += std::min(at_min, at_max);
            highest += std::max(at_min, at_max);
            size += std::max(magnitude(at_min), magnitude(at_max));
        }
        const Wide low = least ? ceiling_quotient<Wide>(*least - constant_, divisor) : lowest;
        const Wide high = most ? floor_quotient<Wide>(*most - constant_, divisor) : highest;
        if (size > LinearProgram::largest_activity || (low <= lowest && high >= highest)) return;
        IntegerRow& row = program.rows.emplace_back();
        if (low > lowest) row.least = static_cast<Value>(std::min(low, highest + 1));
        if (high < highest) row.most = static_cast<Value>(std::max(high, lowest - 1));
        has_only_clauses &= highest - lowest == std::ssize(terms_) &&
                            std::min(high, highest) - std::max(low, lowest) + 1 == highest - lowest;
        row.entries.reserve(terms_.size());
        for (const auto [coefficient, var] : terms_) {
            if (!occurs(var)) {
                program.columns[var >> 1] = static_cast<Index>(program.variables.size());
                program.variables.push_back({var});
            }
            row.entries.push_back({program.columns[var >> 1], coefficient});
        }
    }

    const Store& store_;
    const Network& network_;
    std::vector<Term> terms_;
    Wide constant_ = 0;
};

}  // namespace

LinearProgram LinearProgram::of(const Store& store, std::optional<View> gain) {
    Linearizer linearizer(store);
    linearizer.add_rows();
    if (linearizer.program.rows.empty()) return {};
    // Clauses and edges alone are satisfied by halves wherever propagation finds nothing.
    const bool had_only_clauses = linearizer.has_only_clauses;
    linearizer.add_edges();
    linearizer.has_only_clauses = had_only_clauses;
    for (Var var = 2; var < 2 * store.network().variables; var += 2)
        linearizer.add_links({var}, gain && (gain->var & ~1U) == var);
    if (linearizer.has_only_clauses || linearizer.program.rows.size() == 1) return {};
    for (const Tour& tour : store.network().tours) linearizer.add_tour(tour);
    for (const LoadedArcs& graph : loaded_arcs_in(store)) linearizer.add_loads(graph);
    linearizer.program.first_cut = linearizer.program.rows.size();
    if (gain) {
        linearizer.program.gain = linearizer.program.columns[gain->var >> 1];
        linearizer.program.gain_sign = (gain->var & 1) != 0 ? -1 : 1;
    }
    return std::move(linearizer.program);
}

}  // namespace bt::cp
