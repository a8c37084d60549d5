// What a run is asked to do, and how it tells of what it does.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "host/arguments.hpp"
#include "host/plugin.hpp"
#include "run/fingerprint.hpp"
#include "run/input.hpp"
#include "run/result.hpp"
#include "run/signals.hpp"
#include "search/strategy.hpp"

namespace bt::run {

struct Saving {
    std::filesystem::path file;
    search::Seconds every;
    Fingerprint fingerprint;
    std::optional<std::filesystem::path> output_file;
    std::string format;
};

class Peers;

struct Request {
    const host::Plugin& plugin;
    const host::Arguments& arguments;
    Input* input;  // null for a plugin that takes none
    Goal goal;
    const search::Strategy& strategy;
    const host::Arguments& options;
    search::Resources resources;
    std::optional<host::Cpu> cpu;
    bool one_at_a_time = false;  // no instance starts before the last one has been written
    std::optional<Saving> saving{};
    std::optional<search::Seconds> progress_every{};
    std::uint64_t most_instances = UINT64_MAX;
    Peers* peers = nullptr;  // null outside a cluster
};

// A look at a run that is under way.
struct Progress {
    std::uint64_t instance = 1;         // the first without a result; the rest is about it
    std::optional<double> input_share;  // how much of the input has been read
    std::optional<double> share;        // of its tree that is done, where that can be estimated
    Result result;  // as it would be if the search stopped now, less the solution
};

// Any thread may call these. Instances count from 1.
class Reporter {
public:
    virtual ~Reporter() = default;
    // Before the search, so that a tracer or a profile may be set.
    virtual void begin(std::uint64_t /*instance*/, search::Job& /*job*/) {}
    virtual std::string solution_text(std::uint64_t instance, const host::Model& model,
                                      const host::Replay& solution) = 0;
    virtual std::string result_text(std::uint64_t instance, const host::Model& model,
                                    const Result& result) = 0;
    virtual void improved(std::uint64_t instance, Decimal objective, search::Seconds time) = 0;
    virtual void bounded(std::uint64_t /*instance*/, Decimal /*bound*/, search::Seconds /*time*/) {}
    virtual void progress(const Progress& /*progress*/) {}
    virtual void note(std::string_view text) = 0;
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
