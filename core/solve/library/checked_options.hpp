// The library's options, checked. Each fault throws std::invalid_argument, naming the option.
#pragma once

#include <bt/options.hpp>
#include <span>
#include <string>

#include "host/cpu.hpp"
#include "host/loading/arguments.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::solver {

struct CheckedOptions {
    CheckedOptions(const Options& options, bool has_objective);

    host::ModelRequest model_request() const {
        return {given.goal,  cpu,    given.model, given.cutoff.has_value(), given.keep.has_value(),
                Goal::first, &memory};
    }

    const Options& given;
    const search::Strategy& strategy;
    host::Arguments strategy_options;
    unsigned threads;
    mutable system::MemoryBudget memory;
    host::Cpu cpu;
};

// `owner` declares them: "strategy 'beam'".
host::Arguments checked_arguments(std::span<const Parameter> declared, const OptionValues& values,
                                  const char* field, const std::string& owner);

[[noreturn]] void refuse_option(const char* field, const std::string& cause);

}  // namespace bt::solver
