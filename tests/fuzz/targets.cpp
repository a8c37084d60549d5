#include "fuzz/targets.hpp"

#include <array>
#include <bt/fields.hpp>
#include <cmath>
#include <map>
#include <stdexcept>

#include "cli/config/units.hpp"
#include "cli/starts/result_file.hpp"
#include "host/model/model.hpp"
#include "problems/layout_samples.hpp"
#include "run/checkpoint/checkpoint_file.hpp"
#include "run/checkpoint/record.hpp"
#include "support/files.hpp"
#include "support/solving.hpp"

namespace fuzz {
namespace {

void require(bool condition, const char* promise) {
    if (!condition) throw std::logic_error(promise);
}

// Whatever a plugin reads, it must be able to search.
bool is_searched(const bt::host::Plugin& plugin, const bt::host::Arguments& arguments,
                 std::string_view bytes) {
    try {
        bt::host::Instances instances(plugin, arguments, [&](std::span<char> buffer) {
            const std::size_t size =
                bytes.copy(buffer.data(), std::min<std::size_t>(buffer.size(), 61));
            bytes.remove_prefix(size);
            return size;
        });
        while (const std::optional<bt::host::Instance> instance = instances.next()) {
            const bt::host::Model model(*instance, {bt::Goal::first, std::nullopt});
            bt::host::State state = model.origin(0).state;
            for (int depth = 0; depth < 3 && !model.complete(state.get()); ++depth) {
                model.ceiling(state.get(), 0);
                const bt::host::Choices choices = model.choices(state.get(), 1);
                if (choices.size() == 0 || !model.promising(state.get(), choices[0])) break;
                model.apply(state.get(), choices[0]);
            }
            model.why_infeasible();
        }
        return true;
    } catch (const bt::host::InputFailure&) {
        return false;
    }
}

constexpr std::array plugins{"clique", "exact-cover", "knapsack", "sudoku",
                             "tsptw",  "yahtzee",     "jobshop"};

// The first byte picks the plugin.
bool input_is_accepted(std::string_view bytes) {
    if (bytes.empty()) return false;
    const auto pick = static_cast<unsigned char>(bytes.front());
    const bt::host::Plugin& plugin = support::plugin_named(plugins[pick % 8 % plugins.size()]);
    bt::host::Arguments arguments(plugin.parameters());
    if (pick >= 8) arguments.set("capacity", "7.5");
    return is_searched(plugin, arguments, bytes.substr(1));
}

struct Reading {
    std::string plugin, params;
    std::vector<std::string> texts;  // that it accepts
};

// Each plugin, with each set of parameters that its samples use.
const std::vector<Reading>& readings() {
    static const std::vector<Reading> all = [] {
        std::vector<Reading> result;
        for (const auto& [plugin, samples] : {std::pair{"clique", layouts::cliques()},
                                              {"exact-cover", layouts::covers()},
                                              {"jobshop", layouts::shops()},
                                              {"knapsack", layouts::knapsacks()},
                                              {"sudoku", layouts::sudokus()},
                                              {"tsptw", layouts::tours()}}) {
            std::map<std::string, std::vector<std::string>> texts;
            for (const layouts::Sample& sample : samples) {
                if (sample.answer != "refused") texts[sample.params].push_back(sample.text);
            }
            for (const auto& [params, its] : texts) result.push_back({plugin, params, its});
        }
        return result;
    }();
    return all;
}

// The first byte picks the plugin and its parameters.
bool layout_is_accepted(std::string_view bytes) {
    if (bytes.empty()) return false;
    const Reading& reading = readings()[static_cast<unsigned char>(bytes[0]) % readings().size()];
    const bt::host::Plugin& plugin = support::plugin_named(reading.plugin);
    bt::host::Arguments arguments(plugin.parameters());
    const std::vector<std::string_view> words = bt::fields(reading.params, ":");
    for (std::size_t at = 0; at < words.size(); at += 2) {
        const std::string_view value = words[at + 1];
        arguments.set(std::string(words[at]),
                      std::string(value.substr(0, value.size() - (value.ends_with(',') ? 1 : 0))));
    }
    return is_searched(plugin, arguments, bytes.substr(1));
}

std::vector<std::string> layout_seeds() {
    std::vector<std::string> seeds;
    for (std::size_t pick = 0; pick < readings().size(); ++pick) {
        for (const std::string& text : readings()[pick].texts)
            seeds.push_back(static_cast<char>(pick) + text);
    }
    return seeds;
}

std::vector<std::string> input_seeds() {
    using namespace std::string_literals;
    const auto shipped = [](char pick, const char* name) {
        return pick + support::read_file(support::source_folder() / "configs" / name);
    };
    return {shipped(0, "clique-acquaintances.txt"),
            "\0p edge 3 2\ne 1 2\ne 2 3\n"s,
            "\00011\np edge 4 4\n\x00\x80\x40\x60"s,
            shipped(1, "roster.dlx"),
            "\1| c\na b | s\na s:1\nb s:1\n",
            shipped(10, "knapsack-items.csv"),
            "\0022 5\n3 4\n1.5 2\n0 1\n",
            "\2name\nn 1\nc 5\nz 3\n1,3,4,1\n-----\n",
            "\0021\n0 3 4\n9\n",
            shipped(3, "sudoku-puzzle.txt"),
            "\3[Puzzle]\n1,2,,\n3,,,2\n,1,,\n,,2,\n",
            "\0032\n" + std::string(81, '.') + ":1\n",
            shipped(4, "tsptw-deliveries.txt"),
            shipped(5, "yahtzee-game.txt"),
            shipped(6, "jobshop-workshop.txt"),
            "\4\xff\xfe"
            "1\0\n\0"
            "0\0\n\0"
            "0\0 \0"
            "9\0"s};
}

bool flatzinc_is_accepted(std::string_view bytes) {
    const bt::host::Plugin& plugin = support::plugin_named("flatzinc");
    return is_searched(plugin, bt::host::Arguments(plugin.parameters()), bytes);
}

std::vector<std::string> flatzinc_seeds() {
    std::vector<std::string> seeds;
    for (const char* name : {"arithmetic.fzn", "globals.fzn", "sets.fzn"})
        seeds.push_back(support::read_file(support::source_folder() / "tests/fuzz/seeds" / name));
    return seeds;
}

bool unit_is_accepted(std::string_view text) {
    const auto time = bt::cli::parse_duration(text);
    const auto size = bt::cli::parse_size(text);
    const auto share = bt::cli::parse_share(text);
    const auto number = bt::parse_decimal(text);
    require(!time || (time->count() >= 0 && std::isfinite(time->count())),
            "a time is finite and not negative");
    require(!size || *size > 0, "a size is above zero");
    require(!share || *share >= 0, "a share is not negative");
    require(!number || bt::parse_decimal(number->text()).value().digits == number->digits,
            "a number reads back");
    return time || size || share;
}

// The body alone, since a checksum would keep nearly every change out.
bool checkpoint_is_accepted(std::string_view bytes) {
    bt::run::Digest digest;
    digest.add(bytes);
    std::array<char, 40> heading{};
    std::ignore =
        std::snprintf(heading.data(), heading.size(), "bt checkpoint 1 %016lx\n", digest.hash());
    try {
        const bt::run::Checkpoint checkpoint = bt::run::parse_checkpoint(
            bytes.starts_with("bt ") ? std::string(bytes) : heading.data() + std::string(bytes));
        for (const auto& entry : checkpoint.entries) {
            const auto record = bt::run::unpack<bt::run::Record>(entry.record);
            ceiling_of(record.snapshot.frontier);
            require(
                bt::run::unpack<bt::run::Record>(bt::run::pack(record)).snapshot.summary.solution ==
                    record.snapshot.summary.solution,
                "a record reads back");
        }
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

std::vector<std::string> checkpoint_seeds() {
    std::vector<std::string> seeds;
    for (const char* name : {"queens-count", "tsptw", "sudoku-batch"}) {
        const std::string whole = support::read_file(
            support::source_folder() / "tests/checkpoints/v1" / (name + std::string(".ckpt")));
        seeds.insert(seeds.end(), {whole, whole.substr(whole.find('\n') + 1)});
    }
    return seeds;
}

bool results_are_accepted(std::string_view bytes) {
    static const support::Folder folder;
    try {
        for (bt::cli::ResultFile file(folder.write("results", std::string(bytes))); file.next();) {
        }
        return true;
    } catch (const bt::host::UserFailure&) {
        return false;
    }
}

constexpr std::array all_targets{
    Target{"inputs", input_is_accepted, input_seeds},
    Target{"layouts", layout_is_accepted, layout_seeds},
    Target{"flatzinc", flatzinc_is_accepted, flatzinc_seeds},
    Target{"units", unit_is_accepted,
           [] { return std::vector<std::string>{"1.5min", "200MiB", "1%", "1e3 ms", "1_000"}; }},
    Target{"checkpoints", checkpoint_is_accepted, checkpoint_seeds},
    Target{
        "results", results_are_accepted,
        [] {
            return std::vector<std::string>{
                R"({"type": "result", "problem": "p", "instance": 1, "goal": "best", "objective": 1.50, "solution": {"path": [1, 0], "data": {"a": ["b"]}}, "model": "m"})",
                "{\"type\": \"solution\", \"instance\": 2, \"solution\": {\"path\": "
                "[]}}\n{\"type\": \"error\"}\n"};
        }},
};

}  // namespace

std::span<const Target> targets() { return all_targets; }

}  // namespace fuzz
