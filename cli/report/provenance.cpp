#include "cli/report/provenance.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <sys/utsname.h>

#include <bt/table.hpp>
#include <fstream>

#include "cli/config/install_paths.hpp"
#include "cli/config/units.hpp"
#include "cli/output/json_writer.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {
namespace {

// "{name: beam, width: 8}", where `first` is "name: beam".
std::string mapping_of(std::string first, const host::Arguments& arguments) {
    for (const auto& [parameter, text] : arguments.given()) {
        first += fmt::format("{}{}: {}", first.empty() ? "" : ", ", parameter.name,
                             parameter.type == BT_TYPE_TEXT ? json_text(text) : std::string(text));
    }
    return '{' + first + '}';
}

std::string processor_name() {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("model name")) return trimmed(line.substr(line.find(':') + 1));
    }
    return "unknown";
}

}  // namespace

std::string config_yaml(const Config& config) {
    const bool shipped = config.plugin_file.parent_path() == prefix() / "lib/bt/plugins";
    std::string text =
        "problem: " +
        json_text(shipped ? config.plugin_file.stem().string() : config.plugin_file.string()) +
        '\n';
    if (config.input) text += "input: " + json_text(config.input->string()) + '\n';
    if (!config.encoding.empty()) text += "encoding: " + json_text(config.encoding) + '\n';
    if (!config.model.name.empty()) text += "model: " + json_text(config.model.name) + '\n';
    text += fmt::format("params: {}\n", mapping_of("", config.arguments));
    if (config.keep) text += "keep: " + keep_text(*config.keep) + '\n';
    if (config.cutoff) text += "cutoff: " + config.cutoff->text() + '\n';
    if (config.start) text += "start: " + json_text(config.start->string()) + '\n';
    if (config.model.goal) text += fmt::format("goal: {}\n", name_of(config.goal));
    text += config.compared.empty()
                ? "strategy: " +
                      mapping_of(fmt::format("name: {}", config.strategy->name), config.options) +
                      '\n'
                : "strategies:\n";
    for (const StrategyChoice& choice : config.compared)
        text += "  - " +
                mapping_of(fmt::format("name: {}", choice.strategy->name), choice.options) + '\n';
    text += fmt::format("threads: {}\nseed: {}\nlimits:\n  memory: {}B\n", config.threads,
                        config.seed, config.memory);
    const Limits& limits = config.limits;
    if (limits.time) text += fmt::format("  time: {:.9g}s\n", limits.time->count());
    if (limits.nodes) text += fmt::format("  nodes: {}\n", *limits.nodes);
    if (limits.solutions) text += fmt::format("  solutions: {}\n", *limits.solutions);
    if (limits.target) text += fmt::format("  target: {}\n", limits.target->text());
    if (limits.gap) text += fmt::format("  gap: {:.9g}%\n", 100 * *limits.gap);
    return text;
}

run::Fingerprint circumstances(const Config& config, const std::string& input_contents) {
    utsname system{};
    uname(&system);
    run::Fingerprint facts{{"bt", fmt::format("{}, plugin ABI {}, compiler {}", BT_VERSION,
                                              BT_ABI_VERSION, __VERSION__)},
                           {"plugin", run::contents_of(config.plugin_file)}};
    if (!input_contents.empty()) facts.push_back({"input", input_contents});
    facts.push_back(
        {"processor", fmt::format("{}; {} cores to use; kernels for {}", processor_name(),
                                  system::usable_cores(), name_of(*config.model.cpu))});
    if (config.ranks > 1) facts.push_back({"ranks", std::to_string(config.ranks)});
    facts.push_back({"memory", size_text(system::usable_memory())});
    facts.push_back(
        {"system", fmt::format("{} {} {}", system.sysname, system.release, system.machine)});
    facts.push_back(
        {"written", fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(std::time(nullptr)))});
    return facts;
}

}  // namespace bt::cli
