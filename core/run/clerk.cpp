#include "run/clerk.hpp"

#include <algorithm>
#include <condition_variable>
#include <system_error>
#include <vector>

#include "host/signal_stack.hpp"
#include "search/share_done.hpp"

namespace bt::run {
namespace {

// A time that comes round again.
class Schedule {
public:
    explicit Schedule(std::optional<search::Seconds> every)
        : every_(
              std::chrono::round<search::Clock::duration>(std::min(every.value_or(never), never))) {
        restart();
    }

    search::Clock::time_point next() const { return next_; }
    bool is_due() const { return search::Clock::now() >= next_; }
    void restart() { next_ = search::Clock::now() + every_; }

private:
    static constexpr search::Seconds never{1e9};
    search::Clock::duration every_;
    search::Clock::time_point next_;
};

void describe(Progress& progress, search::Job& job, const search::Frontier& frontier) {
    search::Standing standing = job.standing();
    standing.solution.reset();
    const Gain best = standing.best;
    // Bounds and memos make siblings so unlike that a share would mislead.
    if (enumerates(job.goal()) && standing.statistics.memo_hits <= standing.statistics.nodes / 50)
        progress.share = search::share_done(job.model(), frontier);
    progress.result = conclude(job.model(), std::move(standing));
    if (job.goal() != Goal::best || best == no_gain) return;
    progress.result.objective = job.model().value_of(best);
    if (progress.result.bound) progress.result.gap = search::relative_gap(best, job.ceiling());
}

}  // namespace

Clerk::Clerk(Batch& batch) : batch_(batch) {
    if (batch.ledger() == nullptr && !batch.request().progress_every) return;
    try {
        thread_ = std::jthread([this](const std::stop_token& stop) {
            const host::SignalStack stack;
            work(stop);
        });
    } catch (const std::system_error&) {
        if (batch.ledger() != nullptr)
            batch.reporter().warn(
                "the system gives no more threads, so the checkpoint is saved only at the end");
    }
}

void Clerk::work(const std::stop_token& stop) {
    const Request& request = batch_.request();
    Schedule saves(request.saving ? std::optional(request.saving->every) : std::nullopt);
    Schedule reports(request.progress_every);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    while (!timer.wait_until(lock, stop, std::min(saves.next(), reports.next()),
                             [&] { return stop.stop_requested(); })) {
        const bool to_save = saves.is_due();
        const bool to_report = reports.is_due();
        try {
            Progress progress;
            progress.instance = to_report ? batch_.output().first_unfinished() : 0;
            std::vector<Solver*> solvers;
            batch_.each_solver([&](Solver& solver) { solvers.push_back(&solver); });
            for (Solver* solver : solvers)
                look_at(*solver, stop, to_save, to_report ? &progress : nullptr);
            if (to_save) batch_.ledger()->save();
            if (request.input != nullptr) progress.input_share = request.input->share_read();
            if (to_report) batch_.reporter().progress(progress);
        } catch (const std::exception& error) {
            batch_.reporter().warn(std::string("cannot look at the search: ") + error.what());
        }
        if (to_save) saves.restart();
        if (to_report) reports.restart();
    }
}

void Clerk::look_at(Solver& solver, const std::stop_token& stop, bool to_save, Progress* progress) {
    // The lock is let go between tries, for the supervisor needs it to stop the job.
    for (std::uint64_t instance = 0;; std::this_thread::sleep_for(std::chrono::microseconds(100))) {
        const std::scoped_lock lock(solver.mutex);
        if (!solver.searching || (instance != 0 && instance != solver.instance)) return;
        instance = solver.instance;
        const bool to_describe = progress != nullptr && progress->instance == instance;
        if (!to_save && !to_describe) return;
        search::Job& job = *solver.job;
        job.pool().freeze();
        std::optional<Record> record;
        try {
            record = record_of(job, batch_.request().strategy.name, std::chrono::milliseconds(20));
            if (!record && !job.stopped() && !stop.stop_requested()) continue;
            if (record && to_save) batch_.ledger()->keep(instance, *record);
        } catch (const std::bad_alloc&) {
            job.stop(search::Stop::memory);
        }
        job.pool().thaw();
        if (!record) return;
        // Under a gap the dives prove their own bounds, at moments that a run can repeat.
        if (job.goal() == Goal::best && !job.resources().limits.gap)
            job.prove(
                std::max(ceiling_of(record->snapshot.frontier), record->snapshot.standing.best));
        if (to_describe) describe(*progress, job, record->snapshot.frontier);
        return;
    }
}

}  // namespace bt::run
