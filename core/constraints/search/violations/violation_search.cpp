#include "constraints/search/violations/violation_search.hpp"

#include <algorithm>

namespace bt::cp {

namespace {

// These were measured on rosters, covers, assignments and facility locations.
constexpr std::size_t rows_in_a_step = 3, moves_in_a_row = 20;
constexpr std::uint64_t longest_tenure = 5;
constexpr double weight_of_mean_cost = 0.5;
constexpr double growth_while_broken = 0.2;  // of the cost's weight

}  // namespace

void ViolationSearch::IndexSet::set(std::uint32_t index, bool is_member) {
    if (is_member == (places_[index] != absent)) return;
    if (is_member) {
        places_[index] = static_cast<std::uint32_t>(members_.size());
        members_.push_back(index);
        return;
    }
    places_[members_[places_[index]] = members_.back()] = places_[index];
    members_.pop_back();
    places_[index] = absent;
}

double ViolationSearch::weight_for(const CompiledModel& model) {
    return may_have_rows(model.presolved()) ? 1 : 0;
}

ViolationSearch::ViolationSearch(const CompiledModel& model, const bt_search_setup& setup)
    : LocalSearch(model, setup) {
    if (!solver_.is_refuted()) problem_ = read_rows(model.presolved(), solver_.engine());
    if (!problem_) {
        give_up();
        return;
    }
    const std::size_t decisions = problem_->decisions.size();
    values_.resize(decisions);
    tabu_until_.resize(decisions);
    dear_.resize(decisions);
    broken_.resize(problem_->rows.size());
    priced_.resize(problem_->rows.size());
    double costs = 0;
    double count = 0;
    for (std::size_t index = 0; const auto& [limit, free, price] : problem_->rows) {
        // A row weighs the same whatever its scale.
        const std::span<const RowProblem::Entry> entries = problem_->by_row[index++];
        double total = 1e-9;
        for (const RowProblem::Entry& entry : entries)
            total += static_cast<double>(magnitude(entry.amount));
        const double unit = static_cast<double>(entries.size()) / total;
        rows_.push_back({0, limit, free, 0, price, unit, unit});
        costs += price;
        count += price != 0 ? 1 : 0;
    }
    std::vector<Value> cheapest;
    for (const RowProblem::Decision& decision : problem_->decisions) {
        const auto columns =
            std::span(problem_->columns).subspan(decision.first_column, decision.columns);
        const auto [least, most] =
            std::ranges::minmax_element(columns, {}, &RowProblem::Column::cost);
        const double spread = decision.is_wide() ? std::abs(least->cost) : most->cost - least->cost;
        costs += spread;
        count += spread != 0 ? 1 : 0;
        least_costs_.push_back(std::min(least->cost, decision.is_wide() ? 0 : HUGE_VAL));
        cheapest.push_back(!decision.is_wide() ? least - columns.begin()
                           : least->cost < 0   ? decision.most
                           : least->cost > 0
                               ? 0
                               : std::clamp<Value>(-least->selector.value, 0, decision.most));
        if (decision.is_wide()) continue;
        cost_ += columns.front().cost;
        for (const auto [row, amount] : problem_->by_column[decision.first_column])
            rows_[row].sum += amount;
    }
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        cost_ += rows_[row].price *
                 static_cast<double>(std::max<Value>(rows_[row].sum - rows_[row].free, 0));
        note_sum(row);
    }
    cost_unit_ = costs > 0 ? weight_of_mean_cost * count / costs : 0;
    cost_weight_ = cost_unit_ / 100;
    follow(cheapest);
}

void ViolationSearch::follow(const std::vector<Value>& values) {
    for (std::uint32_t decision = 0; decision < values.size(); ++decision)
        make(decision, values[decision]);
}

// It returns the change in the cost.
template <class Visit>
double ViolationSearch::for_each_change(std::uint32_t index, Value value, const Visit& visit) {
    const RowProblem::Decision& decision = problem_->decisions[index];
    const bool is_wide = decision.is_wide();
    const std::size_t taken = decision.first_column + (is_wide ? 0 : as_index(value));
    const std::size_t left = decision.first_column + (is_wide ? 0 : as_index(values_[index]));
    const Value times = is_wide ? value - values_[index] : 1;
    const std::span<const RowProblem::Entry> added = problem_->by_column[taken];
    const auto removed = is_wide ? added.first(0) : problem_->by_column[left];
    double cost = problem_->columns[taken].cost * static_cast<double>(times) -
                  (is_wide ? 0 : problem_->columns[left].cost);
    const auto settle = [&](std::uint32_t number, Value change) {
        RowState& row = rows_[number];
        if (row.price != 0)
            cost += row.price * static_cast<double>(std::max(row.sum + change, row.free) -
                                                    std::max(row.sum, row.free));
        visit(number, row, change);
    };
    for (const auto [row, amount] : removed) rows_[row].change = -amount;
    for (const auto [row, amount] : added)
        settle(row, times * amount + std::exchange(rows_[row].change, 0));
    for (const auto [row, amount] : removed) settle(row, std::exchange(rows_[row].change, 0));
    work_ += 3 + (added.size() + removed.size()) * 2 / 3;
    return cost;
}

void ViolationSearch::note_sum(std::uint32_t number) {
    const RowState& row = rows_[number];
    broken_.set(number, row.sum > row.limit);
    if (row.price != 0) priced_.set(number, row.sum > row.free);
}

void ViolationSearch::make(std::uint32_t index, Value value) {
    cost_ += for_each_change(index, value, [&](std::uint32_t number, RowState& row, Value change) {
        row.sum += change;
        note_sum(number);
    });
    values_[index] = value;
    const RowProblem::Decision& decision = problem_->decisions[index];
    const double cost =
        problem_->columns[decision.first_column + (decision.is_wide() ? 0 : as_index(value))].cost;
    dear_.set(index, !decision.is_wide() ? cost > least_costs_[index]
                     : cost > 0          ? value > 0
                                         : cost < 0 && value < decision.most);
}

void ViolationSearch::try_move(std::uint32_t decision, Value value) {
    if (value == values_[decision] || tabu_until_[decision] > steps_) return;
    double score = 0;
    const double cost =
        for_each_change(decision, value, [&](std::uint32_t, const RowState& row, Value change) {
            score += row.weight * static_cast<double>(std::max(row.sum + change, row.limit) -
                                                      std::max(row.sum, row.limit));
        });
    score += cost_weight_ * cost;
    // Of equal moves, the one whose decision has stayed the longest.
    if (score < best_move_.score ||
        (score == best_move_.score && tabu_until_[decision] < tabu_until_[best_move_.decision]))
        best_move_ = {decision, value, score};
}

// The moves that bring the row's sum down towards this limit.
void ViolationSearch::try_row(std::uint32_t row, Value limit, std::size_t most_moves) {
    constexpr std::size_t most_entries = 2000;
    constexpr std::uint32_t most_other_columns = 12;
    const std::span<const RowProblem::Entry> entries = problem_->by_row[row];
    std::size_t place = random().below(entries.size());
    for (std::size_t left = std::min(entries.size(), most_entries); left != 0 && most_moves != 0;
         --left, ++work_) {
        if (++place == entries.size()) place = 0;
        const auto [column, amount] = entries[place];
        const std::uint32_t index = problem_->columns[column].decision;
        const RowProblem::Decision& decision = problem_->decisions[index];
        const Value own = column - decision.first_column;
        if (decision.is_wide()) {
            const Value steps = ceiling_quotient(rows_[row].sum - limit, magnitude(amount));
            try_move(index, std::clamp<Value>(values_[index] + (amount > 0 ? -steps : steps), 0,
                                              decision.most));
        } else if (amount < 0 && own != values_[index]) {
            try_move(index, own);
        } else if (amount > 0 && own == values_[index]) {
            const std::uint64_t first = random().below(decision.columns);
            for (std::uint32_t other = 0; other < std::min(decision.columns, most_other_columns);
                 ++other)
                try_move(index, as_value((first + other) % decision.columns));
        } else {
            continue;
        }
        --most_moves;
    }
}

void ViolationSearch::try_cheaper_moves() {
    if (!priced_.members().empty()) {
        const std::uint32_t row = any_of(priced_);
        try_row(row, rows_[row].free, moves_in_a_row);
    }
    for (std::size_t left = std::min<std::size_t>(moves_in_a_row, 2 * dear_.members().size());
         left != 0; --left) {
        const std::uint32_t index = any_of(dear_);
        const RowProblem::Decision& decision = problem_->decisions[index];
        const auto cost_at = [&](Value value) {
            return problem_->columns[decision.first_column + as_index(value)].cost;
        };
        if (decision.is_wide()) {
            const Value step = Value{1} << random().below(1 + random().below(12));
            try_move(index, std::clamp<Value>(values_[index] + (cost_at(0) > 0 ? -step : step), 0,
                                              decision.most));
            continue;
        }
        Value value = as_value(random().below(decision.columns));
        while (cost_at(value) >= cost_at(values_[index])) value = (value + 1) % decision.columns;
        try_move(index, value);
    }
}

void ViolationSearch::step() {
    ++steps_;
    const bool is_feasible = broken_.members().empty();
    if (is_feasible && cost_ < best_cost_ - 1e-6) {
        best_cost_ = cost_;
        best_values_ = values_;
        is_best_proposed_ = false;
        work_ += values_.size() / 16;
    }
    if (!is_best_proposed_ && is_proposal_due()) return propose_best();
    if (is_feasible && is_best_proposed_ && dear_.members().empty() && priced_.members().empty())
        return give_up();

    best_move_ = {};
    for (std::size_t left = std::min<std::size_t>(broken_.members().size(), rows_in_a_step);
         left != 0; --left) {
        const std::uint32_t row = any_of(broken_);
        try_row(row, rows_[row].limit, moves_in_a_row);
    }
    const Move mending = best_move_;
    if (!best_values_.empty() && cost_ >= best_cost_ - 1e-6) try_cheaper_moves();
    if (best_move_.score >= 0) {
        for (const std::uint32_t row : broken_.members()) rows_[row].weight += rows_[row].unit;
        work_ += broken_.members().size();
        if (!best_values_.empty() && cost_ >= best_cost_ - 1e-6)
            cost_weight_ += is_feasible ? cost_unit_ : cost_unit_ * growth_while_broken;
        if (!is_feasible) best_move_ = mending;
    }
    if (best_move_.score != HUGE_VAL) {
        make(best_move_.decision, best_move_.value);
        tabu_until_[best_move_.decision] = steps_ + 2 + random().below(longest_tenure);
    }
    charge(10 + std::exchange(work_, 0));
}

void ViolationSearch::propose_best() {
    std::vector<VariableValue> values;
    for (std::size_t index = 0; const RowProblem::Decision& decision : problem_->decisions) {
        const Value value = best_values_[index++];
        if (!decision.is_proposed) continue;
        values.push_back(
            problem_->columns[decision.first_column + (decision.is_wide() ? 0 : as_index(value))]
                .selector);
        if (decision.is_wide()) values.back().value += value;
    }
    is_best_proposed_ = true;
    propose(values, Fit::near);
}

// Its weights are worth more than another search's solution, so it takes only the cost to beat.
void ViolationSearch::adopt_incumbent() {
    const std::vector<Value> current = values_;
    for (std::uint32_t index = 0; index < values_.size(); ++index) {
        const RowProblem::Decision& decision = problem_->decisions[index];
        for (std::uint32_t column = 0; column < decision.columns; ++column) {
            const auto [x, value] = problem_->columns[decision.first_column + column].selector;
            const Value best = solver_.phases().best(x);
            if (decision.is_wide() || best == value)
                make(index, decision.is_wide() ? best - value : column);
        }
    }
    if (cost_ < best_cost_) {
        best_cost_ = cost_;
        best_values_ = values_;
        is_best_proposed_ = true;
    }
    follow(current);
}

}  // namespace bt::cp
