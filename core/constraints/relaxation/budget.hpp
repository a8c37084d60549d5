// Solves the linear relaxation at as many nodes as it pays to.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

#include "constraints/engine/engine.hpp"
#include "constraints/relaxation/relaxation.hpp"

namespace bt::cp {

class RelaxationBudget {
public:
    void start(std::unique_ptr<Relaxation> relaxation) {
        relaxation_ = std::move(relaxation);
        forget();
    }
    Relaxation* relaxation() const { return relaxation_.get(); }

    // For when the engine backtracks.
    void forget() { checked_ = SIZE_MAX; }
    // It has been solved, and no change since has cut off its solution.
    bool is_current(const Engine& engine) {
        const std::span<const Change> trail = engine.trail();
        for (; checked_ < trail.size(); ++checked_) {
            if (relaxation_->is_cut_off_by({trail[checked_].var, trail[checked_].bound})) break;
        }
        if (checked_ != trail.size()) forget();
        return checked_ == trail.size();
    }

    // As a propagator.
    bool propagate(Engine& engine) {
        if (!relaxation_) return true;
        const std::uint64_t before = engine.work();
        credit_ = std::min(credit_ + share() * static_cast<double>(before - seen_), most_credit);
        seen_ = before;
        // It is saved up, for a relaxation that is solved at one node after another costs least.
        if (credit_ < (is_spending_ || engine.level() == 0 ? 0 : most_credit / 4)) {
            is_spending_ = false;
            return true;
        }
        is_spending_ = true;
        if (is_current(engine)) return true;
        const std::size_t changes = engine.trail().size();
        const bool holds = run(engine, static_cast<std::uint64_t>(credit_ + most_credit / 8));
        credit_ -= static_cast<double>(engine.work() - before);
        seen_ = engine.work();
        const double worth = !holds ? 1 : engine.trail().size() != changes ? 0.2 : 0;
        if (relaxation_->is_solved() || !holds) yield_ += (worth - yield_) / 64;
        if (engine.level() == 0) has_solved_root_ = relaxation_->is_solved();
        return holds;
    }

    // The same, on the caller's account: it takes what it uses from `work`.
    bool solve(Engine& engine, std::uint64_t& work) {
        if (!relaxation_) return true;
        const std::uint64_t before = engine.work();
        const bool holds = run(engine, work);
        work -= std::min(work, engine.work() - before);
        seen_ += engine.work() - before;
        return holds;
    }

private:
    static constexpr double most_credit = 2e6;

    bool run(Engine& engine, std::uint64_t work) {
        const bool holds = relaxation_->propagate(engine, work);
        // The root keeps no trail.
        checked_ = holds && relaxation_->has_optimum() && engine.level() != 0
                       ? engine.trail().size()
                       : SIZE_MAX;
        return holds;
    }

    // Of the work of the rest of the search.
    double share() const {
        return std::clamp(60 * yield_ * yield_, has_solved_root_ ? 0.02 : 0.15, 6.0);
    }

    std::unique_ptr<Relaxation> relaxation_;
    double credit_ = most_credit;
    double yield_ = 0.06;  // how often it has pruned lately
    std::uint64_t seen_ = 0;
    std::size_t checked_ = SIZE_MAX;  // the changes before this leave its solution as it is
    bool is_spending_ = true;
    bool has_solved_root_ = false;
};

}  // namespace bt::cp
