// Seeded constraints of every kind, each with a definition that shares no code with the library.
#pragma once

#include <algorithm>
#include <bt/constraints/custom.hpp>
#include <bt/constraints/globals.hpp>
#include <bt/constraints/routes.hpp>
#include <cstdlib>
#include <functional>
#include <memory>
#include <numeric>
#include <random>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "constraints/model/formulation.hpp"

namespace bt::cp::testing {

// How many cases a test runs: BT_SEEDS multiplies the usual number.
inline int scaled_seeds(int usual) {
    const char* factor = std::getenv("BT_SEEDS");
    return factor == nullptr ? usual : static_cast<int>(usual * std::strtod(factor, nullptr));
}

inline std::uint64_t first_seed() {
    const char* given = std::getenv("BT_FIRST_SEED");
    return given == nullptr ? 0 : std::strtoull(given, nullptr, 10);
}

__extension__ using Exact = __int128;

// Variable i is Int(2 * (i + 1), 0), and has the value at i.
using Assignment = std::span<const Value>;

inline Value value_in(Assignment values, Int x) {
    const Value own = x.id < 2 ? 0 : values[x.id / 2 - 1];
    return (x.id % 2 == 0 ? own : -own) + x.offset;
}

inline std::vector<Value> values_in(Assignment values, const std::vector<Int>& list) {
    std::vector<Value> result;
    result.reserve(list.size());
    for (const Int x : list) result.push_back(value_in(values, x));
    return result;
}

// For the message of a failure.
inline std::string text_of(View x) {
    if (x.var < 2) return std::to_string(x.offset);
    return (x.var % 2 != 0 ? "-x" : "x") + std::to_string(x.var / 2) + (x.offset > 0 ? "+" : "") +
           (x.offset != 0 ? std::to_string(x.offset) : "");
}

inline std::string text_of(Literal literal) {
    return literal.var % 2 == 0
               ? text_of(View{literal.var}) + " >= " + std::to_string(literal.bound)
               : text_of(View{literal.var ^ 1}) + " <= " + std::to_string(-literal.bound);
}

// Its fields in order. A number, or the length of a list, is in brackets.
inline std::string text_of(const Statement& statement) {
    std::string text = name_of(statement.kind);
    for_each_leaf(statement.kind, [&]<class Leaf>(const Leaf& leaf) {
        if constexpr (std::is_same_v<Leaf, View>) {
            text += " " + text_of(leaf);
        } else if (text.size() < 2000) {
            text += " (" + std::to_string(static_cast<Value>(leaf)) + ")";
        }
    });
    const auto& [condition, is_reified, by_values] = statement.enforcement;
    if (condition != always) text += (is_reified ? ", iff " : ", if ") + text_of(condition);
    return by_values ? text + ", by values" : text;
}

inline bool are_connected_cycles(Assignment values, std::size_t nodes, const std::vector<Arc>& arcs,
                                 bool has_depot) {
    std::vector<Arc> taken = arcs;
    std::erase_if(taken, [&](Arc arc) { return value_in(values, arc.is_taken) == 0; });
    for (std::uint32_t node = has_depot ? 1 : 0; node < nodes; ++node) {
        if (std::ranges::count(taken, node, &Arc::tail) != 1 ||
            std::ranges::count(taken, node, &Arc::head) != 1)
            return false;
    }
    std::erase_if(taken, [](Arc arc) { return arc.tail == arc.head; });
    std::set<std::uint32_t> reached{has_depot || taken.empty() ? 0 : taken[0].tail};
    for (std::size_t round = 0; round < nodes; ++round) {
        for (const Arc& arc : taken) {
            if (reached.contains(arc.tail)) reached.insert(arc.head);
        }
    }
    return std::ranges::all_of(taken, [&](Arc arc) { return reached.contains(arc.tail); });
}

struct RandomConstraint {
    Constraint constraint;
    std::function<bool(Assignment)> holds;
};

// x < y, and z is neither. Its style says how much it propagates, and whether it gives reasons.
class OrderedAndApart final : public CustomConstraint {
public:
    enum Style : std::uint8_t { checks, prunes, explains };
    OrderedAndApart(Int x, Int y, Int z, Style style) : x_(x), y_(y), z_(z), style_(style) {}

    std::string name() const override { return "ordered_and_apart"; }
    Ints variables() const override { return {x_, y_, z_}; }
    bool holds(std::span<const Value> values) const override {
        return values[0] < values[1] && values[2] != values[0] && values[2] != values[1];
    }
    bool propagate(Domains& domains) const override {
        if (style_ == checks) return true;
        const auto conclude = [&](Fact fact, Fact reason) {
            return style_ == explains ? domains.conclude(fact, {reason}) : domains.conclude(fact);
        };
        const Int minus_y(y_.id ^ 1, 5 - y_.offset);
        if (!conclude(at_least(y_, domains.min(x_) + 1), at_least(x_, domains.min(x_))) ||
            !conclude(at_most(x_, 4 - domains.min(minus_y)), at_most(y_, domains.max(y_))))
            return false;
        if (domains.is_fixed(y_) && domains.is_fixed(z_) && domains.contains(z_, domains.min(y_)))
            return false;
        return !domains.is_fixed(x_) ||
               conclude(other_than(z_, domains.min(x_)), equal_to(x_, domains.min(x_)));
    }

private:
    Int x_, y_, z_;
    Style style_;
};

// The constraints are most telling if the integers, offsets included, are mostly from -2 to 5.
class RandomConstraints {
public:
    static constexpr std::size_t kinds = std::variant_size_v<AnyKind>;

    // There is at least one integer. The Booleans are 0 or 1.
    RandomConstraints(std::mt19937_64& random, std::vector<Int> integers, std::vector<Int> booleans)
        : random_(random), integers_(std::move(integers)), booleans_(std::move(booleans)) {}

    RandomConstraint next() { return next(index_below(kinds)); }

    // The kind is an index into AnyKind.
    RandomConstraint next(std::size_t kind) {
        std::ranges::shuffle(integers_, random_);
        std::ranges::shuffle(booleans_, random_);
        is_plain_ = one_in(2);
        RandomConstraint result = of_kind(kind);
        result.constraint.by_values = one_in(3);
        if (result.constraint.has_negation() && one_in(4)) {
            result.constraint = !result.constraint;
            result.holds = std::not_fn(result.holds);
        }
        return result;
    }

    Bool boolean() {
        if (booleans_.empty() || one_in(12)) return one_in(2);
        const Bool b(booleans_[one_in(6) ? index_below(booleans_.size())
                                         : booleans_used_++ % booleans_.size()]);
        return one_in(3) ? !b : b;
    }

private:
    using Values = std::vector<Value>;

    Value between(Value least, Value most) {
        return least + static_cast<Value>(random_() % static_cast<std::uint64_t>(most - least + 1));
    }
    bool one_in(Value count) { return between(1, count) == 1; }
    std::size_t index_below(std::size_t count) { return random_() % count; }
    std::size_t length(std::size_t most) {
        return one_in(4) ? index_below(most + 1) : most - index_below(2);
    }

    // Unless the constraint is plain, it may be a constant, repeated, negated or shifted.
    Int term() {
        const Int fresh = integers_[integers_used_++ % integers_.size()];
        if (is_plain_) return fresh;
        if (one_in(8)) return between(-1, 4);
        if (one_in(8)) return boolean();
        const Int x = one_in(5) ? integers_[index_below(integers_.size())] : fresh;
        if (one_in(4)) return {x.id ^ 1, between(0, 4) - x.offset};
        return {x.id, x.offset + (one_in(4) ? between(-2, 2) : 0)};
    }
    Ints terms(std::size_t count) {
        Ints list;
        while (list.size() < count) list.push_back(term());
        return list;
    }
    Ints sizes(std::size_t count) {
        const bool vary = one_in(2);
        Ints list;
        while (list.size() < count) {
            list.push_back(!vary || one_in(2) ? Int(one_in(8) ? 0 : between(1, 3))
                           : one_in(2)        ? term()
                                              : Int(boolean()));
        }
        return list;
    }
    Values numbers(std::size_t count, Value least, Value most) {
        Values list(count);
        for (Value& number : list) number = between(least, most);
        return list;
    }

    // Each kind must have a `generate`.
    template <class Kind>
    using Of = std::type_identity<Kind>;

    template <std::size_t Index = 0>
    RandomConstraint of_kind(std::size_t kind) {
        if constexpr (Index + 1 < kinds) {
            if (kind != Index) return of_kind<Index + 1>(kind);
        }
        return generate(Of<std::variant_alternative_t<Index, AnyKind>>{});
    }

    RandomConstraint generate(Of<Custom>) {
        const Ints x = terms(3);
        const auto custom = std::make_shared<OrderedAndApart>(
            x[0], x[1], x[2], static_cast<OrderedAndApart::Style>(between(0, 2)));
        return {constraint_of(Custom{views_of(x), custom}),
                [=](Assignment values) { return custom->holds(values_in(values, x)); }};
    }

    RandomConstraint generate(Of<Comparison>) {
        const auto kind = static_cast<Relation>(between(0, 2));
        Ints x = terms(index_below(5));
        const Value largest = one_in(2) ? 1 : 4;
        Values weights = numbers(x.size(), -largest, largest);
        for (Value count = one_in(2) ? between(1, 3) : 0; count > 0; --count) {
            x.push_back(boolean());
            weights.push_back(one_in(3) ? between(-20, 20) : between(-2, 2));
        }
        Sum total;
        Value limit = between(-3, 3);
        for (std::size_t index = 0; index < x.size(); ++index) {
            if (weights[index] == 0 && !one_in(4)) weights[index] = 1;
            total += weights[index] * Sum(x[index]);
            limit += weights[index];
        }
        return {kind == Relation::at_most ? (one_in(2) ? total <= limit : limit + 1 > total)
                : kind == Relation::equal ? total == limit
                                          : total != limit,
                [=](Assignment values) {
                    Exact sum = 0;
                    for (std::size_t index = 0; index < x.size(); ++index)
                        sum += Exact{weights[index]} * value_in(values, x[index]);
                    return kind == Relation::at_most ? sum <= limit
                                                     : (sum == limit) == (kind == Relation::equal);
                }};
    }

    std::vector<Bool> booleans() {
        std::vector<Bool> list(index_below(7));
        for (Bool& b : list) b = boolean();
        return list;
    }

    RandomConstraint generate(Of<AnyOrAll>) {
        const std::vector<Bool> list = booleans();
        const bool is_any = one_in(2);
        return {is_any ? any_of(list) : all_of(list), [=](Assignment values) {
                    const auto ones = std::ranges::count(values_in(values, Ints(list)), 1);
                    return is_any ? ones > 0 : ones == std::ssize(list);
                }};
    }

    RandomConstraint generate(Of<Parity>) {
        const std::vector<Bool> list = booleans();
        return {odd_number_of(list), [=](Assignment values) {
                    return std::ranges::count(values_in(values, Ints(list)), 1) % 2 == 1;
                }};
    }

    RandomConstraint generate(Of<InSet>) {
        const bool is_inside = one_in(2);
        const Int x = term();
        std::vector<Range> ranges(index_below(5));
        for (Range& range : ranges) {
            range.first = between(-3, 6);
            range.second = range.first + (one_in(2) ? 0 : between(-1, 2));
            if (one_in(12)) range.first = INT64_MIN;
            if (one_in(12)) range.second = INT64_MAX;
        }
        const Constraint inside = member_of_ranges(x, ranges);
        return {is_inside ? inside : !inside, [=](Assignment values) {
                    const Value own = value_in(values, x);
                    return is_inside == std::ranges::any_of(ranges, [&](Range range) {
                               return range.first <= own && own <= range.second;
                           });
                }};
    }

    RandomConstraint generate(Of<Element>) {
        const Int result = term();
        const Int index = term();
        const bool is_long = one_in(6);
        Ints array = is_long || one_in(3) ? Ints(numbers(is_long ? 140 : length(6), -1, 4))
                                          : terms(length(4));
        if (is_long && one_in(2)) std::ranges::copy(terms(3), array.begin() + 63);
        if (!array.empty() && one_in(4)) array[index_below(array.size())] = one_in(2) ? 70 : 5000;
        const Value first = is_long ? -62 : between(-1, 1);
        return {is_element(result, array, index, first), [=](Assignment values) {
                    const Value place = value_in(values, index) - first;
                    return place >= 0 && place < std::ssize(array) &&
                           value_in(values, array.begin()[place]) == value_in(values, result);
                }};
    }

    RandomConstraint generate(Of<Maximum>) {
        const Int result = term();
        const Value style = between(0, 2);
        const Ints x = terms(style == 0 ? 1 : 1 + index_below(4));
        return {style == 0   ? is_absolute(result, x[0])
                : style == 1 ? is_maximum(result, x)
                             : is_minimum(result, x),
                [=](Assignment values) {
                    const auto [least, most] = std::ranges::minmax(values_in(values, x));
                    return value_in(values, result) == (style == 0   ? std::abs(most)
                                                        : style == 1 ? most
                                                                     : least);
                }};
    }

    static bool is_power_of(Value result, Value base, Value exponent) {
        const Exact huge = Exact{1} << 62;
        Value steps = std::abs(exponent);
        if (steps > 70) steps = 70 + steps % 2;
        Exact power = 1;
        for (; steps > 0 && -huge < power && power < huge; --steps) power *= base;
        return exponent >= 0 ? result == power : power != 0 && result == 1 / power;
    }

    RandomConstraint generate(Of<Product>) {
        Ints x = terms(3);
        if (one_in(5)) x[2] = x[1];
        return {is_product(x[0], x[1], x[2]), [=](Assignment values) {
                    const Values v = values_in(values, x);
                    return v[0] == Exact{v[1]} * v[2];
                }};
    }

    RandomConstraint generate(Of<Division>) {
        Ints x = terms(3);
        if (one_in(5)) x[2] = between(-3, 4);
        const bool is_rest = one_in(2);
        return {(is_rest ? is_remainder : is_quotient)(x[0], x[1], x[2]), [=](Assignment values) {
                    const Values v = values_in(values, x);
                    return v[2] != 0 && v[0] == (is_rest ? v[1] % v[2] : v[1] / v[2]);
                }};
    }

    RandomConstraint generate(Of<Power>) {
        Ints x = terms(3);
        if (one_in(5)) x[2] = between(-3, 4);
        return {is_power(x[0], x[1], x[2]), [=](Assignment values) {
                    const Values v = values_in(values, x);
                    return is_power_of(v[0], v[1], v[2]);
                }};
    }

    static bool are_different(const Values& list) {
        return std::set(list.begin(), list.end()).size() == list.size();
    }

    RandomConstraint generate(Of<AllDifferent>) {
        const Ints x = terms(length(std::min<std::size_t>(5, integers_.size() + 1)));
        return {all_different(x),
                [=](Assignment values) { return are_different(values_in(values, x)); }};
    }

    RandomConstraint generate(Of<AllDifferentExcept>) {
        const Ints x = terms(length(std::min<std::size_t>(5, integers_.size() + 1)));
        const Values exempt = one_in(2) ? Values{0} : numbers(length(3), -2, 4);
        std::vector<Range> ranges;
        for (const Value value : exempt) ranges.emplace_back(value, value);
        return {all_different_except(x, ranges), [=](Assignment values) {
                    Values own = values_in(values, x);
                    for (const Value value : exempt) std::erase(own, value);
                    return are_different(own);
                }};
    }

    RandomConstraint generate(Of<Table>) {
        const Ints x = terms(length(4));
        std::vector<Values> list(index_below(one_in(2) ? 600 : 40));
        for (Values& row : list) {
            row = numbers(x.size(), -1, 4);
            if (!row.empty() && one_in(10))
                row[index_below(row.size())] = one_in(2) ? 70 : 1'000'000'000'000;
        }
        return {table(x, list), [=, set = std::set(list.begin(), list.end())](Assignment values) {
                    return set.contains(values_in(values, x));
                }};
    }

    RandomConstraint generate(Of<Regular>) {
        const Ints x = terms(length(5));
        const Value states = one_in(5) ? 300 : between(1, 5);
        const std::size_t symbols = one_in(8) ? 72 : 1 + length(5);
        Automaton automaton{
            {}, between(0, states - 1), numbers(length(3), 0, states - 1), between(-1, 1)};
        for (Value state = 0; state < states; ++state) {
            automaton.next.push_back(numbers(symbols, -1, states - 1));
            if (states > 5 && one_in(3)) automaton.accepting.push_back(state);
        }
        return {regular(x, automaton), [=](Assignment values) {
                    Value state = automaton.start;
                    for (const Value own : values_in(values, x)) {
                        const Value symbol = own - automaton.first_symbol;
                        if (state < 0 || symbol < 0 || symbol >= static_cast<Value>(symbols))
                            return false;
                        state = automaton.next.begin()[state].begin()[symbol];
                    }
                    return std::ranges::count(automaton.accepting, state) > 0;
                }};
    }

    static bool is_negative(Value value) { return value < 0; }

    // Half the time, some may be absent. Only `is_interval` reads an end.
    std::vector<Interval> intervals(std::size_t count) {
        const bool are_optional = one_in(2);
        const Ints starts = terms(count);
        std::vector<Interval> list;
        for (const Int size : sizes(count))
            list.emplace_back(starts[list.size()], size, 0,
                              are_optional && !one_in(3) ? boolean() : Bool(true));
        return list;
    }
    struct Placed {
        std::size_t index;
        Value start, size;
    };
    static std::vector<Placed> placed(Assignment values, const std::vector<Interval>& list) {
        std::vector<Placed> present;
        for (std::size_t index = 0; index < list.size(); ++index) {
            if (value_in(values, list[index].present) == 1)
                present.push_back({index, value_in(values, list[index].start),
                                   value_in(values, list[index].size)});
        }
        return present;
    }
    static bool has_negative_size(const std::vector<Placed>& tasks) {
        return std::ranges::any_of(tasks, is_negative, &Placed::size);
    }
    Matrix matrix(std::size_t rows, std::size_t columns, Value least, Value most) {
        Matrix cells(rows);
        for (Values& row : cells) row = numbers(columns, least, most);
        return cells;
    }

    RandomConstraint generate(Of<IntervalEnd>) {
        Interval task = intervals(1)[0];
        task.end = term();
        return {is_interval(task), [=](Assignment values) {
                    return std::ranges::all_of(placed(values, {task}), [&](Placed own) {
                        return own.size >= 0 && own.start + own.size == value_in(values, task.end);
                    });
                }};
    }

    RandomConstraint generate(Of<Alternative>) {
        const Interval task = intervals(1)[0];
        std::vector<Interval> ways = intervals(length(3));
        for (Interval& way : ways) {
            if (!one_in(5)) way.present = boolean();
        }
        return {alternative(task, ways), [=](Assignment values) {
                    return std::ranges::equal(
                        placed(values, {task}), placed(values, ways),
                        [](Placed a, Placed b) { return a.start == b.start && a.size == b.size; });
                }};
    }

    RandomConstraint generate(Of<Cumulative>) {
        std::vector<Interval> tasks = intervals(length(4));
        if (!tasks.empty() && one_in(6)) tasks[0] = {tasks[0].start, 12, 0, tasks[0].present};
        const Ints demands = sizes(tasks.size());
        const Int capacity = one_in(4) ? term() : Int(between(1, 5));
        return {
            cumulative(tasks, demands, capacity), [=](Assignment values) {
                const std::vector<Placed> present = placed(values, tasks);
                const Values r = values_in(values, demands);
                return !has_negative_size(present) && std::ranges::all_of(present, [&](Placed own) {
                    Value load = 0;
                    for (const auto [index, start, size] : present)
                        load += start <= own.start && own.start < start + size ? r[index] : 0;
                    return r[own.index] >= 0 && load <= value_in(values, capacity);
                });
            }};
    }

    RandomConstraint generate(Of<Disjunctive>) {
        const std::vector<Interval> tasks = intervals(length(4));
        const bool strict = one_in(2);
        return {disjunctive(tasks, strict), [=](Assignment values) {
                    const std::vector<Placed> present = placed(values, tasks);
                    for (const Placed a : present) {
                        for (const Placed b : present) {
                            if (a.index == b.index || (!strict && (a.size == 0 || b.size == 0)))
                                continue;
                            if (a.start + a.size > b.start && b.start + b.size > a.start)
                                return false;
                        }
                    }
                    return !has_negative_size(present);
                }};
    }

    RandomConstraint generate(Of<SetUps>) {
        std::vector<Interval> tasks = intervals(length(4));
        // Short tasks leave room for set-ups, and may make a way round one shorter.
        for (Interval& task : tasks) {
            if (one_in(2)) task = {task.start, between(0, 1), 0, task.present};
        }
        Matrix minutes = matrix(tasks.size(), tasks.size(), -3, 4);
        for (Values& row : minutes) std::ranges::replace_if(row, is_negative, 0);
        return {disjunctive(tasks, minutes), [=](Assignment values) {
                    std::vector<Placed> order = placed(values, tasks);
                    const auto is_wrong = [&](Placed a, Placed b) {
                        const bool is_one_instant =
                            a.start == b.start && a.size == 0 && b.size == 0;
                        return a.start + a.size + minutes[a.index][b.index] > b.start ||
                               (is_one_instant && a.index > b.index);
                    };
                    while (std::ranges::adjacent_find(order, is_wrong) != order.end()) {
                        if (!std::ranges::next_permutation(order, {}, &Placed::index).found)
                            return false;
                    }
                    return !has_negative_size(order);
                }};
    }

    RandomConstraint generate(Of<Reservoir>) {
        std::vector<LevelChange> events;
        for (const Int time : terms(length(4)))
            events.push_back({time, one_in(4) ? term() : Int(between(-3, 3)),
                              one_in(3) ? boolean() : Bool(true)});
        const Value least = between(-2, 0);
        const Value most = between(0, 4);
        return {reservoir(events, least, most), [=](Assignment values) {
                    return std::ranges::all_of(events, [&](const LevelChange& own) {
                        Value level = 0;
                        for (const auto& [time, change, is_active] : events) {
                            if (value_in(values, time) <= value_in(values, own.time))
                                level += value_in(values, is_active) * value_in(values, change);
                        }
                        return least <= level && level <= most;
                    });
                }};
    }

    RandomConstraint generate(Of<AtMostOne>) {
        const std::vector<Bool> list = booleans();
        const bool needs_one = one_in(2);
        return {needs_one ? exactly_one(list) : at_most_one(list), [=](Assignment values) {
                    const auto ones = std::ranges::count(values_in(values, Ints(list)), 1);
                    return needs_one ? ones == 1 : ones <= 1;
                }};
    }

    // The arcs are those of a few permutations, and a Boolean often serves for a whole one.
    RandomConstraint generate(Of<ArcCircuit>) {
        const std::size_t nodes = length(5);
        const bool has_depot = one_in(2);
        std::vector<std::uint32_t> heads(nodes);
        std::iota(heads.begin(), heads.end(), 0);
        std::vector<Arc> arcs;
        for (Value left = between(1, 3); left > 0; --left) {
            std::ranges::shuffle(heads, random_);
            const Bool shared = boolean();
            for (std::uint32_t tail = 0; tail < nodes; ++tail) {
                const bool goes_home = has_depot && one_in(5);
                arcs.push_back({tail, goes_home ? 0 : heads[tail], one_in(3) ? boolean() : shared});
                if (goes_home) arcs.push_back({0, heads[tail], arcs.back().is_taken});
            }
        }
        return {(has_depot ? routes_of_arcs : circuit_of_arcs)(nodes, arcs),
                [=](Assignment values) {
                    return are_connected_cycles(values, nodes, arcs, has_depot);
                }};
    }

    Arcs weighted_arcs(std::size_t nodes) {
        const std::size_t vehicles = one_in(2) ? 1 : 1 + index_below(nodes);
        const std::size_t places = nodes + 1 - vehicles;
        return {terms(nodes), vehicles, matrix(one_in(2) ? places : index_below(2), places, -1, 2)};
    }
    static Value weight_in(const Arcs& arcs, Value tail, Value head) {
        const Value from = std::max<Value>(tail + 1 - as_value(arcs.vehicles), 0);
        const Value to = std::max<Value>(head + 1 - as_value(arcs.vehicles), 0);
        if (from == to || arcs.weights.empty()) return 0;
        return arcs.weights[as_index(from) % arcs.weights.size()][as_index(to)];
    }
    static bool are_positions(const Values& list) {
        return std::ranges::all_of(list,
                                   [&](Value own) { return own >= 0 && own < std::ssize(list); });
    }

    RandomConstraint generate(Of<AlongArcs>) {
        const Arcs arcs = weighted_arcs(1 + length(2));
        const Ints leaving = terms(arcs.successors.size());
        Ints arriving = leaving;
        if (!one_in(3)) arriving[0] = one_in(2) ? Int(between(0, 3)) : term();
        const bool may_wait = one_in(2);
        return {along_arcs(arcs, leaving, arriving, may_wait), [=](Assignment values) {
                    const Values next = values_in(values, arcs.successors);
                    if (!are_positions(next) || !are_different(next)) return false;
                    for (Value tail = 0; tail < std::ssize(next); ++tail) {
                        const Value head = next.begin()[tail];
                        const Value due =
                            value_in(values, leaving.begin()[tail]) + weight_in(arcs, tail, head);
                        const Value own = value_in(values, arriving.begin()[head]);
                        const bool waits = own > due && may_wait && as_index(head) >= arcs.vehicles;
                        if (head != tail && own != due && !waits) return false;
                    }
                    return true;
                }};
    }

    RandomConstraint generate(Of<TotalOfArcs>) {
        const Arcs arcs = weighted_arcs(1 + length(3));
        const Int total = term();
        return {is_total_of_arcs(total, arcs), [=](Assignment values) {
                    const Values next = values_in(values, arcs.successors);
                    if (!are_positions(next)) return false;
                    Value sum = 0;
                    for (Value tail = 0; tail < std::ssize(next); ++tail)
                        sum += weight_in(arcs, tail, next.begin()[tail]);
                    return sum == value_in(values, total);
                }};
    }

    RandomConstraint generate(Of<Circuit>) {
        const Ints x = terms(length(std::min<std::size_t>(6, integers_.size())));
        const Value first = one_in(4) ? between(-1, 1) : 0;
        const bool is_partial = one_in(2);
        return {is_partial ? subcircuit(x, first) : circuit(x, first), [=](Assignment values) {
                    Values next = values_in(values, x);
                    Values moving;
                    for (Value node = 0; node < std::ssize(next); ++node) {
                        const Value own = next.begin()[node] -= first;
                        if (own < 0 || own >= std::ssize(next)) return false;
                        if (own != node) moving.push_back(node);
                    }
                    if (!are_different(next) || (!is_partial && moving.size() != next.size()))
                        return false;
                    if (moving.empty()) return true;
                    std::size_t steps = 1;
                    for (Value node = next.begin()[moving[0]]; node != moving[0]; ++steps)
                        node = next.begin()[node];
                    return steps == moving.size();
                }};
    }

    RandomConstraint generate(Of<Inverse>) {
        const Ints f = terms(length(3));
        const Ints g = one_in(5) ? f : terms(one_in(10) ? length(3) : f.size());
        const Value first_of_f = between(0, 1);
        const Value first_of_g = between(0, 1);
        return {inverse(f, g, first_of_f, first_of_g), [=](Assignment values) {
                    const auto undoes = [&](const Ints& a, Value a_first, const Ints& b,
                                            Value b_first) {
                        for (Value place = 0; place < std::ssize(a); ++place) {
                            const Value other = value_in(values, a.begin()[place]) - b_first;
                            if (other < 0 || other >= std::ssize(b) ||
                                value_in(values, b.begin()[other]) != place + a_first)
                                return false;
                        }
                        return true;
                    };
                    return undoes(f, first_of_f, g, first_of_g) &&
                           undoes(g, first_of_g, f, first_of_f);
                }};
    }

    RandomConstraint generate(Of<Lex>) {
        const Ints x = terms(length(3));
        const Ints y = terms(one_in(3) ? length(3) : x.size());
        const bool strict = one_in(2);
        return {strict ? lex_less(x, y) : lex_less_equal(x, y), [=](Assignment values) {
                    return strict ? values_in(values, x) < values_in(values, y)
                                  : values_in(values, x) <= values_in(values, y);
                }};
    }

    RandomConstraint generate(Of<Cardinality>) {
        const Ints x = terms(length(3));
        Values counted = numbers(length(3), -1, 3);
        if (one_in(4)) counted = {0, 1, 2, 3};
        Ints counts;
        while (counts.size() < counted.size()) counts.push_back(one_in(2) ? term() : boolean());
        return {global_cardinality(x, counted, counts), [=](Assignment values) {
                    const Values own = values_in(values, x);
                    return std::ranges::equal(counted, counts, [&](Value value, Int count) {
                        return std::ranges::count(own, value) == value_in(values, count);
                    });
                }};
    }

    RandomConstraint generate(Of<BinPacking>) {
        const Ints loads = terms(length(3));
        const Ints bins = terms(length(3));
        const Values weights = numbers(bins.size(), 0, 3);
        const Value first = between(0, 1);
        return {bin_packing_load(loads, bins, weights, first), [=](Assignment values) {
                    Values totals(loads.size());
                    for (std::size_t item = 0; item < bins.size(); ++item) {
                        const Value bin = value_in(values, bins[item]) - first;
                        if (bin < 0 || bin >= std::ssize(loads)) return false;
                        totals.begin()[bin] += weights[item];
                    }
                    return totals == values_in(values, loads);
                }};
    }

    RandomConstraint generate(Of<NoOverlap>) {
        const std::vector<Interval> x = intervals(length(3));
        const std::vector<Interval> y = intervals(x.size());
        return {no_overlap(x, y), [=](Assignment values) {
                    const auto meet = [&](const Interval& a, const Interval& b) {
                        const std::vector<Placed> both = placed(values, {a, b});
                        return both.size() == 2 && both[0].start + both[0].size > both[1].start &&
                               both[1].start + both[1].size > both[0].start;
                    };
                    for (std::size_t i = 0; i < x.size(); ++i) {
                        for (std::size_t j = 0; j < i; ++j) {
                            if (meet(x[i], x[j]) && meet(y[i], y[j])) return false;
                        }
                    }
                    return true;
                }};
    }

    std::mt19937_64& random_;
    std::vector<Int> integers_, booleans_;
    std::size_t integers_used_ = 0, booleans_used_ = 0;
    bool is_plain_ = false;
};

}  // namespace bt::cp::testing
