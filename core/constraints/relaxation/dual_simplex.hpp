// The dual simplex method for boxed variables, with dual steepest-edge pricing (Forrest and
// Goldfarb, 1992) and the bound-flipping ratio test (Maros, 2003). It works in doubles, so its
// results are only proposals for a certificate. A row takes part only once it has been violated.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "constraints/relaxation/basis.hpp"

namespace bt::cp {

class DualSimplex {
public:
    // It is `stuck` if the basis may not grow, or has no accurate pivot.
    enum class Outcome : std::uint8_t { optimal, infeasible, cut_off, unfinished, stuck };

    // It adds its work to the counter.
    DualSimplex(const LinearProgram& program, const Store& store, std::size_t most_bytes,
                std::uint64_t& work);

    void set_bounds(Index column, Value least, Value most);
    // It returns the index of the row: the program's next, or that of a cut which was discarded.
    Index add_cut(const IntegerRow& row);
    void discard_slack_cuts();
    std::size_t cuts() const { return cuts_.size(); }

    // Maximises the gain, until that falls below the cutoff or the counter reaches the limit.
    Outcome solve(double cutoff, std::uint64_t work_limit);
    // For when a result has failed its exact check.
    void distrust() { is_inaccurate_ = pivots_ != 0; }

    double value(Index column) const { return values_[column] * scales_[column]; }
    // What a unit of the column takes from the gain.
    double reduced_cost(Index column) const;
    bool is_basic(Index column) const { return basis_.is_basic(column); }
    bool is_tight(Index row) const {
        return basis_.is_active(columns_ + row) && !is_basic(columns_ + row);
    }
    bool is_at_most(Index row) const { return values_[columns_ + row] >= upper_[columns_ + row]; }
    // Multipliers of the program's rows. In their sum, this basic column has the coefficient
    // `sign` and the other basic columns have none.
    std::span<const Nonzero> tableau_row(Index column, double sign) {
        return multipliers_of(column, sign * scales_[column]);
    }
    // After `infeasible`: multipliers whose sum cannot hold.
    std::span<const Nonzero> farkas_ray() { return multipliers_of(leaving_, leaving_sign_); }
    std::size_t factor_bytes() const { return basis_.bytes(); }

private:
    struct Breakpoint {
        double ratio, rate;
        Index variable;
    };

    void set_row(Index variable, const IntegerRow& row);
    void choose_costs(const LinearProgram& program);
    void compute_reduced_costs();
    void move_to_best_bound(Index variable);
    void compute_values();
    void refactor();
    double violation(Index variable, double value) const;
    bool activate_violated_rows();
    void deactivate_idle_rows();
    bool choose_leaving();
    Index choose_entering();
    bool pivot(Index entering);
    void update_weights(Index entering);
    std::span<const Nonzero> multipliers_of(Index basic, double factor);

    Index columns_, gain_;
    double gain_sign_;
    std::uint64_t& work_;
    Basis basis_;
    Index first_cut_ = 0;
    Lists<Nonzero> all_columns_;  // with the inactive rows too, but without cuts
    std::vector<Index> cuts_, discarded_cuts_;
    std::vector<Nonzero> costs_;  // to be minimised

    // By variable. Its true value is the one here times its scale.
    std::vector<double> scales_, lower_, upper_, values_, reduced_costs_, weights_;
    std::vector<std::uint32_t> last_needed_;

    std::uint32_t solves_ = 0;
    std::size_t pivots_ = 0;  // since the last refactoring
    double travel_ = 0;       // since the values were computed; their error grows with it
    bool is_inaccurate_ = false;

    Index leaving_ = no_index;
    double leaving_sign_ = 1;  // the way that it must go
    SparseVector rates_, direction_, products_;
    std::vector<Breakpoint> breakpoints_, passed_;
    std::vector<Nonzero> chosen_rows_;
    std::vector<double> activities_;
};

}  // namespace bt::cp
