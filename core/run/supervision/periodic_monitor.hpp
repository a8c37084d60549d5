// Looks in on a batch now and then, to save its checkpoint and to tell of its progress. It has a
// thread of its own, since it may wait for the dives and for the disk.
#pragma once

#include <algorithm>
#include <thread>
#include <vector>

#include "run/batch/batch.hpp"
#include "search/observe/share_done.hpp"
#include "system/thread.hpp"

namespace bt::run {

class PeriodicMonitor {
public:
    explicit PeriodicMonitor(Batch& batch) : batch_(batch) {
        if (batch.checkpoint() == nullptr && !batch.request().progress_every) return;
        thread_ = system::start_thread([this](const std::stop_token& stop) { work(stop); });
        if (!thread_.joinable() && batch.checkpoint() != nullptr)
            batch.reporter().warn(
                "the system gives no more threads, so the checkpoint is saved only at the end");
    }

private:
    static Clock::time_point next_time(std::optional<Seconds> every) {
        return Clock::now() + on_the_clock(every.value_or(Seconds::max()));
    }

    static void describe(Progress& progress, search::Job& job, const search::Frontier& frontier) {
        search::JobSummary summary = job.summary();
        summary.solution.reset();
        const Gain best = summary.best;
        // Bounds and memos make siblings so unlike that a share would mislead.
        if (enumerates(job.goal()) && summary.statistics.memo_hits <= summary.statistics.nodes / 50)
            progress.share = search::share_done(job.model(), frontier);
        progress.result = solver::conclude(job.model(), std::move(summary));
        if (job.goal() != Goal::best || best == no_gain) return;
        if (job.model().stage() != 0) {
            progress.result.objective = progress.result.bound;
            return;
        }
        progress.result.objective = job.model().value_of(best);
        if (progress.result.bound)
            progress.result.gap = search::relative_gap(best, job.proof.ceiling());
    }

    void work(const std::stop_token& stop) {
        const Request& request = batch_.request();
        const Seconds save_every = request.saving ? request.saving->every : Seconds::max();
        Clock::time_point next_save = next_time(save_every);
        Clock::time_point next_report = next_time(request.progress_every);
        while (system::sleep_until(std::min(next_save, next_report), stop)) {
            const bool to_save = Clock::now() >= next_save;
            const bool to_report = Clock::now() >= next_report;
            try {
                Progress progress;
                progress.instance = to_report ? batch_.output().first_unfinished() : 0;
                std::vector<BatchThread*> threads;
                batch_.each_thread([&](BatchThread& thread) { threads.push_back(&thread); });
                for (BatchThread* thread : threads)
                    look_at(*thread, stop, to_save, to_report ? &progress : nullptr);
                if (to_save) save();
                if (request.input != nullptr) progress.input_share = request.input->share_read();
                if (to_report) batch_.reporter().progress(progress);
            } catch (const std::exception& error) {
                batch_.reporter().warn(std::string("cannot look at the search: ") + error.what());
            }
            if (to_save) next_save = next_time(save_every);
            if (to_report) next_report = next_time(request.progress_every);
        }
    }

    void save() {
        try {
            batch_.checkpoint()->save();
        } catch (const host::UserFailure& failure) {
            batch_.reporter().save_failed(std::string(failure.what()) + ", and the search goes on");
        }
    }

    void look_at(BatchThread& thread, const std::stop_token& stop, bool to_save,
                 Progress* progress) {
        // The lock is let go between tries, for the supervisor needs it to stop the job.
        for (std::uint64_t instance = 0;;
             std::this_thread::sleep_for(std::chrono::microseconds(100))) {
            const std::scoped_lock lock(thread.mutex);
            if (!thread.searching || (instance != 0 && instance != thread.instance)) return;
            instance = thread.instance;
            const bool to_describe = progress != nullptr && progress->instance == instance;
            if (!to_save && !to_describe) return;
            search::Job& job = *thread.job;
            job.frontier.freeze();
            std::optional<Record> record;
            try {
                record =
                    record_of(job, batch_.request().strategy.name, std::chrono::milliseconds(20));
                if (!record && !job.stop.is_set() && !stop.stop_requested()) continue;
                if (record && to_save) batch_.checkpoint()->keep(instance, *record, job.model());
            } catch (const std::bad_alloc&) {
                job.stop.set(Stop::memory);
            }
            job.frontier.thaw();
            if (!record) return;
            // Under a gap the dives prove their own bounds, at moments that a run can repeat.
            if (job.goal() == Goal::best && !job.resources().limits.gap)
                job.proof.prove(std::max(ceiling_of(record->snapshot.frontier),
                                         record->snapshot.summary.level));
            if (to_describe) describe(*progress, job, record->snapshot.frontier);
            return;
        }
    }

    Batch& batch_;
    std::jthread thread_;
};

}  // namespace bt::run
