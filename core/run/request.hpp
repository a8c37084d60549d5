// What a run is asked to do, and how it tells of what it does.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "host/arguments.hpp"
#include "host/plugin.hpp"
#include "run/input.hpp"
#include "run/result.hpp"
#include "run/signals.hpp"
#include "search/strategy.hpp"

namespace bt::run {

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
};

// Any thread may call these. Instances count from 1.
class Reporter {
public:
    virtual ~Reporter() = default;
    virtual std::string solution_text(std::uint64_t instance, const host::Model& model,
                                      const host::Replay& solution) = 0;
    virtual std::string result_text(std::uint64_t instance, const host::Model& model,
                                    const Result& result) = 0;
    virtual void improved(std::uint64_t instance, Decimal objective, search::Seconds time) = 0;
    virtual void note(std::string_view text) = 0;
};

// How a run ended.
struct Ending {
    std::exception_ptr failure;
    std::uint64_t failed_instance = 0;
    std::optional<Crash> crash;
    // Threads are stuck inside the plugin. The caller must end the process without unwinding.
    bool abandoned = false;
};

}  // namespace bt::run
