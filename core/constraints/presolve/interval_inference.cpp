#include "constraints/presolve/interval_inference.hpp"

#include <algorithm>
#include <array>
#include <bt/stop.hpp>
#include <map>

namespace bt::cp {
namespace {

constexpr Wide endless = IntervalInference::infinity;

// A product that is too large stands for an infinite one.
Wide saturated_product(Wide x, Wide y) {
    Wide product = 0;
    if (!__builtin_mul_overflow(x, y, &product) && magnitude(product) < endless &&
        (product == 0 || (magnitude(x) < endless && magnitude(y) < endless)))
        return product;
    return (x < 0) != (y < 0) ? -endless : endless;
}

}  // namespace

IntervalInference::IntervalInference(const Description& description,
                                     std::span<const std::uint32_t> statements)
    : description_(description),
      statements_(statements),
      rises_(2 * description.domains.size()),
      is_waiting_(statements.size(), true) {
    for (const auto& [least, most] : description.domains) {
        bounds_.push_back(least);
        bounds_.push_back(-most);
    }
    Lists<std::uint32_t>::Entries uses;
    for (std::uint32_t place = 0; place < statements.size(); ++place) {
        waiting_.push_back(place);
        for_each_term(description.statements[statements[place]].kind, [&](View x) {
            if (!is_finite(description.domains[x.var >> 1])) uses.emplace_back(x.var >> 1, place);
        });
    }
    uses_ = {description.domains.size(), uses};
}

Wide IntervalInference::min(View x) const {
    return bounds_[x.var] < -largest_value ? -infinity : Wide{bounds_[x.var]} + x.offset;
}

void IntervalInference::raise(View x, Wide least) {
    constexpr std::uint8_t most_rises = 8;  // a cycle of inequalities could go on for ever
    if (least <= -infinity / 2) return;
    least -= x.offset;
    Value& bound = bounds_[x.var];
    const Value opposite = bounds_[x.var ^ 1];
    if (least <= bound && (bound != -unbounded || least == bound)) return;
    if (opposite >= -largest_value && least > -opposite) {
        is_contradictory_ = true;
        least = -opposite;
    }
    const Value old_bound = bound;
    bound = std::min(clamped(least), largest_value);
    if (bound < -largest_value) bound = std::max(bound, old_bound);
    if (bound == old_bound || (old_bound >= -largest_value && rises_[x.var] >= most_rises)) return;
    ++rises_[x.var];
    for (const std::uint32_t place : uses_[x.var >> 1]) {
        if (!is_waiting_[place]) waiting_.push_back(place);
        is_waiting_[place] = true;
    }
}

void IntervalInference::narrow(View x, Wide least, Wide most) {
    raise(x, least);
    raise(-x, -most);
}

void IntervalInference::run() {
    for (std::size_t steps = 1; !waiting_.empty(); ++steps) {
        if (steps % 4096 == 0) throw_if_stopped();
        const std::uint32_t place = waiting_.front();
        waiting_.pop_front();
        is_waiting_[place] = false;
        std::visit([&](const auto& kind) { infer(kind); },
                   description_.statements[statements_[place]].kind);
    }
}

void IntervalInference::narrow_all(std::span<const View> views, Wide least, Wide most) {
    for (const View x : views) narrow(x, least, most);
}

void IntervalInference::infer(const Comparison& kind) {
    if (kind.relation != Relation::not_equal) infer_at_most(kind, 1);
    if (kind.relation == Relation::equal) infer_at_most(kind, -1);
}

void IntervalInference::infer_at_most(const Comparison& comparison, int sign) {
    const std::vector<Comparison::Addend>& terms = comparison.addends;
    const auto signed_term = [&](std::size_t index) {
        return (terms[index].coefficient < 0) == (sign < 0) ? terms[index].x : -terms[index].x;
    };
    const auto least_of = [&](std::size_t index) {
        return saturated_product(magnitude(Wide{terms[index].coefficient}),
                                 min(signed_term(index)));
    };
    Wide slack = sign * Wide{comparison.limit};
    std::size_t endless_terms = 0;
    for (std::size_t index = 0; index < terms.size(); ++index) {
        const Wide least = least_of(index);
        if (least == -infinity) {
            ++endless_terms;
        } else {
            slack -= least;
        }
    }
    if (endless_terms > 1) return;
    // Bounds are gathered first, since a variable may be in several terms.
    std::vector<std::pair<View, Wide>> found;
    for (std::size_t index = 0; index < terms.size(); ++index) {
        const Wide least = least_of(index);
        if (terms[index].coefficient == 0 || (endless_terms == 1) != (least == -infinity)) continue;
        const Wide room = slack + (least == -infinity ? 0 : least);
        found.emplace_back(-signed_term(index),
                           -floor_quotient(room, magnitude(Wide{terms[index].coefficient})));
    }
    for (const auto& [x, least] : found) raise(x, least);
}

void IntervalInference::infer(const InSet& kind) {
    if (!kind.is_inside) return;
    if (kind.ranges.empty()) return narrow(constant(0), 1, 0);
    const Value least = kind.ranges.front().first;
    const Value most = kind.ranges.back().second;
    narrow(kind.x, least < -largest_value ? -infinity : least,
           most > largest_value ? infinity : most);
}

void IntervalInference::infer(const Element& kind) {
    narrow(kind.index, 0, Wide{std::ssize(kind.items)} - 1);
    Wide least = infinity;
    Wide most = -infinity;
    for (const View item : kind.items) {
        least = std::min(least, min(item));
        most = std::max(most, max(item));
    }
    narrow(kind.result, least, most);
}

void IntervalInference::infer(const Maximum& kind) {
    const auto& [result, items] = kind;
    Wide most = -infinity;
    for (const View item : items) {
        raise(result, min(item));
        raise(-item, -max(result));
        most = std::max(most, max(item));
    }
    raise(-result, -most);
    if (items.size() == 2 && items[0] == -items[1]) raise(result, 0);
}

void IntervalInference::infer(const Product& kind) {
    const auto [result, x, y] = kind;
    const auto [least, most] =
        std::minmax({saturated_product(min(x), min(y)), saturated_product(min(x), max(y)),
                     saturated_product(max(x), min(y)), saturated_product(max(x), max(y))});
    narrow(result, x == y ? std::max<Wide>(least, 0) : least, most);
    const bool is_never_zero = min(result) > 0 || max(result) < 0;
    for (const auto& [factor, other] : {std::pair(x, y), {y, x}}) {
        if (is_never_zero || x == y || min(other) > 0 || max(other) < 0)
            narrow(factor, -size(result), size(result));
    }
}

void IntervalInference::infer(const Division& kind) {
    const auto [result, x, y, gives_remainder] = kind;
    if (!gives_remainder) return narrow(result, min(x) >= 0 && min(y) >= 0 ? 0 : -size(x), size(x));
    const Wide most = std::min(size(x), size(y));
    narrow(result, min(x) >= 0 ? 0 : -most, max(x) <= 0 ? 0 : most);
}

void IntervalInference::infer(const Power& kind) {
    const auto [result, x, y] = kind;
    Wide most = 1;
    for (Wide exponent = 0; exponent < max(y) && size(x) > 1 && most < infinity; ++exponent)
        most = saturated_product(most, size(x));
    // Of bounded operands, it is known to be large, and not merely unknown.
    if (size(x) < infinity / 2 && max(y) < infinity / 2) most = std::min(most, infinity / 4);
    narrow(result, min(x) >= 0 ? 0 : -most, most);
}

void IntervalInference::infer(const Table& kind) {
    const std::vector<Value>& cells = *kind.cells;
    for (std::size_t column = 0; column < kind.variables.size(); ++column) {
        Wide least = infinity;
        Wide most = -infinity;
        for (std::size_t cell = column; cell < cells.size(); cell += kind.variables.size()) {
            least = std::min<Wide>(least, cells[cell]);
            most = std::max<Wide>(most, cells[cell]);
        }
        narrow(kind.variables[column], least, most);
    }
}

void IntervalInference::infer(const Regular& kind) {
    narrow_all(kind.sequence, 0, as_value(kind.symbols()) - 1);
}

void IntervalInference::infer(const Circuit& kind) {
    narrow_all(kind.successors, 0, std::ssize(kind.successors) - 1);
}

void IntervalInference::infer(const Inverse& kind) {
    narrow_all(kind.f, 0, std::ssize(kind.g) - 1);
    narrow_all(kind.g, 0, std::ssize(kind.f) - 1);
}

void IntervalInference::infer(const Cardinality& kind) {
    std::map<Value, Wide> least_counts;
    for (const auto& [value, times] : kind.counts) {
        narrow(times, 0, std::ssize(kind.variables));
        least_counts[value] = min(times);
    }
    Wide total = 0;
    for (const auto& [value, count] : least_counts) total += count;
    if (!kind.counts.empty() && total >= std::ssize(kind.variables))
        narrow_all(kind.variables, least_counts.begin()->first, least_counts.rbegin()->first);
}

void IntervalInference::infer(const BinPacking& kind) {
    Wide least = 0;
    Wide most = 0;
    for (const auto& [bin, weight] : kind.items) {
        (weight < 0 ? least : most) += weight;
        narrow(bin, 0, std::ssize(kind.loads) - 1);
    }
    narrow_all(kind.loads, least, most);
}

void IntervalInference::infer(const Disjunctive& kind) {
    for (const Extent& task : kind.tasks) {
        if (min(task.present) == 1) raise(task.size, 0);
    }
}

void IntervalInference::infer(const Cumulative& kind) {
    for (const Task& task : kind.tasks) {
        if (min(task.present) == 0) continue;
        narrow_all(std::array{task.duration, task.demand, kind.capacity}, 0, infinity);
        if (min(task.duration) > 0) raise(-task.demand, -max(kind.capacity));
    }
}

void IntervalInference::infer(const IntervalEnd& kind) {
    const auto [start, size, present] = kind.task;
    if (min(present) == 0) return;
    raise(size, 0);
    infer(Comparison{{{1, start}, {1, size}, {-1, kind.end}}, Relation::equal, 0});
}

void IntervalInference::infer(const AlongArcs& kind) {
    narrow_all(kind.arcs->successors, 0, std::ssize(kind.arcs->successors) - 1);
}

void IntervalInference::infer(const TotalOfArcs& kind) {
    const Wide nodes = std::ssize(kind.arcs.successors);
    narrow_all(kind.arcs.successors, 0, nodes - 1);
    Value least = 0;
    Value most = 0;
    for (const std::vector<Value>& row : *kind.arcs.weights) {
        least = std::min(least, std::ranges::min(row));
        most = std::max(most, std::ranges::max(row));
    }
    narrow(kind.total, nodes * least, nodes * most);
}

void IntervalInference::infer(const Lex& kind) {
    if (kind.x.empty() || kind.y.empty()) return;
    raise(kind.y.front(), min(kind.x.front()));
    raise(-kind.x.front(), -max(kind.y.front()));
}

}  // namespace bt::cp
