#include "constraints.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

namespace cp_model {
namespace {

namespace cp = bt::cp;
using Kind = proto::Constraint;

const char* name_of(Kind::KindCase kind) {
    constexpr std::array<std::pair<Kind::KindCase, const char*>, 22> names{{
        {Kind::kLinear, "linear"},         {Kind::kBoolOr, "bool_or"},
        {Kind::kBoolAnd, "bool_and"},      {Kind::kBoolXor, "bool_xor"},
        {Kind::kAtMostOne, "at_most_one"}, {Kind::kExactlyOne, "exactly_one"},
        {Kind::kIntDiv, "int_div"},        {Kind::kIntMod, "int_mod"},
        {Kind::kIntProd, "int_prod"},      {Kind::kLinMax, "lin_max"},
        {Kind::kAllDiff, "all_diff"},      {Kind::kElement, "element"},
        {Kind::kCircuit, "circuit"},       {Kind::kRoutes, "routes"},
        {Kind::kTable, "table"},           {Kind::kAutomaton, "automaton"},
        {Kind::kInverse, "inverse"},       {Kind::kInterval, "interval"},
        {Kind::kNoOverlap, "no_overlap"},  {Kind::kNoOverlap2D, "no_overlap_2d"},
        {Kind::kCumulative, "cumulative"}, {Kind::kReservoir, "reservoir"},
    }};
    const auto* found = std::ranges::find(names, kind, [](auto name) { return name.first; });
    return found == names.end() ? "constraint" : found->second;
}

bool is_constant(Int x, Value value) { return x.id < 2 && x.offset == value; }

// Counts different numbers from 0, in rising order.
class Numbering {
public:
    template <class... Lists>
    explicit Numbering(const Lists&... lists) {
        (numbers.insert(numbers.end(), lists.begin(), lists.end()), ...);
        std::ranges::sort(numbers);
        numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
    }
    std::uint32_t operator[](Value number) const {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(numbers, number) -
                                          numbers.begin());
    }
    std::size_t size() const { return numbers.size(); }

    std::vector<Value> numbers;
};

}  // namespace

std::string title_of(const proto::Constraint& constraint, int index) {
    const std::string title = name_of(constraint.kind_case()) + (" #" + std::to_string(index));
    return constraint.name().empty() ? title : title + " (" + constraint.name() + ')';
}

void Constraints::add(int index) {
    const proto::Constraint& constraint = with_known_fields(source_.constraints(index));
    is_named_ = !constraint.name().empty();
    label_ = is_named_ ? constraint.name() : title_of(constraint, index);
    condition_ = true;
    if (constraint.has_bool_or()) return add_clause(constraint);
    if (constraint.has_interval()) return add_interval(index);
    condition_ = all_hold(variables_.literals(span_of(constraint.enforcement_literal())));
    const auto literals = [&](const proto::Literals& list) {
        return variables_.literals(span_of(with_known_fields(list).literals()));
    };
    switch (constraint.kind_case()) {
        case Kind::kBoolAnd: return state(cp::all_of(literals(constraint.bool_and())));
        case Kind::kBoolXor: return state(cp::odd_number_of(literals(constraint.bool_xor())));
        case Kind::kAtMostOne: return state(cp::at_most_one(literals(constraint.at_most_one())));
        case Kind::kExactlyOne: return state(cp::exactly_one(literals(constraint.exactly_one())));
        case Kind::kLinear: {
            const proto::Linear& linear = with_known_fields(constraint.linear());
            return add_linear(variables_.sum(span_of(linear.vars()), span_of(linear.coeffs())),
                              span_of(linear.domain()));
        }
        case Kind::kIntDiv: return add_division(with_known_fields(constraint.int_div()), false);
        case Kind::kIntMod: return add_division(with_known_fields(constraint.int_mod()), true);
        case Kind::kIntProd: return add_product(with_known_fields(constraint.int_prod()));
        case Kind::kLinMax: {
            const proto::Function& maximum = with_known_fields(constraint.lin_max());
            const Int result = variables_.value_of(maximum.target());
            const Ints items = variables_.values_of(maximum.exprs());
            return state(items.empty() ? cp::any_of({}) : cp::is_maximum(result, items));
        }
        case Kind::kAllDiff:
            return state(cp::all_different(
                variables_.values_of(with_known_fields(constraint.all_diff()).exprs())));
        case Kind::kElement: return add_element(with_known_fields(constraint.element()));
        case Kind::kTable: return add_table(with_known_fields(constraint.table()));
        case Kind::kAutomaton: return add_automaton(with_known_fields(constraint.automaton()));
        case Kind::kCircuit: return add_graph(with_known_fields(constraint.circuit()));
        case Kind::kRoutes: return add_graph(with_known_fields(constraint.routes()));
        case Kind::kInverse: {
            const proto::Inverse& pair = with_known_fields(constraint.inverse());
            require_as_many(pair.f_direct_size(), "in f_direct", pair.f_inverse_size(),
                            "in f_inverse");
            return state(cp::inverse(variables_.integers(span_of(pair.f_direct())),
                                     variables_.integers(span_of(pair.f_inverse()))));
        }
        case Kind::kNoOverlap:
            return state(cp::disjunctive(
                intervals_at(span_of(with_known_fields(constraint.no_overlap()).intervals())),
                true));
        case Kind::kNoOverlap2D: {
            const proto::NoOverlap2D& boxes = with_known_fields(constraint.no_overlap_2d());
            require_as_many(boxes.x_intervals_size(), "x_intervals", boxes.y_intervals_size(),
                            "y_intervals");
            const std::vector<cp::Interval> x = intervals_at(span_of(boxes.x_intervals()));
            return state(cp::no_overlap(x, intervals_at(span_of(boxes.y_intervals()))));
        }
        case Kind::kCumulative: return add_cumulative(with_known_fields(constraint.cumulative()));
        case Kind::kReservoir: return add_reservoir(with_known_fields(constraint.reservoir()));
        case Kind::kBoolOr:
        case Kind::kInterval:
        case Kind::KIND_NOT_SET: return;
    }
}

void Constraints::restrict_objective(const Sum& sum, Numbers domain) {
    label_ = "the domain of the objective";
    condition_ = true;
    add_linear(sum, domain);
}

void Constraints::state(cp::Constraint constraint) {
    if (is_constant(condition_, 0)) return;
    if (is_constant(condition_, 1)) {
        model_.add(std::move(constraint), label_);
    } else {
        model_.add_if(condition_, std::move(constraint), label_);
    }
    if (!is_named_) model_.mark_as_unnamed();
}

Bool Constraints::all_hold(std::vector<Bool> literals) {
    if (std::ranges::any_of(literals, [](Bool b) { return is_constant(b, 0); })) return false;
    std::erase_if(literals, [](Bool b) { return is_constant(b, 1); });
    if (literals.empty()) return true;
    return literals.size() == 1 ? literals[0] : model_.whether(cp::all_of(literals));
}

Bool Constraints::has_value(Int x, Value value) {
    const auto [place, is_new] = value_literals_.try_emplace({x.id, x.offset, value});
    if (is_new) place->second = model_.whether(cp::member(x, {value}));
    return place->second;
}

Ints Constraints::either_form(References older, const Expressions& newer) {
    if (!older.empty() && !newer.empty()) throw bt::InputError("it has both vars and exprs");
    return newer.empty() ? variables_.integers(older) : variables_.values_of(newer);
}

void Constraints::add_clause(const proto::Constraint& constraint) {
    std::vector<Bool> literals =
        variables_.literals(span_of(with_known_fields(constraint.bool_or()).literals()));
    for (const std::int32_t reference : constraint.enforcement_literal())
        literals.push_back(!variables_.literal(reference));
    state(cp::any_of(literals));
}

void Constraints::add_linear(const Sum& sum, Numbers domain) {
    const auto [min, max] = variables_.bounds(sum);
    std::vector<Range> ranges = ranges_of(domain);
    std::erase_if(ranges, [&](Range range) { return range.second < min || range.first > max; });
    if (ranges.empty()) return state(cp::any_of({}));
    const Value low = ranges.front().first = std::max(ranges.front().first, min);
    const Value high = ranges.back().second = std::min(ranges.back().second, max);
    if (ranges.size() == 2 && low == min && high == max &&
        ranges[0].second + 1 == ranges[1].first - 1)
        return state(sum != ranges[0].second + 1);
    if (ranges.size() > 1)
        return state(cp::member_of_ranges(variables_.value_of(sum), std::move(ranges)));
    if (low == high && min != max) return state(sum == low);
    if (low > min) state(sum >= low);
    if (high < max) state(sum <= high);
}

void Constraints::add_product(const proto::Function& product) {
    const Int result = variables_.value_of(product.target());
    Ints factors = variables_.values_of(product.exprs());
    if (factors.size() < 2) return state(Sum(result) == (factors.empty() ? 1 : factors[0]));
    for (std::size_t index = 1; index + 1 < factors.size(); ++index)
        factors[0] = model_.product(factors[0], factors[index]);
    state(cp::is_product(result, factors[0], factors.back()));
}

void Constraints::add_division(const proto::Function& division, bool is_remainder) {
    if (division.exprs_size() != 2) throw bt::InputError("it must have two exprs");
    if (is_remainder && variables_.bounds(variables_.sum(division.exprs(1))).first <= 0)
        throw bt::InputError("its modulus must be above 0 throughout its domain");
    if (variables_.can_be_zero(division.exprs(1)))
        throw bt::InputError("the domain of its divisor includes 0");
    const Int result = variables_.value_of(division.target());
    const Ints operands = variables_.values_of(division.exprs());
    state((is_remainder ? cp::is_remainder : cp::is_quotient)(result, operands[0], operands[1]));
}

void Constraints::add_element(const proto::Element& element) {
    const bool is_newer =
        element.has_linear_index() || element.has_linear_target() || !element.exprs().empty();
    if (is_newer && (!element.vars().empty() || element.index() != 0 || element.target() != 0))
        throw bt::InputError("it has both the older fields and the newer ones");
    const Ints items = either_form(span_of(element.vars()), element.exprs());
    if (items.empty()) throw bt::InputError("it has nothing to choose from");
    const Int index = is_newer ? variables_.value_of(element.linear_index())
                               : variables_.integer(element.index());
    const Int result = is_newer ? variables_.value_of(element.linear_target())
                                : variables_.integer(element.target());
    state(cp::is_element(result, items, index));
}

void Constraints::add_table(const proto::Table& table) {
    const Ints columns = either_form(span_of(table.vars()), table.exprs());
    const Numbers cells = span_of(table.values());
    if (columns.empty() && cells.empty()) return;
    if (columns.empty() || cells.size() % columns.size() != 0)
        throw bt::InputError("its " + std::to_string(cells.size()) + " values make no rows of " +
                             std::to_string(columns.size()));
    cp::Matrix rows;
    for (auto row = cells.begin(); row != cells.end(); row += std::ssize(columns))
        rows.emplace_back(row, row + std::ssize(columns));
    if (!table.negated()) return state(cp::table(columns, rows));
    for (const std::vector<Value>& row : rows) {
        std::vector<Bool> differences{!condition_};
        for (std::size_t column = 0; column < row.size(); ++column)
            differences.push_back(!has_value(columns[column], row[column]));
        model_.add(cp::any_of(differences), label_);
    }
}

void Constraints::add_automaton(const proto::Automaton& automaton) {
    const int transitions = automaton.transition_tail_size();
    require_as_many(transitions, "tails", automaton.transition_head_size(), "heads");
    require_as_many(transitions, "tails", automaton.transition_label_size(), "labels");
    Ints sequence = either_form(span_of(automaton.vars()), automaton.exprs());
    const Numbering states(automaton.transition_tail(), automaton.transition_head(),
                           automaton.final_states(), std::array{automaton.starting_state()});
    const Numbering labels(automaton.transition_label());
    if (labels.size() != 0 && states.size() > 100'000'000 / labels.size())
        throw bt::InputError("its states times its labels are more than 100 million");

    // bt's symbols are consecutive numbers. Other labels are known by their positions.
    cp::Automaton dense;
    const auto last = static_cast<Value>(labels.size()) - 1;
    if (last >= 0 && labels.numbers.front() + last == labels.numbers.back()) {
        dense.first_symbol = labels.numbers.front();
    } else if (last >= 0) {
        cp::Matrix positions;
        for (const Value label : labels.numbers) positions.push_back({label, labels[label]});
        for (Int& symbol : sequence) {
            const Int label = std::exchange(symbol, model_.hidden(0, last));
            state(cp::table({label, symbol}, positions));
        }
    }
    dense.next.assign(states.size(), std::vector<Value>(std::max<std::size_t>(labels.size(), 1),
                                                        cp::Automaton::rejects));
    for (int index = 0; index < transitions; ++index) {
        const Value tail = automaton.transition_tail(index);
        const Value label = automaton.transition_label(index);
        Value& next = dense.next[states[tail]][labels[label]];
        if (next != cp::Automaton::rejects)
            throw bt::InputError("two transitions leave state " + std::to_string(tail) +
                                 " with the label " + std::to_string(label));
        next = states[automaton.transition_head(index)];
    }
    dense.start = states[automaton.starting_state()];
    for (const Value final : automaton.final_states()) dense.accepting.push_back(states[final]);
    state(cp::regular(sequence, dense));
}

// A number that no arc touches is no node of a circuit.
template <class Graph>
void Constraints::add_graph(const Graph& graph) {
    constexpr bool has_depot = std::is_same_v<Graph, proto::Routes>;
    require_as_many(graph.tails_size(), "tails", graph.heads_size(), "heads");
    require_as_many(graph.tails_size(), "tails", graph.literals_size(), "literals");
    if (graph.tails().empty()) return;
    const Numbering nodes(graph.tails(), graph.heads());
    if (has_depot &&
        (nodes.numbers.front() != 0 || nodes.numbers.back() + 1 != std::ssize(nodes.numbers)))
        throw bt::InputError("its nodes must count from 0, and each must have an arc");
    std::vector<bool> has_loop(nodes.size());
    std::vector<cp::Arc> arcs;
    for (int index = 0; index < graph.tails_size(); ++index) {
        const cp::Arc arc{nodes[graph.tails(index)], nodes[graph.heads(index)],
                          variables_.literal(graph.literals(index))};
        arcs.push_back(arc);
        if (arc.tail != arc.head) continue;
        if (has_depot && arc.tail == 0) throw bt::InputError("it has a loop on the depot");
        if (has_loop[arc.tail])
            throw bt::InputError("it has two loops on node " + std::to_string(graph.tails(index)));
        has_loop[arc.tail] = true;
    }
    state((has_depot ? cp::routes_of_arcs : cp::circuit_of_arcs)(nodes.size(), arcs));
}

// A constraint may refer to an interval that comes after it.
const cp::Interval& Constraints::interval_at(int index) {
    if (const auto known = intervals_.find(index); known != intervals_.end()) return known->second;
    if (index < 0 || index >= source_.constraints_size() ||
        !source_.constraints(index).has_interval())
        throw bt::InputError("it refers to constraint #" + std::to_string(index) +
                             ", which is no interval");
    const proto::Constraint& constraint = source_.constraints(index);
    const proto::Interval& interval = with_known_fields(constraint.interval());
    if (!interval.has_start() || !interval.has_size() || !interval.has_end())
        throw bt::InputError("an interval must have a start, a size and an end");
    const cp::Interval made{
        variables_.value_of(interval.start()), variables_.value_of(interval.size()),
        variables_.value_of(interval.end()),
        all_hold(variables_.literals(span_of(constraint.enforcement_literal())))};
    return intervals_.emplace(index, made).first->second;
}

std::vector<cp::Interval> Constraints::intervals_at(References indices) {
    std::vector<cp::Interval> intervals;
    intervals.reserve(indices.size());
    for (const int index : indices) intervals.push_back(interval_at(index));
    return intervals;
}

void Constraints::add_interval(int index) {
    const proto::Constraint& constraint = source_.constraints(index);
    if (constraint.enforcement_literal().empty() &&
        variables_.bounds(variables_.sum(constraint.interval().size())).first < 0)
        throw bt::InputError("it is not optional, so its size may not go below 0");
    state(cp::is_interval(interval_at(index)));
    const auto& start = constraint.interval().start().vars();
    const bool takes_name_of_start = !is_named_ && start.size() == 1 && start[0] >= 0 &&
                                     !source_.variables(start[0]).name().empty();
    model_.name_interval(takes_name_of_start ? source_.variables(start[0]).name() : label_,
                         interval_at(index));
}

void Constraints::add_cumulative(const proto::Cumulative& cumulative) {
    require_as_many(cumulative.intervals_size(), "intervals", cumulative.demands_size(), "demands");
    for (const proto::Expression& demand : cumulative.demands()) {
        if (variables_.bounds(variables_.sum(demand)).first < 0)
            throw bt::InputError("a demand may not go below 0");
    }
    const Sum capacity = variables_.sum(cumulative.capacity());
    if (variables_.bounds(capacity).first < 0) state(capacity >= 0);  // even with no task present
    const std::vector<cp::Interval> tasks = intervals_at(span_of(cumulative.intervals()));
    const Ints demands = variables_.values_of(cumulative.demands());
    state(cp::cumulative(tasks, demands, variables_.value_of(capacity)));
}

void Constraints::add_reservoir(const proto::Reservoir& reservoir) {
    const int count = reservoir.time_exprs_size();
    require_as_many(count, "times", reservoir.level_changes_size(), "level changes");
    const bool has_literals = !reservoir.active_literals().empty();
    if (has_literals) require_as_many(count, "times", reservoir.active_literals_size(), "literals");
    if (reservoir.min_level() > 0 || reservoir.max_level() < 0)
        throw bt::InputError("its level begins at 0, which is not from min_level to max_level");
    std::vector<cp::LevelChange> events;
    events.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) {
        events.push_back(
            {variables_.value_of(reservoir.time_exprs(index)),
             variables_.value_of(reservoir.level_changes(index)),
             has_literals ? variables_.literal(reservoir.active_literals(index)) : Bool(true)});
    }
    state(cp::reservoir(events, reservoir.min_level(), reservoir.max_level()));
}

}  // namespace cp_model
