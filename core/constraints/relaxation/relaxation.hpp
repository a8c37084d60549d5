// The linear relaxation of a network, which sees what counting proves and propagation cannot.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "constraints/engine/engine.hpp"
#include "constraints/relaxation/cuts.hpp"
#include "constraints/relaxation/row_sum.hpp"

namespace bt::cp {

class Relaxation {
public:
    // It holds at the engine's present level, its base, and below. `gain` is to be maximised. It is
    // null if the network has no useful rows, or if they would need more than this memory.
    static std::unique_ptr<Relaxation> of(Engine& engine, std::optional<View> gain,
                                          std::size_t most_bytes);
    Relaxation(LinearProgram program, const Engine& engine, std::size_t most_factor_bytes);

    // Solves it for the engine's bounds, from the basis that it last had, and charges the engine
    // for the work. It stops after about `most_work`, and a later call goes on from there. Like a
    // propagator, it narrows bounds with reasons, and is false at a contradiction.
    bool propagate(Engine& engine, std::uint64_t most_work);
    // At the base it will look for cuts again, in up to this many rounds.
    void allow_cuts(int rounds);

    // Whether the last call reached the end, and whether there was an optimum.
    bool is_solved() const { return is_solved_; }
    bool has_optimum() const { return has_optimum_; }
    bool has_gain() const { return program_.gain != no_index; }
    // These are of that optimum. The gain lacks its view's offset.
    double gain() const { return program_.gain_sign * simplex_.value(program_.gain); }
    double value(Index column) const { return simplex_.value(column); }
    double reduced_cost(Index column) const { return simplex_.reduced_cost(column); }
    bool is_cut_off_by(Literal literal) const;

    // So many columns are fixed that a new one would be much quicker.
    bool is_mostly_fixed(const Store& store) const;

    const LinearProgram& program() const { return program_; }
    std::size_t base_level() const { return base_level_; }
    std::uint64_t solves() const { return solves_; }
    std::size_t entries() const { return entries_; }
    std::size_t cuts_found(std::size_t family) const { return cuts_found_[family]; }
    std::size_t bytes() const;

private:
    void load_bounds(const Store& store);
    bool apply(std::span<const Nonzero> multipliers, Store& store);
    bool bound_gain(Store& store);
    double cutoff(const Store& store) const;
    bool solve(Store& store, std::uint64_t limit);
    bool do_cuts_pay();
    bool add_cuts(bool is_at_base);

    std::uint64_t work_ = 0, charged_ = 0;
    LinearProgram program_;
    DualSimplex simplex_;
    RowSum sum_;
    Implications implications_;
    std::size_t entries_;
    std::size_t base_level_;
    std::vector<Range> bounds_;  // as the simplex has them
    std::uint64_t solves_ = 0;
    bool is_solved_ = false, has_optimum_ = false;

    std::array<std::size_t, cut_families.size()> cuts_found_{};
    int rounds_left_ = 20, poor_rounds_ = 0;
    std::optional<double> first_bound_;
    double last_bound_ = 0;
    std::uint64_t last_cutting_work_ = 0;
    std::size_t most_cuts_ = 0;  // at which the slack ones are discarded
};

}  // namespace bt::cp
