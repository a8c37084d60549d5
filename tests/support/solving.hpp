// Runs the core in this process, as bt-run would, and collects what it reports.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "host/cpu.hpp"
#include "host/loading/plugin.hpp"
#include "search/job/resources.hpp"
#include "solve/conclusion.hpp"

namespace support {

using Values = std::map<std::string, std::string>;

struct Search {
    std::string plugin;
    Values params{};
    bt::Goal goal = bt::Goal::best;
    std::string strategy = "dfs";
    Values options{};
    unsigned threads = 1;
    bt::Limits limits{};
    bt::Bytes memory = bt::Bytes{1} << 30;
    std::optional<bt::host::Cpu> cpu = bt::host::machine_cpu();
    bt::search::Pacing pacing{};
    std::string input{};
    std::string model{};
    std::size_t ranks = 1;
    std::optional<std::filesystem::path> checkpoint{};  // saved every 200 microseconds
    std::optional<bt::Keep> keep{};
    std::optional<bt::Decimal> cutoff{};
    std::vector<bt::StartingPoint> starts{};
};

struct Answer {
    bt::Status status{};
    bt::Stop stopped_by{};
    std::optional<std::int64_t> objective;  // digits
    std::optional<std::int64_t> bound;
    std::string count;
    std::optional<bt::host::Path> path;
    std::string text;
    std::vector<bt::host::Path> listed;
    std::vector<bt::search::ValuedPath> kept;
    bt::Statistics statistics;
};

// So fine that even a tiny tree is shared between threads.
inline constexpr bt::search::Pacing fine_pacing{
    .longest_slice = 3, .alone_for = {}, .nodes_worth_a_thread = 1, .lanes = true, .short_turn = 4};

const bt::host::Plugin& plugin_named(const std::string& name);
std::vector<Answer> solve_each(const Search& search);
Answer solve(const Search& search);
std::string describe(const Search& search);

// Those that this machine has, and then none, for the plain members.
std::vector<std::optional<bt::host::Cpu>> cpu_levels();

}  // namespace support
