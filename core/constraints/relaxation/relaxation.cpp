#include "constraints/relaxation/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "constraints/relaxation/cuts.hpp"
#include "constraints/relaxation/dual_simplex.hpp"
#include "constraints/relaxation/row_sum.hpp"

namespace bt::cp {
namespace {

// Each row and entry is held exactly, and in doubles by row and by column.
std::size_t bytes_without_inverse(const LinearProgram& program) {
    std::size_t bytes =
        4 * program.columns.size() + 250 * (program.variables.size() + program.rows.size());
    for (const IntegerRow& row : program.rows) bytes += 64 * row.entries.size();
    return bytes;
}

class SimplexRelaxation final : public Relaxation {
public:
    SimplexRelaxation(LinearProgram program, const Store& store, std::size_t most_tight_rows)
        : program_(std::move(program)),
          simplex_(program_, store, most_tight_rows, work_),
          sum_(program_, work_),
          bytes_(bytes_without_inverse(program_)) {
        for (const View x : program_.variables) bounds_.emplace_back(store.min(x), store.max(x));
    }

    bool propagate(Store& store, std::uint64_t most_work) override {
        const std::uint64_t limit = work_ + std::min(most_work, UINT64_MAX - work_);
        bool holds = solve(store, limit);
        while (holds && is_solved_ && !store.explains() && add_cuts(store))
            holds = solve(store, limit);
        store.charge(std::exchange(work_, 0));
        return holds;
    }

    bool is_solved() const override { return is_solved_; }

    std::size_t bytes() const override { return bytes_ + simplex_.inverse_bytes(); }

private:
    using Outcome = DualSimplex::Outcome;

    bool has_gain() const { return program_.gain != no_index; }

    // The gain keeps its first bounds. Held at a bound that came from here, it would make every
    // reduced cost zero.
    void load_bounds(const Store& store) {
        for (Index column = 0; column < bounds_.size(); ++column) {
            const View x = program_.variables[column];
            const Range bounds{store.min(x), store.max(x)};
            if (bounds == bounds_[column] || column == program_.gain) continue;
            bounds_[column] = bounds;
            simplex_.set_bounds(column, bounds.first, bounds.second);
            work_ += 5;
        }
        work_ += 20 + bounds_.size() / 2;
    }

    bool apply(std::span<const Nonzero> multipliers, Store& store) {
        sum_.assign(multipliers);
        return sum_.propagate(store);
    }

    // Any basis bounds the gain, so this need not wait for the best one.
    bool bound_gain(Store& store) {
        return !has_gain() || !simplex_.is_basic(program_.gain) ||
               apply(simplex_.tableau_row(program_.gain, program_.gain_sign), store);
    }

    double cutoff(const Store& store) const {
        if (!has_gain()) return -HUGE_VAL;
        const View x = program_.variables[program_.gain];
        const auto least = static_cast<double>(store.min(program_.gain_sign > 0 ? x : -x));
        return least - 0.01 - 1e-9 * std::abs(least);
    }

    bool solve(Store& store, std::uint64_t limit) {
        is_solved_ = true;
        load_bounds(store);
        Outcome outcome = simplex_.solve(cutoff(store), limit);
        if (outcome == Outcome::cut_off) {
            if (!bound_gain(store)) return false;
            outcome = simplex_.solve(-HUGE_VAL, limit);
        }
        if (outcome == Outcome::infeasible) {
            if (!apply(simplex_.farkas_ray(), store)) return false;
            simplex_.distrust();
        }
        if (!bound_gain(store)) return false;
        is_solved_ = outcome != Outcome::unfinished;
        has_optimum_ = outcome == Outcome::optimal;
        return true;
    }

    // Rounds of cuts go on while they lower the bound by a fair share of what they have so far.
    bool add_cuts(const Store& store) {
        constexpr int most_rounds = 20, most_poor_rounds = 2;
        if (!has_gain() || !has_optimum_ || poor_rounds_ == most_poor_rounds) return false;
        const double bound = program_.gain_sign * simplex_.value(program_.gain);
        if (rounds_ == 0) {
            first_bound_ = bound;
        } else if (last_bound_ - bound <= 1e-4 + 0.03 * (first_bound_ - bound)) {
            ++poor_rounds_;
        }
        last_bound_ = bound;
        simplex_.discard_slack_cuts();
        std::vector<IntegerRow> cuts;
        if (rounds_++ < most_rounds && poor_rounds_ < most_poor_rounds)
            cuts = find_cuts(program_, store, simplex_, work_);
        if (cuts.empty()) {
            poor_rounds_ = most_poor_rounds;
            return false;
        }
        for (IntegerRow& cut : cuts) {
            simplex_.add_cut(cut);
            program_.rows.push_back(std::move(cut));
        }
        bytes_ = bytes_without_inverse(program_);
        return true;
    }

    std::uint64_t work_ = 0;  // not yet charged
    LinearProgram program_;
    DualSimplex simplex_;
    RowSum sum_;
    std::size_t bytes_;
    std::vector<Range> bounds_;  // as the simplex has them
    bool is_solved_ = false, has_optimum_ = false;
    int rounds_ = 0, poor_rounds_ = 0;
    double first_bound_ = 0, last_bound_ = 0;
};

}  // namespace

std::unique_ptr<Relaxation> Relaxation::of(const Store& store, std::optional<View> gain,
                                           std::size_t most_bytes) {
    constexpr double most_tight_rows = 2500, fewest_tight_rows = 100;
    LinearProgram program = LinearProgram::of(store, gain);
    const std::size_t bytes = bytes_without_inverse(program);
    if (program.rows.empty() || bytes >= most_bytes) return nullptr;
    // The inverse is square, with an eighth more slots than it uses.
    const double affordable = std::sqrt(static_cast<double>(most_bytes - bytes) / 10);
    const auto needed =
        static_cast<double>(std::min(program.rows.size(), program.variables.size()));
    if (affordable < std::min(needed, fewest_tight_rows)) return nullptr;
    return std::make_unique<SimplexRelaxation>(
        std::move(program), store, static_cast<std::size_t>(std::min(affordable, most_tight_rows)));
}

}  // namespace bt::cp
