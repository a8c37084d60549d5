#include "run/supervisor.hpp"

#include <atomic>
#include <chrono>
#include <map>
#include <memory>
#include <thread>

#include "host/signal_stack.hpp"
#include "run/batch.hpp"
#include "run/clerk.hpp"

namespace bt::run {
namespace {

using search::Clock;
using search::Stop;
using namespace std::chrono_literals;

constexpr auto tick = 10ms;
constexpr auto hang_after = 1400ms;  // from the moment at which a search was told to stop
constexpr auto rescue_time = 300ms;

class Supervisor {
public:
    explicit Supervisor(Batch& batch) : batch_(batch) {}

    // False when the batch cannot be waited for.
    bool watch() {
        for (Clock::time_point before = Clock::now(); !batch_.finished();) {
            Supervision::sleep(tick);
            if (crash()) return false;
            // A helper in a cluster reads on for as long as its leader does.
            if (interrupt_signal() != 0 && batch_.request().peers == nullptr) batch_.close();
            // Time spent waiting for whoever reads the output is not the plugin's.
            const bool output_is_free = flush([&] { return batch_.output().try_flush(); });
            const Clock::time_point now = Clock::now();
            const Clock::duration passed =
                output_is_free ? std::min<Clock::duration>(now - before, 10 * tick) : 0s;
            before = now;
            bool hung = false;
            batch_.each_solver([&](Solver& solver) { hung |= is_hung(solver, now, passed); });
            if (hung) return false;
        }
        return true;
    }

    // Writes the result of the earliest unfinished instance, and returns its number.
    std::uint64_t rescue() {
        batch_.close();
        if (crash())
            std::this_thread::sleep_for(50ms);  // for earlier instances that are nearly done
        const std::uint64_t instance = batch_.output().first_unfinished();
        batch_.output().end_after(instance);
        // On a thread of its own, since printing a solution calls the plugin again.
        const auto done = std::make_shared<std::atomic<bool>>(false);
        std::thread([&batch = batch_, instance, done] {
            const host::SignalStack stack;
            batch.each_solver([&](Solver& solver) { write_standing(batch, solver, instance); });
            *done = true;
        }).detach();
        for (const auto end = Clock::now() + rescue_time; !*done && Clock::now() < end;)
            std::this_thread::sleep_for(1ms);
        return instance;
    }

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
    struct Overdue {
        Clock::time_point busy_since;
        Clock::duration time{};
    };

    bool is_hung(Solver& solver, Clock::time_point now, Clock::duration passed) {
        const std::scoped_lock lock(solver.mutex);
        const Clock::time_point since = solver.busy_since;
        if (since == Solver::idle) return false;
        const auto& time_limit = batch_.request().resources.limits.time;
        Stop reason = Stop::none;
        if (time_limit && now - since >= *time_limit) reason = Stop::time;
        if (interrupt_signal() != 0) reason = Stop::signal;
        if (solver.job != nullptr && solver.instance > batch_.last_instance())
            reason = Stop::failure;
        if (reason == Stop::none) return false;

        if (solver.job != nullptr) solver.job->stop(reason);
        Overdue& overdue = overdue_[&solver];
        overdue = {since, overdue.busy_since == since ? overdue.time + passed : 0s};
        return overdue.time >= (interrupted_twice() ? 100ms : hang_after);
    }

    static void write_standing(Batch& batch, Solver& solver, std::uint64_t instance) {
        const std::scoped_lock lock(solver.mutex);
        if (solver.job == nullptr || solver.instance != instance) return;
        solver.job->stop(Stop::failure);
        try {
            batch.write_result(instance, *solver.job);
        } catch (...) {
            batch.fail(instance);
        }
    }

    Batch& batch_;
    std::map<const Solver*, Overdue> overdue_;
};

}  // namespace

Ending run_supervised(const Request& request, Reporter& reporter, ResumableSink& sink) {
    auto supervision = std::make_unique<Supervision>();
    auto batch = std::make_unique<Batch>(request, reporter, sink);
    Supervisor supervisor(*batch);
    auto clerk = std::make_unique<Clerk>(*batch);
    batch->start();
    const bool finished = supervisor.watch();
    if (finished) clerk.reset();
    const std::uint64_t stuck_instance = finished ? 0 : supervisor.rescue();
    if (!finished && !crash()) {
        try {
            throw host::PluginFailure(
                "a member did not return after the search was told to stop; look for an endless "
                "loop");
        } catch (...) {
            batch->fail(stuck_instance);
        }
    }
    supervisor.flush([&] {
        batch->output().flush();
        return true;
    });
    Ending ending = batch->ending();
    if (Ledger* ledger = batch->ledger(); ledger != nullptr && finished) {
        if (batch->read_everything() && !ending.failure) ledger->end_round();
        ledger->save();
    }
    if (finished) return ending;

    batch->output().end_after(0);
    ending.crash = crash();
    ending.abandoned = true;
    if (ending.crash) ending.failed_instance = stuck_instance;
    std::ignore = batch.release();  // the stuck threads still use these
    std::ignore = clerk.release();
    std::ignore = supervision.release();
    return ending;
}

}  // namespace bt::run
