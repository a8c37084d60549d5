#include "constraints/relaxation/basis.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bt::cp {
namespace {

constexpr double rounding_noise = 1e-12;

void add_multiple(std::vector<double>& sum, double factor, const std::vector<double>& addend) {
    for (std::size_t index = 0; index < sum.size(); ++index) sum[index] += factor * addend[index];
}

}  // namespace

Basis::Basis(Index columns, std::uint64_t& work)
    : columns_(columns),
      work_(work),
      elements_(columns),
      states_(columns, State::nonbasic),
      slots_(columns) {}

Index Basis::add_row(std::vector<Nonzero> elements) {
    elements_.push_back(std::move(elements));
    states_.push_back(State::inactive);
    residuals_.resize(states_.size());
    inverse_.emplace_back();
    return static_cast<Index>(states_.size() - 1);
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
    by_slot_.assign(slot_columns_.size(), 0);
    for (const Index row : residuals_.indices()) {
        if (is_basic(row) || std::abs(residuals_[row]) < rounding_noise) continue;
        add_multiple(by_slot_, -residuals_[row], inverse_[row - columns_]);
        work_ += 2 + by_slot_.size() / 6;
    }
    for (std::size_t slot = 0; slot < by_slot_.size(); ++slot) {
        if (std::abs(by_slot_[slot]) < rounding_noise || slot_columns_[slot] == no_index) continue;
        point.add(slot_columns_[slot], by_slot_[slot]);
        add_column(slot_columns_[slot], by_slot_[slot]);
    }
    double error = 0;
    for (const Index row : residuals_.indices()) {
        if (!is_basic(row)) {
            error = std::max(error, std::abs(residuals_[row]));
        } else if (std::abs(residuals_[row]) >= rounding_noise) {
            point.add(row, residuals_[row]);
        }
    }
    work_ += 10 + by_slot_.size() / 3 + 2 * residuals_.indices().size();
    residuals_.clear();
    return error;
}

void Basis::express(std::span<const Nonzero> sum, SparseVector& rates) {
    rates.clear();
    some_slots_.clear();
    for (const auto [column, value] : sum) {
        if (is_basic(column)) some_slots_.push_back({slots_[column], value});
    }
    for (const Index row : tight_rows_) {
        const std::vector<double>& line = inverse_[row - columns_];
        double rate = 0;
        for (const auto [slot, value] : some_slots_) rate += value * line[slot];
        if (std::abs(rate) >= rounding_noise) rates.add(row, rate);
    }
    work_ += sum.size() / 2 + tight_rows_.size() * (2 + some_slots_.size()) / 2;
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

Index Basis::take_slot(Index column) {
    if (free_slots_.empty()) {
        const std::size_t old_size = slot_columns_.size();
        const std::size_t size = old_size + 4 + old_size / 8;
        for (std::size_t slot = size; slot-- > old_size;)
            free_slots_.push_back(static_cast<Index>(slot));
        slot_columns_.resize(size, no_index);
        for (const Index row : tight_rows_) {
            inverse_[row - columns_].reserve(size);
            inverse_[row - columns_].resize(size);
        }
        work_ += size * size / 2;
    }
    const Index slot = free_slots_.back();
    free_slots_.pop_back();
    slot_columns_[slot] = column;
    return slot;
}

void Basis::exchange(Index leaving, Index entering, const SparseVector& rates,
                     const SparseVector& direction) {
    if (entering < columns_) {
        slots_[entering] = take_slot(entering);
    } else {
        std::erase(tight_rows_, entering);
        inverse_[entering - columns_] = std::vector<double>();
    }
    by_slot_.assign(slot_columns_.size(), 0);
    some_slots_.clear();
    for (const Index column : direction.indices()) {
        if (column >= columns_) continue;
        by_slot_[slots_[column]] = direction[column] / direction[leaving];
        some_slots_.push_back({slots_[column], by_slot_[slots_[column]]});
    }
    const bool is_sparse = 3 * some_slots_.size() < by_slot_.size();
    for (const Index row : rates.indices()) {
        if (row < columns_) break;  // the rows come first
        if (row == entering) continue;
        std::vector<double>& line = inverse_[row - columns_];
        const double rate = rates[row];
        if (is_sparse) {
            for (const auto [slot, value] : some_slots_) line[slot] -= rate * value;
        } else {
            add_multiple(line, -rate, by_slot_);
        }
        if (leaving < columns_) line[slots_[leaving]] = 0;
        work_ += 2 + (is_sparse ? some_slots_.size() / 2 : by_slot_.size() / 6);
    }
    if (leaving < columns_) {
        free_slots_.push_back(slots_[leaving]);
        slot_columns_[slots_[leaving]] = no_index;
    } else {
        inverse_[leaving - columns_] = by_slot_;
        tight_rows_.push_back(leaving);
    }
    *std::ranges::find(basics_, leaving) = entering;
    states_[leaving] = State::nonbasic;
    states_[entering] = State::basic;
    work_ += 30 + direction.indices().size() + basics_.size() / 8;
}

void Basis::refactor() {
    std::vector<Index> columns = std::exchange(slot_columns_, {});
    std::erase(columns, no_index);
    std::ranges::stable_sort(columns, {}, [&](Index column) { return elements_[column].size(); });
    free_slots_.clear();
    std::erase_if(basics_, [&](Index variable) { return variable < columns_; });
    for (const Index column : columns) states_[column] = State::nonbasic;
    std::vector<bool> was_tight(states_.size());
    for (const Index row : std::exchange(tight_rows_, {})) {
        was_tight[row] = true;
        states_[row] = State::basic;
        basics_.push_back(row);
        inverse_[row - columns_] = std::vector<double>();
    }
    SparseVector rates, direction;
    rates.resize(states_.size());
    direction.resize(states_.size());
    for (const Index column : columns) {
        direction.clear();
        direction.add(column, 1);
        balance(direction);
        Nonzero pivot{no_index, 1e-9};
        for (const Index row : direction.indices()) {
            if (was_tight[row] && std::abs(direction[row]) > pivot.value)
                pivot = {row, std::abs(direction[row])};
        }
        if (pivot.index == no_index) continue;
        express(pivot.index, rates);
        exchange(pivot.index, column, rates, direction);
    }
}

}  // namespace bt::cp
