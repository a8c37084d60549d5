#include "search/job/job.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

namespace bt::search {

Context::Context(Job& job)
    : model(job.model_),
      resources(job.resources_),
      shared(job.shared_),
      observers(job.observers),
      incumbent(job.incumbent),
      meter(job.meter),
      stop(job.stop),
      cycles(job.cycles),
      proof_(job.proof),
      listener_(job.listener_) {}

ProvingContext::ProvingContext(Job& job)
    : Context(job),
      proof(job.proof),
      frontier(job.frontier),
      clauses(job.clauses_),
      pass(job.pass_),
      role(job.role_) {}

Job::Job(const host::Model& model, const Resources& resources, Listener& listener,
         Clock::time_point start, Role role)
    : model_(model), resources_(resources), listener_(listener), role_(role), stopwatch_{start} {
    if (role == Role::leader) frontier.fill(whole_tree(model));
}

void Job::resume(Snapshot snapshot) {
    JobSummary& summary = snapshot.summary;
    frontier.fill(std::move(snapshot.frontier));
    pass_ = snapshot.pass;
    clauses_.store(std::move(snapshot.clauses));
    stopwatch_.earlier = snapshot.earlier_time;
    incumbent.resume({std::move(summary.solution), summary.best, summary.time_to_best,
                      std::exchange(summary.statistics.solutions, {}), no_gain, no_gain,
                      std::move(summary.kept)});
    proof.prove(summary.ceiling);
    const std::scoped_lock lock(meter.mutex_);
    meter.done_ = std::move(summary.statistics);
    meter.earlier_ = std::move(snapshot.earlier);
    meter.kernels_ = std::move(summary.kernel);
}

std::optional<Snapshot> Job::snapshot(Clock::duration longest_wait) {
    // The frontier first: what has been cut from it is then covered by the best solution.
    std::optional<Frontier> open = frontier.await_parked(longest_wait);
    if (!open) return std::nullopt;
    std::string clauses = clauses_.load();  // likewise
    return Snapshot{this_run(), meter.earlier_,     stopwatch_.earlier, std::move(*open),
                    pass_,      std::move(clauses), model_.stage()};
}

Snapshot Job::start_of_next_stage() const {
    Snapshot next{this_run(), meter.earlier_, stopwatch_.earlier, whole_tree(model_)};
    next.stage = model_.stage();
    next.summary.ceiling = unlimited;
    next.summary.stop = Stop::none;
    next.summary.best = next.summary.level =
        model_.final_gain(model_.state_of(next.summary.solution.value()).get(), 0);
    return next;
}

Statistics Job::take_statistics() {
    std::unique_lock lock(meter.mutex_);
    Statistics done = std::exchange(meter.done_, {});
    meter.taken_ += done;
    lock.unlock();
    done.solutions = incumbent.take_count();
    return done;
}

// The search may be running. A ceiling says nothing of the solutions that were offered before it
// was proved, so it is read before they are; and they are read before the stop that they cause.
JobSummary Job::this_run() const {
    JobSummary summary;
    const Gain ceiling = proof.ceiling();
    Incumbent::Findings found = incumbent.findings();
    summary.solution = std::move(found.solution);
    summary.best = found.best;
    summary.level = found.level;
    summary.kept = std::move(found.kept);
    summary.time_to_best = found.time_to_best;
    summary.ceiling = std::max(ceiling, found.turned_away);
    summary.stop = stop.reason();
    summary.failure = stop.failure();
    summary.time = stopwatch_.elapsed();
    const std::scoped_lock lock(meter.mutex_);
    summary.statistics = meter.done_;
    summary.statistics.solutions = std::move(found.count);
    summary.kernel = meter.kernels_;
    return summary;
}

JobSummary Job::summary() const {
    JobSummary summary = this_run();
    if (const auto& limit = resources_.limits.solutions;
        limit && summary.statistics.solutions.clamped() > *limit)
        summary.statistics.solutions = *limit;
    summary.statistics += meter.earlier_;
    summary.time += stopwatch_.earlier;
    return summary;
}

}  // namespace bt::search
