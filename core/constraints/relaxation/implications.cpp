#include "constraints/relaxation/implications.hpp"

#include <algorithm>
#include <cmath>

#include "constraints/relaxation/cuts.hpp"

namespace bt::cp {

void Implications::probe(Engine& engine, const LinearProgram& program, const DualSimplex& simplex,
                         std::uint64_t work) {
    constexpr std::size_t most_bounds = 500'000;
    const std::uint64_t last_work = engine.work() + work;
    const std::size_t base = engine.level();
    is_tried_.resize(program.variables.size());
    bounds_.resize(2 * is_tried_.size());
    for (Index column = 0; column < is_tried_.size(); ++column) {
        if (engine.work() >= last_work || count_ >= most_bounds) return;
        const View x = program.variables[column];
        if (is_tried_[column] || engine.max(x) - engine.min(x) != 1 ||
            std::abs(std::remainder(simplex.value(column), 1)) < 1e-6)
            continue;
        is_tried_[column] = true;
        for (const Index side : {2 * column, 2 * column + 1}) {
            const View own = side % 2 == 0 ? x : -x;
            const Literal literal = own >= engine.max(own);
            engine.open_level();
            const bool holds = engine.set(literal, Cause{}) && engine.propagate();
            for (const Change& change : engine.trail().subspan(engine.first_position_after(base))) {
                const std::size_t index = change.var >> 1;
                const Index other =
                    index < program.columns.size() ? program.columns[index] : no_index;
                if (holds && other != no_index && other != column && other != program.gain &&
                    change.bound == engine.min({change.var}))
                    bounds_[side].push_back({other, (change.var & 1) != 0 ? 1 : -1, -change.bound});
            }
            engine.backtrack(base);
            count_ += bounds_[side].size();
        }
    }
}

// The bound of the other column moves in step with the 0/1 column.
void find_implied_bound_cuts(const CutContext& context, std::vector<IntegerRow>& cuts) {
    constexpr std::size_t most_cuts = 300;
    constexpr Value largest_step = 1'000'000'000;
    std::vector<std::pair<double, IntegerRow>> found;
    for (Index side = 0; side < 2 * context.bounds.size(); ++side) {
        const Index column = side / 2;
        const auto [least, most] = context.bounds[column];
        const Value way = side % 2 == 0 ? 1 : -1, start = side % 2 == 0 ? least : -most;
        const double truth =
            static_cast<double>(way) * context.simplex.value(column) - static_cast<double>(start);
        if (most - least != 1 || truth < 1e-6 || truth > 1 - 1e-6) continue;
        context.work += 3 * context.implications.of(side).size();
        for (const auto [other, sign, bound] : context.implications.of(side)) {
            const Value loose =
                sign > 0 ? context.bounds[other].second : -context.bounds[other].first;
            const Value step = loose - bound;
            if (step <= 0 || step > largest_step || magnitude(start) > 1000 ||
                magnitude(loose) > largest_step)
                continue;
            const double depth =
                (sign * context.simplex.value(other) - static_cast<double>(loose)) /
                    static_cast<double>(step) +
                truth;
            if (depth > 0.02)
                found.emplace_back(-depth, IntegerRow{{{other, sign}, {column, way * step}},
                                                      std::nullopt,
                                                      loose + step * start});
        }
    }
    std::ranges::stable_sort(found, {}, [](const auto& each) { return each.first; });
    found.resize(std::min(found.size(), most_cuts));
    for (auto& [depth, cut] : found) cuts.push_back(std::move(cut));
}

}  // namespace bt::cp
