// A simplex basis. The variables are the columns and then, for each row, its activity. A row whose
// activity is not basic is tight, and there are as many tight rows as basic columns. Only that
// square part is inverted, explicitly, so other rows come and go for nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "constraints/relaxation/linear_program.hpp"

namespace bt::cp {

struct Nonzero {
    Index index;
    double value;
};

class SparseVector {
public:
    void resize(std::size_t size) { values_.resize(size); }
    double operator[](Index index) const { return values_[index]; }
    const std::vector<Index>& indices() const { return indices_; }

    void add(Index index, double value) {
        if (values_[index] == 0) indices_.push_back(index);
        const double sum = values_[index] + value;
        values_[index] = sum == 0 ? 1e-100 : sum;  // zero means that it is not listed
    }
    void clear() {
        for (const Index index : indices_) values_[index] = 0;
        indices_.clear();
    }

private:
    std::vector<double> values_;
    std::vector<Index> indices_;
};

class Basis {
public:
    Basis(Index columns, std::uint64_t& work);

    // A new row takes no part until it is activated, with its activity basic.
    Index add_row(std::vector<Nonzero> elements);
    void activate(Index row);
    void deactivate(std::span<const Index> rows);  // none is tight

    bool is_basic(Index variable) const { return states_[variable] == State::basic; }
    bool is_active(Index row) const { return states_[row] != State::inactive; }
    // A row's columns, or a column's active rows.
    std::span<const Nonzero> elements(Index variable) const { return elements_[variable]; }
    const std::vector<Index>& basics() const { return basics_; }
    const std::vector<Index>& tight_rows() const { return tight_rows_; }
    std::size_t bytes() const { return tight_rows_.size() * slot_columns_.size() * sizeof(double); }

    // Adds to the basic variables what makes every active row's equation hold. The result is the
    // greatest error that is left.
    double balance(SparseVector& point);
    // How a sum of columns, or a basic variable, changes with each tight row.
    void express(std::span<const Nonzero> sum, SparseVector& rates);
    void express(Index basic, SparseVector& rates);
    // Extends those rates to the columns that are not basic, leaving anything at the basic ones.
    void extend(std::span<const Nonzero> sum, SparseVector& rates);

    // `rates` are the leaving variable's, and `direction` is a balanced unit of the entering one.
    void exchange(Index leaving, Index entering, const SparseVector& rates,
                  const SparseVector& direction);
    // Inverts afresh. A column that depends on the others leaves the basis.
    void refactor();

private:
    enum class State : std::uint8_t { inactive, basic, nonbasic };

    Index take_slot(Index column);

    Index columns_;
    std::uint64_t& work_;
    std::vector<std::vector<Nonzero>> elements_;
    std::vector<State> states_;
    std::vector<Index> basics_, tight_rows_;
    // For each tight row, how the basic column in each slot changes with it. A free slot has zeros.
    std::vector<std::vector<double>> inverse_;
    std::vector<Index> slots_, slot_columns_, free_slots_;

    SparseVector residuals_;
    std::vector<double> by_slot_;
    std::vector<Nonzero> some_slots_;
};

}  // namespace bt::cp
