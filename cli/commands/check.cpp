#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "check/checker.hpp"
#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/config/units.hpp"
#include "cli/output/files/output.hpp"
#include "cli/output/formats/json_format.hpp"
#include "cli/output/formats/text_format.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {
namespace {

using check::ModelReport;

constexpr Seconds default_time{8};

struct Promise {
    const char* name;
    bool is_made;
    std::uint64_t tests;
    const char* unit;
    const char* why_untested;
};

std::vector<Promise> promises_of(const ModelReport& report) {
    const bt_model_type& type = *report.type;
    const check::Coverage& seen = report.coverage;
    const bool symmetric = report.goal == Goal::count &&
                           (type.symmetry_start != nullptr || type.symmetry_weight != nullptr);
    const char* no_solution = "no solution was reached";
    return {
        {"determinism", true, seen.states, "states", "there was no time"},
        {"threads", true, seen.threaded_states, "states", "the root is complete"},
        {"overflow", type.value != nullptr, seen.solutions, "solutions", no_solution},
        {"undo", type.undo != nullptr, seen.undos, "choices", "no choice was promising"},
        {"bound", type.bound != nullptr, seen.bounds, "states", no_solution},
        {"dropped tails", type.choices_to_beat != nullptr, seen.tails, "choices", no_solution},
        {"key", type.key != nullptr, seen.key_pairs, "pairs",
         "no two different states had equal keys"},
        {"dominates", type.dominates != nullptr, seen.dominated_pairs, "pairs",
         "no solved state dominated another"},
        {"symmetry", symmetric, seen.symmetry_totals, "total",
         "counting takes too long; check a smaller instance"},
        {"constraints", type.check != nullptr, seen.constraint_cases, "cases",
         "the model has no constraint of its own, and no solution was found"},
        {"kernels", type.kernels != nullptr && type.branching == nullptr, seen.kernel_subtrees,
         "subtrees", "there was no subtree, or no time"},
    };
}

// Adds an instance's reports to those of the same models.
void merge(std::vector<ModelReport>& reports, const ModelReport& next) {
    const auto same = std::ranges::find_if(
        reports, [&](const ModelReport& r) { return r.type == next.type && r.goal == next.goal; });
    if (same == reports.end()) {
        reports.push_back(next);
    } else {
        same->coverage += next.coverage;
    }
}

std::string coverage_text(const ModelReport& report) {
    const check::Coverage& seen = report.coverage;
    std::string text = fmt::format(
        "model {}, goal {}: {} states to depth {}, {}\n", report.type->name, name_of(report.goal),
        grouped(seen.states), grouped(seen.depth),
        seen.whole_tree
            ? "the whole tree"
            : fmt::format("a sample; {} subtrees solved exactly", grouped(seen.solved_exactly)));
    std::string absent;
    for (const Promise& promise : promises_of(report)) {
        if (!promise.is_made) {
            absent.append(absent.empty() ? "" : ", ").append(promise.name);
        } else if (promise.tests == 0) {
            text += fmt::format("  {:<15}not covered: {}\n", promise.name, promise.why_untested);
        } else {
            text += fmt::format("  {:<15}held on {} {}\n", promise.name, grouped(promise.tests),
                                promise.unit);
        }
    }
    if (seen.undos_with_leftovers != 0)
        text += "  note: undo leaves some of the state changed, but no member was seen to notice\n";
    return absent.empty() ? text : text + "  not in this model: " + absent + '\n';
}

struct CheckOutcome {
    std::vector<ModelReport> reports;
    std::vector<std::string> faults;  // of the last instance
    std::uint64_t instances = 0;
    bool read_all = false;
};

CheckOutcome check_input(const Config& config, host::Instances& instances, Seconds time) {
    const auto deadline = Clock::now() + on_the_clock(time);
    CheckOutcome outcome;
    std::optional<host::Instance> instance = instances.next();
    if (!instance) throw host::InputFailure("it holds no instance", 0);
    while (instance && outcome.faults.empty()) {
        const Clock::duration left = deadline - Clock::now();
        if (outcome.instances != 0 && left < time / 10) return outcome;
        std::optional<host::Instance> next = instances.next();
        const check::Plan plan{{config.model.goal, config.model.cpu, config.model.name},
                               config.seed + outcome.instances++,
                               next ? left / 4 : left};
        for (const ModelReport& report : check::check_instance(*instance, plan)) {
            merge(outcome.reports, report);
            outcome.faults = report.faults;
        }
        instance.reset();
        if (next) instance.emplace(std::move(*next));
    }
    outcome.read_all = !instance;
    return outcome;
}

// Either the instances have no solution that the check could find, or `complete` is wrong.
bool never_completed(const ModelReport& report) { return report.coverage.solutions == 0; }

std::string outcome_text(const Config& config, const CheckOutcome& outcome) {
    std::string text;
    for (const std::string& fault : outcome.faults) text += "fault in " + fault + '\n';
    if (!text.empty()) {
        return text + fmt::format("check failed: {}, instance {}, model {}, seed {}\n",
                                  config.plugin->name(), outcome.instances,
                                  outcome.reports.back().type->name, config.seed);
    }
    for (const ModelReport& report : outcome.reports) text += coverage_text(report);
    const std::string scope =
        fmt::format("no fault found in {}, on {}{} instance{}, with seed {}", config.plugin->name(),
                    outcome.read_all ? "" : "the first ", outcome.instances,
                    outcome.instances == 1 ? "" : "s", config.seed);
    const auto unproven = std::ranges::find_if(outcome.reports, never_completed);
    if (unproven == outcome.reports.end())
        return text + fmt::format("check passed: {}; other instances may show one\n", scope);
    return text +
           fmt::format(
               "check inconclusive: {}, but `complete` was never true in model {}; {}, or a member "
               "such as `complete` or `promising` is wrong; check a small instance that has a "
               "solution\n",
               scope, unproven->type->name,
               unproven->coverage.whole_tree ? "either there is no solution"
                                             : "solutions may be rare or absent");
}

std::string outcome_json(const Config& config, const CheckOutcome& outcome) {
    JsonWriter json;
    json.text("type", "check")
        .text("problem", config.plugin->name())
        .boolean("passed", outcome.faults.empty())
        .boolean("conclusive",
                 !outcome.faults.empty() || std::ranges::none_of(outcome.reports, never_completed));
    write_origin(json, config);
    json.number("instances", outcome.instances).number("seed", config.seed).array("faults");
    for (const std::string& fault : outcome.faults) json.text("", fault);
    json.close().array("models");
    for (const ModelReport& report : outcome.reports) {
        json.object("").text("model", report.type->name).text("goal", name_of(report.goal));
        json.boolean("whole_tree", report.coverage.whole_tree);
        json.number("complete_states", report.coverage.solutions).object("tests");
        for (const Promise& promise : promises_of(report)) {
            if (promise.is_made) json.number(promise.name, promise.tests);
        }
        json.close().close();
    }
    return json.finish();
}

int check_run(CommandSetup& setup, Output& output) {
    const Config& config = setup.config();
    CheckOutcome outcome;
    const Seconds time = config.limits.time.value_or(default_time);
    setup.with_instances(time, [&](host::Instances& instances, run::Watchdog& watchdog) {
        watchdog.begin(solver::Phase::search);
        outcome = check_input(config, instances, time);
    });
    output.write_result(0, config.json
                               ? outcome_json(config, outcome)
                               : named_lines(config.run_name(), outcome_text(config, outcome)));
    if (!outcome.faults.empty()) return exit_status::fault_found;
    return std::ranges::any_of(outcome.reports, never_completed) ? exit_status::inconclusive
                                                                 : exit_status::ended;
}

}  // namespace

int check_command(const Flags& flags) {
    CommandSetup setup(flags);
    Output output(setup.command_output());
    const int status = setup.for_each_run(output, [&] { return check_run(setup, output); });
    output.close();
    return status;
}

}  // namespace bt::cli
