#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/config/flags.hpp"
#include "cli/config/inputs.hpp"
#include "cli/config/sweep.hpp"
#include "host/loading/arguments.hpp"
#include "host/loading/plugin.hpp"
#include "host/model/model.hpp"
#include "run/checkpoint/fingerprint.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::cli {

struct StrategyChoice {
    const search::Strategy* strategy;
    host::Arguments options;
};

// A run's settings, all checked, with its plugin loaded.
struct Config {
    std::optional<std::filesystem::path> file;
    std::unique_ptr<host::Plugin> plugin;
    std::filesystem::path plugin_file;
    host::Arguments arguments{{}};
    std::optional<std::filesystem::path> input;
    bool has_input_list = false;  // `input` is one of a list or a folder
    Combination sweep;
    std::size_t run = 0;  // its place among the command's runs
    std::string encoding;
    host::ModelRequest model;  // it has no goal if each instance has its own default
    Goal goal = Goal::first;   // that goal; `best` stands for "best, or else first"
    const search::Strategy* strategy = nullptr;
    host::Arguments options{{}};
    std::vector<StrategyChoice> compared;  // for compare
    std::optional<std::filesystem::path> start;
    std::optional<Keep> keep;
    std::optional<Decimal> cutoff;
    unsigned threads = 1;
    std::size_t ranks = 1;
    std::uint64_t seed = 0;
    Limits limits;
    Bytes memory = 0;
    Seconds grace{};
    bool json = false;
    bool csv = false;
    ResultFormat* result_format = nullptr;  // in place of text
    FrontEnd* front_end = nullptr;          // that started this run, for its report
    bool writes_improvements = false;
    std::optional<std::filesystem::path> output_file;
    std::string log_level;
    std::optional<std::filesystem::path> log_file;
    std::optional<std::filesystem::path> checkpoint_file;
    Seconds checkpoint_every{};
    bool trusts_plugin = false;
    std::optional<std::filesystem::path> report_file;
    std::uint64_t trace_steps = 0;
    bool pause = false;

    bool is_one_of_many() const { return has_input_list || !sweep.empty(); }
    // "a.txt, params.n=8": what sets this run apart from the command's others.
    std::string run_name() const;
};

// What a checkpoint, or another rank, must agree on. Parameters at their defaults are left out, so
// that a later release may declare more.
run::Fingerprint fingerprint_of(const Config& config);

// As the key has it.
std::string keep_text(const Keep& keep);

// The runs of a command: each input, with each combination of the sweep.
struct RunPlan {
    Settings settings;  // before any combination is laid over them
    Inputs inputs;
    std::vector<SweptKey> sweep;
    std::vector<Config> configs;  // one for each combination, with the first input
};

// Every combination is checked before any is run.
RunPlan plan_runs(const Flags& flags, bool to_compare);

// `user` needs to read it again: "a checkpoint".
void require_regular(const std::filesystem::path& input, std::string_view place,
                     std::string_view user);

// The library of a plugin that is given by name or by path.
std::filesystem::path find_plugin(const Setting& problem, const Flags& flags);

std::unique_ptr<host::Plugin> load_plugin_file(const std::filesystem::path& file);

}  // namespace bt::cli
