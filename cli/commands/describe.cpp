// `list` and `describe`, printed from the declarations that validate a config.
#include <fmt/format.h>

#include <bt/fields.hpp>
#include <vector>

#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/config/config.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/config/keys.hpp"
#include "cli/output/files/output.hpp"
#include "host/model/kernels.hpp"

namespace bt::cli {
namespace {

std::string parameters_text(std::string_view section, std::span<const Parameter> parameters) {
    std::string text = parameters.empty() ? "  none\n" : "";
    for (const Parameter& parameter : parameters) {
        text += fmt::format(
            "  {}{}: {}; {}\n      {}\n", section, parameter.name, host::expectation(parameter),
            parameter.fallback == nullptr ? "optional"
                                          : std::string("default ") + parameter.fallback,
            parameter.help);
    }
    return text;
}

struct Member {
    const char* name;
    bool present;
    const char* unlocks;
};

std::vector<Member> members_of(const bt_model_type& type) {
    return {
        {type.objective != nullptr ? "objective" : "value", type.sense != BT_SENSE_NONE,
         "with sense, the goal best"},
        {"bound", type.bound != nullptr,
         "under best, cutting what cannot win, and a proved gap at a limit"},
        {"key", type.key != nullptr,
         "a memo of counts, bounds and dead ends, and dropping duplicates"},
        {"dominates", type.dominates != nullptr,
         "with group, dropping states that another is as good as"},
        {"guide", type.guide != nullptr,
         "a better order than bound gives in heuristic, beam and best-first"},
        {"undo", type.undo != nullptr, "changing one state in place, which pays when it is large"},
        {"choices(state, to_beat)", type.choices_to_beat != nullptr,
         "under best, never making choices that cannot win"},
        {"symmetry", type.symmetry_start != nullptr || type.symmetry_weight != nullptr,
         "under count, one search for each set of symmetric solutions"},
        {"print_choice", type.print_choice != nullptr, "your own words for the choices on a path"},
        {"print_solution", type.print_solution != nullptr, "your own text for a solution"},
        {"solution_data", type.solution_data != nullptr, "solution.data in JSON"},
        {"draw", type.draw != nullptr, "pictures in a report"},
    };
}

std::string kernel_text(const bt_model_type& type) {
    const host::Cpu cpu = host::allowed_cpu();
    const bt_kernels* kernels =
        type.kernels == nullptr ? nullptr
                                : host::call_plugin(type.kernels, static_cast<std::uint32_t>(cpu));
    if (type.kernels != nullptr && kernels == nullptr)
        return "dive/plain: it has no kernels for this CPU; build it with -DBT_ALL_CPU_LEVELS";
    if (kernels == nullptr)
        return "dive/plain: bt calls each member through a pointer; the C++ SDK would inline them";
    if (host::has_lanes(type, cpu)) return fmt::format("lanes/{}", name_of(cpu));
    return fmt::format(
        "dive/{}; lanes need choices from bt::each_bit and a plain state of at most 64 bytes",
        name_of(host::widened(*kernels).is_avx2 ? host::Cpu::avx2 : cpu));
}

std::string model_text(const bt_model_type& type) {
    std::vector<const char*> present;
    std::string missing;
    for (const Member& member : members_of(type)) {
        if (member.present) {
            present.push_back(member.name);
        } else {
            missing += fmt::format("    {:<25}{}\n", member.name, member.unlocks);
        }
    }
    if (present.empty()) present.push_back("none");
    return fmt::format("  state: {} bytes\n  kernel: {}\n  optional members: {}\n{}{}",
                       type.state_size, kernel_text(type), fmt::join(present, ", "),
                       missing.empty() ? "" : "  missing, and what each would unlock:\n", missing);
}

std::string senses_text(const host::Plugin& plugin) {
    constexpr std::array names{"none", "maximize", "minimize"};
    std::vector<std::string_view> senses;
    for (const bt_model_type& type : plugin.models()) {
        if (std::ranges::find(senses, names.at(type.sense)) == senses.end())
            senses.emplace_back(names.at(type.sense));
    }
    return host::alternatives(senses) + (senses.size() == 1 ? "" : ", by instance");
}

std::string problem_text(const host::Plugin& plugin) {
    std::string text =
        fmt::format("problem {}: {}\n\ninput: {}\nobjective: {}\n\nparameters:\n{}", plugin.name(),
                    plugin.summary(), plugin.takes_input() ? plugin.abi().input_format : "none",
                    senses_text(plugin), parameters_text("params.", plugin.parameters()));
    // Models that differ only in size are told of once.
    std::string last;
    for (const bt_model_type& type : plugin.models()) {
        const std::string body = model_text(type);
        const std::string members = body.substr(body.find('\n'));
        text += fmt::format("\nmodel {}, version {}:\n{}", type.name, type.version,
                            members == last ? fmt::format("  state: {} bytes; otherwise as above\n",
                                                          type.state_size)
                                            : body);
        last = members;
    }
    return text;
}

std::string strategy_text(const search::Strategy& strategy) {
    return fmt::format(
        "strategy {}: {}\n\ngoals: {}\nthreads: {}\ntrace and clusters: {}\n\noptions:\n{}",
        strategy.name, strategy.summary,
        strategy.enumerates ? "first, all, count, best" : "first, best",
        strategy.threaded ? "all" : "one for each instance", strategy.dives ? "yes" : "no",
        parameters_text("strategy.", strategy.options));
}

std::string config_text() {
    std::string text = "config: the keys of a YAML file, and of --set\n\n";
    for (const Key& key : keys) text += parameters_text("", {&key.parameter, 1});
    return text + fmt::format("  sweep.KEY: a list of values; optional\n      {}\n", sweep_help);
}

}  // namespace

int list_command(const Flags& flags) {
    std::string text = "problems:\n";
    for (const auto& [name, file] : flags.plugins().all()) {
        try {
            text += fmt::format("  {:<13} {}\n", name, load_plugin_file(file)->summary());
        } catch (const host::PluginFailure& failure) {
            text += fmt::format("  {:<13} ({})\n", name, failure.what());
        }
    }
    text += "\nstrategies:\n";
    for (const search::Strategy* strategy : search::strategies())
        text += fmt::format("  {:<13} {}\n", strategy->name, strategy->summary);
    print(text + "\nbt-run describe NAME says more.\n");
    return exit_status::ended;
}

int describe_command(const Flags& flags) {
    const std::string& name = flags.operand();
    if (name == "config") {
        print(config_text());
        return exit_status::ended;
    }
    const search::Strategy* strategy = search::find_strategy(name);
    print(strategy != nullptr ? strategy_text(*strategy)
                              : problem_text(*load_plugin_file(find_plugin(
                                    {name, "describe", "describe", {}, false}, flags))));
    return exit_status::ended;
}

}  // namespace bt::cli
