#include "solve/library/checked_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bt/fields.hpp>
#include <stdexcept>
#include <vector>

#include "system/machine.hpp"

namespace bt::solver {
namespace {

const search::Strategy& checked_strategy(const Options& options) {
    try {
        return search::strategy_for(options.strategy, options.goal.value_or(Goal::first));
    } catch (const host::UserFailure& failure) {
        refuse_option("strategy", failure.what());
    }
}

host::Cpu checked_cpu() {
    try {
        return host::allowed_cpu();
    } catch (const host::UserFailure& failure) {
        throw std::invalid_argument(failure.what());
    }
}

// Asking the system takes longer than a small search, so it is asked once.
unsigned default_threads() {
    static const unsigned cores = system::own_share_of_cores();
    return cores;
}

Bytes default_memory() {
    static const Bytes bytes = system::own_share_of_memory();
    return bytes;
}

}  // namespace

void refuse_option(const char* field, const std::string& cause) {
    throw std::invalid_argument(fmt::format("options.{}: {}", field, cause));
}

CheckedOptions::CheckedOptions(const Options& options, bool has_objective)
    : given(options),
      strategy(checked_strategy(options)),
      strategy_options(checked_arguments(strategy.options, options.strategy_options,
                                         "strategy_options", "strategy " + quote(strategy.name))),
      threads(options.threads ? *options.threads : default_threads()),
      memory(options.limits.memory ? *options.limits.memory : default_memory(),
             system::MemoryBudget::Covers::reservations),
      cpu(checked_cpu()) {
    const auto require = [](bool holds, const char* field, const char* cause) {
        if (!holds) refuse_option(field, cause);
    };
    const Limits& limits = options.limits;
    require(options.goal <= Goal::best, "goal", "expected first, all, count or best");
    require(options.goal != Goal::best || has_objective, "goal",
            "the model has no objective, so nothing is best; use first, all or count");
    require(!options.keep || (has_objective && options.goal.value_or(Goal::best) == Goal::best),
            "keep", "it is for the goal best");
    require(!options.keep || options.keep->most != 0, "keep", "expected 1 or more");
    require(!options.cutoff || has_objective, "cutoff", "the model has no objective");
    require(options.start.empty() || !enumerates(options.goal.value_or(Goal::first)), "start",
            "it is for the goals first and best");
    require(threads >= 1 && threads <= search::most_threads, "threads",
            "expected from 1 to 4096; leave it unset for all cores");
    require(limits.time.value_or(Seconds{}).count() >= 0, "limits.time", "expected 0 or more");
    require(memory.limit() != 0, "limits.memory", "expected a number of bytes above 0");
    require(limits.solutions != 0, "limits.solutions", "expected 1 or more");
    require(limits.gap.value_or(0) >= 0, "limits.gap", "expected a share such as 0.01");
    for (const auto& [number, field] :
         {std::pair{limits.target, "limits.target"}, {options.cutoff, "cutoff"}}) {
        require(!number || (number->places >= 0 && number->places <= Decimal::max_places), field,
                "expected from 0 to 18 decimal places");
    }
}

host::Arguments checked_arguments(std::span<const Parameter> declared, const OptionValues& values,
                                  const char* field, const std::string& owner) {
    host::Arguments arguments(declared);
    for (const auto& [name, value] : values) {
        if (arguments.set(name, value.text)) continue;
        const auto parameter = std::ranges::find(declared, name, &Parameter::name);
        refuse_option(field, parameter == declared.end()
                                 ? fmt::format("unknown key {} for {}{}", quote(name), owner,
                                               host::suggestion(name, declared))
                                 : fmt::format("{} is {}; expected {}", quote(name),
                                               quote(value.text), host::expectation(*parameter)));
    }
    return arguments;
}

}  // namespace bt::solver

std::vector<std::string> bt::strategy_names(Goal goal) {
    std::vector<std::string> names;
    for (const search::Strategy* strategy : search::strategies()) {
        if (strategy->serves(goal)) names.emplace_back(strategy->name);
    }
    return names;
}
