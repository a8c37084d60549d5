// What bt's MiniZinc library keeps whole, and what Gecode's does, so that its files can be read.
#include <algorithm>
#include <array>

#include "predicates.hpp"

namespace flatzinc {
namespace {

namespace cp = bt::cp;

void all_different(Call& call) { call.post(cp::all_different(call.integers(0))); }

std::vector<std::vector<Value>> rows_of(Call& call, std::size_t index, std::size_t width) {
    const std::vector<Value> cells = call.constants(index);
    if (width == 0 || cells.size() % width != 0) {
        call.fail("has " + std::to_string(cells.size()) + " numbers, which make no rows of " +
                  std::to_string(width));
    }
    std::vector<std::vector<Value>> rows;
    for (std::size_t at = 0; at < cells.size(); at += width)
        rows.emplace_back(&cells[at], &cells[at] + width);
    return rows;
}

void table(Call& call) {
    const Ints variables = call.integers(0);
    call.post(cp::table(variables, rows_of(call, 1, variables.size())));
}

// The sequence, the numbers of states and of symbols, the transitions, the start, the accepting
// states, and perhaps the first symbol. States count from 1, and 0 rejects.
void regular(Call& call) {
    const Value states = call.constant(1);
    const auto from_zero = [&](Value state, Value least) {
        if (state < least || state > states)
            call.fail("has no state " + std::to_string(state) + " among " + std::to_string(states));
        return state - 1;
    };
    cp::Automaton automaton;
    automaton.next = rows_of(call, 3, static_cast<std::size_t>(call.constant(2)));
    if (std::ssize(automaton.next) != states)
        call.fail("needs a row of transitions for each state");
    for (std::vector<Value>& row : automaton.next) {
        for (Value& state : row) state = from_zero(state, 0);
    }
    automaton.start = from_zero(call.constant(4), 1);
    if (call.set(5).is_variable()) call.fail("takes a constant set in argument 6");
    for (const Value state : values_in(call.set(5).ranges))
        automaton.accepting.push_back(from_zero(state, 1));
    automaton.first_symbol = call.size() > 6 ? call.constant(6) : 1;
    call.post(cp::regular(call.integers(0), automaton));
}

void cumulative(Call& call) {
    call.post(
        cp::cumulative(call.integers(0), call.integers(1), call.integers(2), call.integer(3)));
}

template <bool Strict>
void disjunctive(Call& call) {
    const Ints durations = call.integers(1);
    call.post(cp::disjunctive(call.integers(0), durations, Strict));
    for (const Int duration : durations) {
        if (!is_constant(duration) || duration.offset < 0) call.add_part(cp::Sum(duration) >= 0);
    }
}

template <std::size_t Y, std::size_t Widths>
void no_overlap(Call& call) {
    call.post(cp::no_overlap(call.integers(0), call.integers(Y), call.integers(Widths),
                             call.integers(3)));
}

void circuit(Call& call) { call.post(cp::circuit(call.integers(1), call.constant(0))); }
void subcircuit(Call& call) { call.post(cp::subcircuit(call.integers(1), call.constant(0))); }

// Each array is followed by the first of its values, which is the other's first index.
void inverse(Call& call) {
    const Ints f = call.integers(0), g = call.integers(2);
    if (f.size() != g.size()) return call.post(cp::any_of({}));
    call.post(cp::inverse(f, g, call.constant(3), call.constant(1)));
}

void lex_less(Call& call) { call.post(cp::lex_less(call.integers(0), call.integers(1))); }
void lex_less_equal(Call& call) {
    call.post(cp::lex_less_equal(call.integers(0), call.integers(1)));
}

template <bool Closed>
void global_cardinality(Call& call) {
    const Ints variables = call.integers(0);
    const std::vector<Value> values = call.constants(1);
    call.post(cp::global_cardinality(variables, values, call.integers(2)));
    if (!Closed) return;
    for (const Int variable : variables) call.add_part(cp::member(variable, values));
}

void bin_packing_load(Call& call) {
    call.post(cp::bin_packing_load(call.integers(0), call.integers(1), call.constants(2),
                                   call.constant(3)));
}

// Variables for the counts or loads of a form that gives only their bounds. Bounds that cross give
// -1, which no count or load can be.
Ints amounts_between(Call& call, const std::vector<Value>& least, const std::vector<Value>& most) {
    if (least.size() != most.size()) call.fail("has lower and upper bounds of different lengths");
    Ints amounts;
    for (std::size_t index = 0; index < least.size(); ++index) {
        const Value low = std::max<Value>(least[index], 0);
        const Int only = low == most[index] ? low : -1;
        amounts.push_back(low < most[index] ? call.model().hidden(low, most[index]) : only);
    }
    return amounts;
}

void global_cardinality_between(Call& call) {
    const Ints counts = amounts_between(call, call.constants(2), call.constants(3));
    call.post(cp::global_cardinality(call.integers(0), call.constants(1), counts));
}

void bin_packing_capacities(Call& call) {
    const std::vector<Value> capacities = call.constants(0);
    const Ints loads = amounts_between(call, std::vector<Value>(capacities.size()), capacities);
    call.post(cp::bin_packing_load(loads, call.integers(1), call.constants(2), call.constant(3)));
}

// Whether each item of an array equals the next argument.
std::vector<Bool> matches(Call& call, std::size_t array) {
    const Int value = call.integer(array + 1);
    std::vector<Bool> result;
    for (const Int item : call.integers(array))
        result.push_back(call.model().whether(cp::Sum(item) == value));
    return result;
}

void count(Call& call) { call.post(cp::sum(matches(call, 0)) == call.integer(2)); }
void count_at_least(Call& call) { call.post(cp::sum(matches(call, 1)) >= call.integer(0)); }
void count_at_most(Call& call) { call.post(cp::sum(matches(call, 1)) <= call.integer(0)); }
void member_of_array(Call& call) { call.post(cp::any_of(matches(call, 0))); }

}  // namespace

std::span<const Predicate> global_predicates() {
    static constexpr auto predicates = std::to_array<Predicate>({
        {"fzn_all_different_int", 1, all_different},
        {"bt_table_int", 2, table},
        {"bt_table_bool", 2, table},
        {"bt_regular", 7, regular},
        {"fzn_cumulative", 4, cumulative},
        {"fzn_disjunctive", 2, disjunctive<false>},
        {"fzn_disjunctive_strict", 2, disjunctive<true>},
        {"fzn_diffn", 4, no_overlap<1, 2>},
        {"bt_circuit", 2, circuit},
        {"bt_subcircuit", 2, subcircuit},
        {"bt_inverse", 4, inverse},
        {"fzn_lex_less_int", 2, lex_less},
        {"fzn_lex_less_bool", 2, lex_less},
        {"fzn_lex_lesseq_int", 2, lex_less_equal},
        {"fzn_lex_lesseq_bool", 2, lex_less_equal},
        {"fzn_global_cardinality", 3, global_cardinality<false>},
        {"fzn_global_cardinality_low_up", 4, global_cardinality_between},
        {"bt_bin_packing_load", 4, bin_packing_load},
        {"bt_bin_packing_capa", 4, bin_packing_capacities},

        {"gecode_all_different_int", 1, all_different},
        {"gecode_table_int", 2, table},
        {"gecode_table_bool", 2, table},
        {"gecode_regular", 6, regular},
        {"gecode_cumulatives", 4, cumulative},
        {"gecode_schedule_unary", 2, disjunctive<true>},
        {"gecode_nooverlap", 4, no_overlap<2, 1>},
        {"gecode_circuit", 2, circuit},
        {"inverse_offsets", 4, inverse},
        {"array_int_lt", 2, lex_less},
        {"array_bool_lt", 2, lex_less},
        {"array_int_lq", 2, lex_less_equal},
        {"array_bool_lq", 2, lex_less_equal},
        {"gecode_global_cardinality", 3, global_cardinality<false>},
        {"gecode_global_cardinality_closed", 3, global_cardinality<true>},
        {"gecode_bin_packing_load", 4, bin_packing_load},
        {"gecode_count", 3, count},
        {"gecode_at_least_int", 3, count_at_least},
        {"gecode_at_most_int", 3, count_at_most},
        {"gecode_member_int", 2, member_of_array},
    });
    return predicates;
}

}  // namespace flatzinc
