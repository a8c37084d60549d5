#include "constraints/search/learning/assuming_solver.hpp"

#include <bt/stop.hpp>
#include <utility>

#include "constraints/search/cdcl/restart_schedule.hpp"

namespace bt::cp {

AssumingSolver::AssumingSolver(const CompiledModel& model) : cdcl_(model, never_stopped_, 1) {
    cdcl_.set_memory(64 << 20);
}

CdclSolver::Event AssumingSolver::solve(std::vector<Literal> assumptions, std::uint64_t most_work) {
    using Event = CdclSolver::Event;
    using Order = BranchingMode::Order;
    using Values = BranchingMode::Values;
    constexpr std::uint64_t work_between_looks = 1'000'000;
    cdcl_.assume(std::move(assumptions));
    const std::uint64_t first_work = cdcl_.effort().work;
    const auto has_work = [&] { return cdcl_.effort().work - first_work < most_work; };
    Event event = Event::paused;
    for (std::uint64_t run = 0; event == Event::paused && has_work(); ++run) {
        cdcl_.restart();
        // An easy question is answered sooner without the relaxation.
        if (run == 1 && !std::exchange(has_relaxation_, true)) {
            cdcl_.require(always);
            cdcl_.use_relaxation();
        }
        cdcl_.relax_under_assumptions(run == 1 ? most_work / 2 : 0);
        // The solution to the last question is often close to one for this.
        const BranchingMode mode = run % 4 == 0   ? BranchingMode{Order::activity, Values::best}
                                   : run % 4 == 2 ? BranchingMode{Order::model, Values::model}
                                                  : BranchingMode{Order::activity, Values::saved};
        const std::uint64_t last_conflict =
            cdcl_.effort().conflicts + (run == 0 ? 20 : 100 * luby(run / 2));
        while (event == Event::paused && cdcl_.effort().conflicts < last_conflict && has_work()) {
            throw_if_stopped();
            event = cdcl_.run(
                mode, {cdcl_.effort().work + work_between_looks, UINT64_MAX, last_conflict});
        }
    }
    if (event == Event::solution) cdcl_.phases().take_best(cdcl_.engine().bounds());
    return event;
}

}  // namespace bt::cp
