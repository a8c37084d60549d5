// What the host runs on one thread, a slice at a time: a search that learns, and its solutions.
#pragma once

#include <bt/abi.h>

#include <bt/gain.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "constraints/search/cdcl/solver.hpp"
#include "constraints/search/compiled_model.hpp"

namespace bt::cp {

class LearningSearch {
public:
    virtual ~LearningSearch() = default;

    const CompiledModel& model() const { return model_; }
    const CdclSolver& solver() const { return solver_; }

    // As in bt_search_kernel.
    std::uint32_t run(bt_slice& slice, bt_tally& tally);
    const Words& solution() const { return solution_; }
    void guide(std::span<const std::uint64_t> solution);
    // The variables are the presolved model's.
    virtual void hint(const std::vector<VariableValue>& /*hints*/) {}
    virtual std::string share(bool /*all*/) { return {}; }
    virtual void hear(std::string_view /*bytes*/) {}

protected:
    using Event = CdclSolver::Event;

    LearningSearch(const CompiledModel& model, const bt_search_setup& setup, std::uint64_t salt);

    // Until the work or the nodes of the limit, a solution, or the end. It may lower the ceiling.
    virtual Event search(const Effort& limit, Gain& ceiling) = 0;

    // As in bt_slice.
    virtual double promise() const { return 0; }

    // Only a solution with more gain than this is wanted.
    Gain level() const { return std::max(gains::best_of(*setup_.shared), own_level_); }
    Literal beating(Gain gain) const;
    // At the root. It breaks symmetries too. From then on it may miss a solution, if another is as
    // good.
    void use_dominance();
    bool is_out_of(const Effort& limit) const;

    const CompiledModel& model_;
    const bt_search_setup setup_;
    const std::optional<View> gain_;
    CdclSolver solver_;

private:
    Gain take_solution();

    Words solution_;
    Gain own_level_ = no_gain;
    Effort reported_;
};

}  // namespace bt::cp
