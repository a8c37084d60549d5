#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "check/checker.hpp"
#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/config/units.hpp"
#include "cli/output/formats/json_format.hpp"
#include "cli/output/formats/text_format.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {
namespace {

using check::ModelReport;

std::string coverage_text(const ModelReport& report) {
    const check::Coverage& seen = report.coverage;
    std::string text = fmt::format(
        "model {}, goal {}: {} states to depth {}, {}\n", report.type->name, name_of(report.goal),
        grouped(seen.states), grouped(seen.depth),
        seen.whole_tree
            ? "the whole tree"
            : fmt::format("a sample; {} subtrees solved exactly", grouped(seen.solved_exactly)));
    std::vector<const char*> absent;
    for (const check::Promise& promise : report.promises()) {
        if (!promise.is_made) {
            absent.push_back(promise.name);
        } else if (promise.tests == 0) {
            text += fmt::format("  {:<15}not covered: {}\n", promise.name, promise.why_untested);
        } else {
            text += fmt::format("  {:<15}held on {} {}\n", promise.name, grouped(promise.tests),
                                promise.unit);
        }
    }
    if (seen.undos_with_leftovers != 0)
        text += "  note: undo leaves some of the state changed, but no member was seen to notice\n";
    return absent.empty()
               ? text
               : text + fmt::format("  not in this model: {}\n", fmt::join(absent, ", "));
}

// Either the instances have no solution that the check could find, or `complete` is wrong.
bool never_completed(const ModelReport& report) { return report.coverage.solutions == 0; }

std::string outcome_text(const Config& config, const check::Outcome& outcome) {
    std::string text;
    if (const ModelReport* faulty = outcome.faulty()) {
        for (const std::string& fault : faulty->faults) text += "fault in " + fault + '\n';
        return text + fmt::format("check failed: {}, instance {}, model {}, seed {}\n",
                                  config.plugin->name(), outcome.instances, faulty->type->name,
                                  config.seed);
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

std::string outcome_json(const Config& config, const check::Outcome& outcome) {
    const ModelReport* faulty = outcome.faulty();
    JsonWriter json;
    json.text("type", "check")
        .text("problem", config.plugin->name())
        .boolean("passed", faulty == nullptr)
        .boolean("conclusive",
                 faulty != nullptr || std::ranges::none_of(outcome.reports, never_completed));
    write_origin(json, config);
    json.number("instances", outcome.instances).number("seed", config.seed);
    json.texts("faults", faulty == nullptr ? std::vector<std::string>{} : faulty->faults)
        .array("models");
    for (const ModelReport& report : outcome.reports) {
        json.object("").text("model", report.type->name).text("goal", name_of(report.goal));
        json.boolean("whole_tree", report.coverage.whole_tree);
        json.number("complete_states", report.coverage.solutions).object("tests");
        for (const check::Promise& promise : report.promises()) {
            if (promise.is_made) json.number(promise.name, promise.tests);
        }
        json.close().close();
    }
    return json.finish();
}

int check_run(CommandSetup& setup) {
    const Config& config = setup.config();
    check::Outcome outcome;
    const Seconds time = config.limits.time.value_or(check::default_time);
    setup.with_instances(time, [&](host::Instances& instances, run::Watchdog& watchdog) {
        watchdog.begin(solver::Phase::search);
        outcome =
            check::check_instances([&] { return instances.next(); },
                                   {{config.model.goal, config.model.cpu, config.model.name},
                                    config.seed,
                                    on_the_clock(time),
                                    [&](std::uint64_t number) { setup.turn_to_instance(number); }});
    });
    setup.output().write_result(
        0, config.json ? outcome_json(config, outcome)
                       : named_lines(config.run_name(), outcome_text(config, outcome)));
    if (outcome.faulty() != nullptr) return exit_status::fault_found;
    return std::ranges::any_of(outcome.reports, never_completed) ? exit_status::inconclusive
                                                                 : exit_status::ended;
}

}  // namespace

int check_command(const Flags& flags) {
    CommandSetup setup(flags);
    const int status = setup.for_each_run([&] { return check_run(setup); });
    setup.output().close();
    return status;
}

}  // namespace bt::cli
