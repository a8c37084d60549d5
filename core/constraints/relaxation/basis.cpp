#include "constraints/relaxation/basis.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bt::cp {

Basis::Basis(Index columns, std::size_t most_bytes, std::uint64_t& work)
    : columns_(columns),
      work_(work),
      elements_(columns),
      states_(columns, State::nonbasic),
      factors_(most_bytes, work),
      places_(columns) {
    shifts_.resize(columns);
}

void Basis::set_row(Index row, std::vector<Nonzero> elements) {
    if (row == states_.size()) {
        elements_.emplace_back();
        states_.push_back(State::inactive);
        residuals_.resize(states_.size());
    }
    elements_[row] = std::move(elements);
}

void Basis::activate(Index row) {
    states_[row] = State::basic;
    basics_.push_back(row);
    for (const auto [column, value] : elements_[row]) elements_[column].push_back({row, value});
    work_ += 4 * elements_[row].size();
}

void Basis::deactivate(std::span<const Index> rows) {
    if (rows.empty()) return;
    for (const Index row : rows) states_[row] = State::inactive;
    std::erase_if(basics_, [&](Index variable) { return !is_active(variable); });
    for (Index column = 0; column < columns_; ++column) {
        work_ += 1 + elements_[column].size() / 2;
        std::erase_if(elements_[column], [&](Nonzero item) { return !is_active(item.index); });
    }
}

// How the columns must move to undo the residuals of the tight rows. A variable that is basic now
// may take any value on the way, since the exchange at which it entered makes up for that.
void Basis::find_shifts() {
    for (std::size_t place = 0; const Index row : factored_rows_)
        by_row_[place++] = is_nonbasic(row) ? -residuals_[row] : 0;
    factors_.solve(by_row_, by_column_);
    shifts_.clear();
    for (std::size_t place = 0; const Index column : factored_columns_) {
        if (const double shift = by_column_[place++]; shift != 0) shifts_.add(column, shift);
    }
    std::size_t entries = 0;
    for (std::size_t step = 0; step < leavers_.size(); ++step) {
        const Index leaver = leavers_[step];
        if (!is_nonbasic(leaver)) continue;
        double excess = leaver < columns_ ? shifts_[leaver] : residuals_[leaver];
        if (leaver >= columns_) {
            for (const auto [column, value] : elements_[leaver]) excess += value * shifts_[column];
            entries += 4 + elements_[leaver].size();
        }
        if (std::abs(excess) < rounding_noise) continue;
        for (const auto [column, rate] : updates_[step]) shifts_.add(column, -excess * rate);
        entries += 2 * updates_[step].size();
    }
    update_work_ += leavers_.size() + entries / 2;
    work_ += leavers_.size() + entries / 2 + factored_rows_.size() / 2;
}

double Basis::balance(SparseVector& point) {
    const auto add_column = [&](Index column, double factor) {
        for (const auto [row, value] : elements_[column]) residuals_.add(row, factor * value);
        work_ += 2 + elements_[column].size();
    };
    for (const Index variable : point.indices()) {
        if (variable < columns_) {
            add_column(variable, point[variable]);
        } else {
            residuals_.add(variable, -point[variable]);
        }
    }
    find_shifts();
    for (const Index column : shifts_.indices()) {
        if (std::abs(shifts_[column]) < rounding_noise || !is_basic(column)) continue;
        point.add(column, shifts_[column]);
        add_column(column, shifts_[column]);
    }
    double error = 0;
    for (const Index row : residuals_.indices()) {
        if (!is_basic(row)) {
            error = std::max(error, std::abs(residuals_[row]));
        } else if (std::abs(residuals_[row]) >= rounding_noise) {
            point.add(row, residuals_[row]);
        }
    }
    work_ += 10 + 2 * residuals_.indices().size();
    residuals_.clear();
    return error;
}

// The steps of `find_shifts`, transposed and so in the other order.
void Basis::express(std::span<const Nonzero> sum, SparseVector& rates) {
    SparseVector& costs = shifts_;
    costs.clear();
    for (const auto [column, value] : sum) {
        if (is_basic(column)) costs.add(column, value);
    }
    std::size_t entries = 0;
    for (std::size_t step = leavers_.size(); step-- > 0;) {
        const Index leaver = leavers_[step];
        if (!is_nonbasic(leaver)) continue;
        double rate = 0;
        for (const auto [column, value] : updates_[step]) rate += value * costs[column];
        entries += 4 + updates_[step].size();
        if (std::abs(rate) < rounding_noise) continue;
        if (leaver < columns_) {
            costs.add(leaver, -rate);
            continue;
        }
        residuals_.add(leaver, rate);
        for (const auto [column, value] : elements_[leaver]) costs.add(column, -rate * value);
        entries += 2 * elements_[leaver].size();
    }
    for (std::size_t place = 0; const Index column : factored_columns_)
        by_column_[place++] = costs[column];
    factors_.solve_transposed(by_column_, by_row_);
    for (std::size_t place = 0; const Index row : factored_rows_) {
        if (const double rate = by_row_[place++]; rate != 0) residuals_.add(row, rate);
    }
    rates.clear();
    for (const Index row : residuals_.indices()) {
        if (is_nonbasic(row) && std::abs(residuals_[row]) >= rounding_noise)
            rates.add(row, residuals_[row]);
    }
    update_work_ += entries / 2;
    work_ += (sum.size() + entries + factored_rows_.size()) / 2 + 2 * rates.indices().size();
    residuals_.clear();
}

void Basis::express(Index basic, SparseVector& rates) {
    const Nonzero itself{basic, 1};
    express(basic < columns_ ? std::span(&itself, 1) : elements(basic), rates);
}

void Basis::extend(std::span<const Nonzero> sum, SparseVector& rates) {
    const std::size_t rows = rates.indices().size();
    for (std::size_t place = 0; place < rows; ++place) {
        const Index row = rates.indices()[place];
        const double rate = rates[row];
        for (const auto [column, value] : elements_[row]) rates.add(column, -rate * value);
        work_ += 2 + elements_[row].size();
    }
    for (const auto [column, value] : sum) rates.add(column, value);
}

void Basis::exchange(Index leaving, Index entering, const SparseVector& direction) {
    some_columns_.clear();
    for (const Index column : direction.indices()) {
        if (column < columns_)
            some_columns_.push_back({column, direction[column] / direction[leaving]});
    }
    leavers_.push_back(leaving);
    updates_.push_back(some_columns_);
    update_entries_ += some_columns_.size();
    if (entering >= columns_) std::erase(tight_rows_, entering);
    if (leaving >= columns_) tight_rows_.push_back(leaving);
    *std::ranges::find(basics_, leaving) = entering;
    states_[leaving] = State::nonbasic;
    states_[entering] = State::basic;
    work_ += 30 + direction.indices().size() + basics_.size() / 8;
}

bool Basis::is_stale() const {
    constexpr std::size_t most_updates = 150;
    return leavers_.size() >= most_updates || update_work_ > factor_work_ + 1000;
}

bool Basis::factorise() {
    const std::uint64_t first_work = work_;
    factored_rows_ = tight_rows_;
    factored_columns_.clear();
    for (const Index column : basics_) {
        if (column >= columns_) continue;
        places_[column] = static_cast<Index>(factored_columns_.size());
        factored_columns_.push_back(column);
    }
    Lists<Nonzero> matrix;
    for (const Index row : factored_rows_) {
        some_columns_.clear();
        for (const auto [column, value] : elements_[row]) {
            if (is_basic(column)) some_columns_.push_back({places_[column], value});
        }
        matrix.push_back(some_columns_);
        work_ += elements_[row].size() / 2;
    }
    factors_.factorise(matrix);
    by_row_.assign(matrix.size(), 0);
    by_column_.assign(matrix.size(), 0);
    leavers_.clear();
    updates_ = {};
    update_entries_ = update_work_ = 0;
    factor_work_ = work_ - first_work;
    if (factors_.pivots().size() == matrix.size()) return true;

    for (const Index row : factored_rows_) states_[row] = State::basic;
    for (const Index column : factored_columns_) states_[column] = State::nonbasic;
    for (const SparseLu::Pivot& pivot : factors_.pivots())
        std::swap(states_[factored_rows_[pivot.row]], states_[factored_columns_[pivot.column]]);
    std::erase_if(basics_, [&](Index variable) { return !is_basic(variable); });
    for (const Index row : factored_rows_) {
        if (is_basic(row)) basics_.push_back(row);
    }
    std::erase_if(tight_rows_, [&](Index row) { return is_basic(row); });
    // The simplex goes no further with factors that are too large, but it may still ask for rates.
    if (!is_too_large()) factorise();
    return false;
}

}  // namespace bt::cp
