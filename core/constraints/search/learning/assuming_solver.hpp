// Answers one question after another about a model: is there a solution that has these literals?
// What it learns from each serves the next.
#pragma once

#include <cstdint>
#include <vector>

#include "constraints/search/cdcl/solver.hpp"

namespace bt::cp {

class AssumingSolver {
public:
    explicit AssumingSolver(const CompiledModel& model);

    // It is `paused` if this much work does not tell.
    CdclSolver::Event solve(std::vector<Literal> assumptions, std::uint64_t most_work);
    CdclSolver& cdcl() { return cdcl_; }

private:
    bt_shared never_stopped_{no_gain, 0};
    CdclSolver cdcl_;
    bool has_relaxation_ = false;
};

}  // namespace bt::cp
