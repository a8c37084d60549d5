#include "constraints/search/cdcl/fractional_branching.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bt::cp {
namespace {

// It is given the literal that rounds a value up, the fraction of the value, and the width.
template <class Visit>
void for_each_fraction(const Relaxation& relaxation, Engine& engine, const Visit& visit) {
    constexpr double tolerance = 1e-6;
    const LinearProgram& program = relaxation.program();
    for (Index column = 0; column < program.variables.size(); ++column) {
        const View x = program.variables[column];
        if (engine.is_fixed(x) || column == program.gain) continue;
        const double value = relaxation.value(column), fraction = value - std::floor(value);
        if (fraction > tolerance && fraction < 1 - tolerance &&
            value > static_cast<double>(engine.min(x)) &&
            value < static_cast<double>(engine.max(x)))
            visit(x >= static_cast<Value>(std::ceil(value)), fraction,
                  static_cast<double>(-engine.root_bound(x.var ^ 1) - engine.root_bound(x.var)));
    }
    engine.charge(program.variables.size());
}

}  // namespace

// A unit of a wide variable that has not been tried is likely to matter little.
double FractionalBranching::cost_of(Var var, double width) const {
    const double usual = all_costs_.sum / all_costs_.count / width;
    if (var >= costs_.size()) return usual;
    return (costs_[var].sum + 0.3 * usual) / (costs_[var].count + 0.3);
}

std::optional<Literal> FractionalBranching::by_pseudo_costs(const Relaxation& relaxation,
                                                            Engine& engine) {
    std::optional<Literal> best;
    double best_score = -1;
    last_.reset();
    const double floor = 1e-3 * all_costs_.sum / all_costs_.count;
    for_each_fraction(relaxation, engine, [&](Literal up, double fraction, double width) {
        const double up_cost = (1 - fraction) * cost_of(up.var, width);
        const double down_cost = fraction * cost_of(up.var ^ 1, width);
        const double score = (up_cost + floor) * (down_cost + floor);
        if (score <= best_score) return;
        best_score = score;
        // To choose something settles more than to rule it out.
        const bool is_up = width == 1 ? fraction > 0.2 : up_cost < down_cost;
        best = is_up ? up : ~up;
        last_ = {best->var, is_up ? 1 - fraction : fraction, relaxation.gain(), engine.level() + 1};
    });
    return best;
}

std::optional<Literal> FractionalBranching::by_rounding(const Relaxation& relaxation,
                                                        Engine& engine, Random& random) {
    std::optional<Literal> best;
    double least = HUGE_VAL;
    for_each_fraction(relaxation, engine, [&](Literal up, double fraction, double width) {
        const bool is_up = width == 1 || fraction > 0.5;
        const double distance =
            (is_up ? 1 - fraction : fraction) + (width == 1 ? 0 : 0.5) + 0.2 * random.fraction();
        if (distance >= least) return;
        least = distance;
        best = is_up ? up : ~up;
    });
    return best;
}

void FractionalBranching::learn(std::optional<double> bound, std::size_t level) {
    const std::optional<Branch> branch = std::exchange(last_, {});
    if (!branch || !bound || level != branch->level) return;
    const double cost = std::max(0.0, branch->bound - *bound) / std::max(branch->distance, 0.05);
    costs_.resize(std::max<std::size_t>(costs_.size(), branch->var + 1));
    for (Mean* mean : {&costs_[branch->var], &all_costs_})
        *mean = {mean->sum + cost, mean->count + 1};
}

}  // namespace bt::cp
