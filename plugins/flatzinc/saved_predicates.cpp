// The predicates that `Model::save` writes, some of which bt's MiniZinc library uses too. Users
// keep saved files, so none may ever change.
#include <array>

#include "saved_models.hpp"

namespace flatzinc {
namespace {

namespace cp = bt::cp;

void check_format(Call& call) {
    if (call.constant(0) != 1) call.fail("says that a later bt saved this model; upgrade bt");
}

const std::vector<Range>& constant_ranges(const Call& call, std::size_t index) {
    if (call.set(index).is_variable())
        call.fail("takes a constant set in argument " + std::to_string(index + 1));
    return call.set(index).ranges;
}

void outside_set(Call& call) {
    call.post(!cp::member_of_ranges(call.integer(0), constant_ranges(call, 1)));
}
void all_different_but(Call& call) {
    call.post(cp::all_different_except(call.integers(0), constant_ranges(call, 1)));
}

// Under a condition, the standard predicates work a function out in any case. These do not.
template <Constraint (*Is)(Int, Int, Int)>
void function_of_two(Call& call) {
    call.post(Is(call.integer(2), call.integer(0), call.integer(1)));
}
void whole_maximum(Call& call) { call.post(cp::is_maximum(call.integer(0), call.integers(1))); }
void whole_element(Call& call) {
    call.post(cp::is_element(call.integer(2), call.integers(1), call.integer(0), 1));
}

template <Constraint (*Make)(const std::vector<Bool>&)>
void one_of(Call& call) {
    call.post(Make(call.booleans(0)));
}

// The length of the three arrays from that argument on.
std::size_t length_of_three(const Call& call, std::size_t first) {
    const std::size_t length = call.array(first).size();
    if (call.array(first + 1).size() != length || call.array(first + 2).size() != length)
        call.fail("takes three arrays of one length from argument " + std::to_string(first + 1));
    return length;
}

// A constraint on tasks reads no end, so they are given none.
std::vector<cp::Interval> tasks_at(const Call& call, std::size_t first) {
    const Ints starts = call.integers(first), sizes = call.integers(first + 1);
    const std::vector<Bool> present = call.booleans(first + 2);
    std::vector<cp::Interval> tasks;
    for (std::size_t task = 0, count = length_of_three(call, first); task < count; ++task)
        tasks.emplace_back(starts[task], sizes[task], 0, present[task]);
    return tasks;
}

// The last row may be short, and the constraint then refuses it.
cp::Matrix matrix_at(const Call& call, std::size_t index, std::size_t width) {
    cp::Matrix rows;
    for (const Value cell : call.constants(index)) {
        if (rows.empty() || rows.back().size() == width) rows.emplace_back();
        rows.back().push_back(cell);
    }
    return rows;
}

std::uint32_t count_from(const Call& call, Value number) {
    if (number < 0 || number > 1 << 26)
        call.fail("cannot have " + std::to_string(number) + " as a node or a count");
    return static_cast<std::uint32_t>(number);
}

void one_task(Call& call) {
    call.post(
        cp::is_interval({call.integer(0), call.integer(1), call.integer(3), call.boolean(2)}));
}

void tasks_alternative(Call& call) {
    const std::vector<cp::Interval> all = tasks_at(call, 0);
    if (all.empty()) call.fail("takes a task, and then its ways");
    call.post(cp::alternative(all.front(), {all.begin() + 1, all.end()}));
}

void tasks_cumulative(Call& call) {
    call.post(cp::cumulative(tasks_at(call, 0), call.integers(3), call.integer(4)));
}
void tasks_disjunctive(Call& call) {
    call.post(cp::disjunctive(tasks_at(call, 0), call.constant(3) != 0));
}
void tasks_setups(Call& call) {
    call.post(cp::disjunctive(tasks_at(call, 0), matrix_at(call, 3, call.array(0).size())));
}
void tasks_no_overlap(Call& call) {
    call.post(cp::no_overlap(tasks_at(call, 0), tasks_at(call, 3)));
}

void level_changes(Call& call) {
    const Ints times = call.integers(0), changes = call.integers(1);
    const std::vector<Bool> active = call.booleans(2);
    std::vector<cp::LevelChange> events(length_of_three(call, 0));
    for (std::size_t event = 0; event < events.size(); ++event)
        events[event] = {times[event], changes[event], active[event]};
    call.post(cp::reservoir(events, call.constant(3), call.constant(4)));
}

template <Constraint (*Make)(std::size_t, const std::vector<cp::Arc>&)>
void of_arcs(Call& call) {
    const std::vector<Value> tails = call.constants(1), heads = call.constants(2);
    const std::vector<Bool> taken = call.booleans(3);
    std::vector<cp::Arc> arcs(length_of_three(call, 1));
    for (std::size_t arc = 0; arc < arcs.size(); ++arc)
        arcs[arc] = {count_from(call, tails[arc]), count_from(call, heads[arc]), taken[arc]};
    call.post(Make(count_from(call, call.constant(0)), arcs));
}

cp::Arcs weighted_arcs_of(const Call& call) {
    const std::size_t vehicles = count_from(call, call.constant(1));
    return {call.integers(0), vehicles, matrix_at(call, 2, call.array(0).size() + 1 - vehicles)};
}

void quantity_along_arcs(Call& call) {
    call.post(cp::along_arcs(weighted_arcs_of(call), call.integers(3), call.integers(4),
                             call.constant(5) != 0));
}
void total_of_arcs(Call& call) {
    call.post(cp::is_total_of_arcs(call.integer(3), weighted_arcs_of(call)));
}

}  // namespace

std::span<const Predicate> saved_predicates() {
    static constexpr auto predicates = std::to_array<Predicate>({
        {"bt_format", 1, check_format},
        {"bt_set_not_in", 2, outside_set},
        {"bt_all_different_but", 2, all_different_but},
        {"bt_int_times", 3, function_of_two<cp::is_product>},
        {"bt_int_div", 3, function_of_two<cp::is_quotient>},
        {"bt_int_mod", 3, function_of_two<cp::is_remainder>},
        {"bt_int_pow", 3, function_of_two<cp::is_power>},
        {"bt_array_int_maximum", 2, whole_maximum},
        {"bt_array_var_int_element", 3, whole_element},
        {"bt_at_most_one", 1, one_of<cp::at_most_one>},
        {"bt_exactly_one", 1, one_of<cp::exactly_one>},
        {"bt_task", 4, one_task},
        {"bt_tasks_alternative", 3, tasks_alternative},
        {"bt_tasks_cumulative", 5, tasks_cumulative},
        {"bt_tasks_disjunctive", 4, tasks_disjunctive},
        {"bt_tasks_setups", 4, tasks_setups},
        {"bt_tasks_no_overlap", 6, tasks_no_overlap},
        {"bt_reservoir", 5, level_changes},
        {"bt_circuit_of_arcs", 4, of_arcs<cp::circuit_of_arcs>},
        {"bt_routes_of_arcs", 4, of_arcs<cp::routes_of_arcs>},
        {"bt_along_arcs", 6, quantity_along_arcs},
        {"bt_total_of_arcs", 4, total_of_arcs},
    });
    return predicates;
}

}  // namespace flatzinc
