// The LU factors of a square sparse matrix, by Markowitz's rule (1957) with a threshold.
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

inline constexpr double rounding_noise = 1e-12;

class SparseLu {
public:
    struct Pivot {
        Index row, column;
        double value;
    };

    // It adds its work to the counter.
    SparseLu(std::size_t most_bytes, std::uint64_t& work) : most_bytes_(most_bytes), work_(work) {}

    // Some rows and columns get no pivot, if they depend on the others or the factors grow too
    // large. The factors are then those of the rest.
    void factorise(const Lists<Nonzero>& rows);
    std::span<const Pivot> pivots() const { return pivots_; }
    std::size_t bytes() const { return 4 * sizeof(Nonzero) * entries_; }
    bool is_too_large() const { return bytes() > most_bytes_; }

    // Each leaves anything in its first argument, and writes the second where there is a pivot.
    void solve(std::span<double> by_row, std::span<double> by_column) const;
    void solve_transposed(std::span<double> by_column, std::span<double> by_row) const;

private:
    static constexpr std::size_t longest_listed = 64;  // longer columns share one list

    void list_column(Index column);
    Pivot choose_pivot();
    bool consider(Index column, Pivot& best, std::size_t& least_fill);
    void eliminate(Pivot pivot);

    std::size_t most_bytes_;
    std::uint64_t& work_;
    std::size_t entries_ = 0;
    std::vector<Pivot> pivots_;
    // By pivot: the multiples of its row that were taken from later rows, and the rest of its row.
    Lists<Nonzero> lower_, upper_;
    Lists<Nonzero> upper_by_column_;
    std::vector<Index> pivots_with_lower_;

    // What is left to eliminate. A list of indices may have some that no longer belong in it.
    std::vector<std::vector<Nonzero>> rows_;
    std::vector<std::vector<Index>> columns_, columns_by_length_;
    std::vector<Index> lengths_;  // by column; 0 once it is done
    std::vector<Index> single_rows_;
    std::vector<double> pivot_row_;
    std::vector<Index> last_row_with_;  // by column
    std::vector<Nonzero> multiples_;
};

}  // namespace bt::cp
