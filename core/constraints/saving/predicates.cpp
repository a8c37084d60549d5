// The predicate that stands for each kind of constraint in a saved model. Users keep such files, so
// a predicate's arguments never change. plugins/flatzinc reads them.
#include "constraints/saving/predicates.hpp"

#include <array>
#include <bt/errors.hpp>
#include <vector>

namespace bt::cp::saving {
namespace {

struct Call {
    std::string predicate;
    std::vector<std::string> arguments;
};

class CallOf {
public:
    CallOf(Terms& terms, bool is_conditional) : terms_(terms), is_conditional_(is_conditional) {}

    Call operator()(const Comparison& comparison) const {
        return {comparison.relation == Relation::at_most ? "int_lin_le"
                : comparison.relation == Relation::equal ? "int_lin_eq"
                                                         : "int_lin_ne",
                {numbers(comparison.addends, &Comparison::Addend::coefficient),
                 terms_.integers(comparison.addends, &Comparison::Addend::x),
                 number(comparison.limit)}};
    }

    Call operator()(const AnyOrAll& joint) const {
        if (joint.is_any) return {"bool_clause", {terms_.booleans(joint.booleans), "[]"}};
        Call call{"array_bool_and", {terms_.booleans(joint.booleans)}};
        if (!is_conditional_) call.arguments.emplace_back("true");
        return call;
    }

    Call operator()(const Parity& parity) const {
        return {"array_bool_xor", {terms_.booleans(parity.booleans)}};
    }

    Call operator()(const InSet& in) const {
        return {in.is_inside ? "set_in" : "bt_set_not_in", {terms_.integer(in.x), set(in.ranges)}};
    }

    Call operator()(const Element& element) const {
        return {function("array_var_int_element"),
                {terms_.integer(element.index + 1), terms_.integers(element.items),
                 terms_.integer(element.result)}};
    }

    Call operator()(const Maximum& maximum) const {
        return {function("array_int_maximum"),
                {terms_.integer(maximum.result), terms_.integers(maximum.items)}};
    }

    Call operator()(const Product& product) const {
        return function("int_times", product.x, product.y, product.result);
    }

    Call operator()(const Division& division) const {
        return function(division.gives_remainder ? "int_mod" : "int_div", division.x, division.y,
                        division.result);
    }

    Call operator()(const Power& power) const {
        return function("int_pow", power.base, power.exponent, power.result);
    }

    Call operator()(const AllDifferent& different) const {
        return {"fzn_all_different_int", {terms_.integers(different.variables)}};
    }

    Call operator()(const AllDifferentExcept& different) const {
        return {"bt_all_different_but",
                {terms_.integers(different.variables), set(different.exempt)}};
    }

    Call operator()(const Table& table) const {
        // With no columns, the cells could not say how many rows there are.
        if (table.variables.empty()) return (*this)(AnyOrAll{{}, table.rows == 0});
        return {"bt_table_int", {terms_.integers(table.variables), numbers(*table.cells)}};
    }

    // States count from 1 here, and 0 rejects. There must be a symbol, if only one that rejects.
    Call operator()(const Regular& regular) const {
        const Automaton& automaton = *regular.automaton;
        std::vector<Value> next;
        for (const std::vector<Value>& row : automaton.next) {
            for (const Value state : row) next.push_back(state + 1);
            if (row.empty()) next.push_back(0);
        }
        return {
            "bt_regular",
            {terms_.integers(regular.sequence), std::to_string(automaton.next.size()),
             std::to_string(next.size() / automaton.next.size()), numbers(next),
             number(automaton.start + 1),
             '{' + joined(automaton.accepting, [](Value state) { return number(state + 1); }) + '}',
             "0"}};
    }

    Call operator()(const Circuit& circuit) const {
        return {circuit.may_leave_out ? "bt_subcircuit" : "bt_circuit",
                {"0", terms_.integers(circuit.successors)}};
    }

    Call operator()(const Inverse& inverse) const {
        return {"bt_inverse", {terms_.integers(inverse.f), "0", terms_.integers(inverse.g), "0"}};
    }

    Call operator()(const Lex& lex) const {
        return {lex.is_strict ? "fzn_lex_less_int" : "fzn_lex_lesseq_int",
                {terms_.integers(lex.x), terms_.integers(lex.y)}};
    }

    Call operator()(const Cardinality& cardinality) const {
        return {"fzn_global_cardinality",
                {terms_.integers(cardinality.variables),
                 numbers(cardinality.counts, &Cardinality::Count::value),
                 terms_.integers(cardinality.counts, &Cardinality::Count::times)}};
    }

    Call operator()(const BinPacking& packing) const {
        return {
            "bt_bin_packing_load",
            {terms_.integers(packing.loads), terms_.integers(packing.items, &BinPacking::Item::bin),
             numbers(packing.items, &BinPacking::Item::weight), "0"}};
    }

    Call operator()(const AtMostOne& one) const {
        return {one.needs_one ? "bt_exactly_one" : "bt_at_most_one",
                {terms_.booleans(one.booleans)}};
    }

    Call operator()(const IntervalEnd& interval) const {
        const Extent& task = interval.task;
        return {"bt_task",
                {terms_.integer(task.start), terms_.integer(task.size),
                 terms_.boolean(task.present), terms_.integer(interval.end)}};
    }

    // The task comes before its ways.
    Call operator()(const Alternative& alternative) const {
        std::vector<Extent> all = alternative.ways;
        all.insert(all.begin(), alternative.task);
        return {"bt_tasks_alternative", {tasks(all)}};
    }

    Call operator()(const Cumulative& cumulative) const {
        std::vector<Extent> all;
        all.reserve(cumulative.tasks.size());
        for (const Task& task : cumulative.tasks)
            all.push_back({task.start, task.duration, task.present});
        return {"bt_tasks_cumulative",
                {tasks(all), terms_.integers(cumulative.tasks, &Task::demand),
                 terms_.integer(cumulative.capacity)}};
    }

    Call operator()(const Disjunctive& disjunctive) const {
        return {"bt_tasks_disjunctive", {tasks(disjunctive.tasks), truth(disjunctive.is_strict)}};
    }

    Call operator()(const SetUps& machine) const {
        return {"bt_tasks_setups", {tasks(machine.tasks), cells(*machine.minutes)}};
    }

    Call operator()(const NoOverlap& apart) const {
        std::vector<Extent> x, y;
        for (const NoOverlap::Box& box : apart.boxes) {
            x.push_back(box.x);
            y.push_back(box.y);
        }
        return {"bt_tasks_no_overlap", {tasks(x), tasks(y)}};
    }

    Call operator()(const Reservoir& reservoir) const {
        using Event = Reservoir::Event;
        return {"bt_reservoir",
                {terms_.integers(reservoir.events, &Event::time),
                 terms_.integers(reservoir.events, &Event::change),
                 terms_.booleans(reservoir.events, &Event::is_active), number(reservoir.least),
                 number(reservoir.most)}};
    }

    Call operator()(const ArcCircuit& circuit) const {
        using Choice = ArcCircuit::Choice;
        return {circuit.has_depot ? "bt_routes_of_arcs" : "bt_circuit_of_arcs",
                {std::to_string(circuit.nodes), numbers(circuit.arcs, &Choice::tail),
                 numbers(circuit.arcs, &Choice::head),
                 terms_.booleans(circuit.arcs, &Choice::is_taken)}};
    }

    Call operator()(const AlongArcs& along) const {
        return {"bt_along_arcs",
                {arcs(*along.arcs), terms_.integers(along.leaving), terms_.integers(along.arriving),
                 truth(along.may_wait)}};
    }

    Call operator()(const TotalOfArcs& total) const {
        return {"bt_total_of_arcs", {arcs(total.arcs), terms_.integer(total.total)}};
    }

    Call operator()(const Custom& custom) const {
        throw InputError("the custom constraint '" + custom.constraint->name() +
                         "' is code, so a model that has it cannot be saved");
    }

private:
    // Under a condition, a standard function is worked out in any case, and might then overflow.
    std::string function(const char* name) const {
        return (is_conditional_ ? "bt_" : "") + std::string(name);
    }
    Call function(const char* name, View x, View y, View result) const {
        return {function(name), {terms_.integer(x), terms_.integer(y), terms_.integer(result)}};
    }

    static std::string truth(bool is_true) { return is_true ? "true" : "false"; }
    static std::string cells(const Matrix& matrix) {
        return array(matrix, [](const std::vector<Value>& row) { return joined(row, number); });
    }

    // Each of these two is three arguments.
    std::string tasks(const std::vector<Extent>& list) const {
        return joined(std::array{terms_.integers(list, &Extent::start),
                                 terms_.integers(list, &Extent::size),
                                 terms_.booleans(list, &Extent::present)});
    }
    std::string arcs(const WeightedArcs& graph) const {
        return joined(std::array{terms_.integers(graph.successors), std::to_string(graph.vehicles),
                                 cells(*graph.weights)});
    }

    Terms& terms_;
    bool is_conditional_;
};

}  // namespace

std::string predicate_for(const Statement& statement, Terms& terms) {
    const Enforcement& enforcement = statement.enforcement;
    Call call = std::visit(CallOf(terms, !enforcement.is_unconditional()), statement.kind);
    if (!enforcement.is_unconditional()) {
        call.predicate += enforcement.is_reified ? "_reif" : "_imp";
        call.arguments.push_back(terms.boolean(indicator_of(enforcement.condition)));
    }
    return call.predicate + '(' + joined(call.arguments) + ')';
}

}  // namespace bt::cp::saving
