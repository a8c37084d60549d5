#include "constraints/model/definitions.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "constraints/engine/literal.hpp"

namespace bt::cp::definitions {
namespace {

bool is_position_in(Value position, Values list) {
    return position >= 0 && position < std::ssize(list);
}

Value at(Values list, Value position) { return list[static_cast<std::size_t>(position)]; }

bool has_negative(Values values) {
    return std::ranges::any_of(values, [](Value value) { return value < 0; });
}

std::vector<Value> sorted(Values values) {
    std::vector<Value> result(values.begin(), values.end());
    std::ranges::sort(result);
    return result;
}

// Whether each two intervals that overlap are excused. Two overlap unless one ends by the time that
// the other starts.
template <class Excuse>
bool are_apart(Values starts, Values sizes, const Excuse& is_excused) {
    std::vector<std::size_t> order(starts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return starts[index]; });
    const auto precedes = [&](std::size_t one, std::size_t other) {
        return Wide{starts[one]} + sizes[one] <= starts[other];
    };
    for (auto one = order.begin(); one != order.end(); ++one) {
        for (auto later = one + 1; later != order.end() && !precedes(*one, *later); ++later) {
            if (!precedes(*later, *one) && !is_excused(*one, *later)) return false;
        }
    }
    return true;
}

}  // namespace

std::strong_ordering compare_sum(Values coefficients, Values values, Value limit) {
    // The sum may wrap on its way, so the wraps are counted.
    Wide sum = 0;
    Value wraps = 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Wide term = Wide{coefficients[index]} * values[index];
        if (__builtin_add_overflow(sum, term, &sum)) wraps += term > 0 ? 1 : -1;
    }
    return wraps != 0 ? wraps <=> 0 : sum <=> Wide{limit};
}

bool member(Value x, Values ends) {
    for (std::size_t index = 0; index < ends.size(); index += 2) {
        if (ends[index] <= x && x <= ends[index + 1]) return true;
    }
    return false;
}

bool element(Value result, Value index, Values array) {
    return is_position_in(index, array) && at(array, index) == result;
}

bool maximum(Value result, Values items) { return std::ranges::max(items) == result; }
bool product(Value result, Value x, Value y) { return Wide{x} * y == result; }
bool quotient(Value result, Value x, Value y) { return y != 0 && x / y == result; }
bool remainder(Value result, Value x, Value y) { return y != 0 && x % y == result; }

bool power(Value result, Value base, Value exponent) {
    if (exponent == 0) return result == 1;
    if (base == 0) return exponent > 0 && result == 0;
    if (magnitude(base) == 1) return result == (exponent % 2 == 0 ? 1 : base);
    if (exponent < 0) return result == 0;
    Wide value = 1;
    for (; exponent != 0 && magnitude(value) <= INT64_MAX; --exponent) value *= base;
    return value == result;
}

bool all_different(Values values) {
    const std::vector<Value> in_order = sorted(values);
    return std::ranges::adjacent_find(in_order) == in_order.end();
}

bool table(Values values, Values cells, Value rows) {
    for (std::size_t row = 0; row < static_cast<std::size_t>(rows); ++row) {
        if (std::ranges::equal(values, cells.subspan(row * values.size(), values.size())))
            return true;
    }
    return false;
}

bool regular(Values sequence, Value symbols, Value start, Values next, Values accepting) {
    Value state = start;
    for (const Value symbol : sequence) {
        if (symbol < 0 || symbol >= symbols) return false;
        state = at(next, state * symbols + symbol);
        if (state < 0) return false;
    }
    return std::ranges::find(accepting, state) != accepting.end();
}

bool cumulative(Values starts, Values durations, Values demands, Value capacity) {
    if (starts.empty()) return true;
    if (has_negative(durations) || has_negative(demands) || capacity < 0) return false;
    std::vector<std::pair<Wide, Value>> changes;  // at one time, the falls sort first
    for (std::size_t task = 0; task < starts.size(); ++task) {
        changes.emplace_back(starts[task], demands[task]);
        changes.emplace_back(Wide{starts[task]} + durations[task], -demands[task]);
    }
    std::ranges::sort(changes);
    Wide load = 0;
    return std::ranges::all_of(
        changes, [&](const auto& change) { return (load += change.second) <= capacity; });
}

bool disjunctive(Values starts, Values durations, bool is_strict) {
    return !has_negative(durations) &&
           are_apart(starts, durations, [&](std::size_t one, std::size_t other) {
               return !is_strict && (durations[one] == 0 || durations[other] == 0);
           });
}

bool no_overlap(Values x, Values y, Values widths, Values heights) {
    return are_apart(x, widths, [&](std::size_t one, std::size_t other) {
        return Wide{y[one]} + heights[one] <= y[other] || Wide{y[other]} + heights[other] <= y[one];
    });
}

bool circuit(Values successors, bool may_leave_out) {
    if (!all_different(successors)) return false;
    std::vector<Value> visited;
    for (Value node = 0; node < std::ssize(successors); ++node) {
        if (!is_position_in(at(successors, node), successors)) return false;
        if (at(successors, node) != node) visited.push_back(node);
    }
    if (visited.size() != successors.size() && !may_leave_out) return false;
    if (visited.empty()) return true;
    std::size_t length = 1;
    for (Value node = at(successors, visited[0]); node != visited[0]; node = at(successors, node))
        ++length;
    return length == visited.size();
}

bool inverse(Values f, Values g) {
    for (Value i = 0; i < std::ssize(f); ++i) {
        if (!element(i, at(f, i), g)) return false;
    }
    return f.size() == g.size();
}

bool lex(Values x, Values y, bool is_strict) {
    return std::ranges::lexicographical_compare(x, y) || (!is_strict && std::ranges::equal(x, y));
}

bool cardinality(Values values, Values counted, Values counts) {
    const std::vector<Value> in_order = sorted(values);
    return std::ranges::equal(counted, counts, {}, [&](Value value) {
        return std::ssize(std::ranges::equal_range(in_order, value));
    });
}

bool bin_packing(Values bins, Values weights, Values loads) {
    std::vector<Wide> totals(loads.size());
    for (std::size_t item = 0; item < bins.size(); ++item) {
        if (!is_position_in(bins[item], loads)) return false;
        totals[static_cast<std::size_t>(bins[item])] += weights[item];
    }
    return std::equal(totals.begin(), totals.end(), loads.begin());
}

}  // namespace bt::cp::definitions
