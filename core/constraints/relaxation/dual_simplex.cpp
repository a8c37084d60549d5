#include "constraints/relaxation/dual_simplex.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <utility>

namespace bt::cp {
namespace {

constexpr double primal_tolerance = 1e-7;
constexpr double dual_tolerance = 1e-10;
constexpr double smallest_pivot = 1e-9;
constexpr std::uint32_t idle_solves = 64;  // after which a slack row is deactivated

double largest_element(const IntegerRow& row, const std::vector<double>& scales) {
    double largest = 0;
    for (const auto [column, coefficient] : row.entries)
        largest = std::max(largest, std::abs(static_cast<double>(coefficient)) * scales[column]);
    return largest;
}

// With these, the largest element of each column is 1 once that of each row is.
std::vector<double> column_scales(const LinearProgram& program) {
    const std::vector<double> ones(program.variables.size(), 1);
    std::vector<double> scales(ones.size(), HUGE_VAL);
    for (const IntegerRow& row : program.rows) {
        const double largest = largest_element(row, ones);
        for (const auto [column, coefficient] : row.entries) {
            scales[column] =
                std::min(scales[column], largest / std::abs(static_cast<double>(coefficient)));
        }
    }
    return scales;
}

}  // namespace

DualSimplex::DualSimplex(const LinearProgram& program, const Store& store, std::size_t most_bytes,
                         std::uint64_t& work)
    : columns_(static_cast<Index>(program.variables.size())),
      gain_(program.gain),
      gain_sign_(program.gain_sign),
      work_(work),
      basis_(columns_, most_bytes, work),
      scales_(column_scales(program)) {
    for (Index column = 0; column < columns_; ++column) {
        const View x = program.variables[column];
        lower_.push_back(static_cast<double>(store.min(x)) / scales_[column]);
        upper_.push_back(static_cast<double>(store.max(x)) / scales_[column]);
    }
    values_ = lower_;
    Lists<Nonzero>::Entries entries;
    for (const IntegerRow& integer_row : program.rows) {
        const auto row = static_cast<Index>(values_.size());
        set_row(row, integer_row);
        for (const auto [column, value] : basis_.elements(row))
            entries.emplace_back(column, Nonzero{row, value});
    }
    all_columns_ = Lists<Nonzero>(columns_, entries);
    first_cut_ = static_cast<Index>(values_.size());
    work_ += 20 * entries.size() + 100 * program.rows.size();
    choose_costs(program);
}

void DualSimplex::set_row(Index variable, const IntegerRow& row) {
    const double scale = largest_element(row, scales_);
    std::vector<Nonzero> elements;
    elements.reserve(row.entries.size());
    // A missing side is put beyond what the columns can reach.
    double lowest = -1, highest = 1;
    for (const auto [column, coefficient] : row.entries) {
        const double value = static_cast<double>(coefficient) * scales_[column] / scale;
        elements.push_back({column, value});
        lowest += value * (value > 0 ? lower_ : upper_)[column];
        highest += value * (value > 0 ? upper_ : lower_)[column];
    }
    if (variable == values_.size()) {
        for (auto* list : {&scales_, &lower_, &upper_, &values_, &reduced_costs_, &weights_})
            list->resize(variable + 1, 1);
        last_needed_.resize(variable + 1);
        for (SparseVector* vector : {&rates_, &direction_, &products_})
            vector->resize(variable + 1);
    }
    scales_[variable] = scale;
    lower_[variable] = row.least ? static_cast<double>(*row.least) / scale : lowest;
    upper_[variable] = row.most ? static_cast<double>(*row.most) / scale : highest;
    values_[variable] = reduced_costs_[variable] = 0;
    weights_[variable] = 1;
    last_needed_[variable] = solves_;
    basis_.set_row(variable, std::move(elements));
}

Index DualSimplex::add_cut(const IntegerRow& row) {
    if (discarded_cuts_.empty()) discarded_cuts_.push_back(static_cast<Index>(values_.size()));
    const Index cut = cuts_.emplace_back(discarded_cuts_.back());
    discarded_cuts_.pop_back();
    set_row(cut, row);
    basis_.activate(cut);
    return cut - columns_;
}

void DualSimplex::discard_slack_cuts() {
    const auto slack =
        std::ranges::stable_partition(cuts_, [&](Index cut) { return is_tight(cut - columns_); });
    if (slack.empty()) return;
    basis_.deactivate(slack);
    discarded_cuts_.insert(discarded_cuts_.end(), slack.begin(), slack.end());
    cuts_.erase(slack.begin(), slack.end());
    if (!basis_.factorise()) refactor();
}

double DualSimplex::reduced_cost(Index column) const {
    if (gain_ == no_index || is_basic(column)) return 0;
    return std::abs(reduced_costs_[column] / scales_[column] * scales_[gain_] /
                    costs_.front().value);
}

// The gain starts basic in the row that defines it, which shows the other columns' true costs.
// Random additions to those break the ties that would stall the method. They stay far below one
// unit of gain, so that small costs still count beside huge ones.
void DualSimplex::choose_costs(const LinearProgram& program) {
    double perturbation = 1, typical = 1;
    if (gain_ != no_index) {
        perturbation = 5e-7;
        costs_.push_back({gain_, -gain_sign_});
        const std::span<const Nonzero> rows = all_columns_[gain_];
        const auto definition = std::ranges::find_if(rows, [&](Nonzero row) {
            const IntegerRow& exact = program.rows[row.index - columns_];
            return rows.size() == 1 || (exact.least && exact.least == exact.most);
        });
        if (definition != rows.end()) {
            basis_.activate(definition->index);
            direction_.add(gain_, 1);
            direction_.add(definition->index, definition->value);
            basis_.exchange(definition->index, gain_, direction_);
            basis_.factorise();
            const std::span<const Nonzero> terms = basis_.elements(definition->index);
            double sum = 0;
            for (const Nonzero term : terms) sum += std::abs(term.value / definition->value);
            typical = sum / static_cast<double>(terms.size());
        }
        costs_.front().value /= std::min(typical, 100 / scales_[gain_]);
        compute_reduced_costs();
    }
    std::minstd_rand random;
    for (Index column = 0; column < columns_; ++column) {
        if (column == gain_) continue;
        const double cost = reduced_costs_[column];
        const double size = perturbation * (1 + static_cast<double>(random()) / 0x1p31) /
                            std::max(1.0, (upper_[column] - lower_[column]) / 1000);
        costs_.push_back({column, size * (1e-4 * cost + (cost < 0 ? -1 : 1))});
    }
    compute_reduced_costs();
}

void DualSimplex::compute_reduced_costs() {
    basis_.express(costs_, rates_);
    basis_.extend(costs_, rates_);
    for (Index variable = 0; variable < values_.size(); ++variable) {
        if (basis_.is_basic(variable) || !basis_.is_active(variable)) continue;
        reduced_costs_[variable] = rates_[variable];
        move_to_best_bound(variable);
    }
    work_ += 2 * values_.size();
}

void DualSimplex::move_to_best_bound(Index variable) {
    const double cost = reduced_costs_[variable];
    const bool is_upper =
        std::abs(cost) > dual_tolerance ? cost < 0 : values_[variable] >= upper_[variable];
    values_[variable] = (is_upper ? upper_ : lower_)[variable];
}

void DualSimplex::set_bounds(Index column, Value least, Value most) {
    lower_[column] = static_cast<double>(least) / scales_[column];
    upper_[column] = static_cast<double>(most) / scales_[column];
    if (basis_.is_basic(column)) return;
    const double old_value = values_[column];
    move_to_best_bound(column);
    travel_ += std::abs(values_[column] - old_value);
}

// It corrects the values that it has, so it also removes their rounding errors.
void DualSimplex::compute_values() {
    products_.clear();
    const auto load = [&](Index variable) {
        if (values_[variable] != 0) products_.add(variable, values_[variable]);
    };
    for (Index column = 0; column < columns_; ++column) load(column);
    for (const Index row : basis_.tight_rows()) load(row);
    basis_.balance(products_);
    for (const Index basic : basis_.basics()) values_[basic] = products_[basic];
    work_ += columns_ / 2 + basis_.basics().size();
}

void DualSimplex::refactor() {
    if (!basis_.is_too_large()) basis_.factorise();
    compute_reduced_costs();
    compute_values();
    pivots_ = 0;
    is_inaccurate_ = false;
}

double DualSimplex::violation(Index variable, double value) const {
    const double excess = std::max(lower_[variable] - value, value - upper_[variable]);
    return excess > primal_tolerance + 1e-12 * std::abs(value) ? excess : 0;
}

bool DualSimplex::activate_violated_rows() {
    activities_.assign(values_.size(), 0);
    for (Index column = 0; column < columns_; ++column) {
        const double factor = values_[column];
        if (std::abs(factor) < 1e-12) continue;
        for (const auto [row, value] : all_columns_[column]) activities_[row] += factor * value;
        work_ += 2 + all_columns_[column].size() / 2;
    }
    chosen_rows_.clear();
    const auto check = [&](Index row) {
        const double excess = violation(row, activities_[row]);
        if (excess > 0 && !basis_.is_active(row)) chosen_rows_.push_back({row, excess});
    };
    for (Index row = columns_; row < first_cut_; ++row) check(row);
    for (const Index cut : cuts_) {
        if (basis_.is_active(cut)) continue;
        for (const auto [column, value] : basis_.elements(cut))
            activities_[cut] += value * values_[column];
        work_ += basis_.elements(cut).size() / 2;
        check(cut);
    }
    work_ += first_cut_ / 2 + 10 * chosen_rows_.size();
    const std::size_t most = 200 + basis_.basics().size() / 2;
    if (chosen_rows_.size() > most) {
        std::ranges::stable_sort(chosen_rows_, std::greater{}, &Nonzero::value);
        chosen_rows_.resize(most);
    }
    for (const Nonzero row : chosen_rows_) {
        basis_.activate(row.index);
        values_[row.index] = activities_[row.index];
        weights_[row.index] = 1;
        last_needed_[row.index] = solves_;
    }
    return !chosen_rows_.empty();
}

void DualSimplex::deactivate_idle_rows() {
    std::vector<Index> rows;
    for (const Index basic : basis_.basics()) {
        if (basic >= columns_ && solves_ - last_needed_[basic] >= idle_solves)
            rows.push_back(basic);
    }
    basis_.deactivate(rows);
}

// It leaves that variable's rates for the tight rows in `rates_`.
bool DualSimplex::choose_leaving() {
    for (;;) {
        leaving_ = no_index;
        double best = 0;
        for (const Index basic : basis_.basics()) {
            const double excess = violation(basic, values_[basic]);
            if (excess * excess <= best * weights_[basic]) continue;
            best = excess * excess / weights_[basic];
            leaving_ = basic;
        }
        work_ += basis_.basics().size();
        if (leaving_ == no_index) return false;
        leaving_sign_ = values_[leaving_] < lower_[leaving_] ? 1 : -1;
        basis_.express(leaving_, rates_);
        double weight = leaving_ < columns_ ? 1e-12 : 1;
        for (const Index row : rates_.indices()) weight += rates_[row] * rates_[row];
        // A row that was activated lately has only a guess for its weight.
        const bool was_too_low = weight > 4 * weights_[leaving_];
        weights_[leaving_] = weight;
        if (!was_too_low) return true;
    }
}

// It leaves the variables that go to their other bound in `passed_`.
Index DualSimplex::choose_entering() {
    basis_.extend(leaving_ < columns_ ? std::span<const Nonzero>() : basis_.elements(leaving_),
                  rates_);
    breakpoints_.clear();
    passed_.clear();
    for (const Index variable : rates_.indices()) {
        if (lower_[variable] == upper_[variable] || basis_.is_basic(variable)) continue;
        const double way = values_[variable] == lower_[variable] ? 1 : -1;
        const double rate = rates_[variable] * way * leaving_sign_;
        if (rate < smallest_pivot) continue;
        breakpoints_.push_back(
            {std::max(reduced_costs_[variable] * way, 0.0) / rate, rate, variable});
    }
    work_ += 3 * rates_.indices().size() + 4 * breakpoints_.size();
    std::ranges::make_heap(breakpoints_, std::greater{}, &Breakpoint::ratio);
    const auto pop = [&] {
        std::ranges::pop_heap(breakpoints_, std::greater{}, &Breakpoint::ratio);
        const Breakpoint first = breakpoints_.back();
        breakpoints_.pop_back();
        work_ += 15;
        return first;
    };
    double slope = violation(leaving_, values_[leaving_]);
    double largest_rate = 0;
    while (slope > primal_tolerance / 2) {
        if (breakpoints_.empty()) return no_index;
        const Breakpoint& next = passed_.emplace_back(pop());
        slope -= next.rate * (upper_[next.variable] - lower_[next.variable]);
        largest_rate = std::max(largest_rate, next.rate);
    }
    // A large pivot is more accurate, so take one that is nearly tied (Harris), or stop short.
    Breakpoint& last = passed_.back();
    double reach = last.ratio + dual_tolerance / last.rate;
    while (!breakpoints_.empty() && breakpoints_.front().ratio <= reach) {
        const Breakpoint next = pop();
        reach = std::min(reach, next.ratio + dual_tolerance / next.rate);
        if (next.rate > last.rate) last = next;
    }
    while (passed_.back().rate < 1e-4 * largest_rate) passed_.pop_back();
    const Breakpoint entering = passed_.back();
    passed_.pop_back();
    if (entering.ratio == 0) reduced_costs_[entering.variable] = 0;
    return entering.variable;
}

void DualSimplex::update_weights(Index entering) {
    products_.clear();
    for (const Index row : rates_.indices()) {
        if (row < columns_) break;
        products_.add(row, rates_[row]);
    }
    basis_.balance(products_);
    const double weight = weights_[leaving_];
    const double inverse_pivot = 1 / direction_[leaving_];
    for (const Index variable : direction_.indices()) {
        const double ratio = direction_[variable] * inverse_pivot;
        const double updated =
            weights_[variable] + ratio * (ratio * weight - 2 * products_[variable]);
        weights_[variable] = std::max(updated, variable < columns_ ? 1e-4 : 1);
    }
    weights_[entering] = weight * inverse_pivot * inverse_pivot;
    work_ += 2 * direction_.indices().size();
}

// It is false, and changes nothing, if the pivot is not accurate.
bool DualSimplex::pivot(Index entering) {
    direction_.clear();
    direction_.add(entering, 1);
    const double error = basis_.balance(direction_);
    const double rate = direction_[leaving_];
    if (pivots_ != 0 && !(error < 1e-6 * std::max(1.0, std::abs(rate)))) return false;
    if (!(std::abs(rate) > smallest_pivot / 2)) return false;
    if (!passed_.empty()) {
        products_.clear();
        for (const Breakpoint& flipped : passed_) {
            const Index variable = flipped.variable;
            const double old_value = values_[variable];
            values_[variable] = (old_value == lower_[variable] ? upper_ : lower_)[variable];
            products_.add(variable, values_[variable] - old_value);
            travel_ += upper_[variable] - lower_[variable];
        }
        basis_.balance(products_);
        for (const Index variable : products_.indices()) {
            if (basis_.is_basic(variable)) values_[variable] += products_[variable];
        }
    }
    const double target = (leaving_sign_ > 0 ? lower_ : upper_)[leaving_];
    const double step = (target - values_[leaving_]) / rate;
    for (const Index variable : direction_.indices())
        values_[variable] += step * direction_[variable];
    values_[leaving_] = target;
    travel_ += 1000 + std::abs(step) * (1 + std::abs(rate));

    const double dual_step = reduced_costs_[entering] / rate;
    for (const Index variable : rates_.indices())
        reduced_costs_[variable] -= dual_step * rates_[variable];
    reduced_costs_[leaving_] = dual_step;

    update_weights(entering);
    basis_.exchange(leaving_, entering, direction_);
    last_needed_[entering] = solves_;
    ++pivots_;
    return true;
}

DualSimplex::Outcome DualSimplex::solve(double cutoff, std::uint64_t work_limit) {
    constexpr double most_travel = 1e5;
    constexpr std::size_t most_pivots = 1000;
    if (++solves_ % idle_solves == 0) deactivate_idle_rows();
    compute_values();
    do {
        if (basis_.is_too_large()) return Outcome::stuck;
        if (is_inaccurate_ || pivots_ > most_pivots || (basis_.is_stale() && !basis_.factorise()))
            refactor();
        if (travel_ > most_travel) {
            travel_ = 0;
            compute_values();
        }
        if (gain_ != no_index && is_basic(gain_) && gain_sign_ * value(gain_) < cutoff)
            return Outcome::cut_off;
        if (!choose_leaving() && !(activate_violated_rows() && choose_leaving()))
            return Outcome::optimal;
        const Index entering = choose_entering();
        if (entering == no_index) return Outcome::infeasible;
        if (pivot(entering)) continue;
        if (pivots_ == 0) return Outcome::stuck;
        is_inaccurate_ = true;
    } while (work_ < work_limit);
    return Outcome::unfinished;
}

std::span<const Nonzero> DualSimplex::multipliers_of(Index basic, double factor) {
    basis_.express(basic, rates_);
    if (basic >= columns_) rates_.add(basic, -1);
    chosen_rows_.clear();
    for (const Index row : rates_.indices())
        chosen_rows_.push_back({row - columns_, factor * rates_[row] / scales_[row]});
    return chosen_rows_;
}

}  // namespace bt::cp
