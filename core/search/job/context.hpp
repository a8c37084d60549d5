// The parts of a job that a search is handed.
#pragma once

#include <bt/abi.h>

#include <atomic>
#include <cstdint>
#include <string_view>

#include "host/model/model.hpp"
#include "search/job/cycle_watch.hpp"
#include "search/job/incumbent.hpp"
#include "search/job/listener.hpp"
#include "search/job/proof.hpp"
#include "search/job/resources.hpp"
#include "search/job/saved_clauses.hpp"
#include "search/job/stop_flag.hpp"
#include "search/job/work_meter.hpp"
#include "search/observe/profile.hpp"
#include "search/observe/tracer.hpp"
#include "search/parallel/work_pool.hpp"

namespace bt::search {

class Job;

// Whoever wants to see inside the search sets these before it begins.
struct Observers {
    Tracer* tracer = nullptr;
    Profile* profile = nullptr;
};

// For a search that cannot prove, such as a probe or a neighbourhood. It may offer solutions. It
// has no way to the job's proof or frontier, so running out of work claims nothing.
class Context {
public:
    const host::Model& model;
    const Resources& resources;
    const bt_shared& shared;  // what the kernels read of the incumbent and the stop flag
    const Observers& observers;
    Incumbent& incumbent;
    WorkMeter& meter;
    StopFlag& stop;
    CycleWatch& cycles;

    Goal goal() const { return model.goal(); }
    bool is_proved() const { return proof_.is_complete(); }
    bool is_over() const { return stop.is_set() || is_proved(); }
    void note(std::string_view text) { listener_.note(text); }
    void advise(std::string_view text) { listener_.advise(text); }

protected:
    explicit Context(Job& job);

private:
    const Proof& proof_;
    Listener& listener_;
};

enum class Role : std::uint8_t {
    leader,  // of a cluster, or alone
    helper,  // another process leads this search, and this one only works on what it is given
};

// For a search that answers for the whole tree.
class ProvingContext : public Context {
public:
    Proof& proof;
    WorkPool& frontier;
    SavedClauses& clauses;
    // How far a strategy that works in passes has come. It is the strategy's to interpret.
    std::atomic<std::uint64_t>& pass;
    const Role role;

    explicit ProvingContext(Job& job);
};

}  // namespace bt::search
