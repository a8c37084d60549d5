// One search of one instance: its limits, its best solution, what has been proved, and its
// statistics. A strategy reports here and asks here whether to go on. Any thread may call it.
#pragma once

#include <bt/abi.h>

#include <atomic>
#include <bt/detail/gain.hpp>
#include <chrono>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "host/failure.hpp"
#include "host/model.hpp"
#include "search/cores.hpp"
#include "search/limits.hpp"
#include "search/memory_budget.hpp"
#include "search/profile.hpp"
#include "search/statistics.hpp"
#include "search/tracer.hpp"
#include "search/work_pool.hpp"

namespace bt::search {

using host::Path;

class Listener {
public:
    virtual ~Listener() = default;
    // NOLINTNEXTLINE(performance-unnecessary-value-param): an override keeps the path
    virtual void listed(Path /*path*/) {}                        // each solution, under `all`
    virtual void improved(Gain /*gain*/, Seconds /*time*/) {}    // under `best`
    virtual void bounded(Gain /*ceiling*/, Seconds /*time*/) {}  // a lower one is proved
    virtual void note(std::string_view /*text*/) {}              // worth logging once a run
};

// How finely work is cut. Tests cut it finer, so that small trees are shared too.
struct Pacing {
    std::uint64_t longest_slice = 1 << 16;  // steps between looks at limits and idle threads
    Clock::duration alone_for = std::chrono::microseconds(500);
    std::size_t nodes_worth_a_thread = 128;  // in a layer
    bool lanes = true;
    Clock::duration slice_pause{};  // makes a small tree last until other ranks ask for some of it
};

// What the jobs of a run share.
struct Resources {
    Cores& cores;
    MemoryBudget& memory;
    Limits limits;
    Pacing pacing;
    std::uint64_t seed = 1;
};

// Where a job stands.
struct Standing {
    std::optional<Path> solution;
    Gain best = no_gain;
    Gain ceiling = unlimited;  // on all that has not been searched; no_gain when nothing is left
    Stop stop = Stop::none;
    Statistics statistics;
    std::string kernel;
    Seconds time{};
    Seconds time_to_best{};
    std::exception_ptr failure;
};

// All that another job needs to go on from where one stands.
struct Snapshot {
    Standing standing;   // its statistics and time are this sitting's, and no limit cuts its count
    Statistics earlier;  // of the sittings before
    Seconds earlier_time{};
    Frontier frontier;
    std::uint64_t pass = 0;
};

class Job {
public:
    Job(const host::Model& model, const Resources& resources, Listener& listener,
        Clock::time_point start);

    // Before the search begins.
    void resume(Snapshot snapshot);
    // Nothing when the frontier has been lost, or the dives have not parked within this time. The
    // pool is frozen, or no one is searching.
    std::optional<Snapshot> snapshot(Clock::duration patience = {});

    // Whoever wants to see inside the search sets these before it begins.
    Tracer* tracer = nullptr;
    Profile* profile = nullptr;

    WorkPool& pool() { return pool_; }
    const host::Model& model() const { return model_; }
    Goal goal() const { return model_.goal(); }
    const Resources& resources() const { return resources_; }
    const bt_shared& shared() const { return shared_; }
    Clock::duration elapsed() const { return Clock::now() - start_; }
    void note(std::string_view text) { listener_.note(text); }
    void uses_kernel(std::string_view name);

    Gain best() const { return detail::best_of(shared_); }
    bool may_improve(Gain ceiling) const { return ceiling > detail::cutoff(best()); }

    // Any goal but `count`. False when the solution is wanted but a limit turns it away.
    bool offer(Path path, Gain gain);
    // A solution of this gain is known elsewhere, so only better ones matter here.
    void hear_of(Gain gain);

    // How far a strategy that works in passes has come. It is the strategy's to interpret.
    std::uint64_t pass() const { return pass_; }
    void reach_pass(std::uint64_t pass) { pass_ = pass; }

    // Another process leads this search, and this one only works on what it is given.
    bool is_helper() const { return is_helper_; }
    void become_helper() { is_helper_ = true; }
    // Those since the last call, for the leader to record.
    Statistics take_statistics();

    // No solution that has yet to be offered or counted has more gain than this.
    void prove(Gain ceiling);
    Gain ceiling() const;
    bool proved() const { return !may_improve(ceiling()); }
    bool over() const { return stopped() || proved(); }

    // Nodes that the caller may visit, to be settled by `record`; 0 once the job has stopped.
    std::uint64_t lease_nodes();
    std::uint64_t nodes_this_sitting() const;
    // How many more solutions of this weight reach the limit.
    std::uint64_t count_wanted(std::uint64_t weight) const;
    // Adds to the statistics and to the count, and looks at the limits.
    void record(const Statistics& done, std::uint64_t lease = 0);

    bool stopped() const { return (detail::attention_of(shared_) & BT_ATTENTION_STOP) != 0; }
    void stop(Stop reason);
    // Stops for the current exception. Running out of memory is a limit, and no failure.
    void fail();

    // Calls the dives back to the host, or lets them go on.
    void ask_for_pause() {
        __atomic_fetch_or(&shared_.attention, BT_ATTENTION_PAUSE, __ATOMIC_RELAXED);
    }
    void end_pause() {
        if (detail::attention_of(shared_) == 0) return;
        __atomic_fetch_and(&shared_.attention, ~std::uint32_t{BT_ATTENTION_PAUSE},
                           __ATOMIC_RELAXED);
    }

    // Over all sittings.
    Standing standing() const;

private:
    void accept(Path& path, Gain gain);
    void take_best(Gain gain);
    void add_solutions(const Count& count);
    void check_gap();
    Standing this_sitting() const;

    // Kernels read this at every step, so it has a cache line to itself.
    alignas(64) bt_shared shared_{no_gain, 0};
    alignas(64) const host::Model& model_;
    const Resources& resources_;
    Listener& listener_;
    Clock::time_point start_;
    std::atomic<Stop> stop_ = Stop::none;

    mutable std::mutex mutex_;
    Standing standing_;
    Gain turned_away_ = no_gain;  // the best solution offered after a stop that forbids more
    bool closed_ = false;
    std::uint64_t leased_ = 0;
    Statistics earlier_;
    Seconds earlier_time_{};
    std::atomic<std::uint64_t> pass_ = 0;
    bool is_helper_ = false;
    WorkPool pool_{*this};
};

inline Statistics statistics_of(const bt_tally& tally) {
    const std::array<std::uint64_t, 2> count{tally.count_low, tally.count_high};
    Statistics result;
    result.nodes = tally.nodes;
    result.refused = tally.refused;
    result.cut = tally.cut;
    result.depth = tally.depth;
    result.solutions = Count::from_words(count);
    return result;
}

// |bound - objective| / |objective|, which is infinite for an objective of 0 with room above it.
double relative_gap(Gain best, Gain ceiling);

}  // namespace bt::search
