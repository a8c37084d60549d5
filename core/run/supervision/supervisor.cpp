#include "run/supervision/supervisor.hpp"

#include <atomic>
#include <chrono>
#include <memory>
#include <thread>

#include "run/batch/batch.hpp"
#include "run/supervision/periodic_monitor.hpp"
#include "system/thread.hpp"

namespace bt::run {
namespace {

using namespace std::chrono_literals;

constexpr auto tick = 10ms;
constexpr auto longest_last_write = 300ms;

class Supervisor {
public:
    explicit Supervisor(Batch& batch) : batch_(batch) {}

    // False when the batch cannot be waited for.
    bool watch() {
        for (Clock::time_point before = Clock::now(); !batch_.finished();) {
            Supervision::sleep(tick);
            if (crash()) return false;
            if (interrupt_signal() != 0 && !batch_.request().scheduler) batch_.close();
            // Time spent waiting for whoever reads the output is not the plugin's.
            const bool output_is_free = flush([&] { return batch_.output().try_flush(); });
            const Clock::time_point now = Clock::now();
            const Clock::duration passed =
                output_is_free ? std::min<Clock::duration>(now - before, 10 * tick) : 0s;
            before = now;
            bool hung = false;
            batch_.each_thread([&](BatchThread& thread) { hung |= is_hung(thread, passed); });
            if (hung) return false;
        }
        return true;
    }

    // Writes the result of the earliest unfinished instance, and returns its number.
    std::uint64_t write_first_unfinished() {
        batch_.close();
        if (crash())
            std::this_thread::sleep_for(50ms);  // for earlier instances that are nearly done
        const std::uint64_t instance = batch_.output().first_unfinished();
        batch_.output().end_after(instance);
        if (batch_.checkpoint() != nullptr) batch_.checkpoint()->redo_from(instance);
        // On a thread of its own, since printing a solution calls the plugin again.
        const auto done = std::make_shared<std::atomic<bool>>(false);
        std::jthread writer = system::start_thread([&batch = batch_, instance, done] {
            batch.each_thread(
                [&](BatchThread& thread) { write_what_is_found(batch, thread, instance); });
            *done = true;
        });
        if (writer.joinable()) writer.detach();
        for (const auto end = Clock::now() + longest_last_write; !*done && Clock::now() < end;)
            std::this_thread::sleep_for(1ms);
        return instance;
    }

    // Why it gave up, unless that was for a crash.
    const std::string& overrun() const { return overrun_; }

    template <class Flush>
    bool flush(const Flush& attempt) {
        try {
            return attempt();
        } catch (...) {
            batch_.fail(0);
            return true;
        }
    }

private:
    bool is_hung(BatchThread& thread, Clock::duration passed) {
        const std::scoped_lock lock(thread.mutex);
        const std::optional<Clock::duration> busy = thread.watchdog.busy_for();
        if (!busy) return false;
        const Limits& limits =
            (thread.job != nullptr ? thread.job->resources() : batch_.request().resources).limits;
        // A helper in a cluster has no limits of its own, but should not outlast the leader's.
        const auto& time_limit = limits.time ? limits.time : batch_.request().resources.limits.time;
        Stop reason = Stop::none;
        if (time_limit && *busy >= *time_limit) reason = Stop::time;
        if (thread.job != nullptr && thread.instance > batch_.last_instance())
            reason = Stop::failure;
        // Last, so that the search is still saved when a signal ends a wait for the output.
        if (interrupt_signal() != 0) reason = Stop::signal;
        if (reason == Stop::none) return false;

        if (thread.job != nullptr) {
            thread.job->stop.set(reason);
            thread.time_to_show = thread.job->incumbent.time_to_show();
        }
        const Seconds grace = interrupted_twice()
                                  ? Seconds(0.1)
                                  : batch_.request().grace + 3 * Seconds(thread.time_to_show);
        if (!thread.watchdog.gives_up(passed, grace)) return false;
        overrun_ = overrun_message(thread.watchdog.phase(), grace);
        return true;
    }

    static void write_what_is_found(Batch& batch, BatchThread& thread, std::uint64_t instance) {
        const std::scoped_lock lock(thread.mutex);
        if (thread.job == nullptr || thread.instance != instance) return;
        thread.job->stop.set(Stop::failure);
        try {
            batch.write_result(instance, *thread.job);
            if (batch.checkpoint() != nullptr && !enumerates(thread.job->goal()))
                batch.checkpoint()->keep_findings(instance, *thread.job);
        } catch (...) {
            batch.fail(instance);
        }
    }

    Batch& batch_;
    std::string overrun_;
};

}  // namespace

Ending run_supervised(const Request& request, Reporter& reporter, ResumableSink& sink) {
    auto supervision = std::make_unique<Supervision>();
    auto batch = std::make_unique<Batch>(request, reporter, sink);
    Supervisor supervisor(*batch);
    auto monitor = std::make_unique<PeriodicMonitor>(*batch);
    batch->start();
    const bool finished = supervisor.watch();
    if (finished) monitor.reset();
    const std::uint64_t stuck_instance = finished ? 0 : supervisor.write_first_unfinished();
    if (!finished && !crash()) {
        try {
            throw host::PluginFailure(supervisor.overrun());
        } catch (...) {
            batch->fail(stuck_instance);
        }
    }
    supervisor.flush([&] {
        batch->output().flush();
        return true;
    });
    Ending ending = batch->ending();
    if (CheckpointWriter* checkpoint = batch->checkpoint(); checkpoint != nullptr && !crash()) {
        if (batch->read_everything() && !ending.failure) checkpoint->end_round();
        try {
            checkpoint->save();
        } catch (const host::UserFailure& failure) {
            if (ending.failure) {
                reporter.save_failed(failure.what());
            } else {
                ending.failure = std::current_exception();
            }
        }
    }
    if (finished) return ending;

    batch->output().end_after(0);
    ending.crash = crash();
    ending.abandoned = true;
    if (ending.crash) ending.failed_instance = stuck_instance;
    std::ignore = batch.release();  // the stuck threads still use these
    std::ignore = monitor.release();
    std::ignore = supervision.release();
    return ending;
}

}  // namespace bt::run
