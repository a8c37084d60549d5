#include "constraints/relaxation/row_sum.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bt::cp {

void RowSum::clear() {
    for (const Index column : columns_) coefficients_[column] = is_listed_[column] = 0;
    columns_.clear();
    limit = 0;
}

void RowSum::add_row(Index row, Value factor, Value side) {
    const std::vector<IntegerRow::Entry>& entries = program_.rows[row].entries;
    for (const auto [column, coefficient] : entries) add(column, Wide{factor} * coefficient);
    limit += Wide{factor} * side;
    work_ += 8 + entries.size();
}

double RowSum::scale_for(std::span<const Nonzero> multipliers) {
    double largest = 0;
    for (const Nonzero multiplier : multipliers) {
        if (!std::isfinite(multiplier.value)) return 0;
        largest = std::max(largest, std::abs(multiplier.value));
    }
    return largest < 1e-30 ? 0 : std::ldexp(1, 44 - std::ilogb(largest));
}

void RowSum::assign(std::span<const Nonzero> multipliers) {
    clear();
    const double scale = scale_for(multipliers);
    if (scale == 0) return;
    for (const auto [row, value] : multipliers) {
        const auto factor = static_cast<Value>(std::llround(value * scale));
        const std::optional<Value> side =
            factor > 0 ? program_.rows[row].most : program_.rows[row].least;
        if (factor != 0 && side) add_row(row, factor, *side);
    }
}

// The cheapest come first.
void RowSum::collect_premises(const Store& store, Wide least_spare) {
    premises_.clear();
    if (!store.explains()) return;
    // Most of those that rounding has brought in are left out of every reason, so need no sorting.
    const Wide negligible = least_spare / (16 * std::ssize(columns_) + 1);
    Wide neglected = 0;
    for (const Index column : columns_) {
        const Literal literal{signed_var(column), store.min({signed_var(column)})};
        const Wide coefficient = magnitude(coefficients_[column]);
        const Wide cost = coefficient * (literal.bound - store.root_bound(literal.var));
        if (cost > negligible) {
            premises_.push_back({cost, coefficient, literal});
        } else {
            neglected += cost;
        }
    }
    for (Conclusion& conclusion : conclusions_) conclusion.spare -= neglected;
    std::ranges::sort(premises_, {},
                      [](const Premise& p) { return std::pair(p.cost, p.literal.var); });
    work_ += 2 * columns_.size() + 16 * premises_.size();
}

void RowSum::explain(Explanation& why, Wide spare) const {
    for (const auto& [cost, coefficient, literal] : premises_) {
        if (cost <= spare) {
            spare -= cost;
            continue;
        }
        const Wide steps = spare < coefficient ? 0 : spare / coefficient;
        spare -= steps * coefficient;
        why.add({literal.var, literal.bound - static_cast<Value>(steps)});
    }
    work_ += 2 * premises_.size();
}

bool RowSum::propagate(Store& store) {
    Wide slack = limit;
    for (const Index column : columns_)
        slack -= magnitude(coefficients_[column]) * store.min({signed_var(column)});
    work_ += 4 * columns_.size();
    conclusions_.clear();
    if (slack < 0) {
        conclusions_.push_back({-slack - 1, never});
    } else {
        for (const Index column : columns_) {
            const View x{signed_var(column)};
            const Wide coefficient = magnitude(coefficients_[column]);
            if (coefficient * (store.max(x) - store.min(x)) <= slack) continue;
            const Wide steps = slack < coefficient ? 0 : slack / coefficient;
            conclusions_.push_back({(steps + 1) * coefficient - slack - 1,
                                    x <= store.min(x) + static_cast<Value>(steps)});
        }
    }
    if (conclusions_.empty()) return true;
    std::ranges::sort(conclusions_, {},
                      [](const Conclusion& c) { return std::pair(c.spare, c.literal.var); });
    collect_premises(store, conclusions_.front().spare);
    work_ += 16 * conclusions_.size();

    // A reason serves each conclusion with more to spare, until a new one would be much shorter.
    Cause cause;
    std::size_t dropped = 0, length = SIZE_MAX;
    Wide dropped_cost = 0;
    for (const Conclusion& conclusion : conclusions_) {
        while (dropped < premises_.size() &&
               dropped_cost + premises_[dropped].cost <= conclusion.spare)
            dropped_cost += premises_[dropped++].cost;
        if (premises_.size() - dropped < length - length / 4) {
            length = premises_.size() - dropped;
            cause = store.cause_of([&](Explanation& why) { explain(why, conclusion.spare); });
        }
        if (!store.set(conclusion.literal, cause)) return false;
    }
    return true;
}

}  // namespace bt::cp
