// An exact sum of integer multiples of a program's rows. Any multipliers give a valid inequality,
// so errors in floating point can make it weak but never wrong.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "constraints/relaxation/basis.hpp"

namespace bt::cp {

// The sum of coefficient * column is at most the limit. Multipliers are below 2^46, a row's
// activity is at most 2^51, and there are far fewer than 2^24 rows or columns, so nothing here can
// overflow.
class RowSum {
public:
    RowSum(const LinearProgram& program, std::uint64_t& work)
        : program_(program),
          work_(work),
          coefficients_(program.variables.size()),
          is_listed_(program.variables.size()) {}

    // The power of two by which to multiply them before rounding, or 0 if none will do.
    static double scale_for(std::span<const Nonzero> multipliers);
    // Becomes the valid inequality that is nearest to the sum with these multipliers.
    void assign(std::span<const Nonzero> multipliers);
    void add_row(Index row, Value factor, Value side);
    void add(Index column, Wide coefficient) {
        if (is_listed_[column] == 0) columns_.push_back(column);
        is_listed_[column] = 1;
        coefficients_[column] += coefficient;
    }
    void clear();

    const std::vector<Index>& columns() const { return columns_; }
    Wide operator[](Index column) const { return coefficients_[column]; }

    // Narrows bounds as any linear constraint would. False at a contradiction.
    bool propagate(Store& store);

    Wide limit = 0;

private:
    // A bound that has risen since the root, and how much of the slack that has taken.
    struct Premise {
        Wide cost, coefficient;
        Literal literal;
    };
    // It still follows if the slack grows by what is spare.
    struct Conclusion {
        Wide spare;
        Literal literal;
    };

    Var signed_var(Index column) const {
        return program_.variables[column].var ^ (coefficients_[column] < 0 ? 1 : 0);
    }
    void collect_premises(const Store& store, Wide least_spare);
    void explain(Explanation& why, Wide spare) const;

    const LinearProgram& program_;
    std::uint64_t& work_;
    std::vector<Wide> coefficients_;
    std::vector<std::uint8_t> is_listed_;
    std::vector<Index> columns_;
    std::vector<Premise> premises_;
    std::vector<Conclusion> conclusions_;
};

}  // namespace bt::cp
