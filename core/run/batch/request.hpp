// What a run is asked to do, and how it tells of what it does.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/loading/arguments.hpp"
#include "host/loading/plugin.hpp"
#include "run/batch/input.hpp"
#include "run/checkpoint/fingerprint.hpp"
#include "run/supervision/signals.hpp"
#include "run/supervision/watchdog.hpp"
#include "search/job/job.hpp"
#include "search/strategies/strategy.hpp"
#include "solve/conclusion.hpp"

namespace bt::run {

struct Saving {
    std::filesystem::path file;
    Seconds every;
    Fingerprint fingerprint;
    std::optional<std::filesystem::path> output_file;
    std::string format;
    std::uint64_t plugin_hash = 1;  // of its file
    bool trusts_plugin = false;     // to mean what it did, however it has changed
    bool is_shipped = false;        // then a model's version says all that its work depends on
    // For one of several runs that share an output: even results that a limit stopped stand, since
    // a later run is waiting.
    bool results_stand = false;
};

using Starts = std::map<std::uint64_t, std::vector<StartingPoint>>;  // by instance

// Hears of a run, and adds nothing to its output. Any thread may call it. Instances count from 1.
class Observer {
public:
    virtual ~Observer() = default;

    // Before the search, so that a profile may be set.
    virtual void begin(std::uint64_t instance, search::Job& job) = 0;
    virtual void improved(std::uint64_t instance, Decimal objective, Seconds time,
                          const char* finder) = 0;
    virtual void bounded(std::uint64_t instance, Decimal bound, Seconds time) = 0;
    virtual void listed(std::uint64_t instance, const host::Replay& solution) = 0;
    virtual void ended(std::uint64_t instance, const host::Model* model,
                       const solver::Conclusion& result) = 0;
};

class Batch;
struct BatchThread;

struct Request {
    const host::Plugin& plugin;
    const host::Arguments& arguments;
    Input* input;  // null for a plugin that takes none
    std::string encoding;
    host::ModelRequest model;
    const search::Strategy& strategy;
    const host::Arguments& options;
    search::Resources resources;
    bool one_at_a_time = false;  // no instance starts before the last one has been written
    std::optional<Saving> saving{};
    std::optional<Seconds> progress_every{};
    std::uint64_t most_instances = UINT64_MAX;
    host::WarningHandler warn{};
    Seconds grace = usual_grace;
    Starts starts{};
    bool writes_improvements = false;
    Observer* observer = nullptr;
    host::Replay::Words words{};  // of the choices in a result
    // In place of the batch's own threads, one thread calls this, which reads and solves the
    // instances and deals with an interrupt. A cluster sets it.
    std::function<void(Batch&, BatchThread&)> scheduler{};

    host::ModelRequest model_to_search() const {
        host::ModelRequest wanted = model;
        wanted.memory = &resources.memory;
        return wanted;
    }

    search::Resources resources_for(std::uint64_t instance) const {
        search::Resources its = resources;
        if (const auto found = starts.find(instance); found != starts.end())
            its.starts = found->second;
        return its;
    }

    // Before any instance is known. Without a goal of its own, each has `best` or `first`.
    Goal goal() const { return model.goal.value_or(plugin.default_goal().value_or(Goal::best)); }
};

// A look at a run that is under way.
struct Progress {
    std::uint64_t instance = 1;         // the first without a result; the rest is about it
    std::optional<double> input_share;  // how much of the input has been read
    std::optional<double> share;        // of its tree that is done, where that can be estimated
    solver::Conclusion result;  // as it would be if the search stopped now, less the solution
};

// Any thread may call these. Instances count from 1.
class Reporter {
public:
    virtual ~Reporter() = default;
    // Before the search, so that a tracer may be set.
    virtual void begin(std::uint64_t /*instance*/, search::Job& /*job*/) {}
    virtual std::string solution_text(std::uint64_t /*instance*/, const host::Model& /*model*/,
                                      const host::Replay& /*solution*/) {
        return "";
    }
    // There is no model if the instance was stopped before it had one.
    virtual std::string result_text(std::uint64_t instance, const host::Model* model,
                                    const solver::Conclusion& result) = 0;
    virtual void improved(std::uint64_t /*instance*/, Decimal /*objective*/, Seconds /*time*/,
                          const char* /*finder*/) {}
    virtual void progress(const Progress& /*progress*/) {}
    virtual void note(std::string_view text) = 0;
    virtual void advise(std::string_view text) { note(text); }  // the user may want to act on it
    virtual void warn(std::string_view text) { note(text); }
    virtual void save_failed(std::string_view text) { note(text); }
};

// How a run ended.
struct Ending {
    std::exception_ptr failure;
    std::uint64_t failed_instance = 0;
    std::optional<Crash> crash;
    // Threads are stuck inside the plugin. The caller must end the process without unwinding.
    bool abandoned = false;
    // The other ranks wait for this one in vain, so it must end without waiting for them.
    bool out_of_step = false;
};

}  // namespace bt::run
