// A simplex basis. The variables are the columns and then, for each row, its activity. A row whose
// activity is not basic is tight, and there are as many tight rows as basic columns. Only that
// square part is factorised, so other rows come and go for nothing. Each exchange since then is
// kept as the direction in which it moved the columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "constraints/relaxation/sparse_lu.hpp"

namespace bt::cp {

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
    Basis(Index columns, std::size_t most_bytes, std::uint64_t& work);

    // The row is the next, or one that has not been tight since the last factorising. It takes no
    // part until it is activated, with its activity basic.
    void set_row(Index row, std::vector<Nonzero> elements);
    void activate(Index row);
    void deactivate(std::span<const Index> rows);  // none is tight

    bool is_basic(Index variable) const { return states_[variable] == State::basic; }
    bool is_active(Index row) const { return states_[row] != State::inactive; }
    // A row's columns, or a column's active rows.
    std::span<const Nonzero> elements(Index variable) const { return elements_[variable]; }
    const std::vector<Index>& basics() const { return basics_; }
    const std::vector<Index>& tight_rows() const { return tight_rows_; }
    std::size_t bytes() const { return factors_.bytes() + sizeof(Nonzero) * update_entries_; }
    bool is_too_large() const { return factors_.is_too_large(); }

    // Adds to the basic variables what makes every active row's equation hold. The result is the
    // greatest error that is left.
    double balance(SparseVector& point);
    // How a sum of columns, or a basic variable, changes with each tight row.
    void express(std::span<const Nonzero> sum, SparseVector& rates);
    void express(Index basic, SparseVector& rates);
    // Extends those rates to the columns that are not basic, leaving anything at the basic ones.
    void extend(std::span<const Nonzero> sum, SparseVector& rates);

    // The direction is a balanced unit of the entering variable.
    void exchange(Index leaving, Index entering, const SparseVector& direction);
    // The exchanges have cost more to apply than new factors would.
    bool is_stale() const;
    // A column that depends on the others leaves the basis, and then the result is false.
    bool factorise();

private:
    enum class State : std::uint8_t { inactive, basic, nonbasic };

    bool is_nonbasic(Index variable) const { return states_[variable] == State::nonbasic; }
    void find_shifts();

    Index columns_;
    std::uint64_t& work_;
    std::vector<std::vector<Nonzero>> elements_;
    std::vector<State> states_;
    std::vector<Index> basics_, tight_rows_;

    SparseLu factors_;
    std::vector<Index> factored_rows_, factored_columns_;
    std::vector<Index> leavers_;  // of each exchange since
    Lists<Nonzero> updates_;      // how the columns move with a unit of each of those
    std::size_t update_entries_ = 0;
    std::uint64_t factor_work_ = 0, update_work_ = 0;

    SparseVector residuals_, shifts_;
    std::vector<double> by_row_, by_column_;
    std::vector<Index> places_;  // by column, among the factored ones
    std::vector<Nonzero> some_columns_;
};

}  // namespace bt::cp
