#include "constraints/relaxation/sparse_lu.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <cmath>

namespace bt::cp {

void SparseLu::factorise(const Lists<Nonzero>& rows) {
    const std::size_t size = rows.size();
    rows_.resize(size);
    columns_.resize(size);
    columns_by_length_.resize(longest_listed + 1);
    for (auto* lists : {&columns_, &columns_by_length_}) {
        for (std::vector<Index>& list : *lists) list.clear();
    }
    single_rows_.clear();
    entries_ = 0;
    for (Index row = 0; row < size; ++row) {
        rows_[row].assign(rows[row].begin(), rows[row].end());
        for (const Nonzero element : rows[row]) columns_[element.index].push_back(row);
        if (rows[row].size() == 1) single_rows_.push_back(row);
        entries_ += rows[row].size();
    }
    lengths_.resize(size);
    for (Index column = 0; column < size; ++column) {
        lengths_[column] = static_cast<Index>(columns_[column].size());
        list_column(column);
    }
    pivot_row_.assign(size, 0);
    last_row_with_.assign(size, no_index);
    pivots_.clear();
    pivots_with_lower_.clear();
    lower_ = upper_ = {};
    for (Pivot pivot{}; !is_too_large() && (pivot = choose_pivot()).row != no_index;)
        eliminate(pivot);

    Lists<Nonzero>::Entries entries;
    for (std::size_t step = 0; step < pivots_.size(); ++step) {
        for (const auto [column, value] : upper_[step])
            entries.emplace_back(column, Nonzero{pivots_[step].row, value});
    }
    upper_by_column_ = {size, entries};
    work_ += 200 + 30 * size + 8 * entries_;
}

void SparseLu::list_column(Index column) {
    if (lengths_[column] != 0)
        columns_by_length_[std::min<std::size_t>(lengths_[column], longest_listed)].push_back(
            column);
}

// It has no row once there is none.
SparseLu::Pivot SparseLu::choose_pivot() {
    constexpr std::size_t most_candidates = 3;
    while (!single_rows_.empty() && columns_by_length_[1].empty()) {
        const Index row = single_rows_.back();
        single_rows_.pop_back();
        if (rows_[row].size() != 1) continue;
        const auto [column, value] = rows_[row].front();
        if (lengths_[column] != 0 && std::abs(value) > 1e-5) return {row, column, value};
    }
    Pivot best{no_index, no_index, 0};
    std::size_t least_fill = SIZE_MAX, candidates = 0;
    for (std::size_t length = 1; length <= longest_listed; ++length) {
        std::vector<Index>& listed = columns_by_length_[length];
        for (std::size_t place = listed.size(); place-- > 0;) {
            const Index column = listed[place];
            if (std::min<std::size_t>(lengths_[column], longest_listed) != length ||
                !consider(column, best, least_fill)) {
                listed[place] = listed.back();
                listed.pop_back();
            } else if (least_fill == 0 || ++candidates == most_candidates) {
                if (best.column == column && place + 1 == listed.size()) listed.pop_back();
                return best;
            }
        }
    }
    return best;
}

// False if the column has no element that is large enough. It is then given up.
bool SparseLu::consider(Index column, Pivot& best, std::size_t& least_fill) {
    constexpr double threshold = 0.1, smallest = 1e-9;
    multiples_.clear();
    double largest = 0;
    for (const Index row : columns_[column]) {
        const auto element = std::ranges::find(rows_[row], column, &Nonzero::index);
        if (element == rows_[row].end()) continue;
        largest = std::max(largest, std::abs(element->value));
        multiples_.push_back({row, element->value});
        work_ += 2 + rows_[row].size() / 4;
    }
    if (largest < smallest) {
        lengths_[column] = 0;
        return false;
    }
    for (const auto [row, value] : multiples_) {
        const std::size_t fill = (rows_[row].size() - 1) * (multiples_.size() - 1);
        if (std::abs(value) < threshold * largest || fill >= least_fill) continue;
        least_fill = fill;
        best = {row, column, value};
    }
    return true;
}

void SparseLu::eliminate(Pivot pivot) {
    std::vector<Nonzero>& own = rows_[pivot.row];
    lengths_[pivot.column] = 0;
    std::erase_if(own, [&](Nonzero each) { return lengths_[each.index] == 0; });
    for (const auto [column, value] : own) {
        pivot_row_[column] = value;
        last_row_with_[column] = no_index;
    }
    multiples_.clear();
    for (const Index row : columns_[pivot.column]) {
        std::vector<Nonzero>& elements = rows_[row];
        if (row == pivot.row || elements.empty()) continue;
        Nonzero& element = *std::ranges::find(elements, pivot.column, &Nonzero::index);
        const double multiple = element.value / pivot.value;
        element = elements.back();
        elements.pop_back();
        work_ += 4 + elements.size() / 4;
        if (std::abs(multiple) >= rounding_noise / 100) multiples_.push_back({row, multiple});
        if (std::abs(multiple) >= rounding_noise / 100 && !own.empty()) {
            for (auto& [column, value] : elements) {
                value -= multiple * pivot_row_[column];
                last_row_with_[column] = row;
            }
            for (const auto [column, value] : own) {
                if (last_row_with_[column] == row) continue;
                elements.push_back({column, -multiple * value});
                columns_[column].push_back(row);
                ++lengths_[column];
                ++entries_;
            }
            work_ += (elements.size() + own.size()) / 2;
        }
        if (elements.size() == 1) single_rows_.push_back(row);
    }
    for (const Nonzero element : own) {
        pivot_row_[element.index] = 0;
        --lengths_[element.index];
        list_column(element.index);
    }
    if (own.size() * multiples_.size() > 10'000) throw_if_stopped();
    if (!multiples_.empty()) pivots_with_lower_.push_back(static_cast<Index>(pivots_.size()));
    pivots_.push_back(pivot);
    lower_.push_back(multiples_);
    upper_.push_back(own);
    own.clear();
}

void SparseLu::solve(std::span<double> by_row, std::span<double> by_column) const {
    std::size_t entries = 0;
    for (const Index step : pivots_with_lower_) {
        const double value = by_row[pivots_[step].row];
        if (std::abs(value) < rounding_noise) continue;
        for (const auto [row, multiple] : lower_[step]) by_row[row] -= multiple * value;
        entries += 2 + lower_[step].size();
    }
    for (auto pivot = pivots_.rbegin(); pivot != pivots_.rend(); ++pivot) {
        by_column[pivot->column] = 0;
        if (std::abs(by_row[pivot->row]) < rounding_noise) continue;
        const double value = by_column[pivot->column] = by_row[pivot->row] / pivot->value;
        const std::span<const Nonzero> elements = upper_by_column_[pivot->column];
        for (const auto [row, element] : elements) by_row[row] -= element * value;
        entries += 4 + elements.size();
    }
    work_ += (pivots_.size() + entries) / 2;
}

void SparseLu::solve_transposed(std::span<double> by_column, std::span<double> by_row) const {
    std::size_t entries = 0;
    for (std::size_t step = 0; const Pivot& pivot : pivots_) {
        const std::span<const Nonzero> elements = upper_[step++];
        by_row[pivot.row] = 0;
        if (std::abs(by_column[pivot.column]) < rounding_noise) continue;
        const double value = by_row[pivot.row] = by_column[pivot.column] / pivot.value;
        for (const auto [column, element] : elements) by_column[column] -= element * value;
        entries += 4 + elements.size();
    }
    for (auto step = pivots_with_lower_.rbegin(); step != pivots_with_lower_.rend(); ++step) {
        double sum = 0;
        for (const auto [row, multiple] : lower_[*step]) sum += multiple * by_row[row];
        by_row[pivots_[*step].row] -= sum;
        entries += 2 + lower_[*step].size();
    }
    work_ += (pivots_.size() + entries) / 2;
}

}  // namespace bt::cp
