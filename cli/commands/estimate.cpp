#include "search/observe/estimate.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/config/units.hpp"
#include "cli/output/formats/json_format.hpp"
#include "cli/output/formats/text_format.hpp"
#include "host/model/replay.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {
namespace {

using search::Estimate;
using search::Estimated;

bool samples_agree(const Estimate& estimate) {
    return estimate.nodes.is_trusted && estimate.seconds.is_trusted &&
           (!estimate.solutions || estimate.solutions->is_trusted);
}

bool is_reliable(const Estimate& estimate) {
    return samples_agree(estimate) && !estimate.may_shrink;
}

std::string estimate_json(const Config& config, const host::Model& model,
                          const Estimate& estimate) {
    JsonWriter json;
    json.text("type", "estimate")
        .text("problem", config.plugin->name())
        .number("instance", 1)
        .text("goal", name_of(model.goal()))
        .text("model", model.type().name);
    write_origin(json, config);
    json.object("estimate");
    const auto add = [&](const std::string& name, const std::optional<Estimated>& estimated) {
        if (!estimated) {
            json.null(name).null(name + "_range");
            return;
        }
        const auto tidy = [&](double number) {
            return name == "seconds" ? number : std::round(number);
        };
        json.real(name, tidy(estimated->value))
            .array(name + "_range")
            .real("", tidy(estimated->low))
            .real("", tidy(estimated->high))
            .close();
    };
    add("nodes", estimate.nodes);
    add("solutions", estimate.solutions);
    add("seconds", estimate.seconds);
    return json.number("threads", config.threads)
        .number("samples", estimate.samples)
        .boolean("exact", estimate.samples == 0)
        .boolean("reliable", is_reliable(estimate))
        .finish();
}

std::string estimate_text(const Config& config, const host::Model& model,
                          const Estimate& estimate) {
    std::string text;
    const auto add = [&](std::string_view name, const Estimated& e, const auto& words) {
        text += fmt::format("{:<11}", name);
        if (estimate.samples == 0) {
            text += words(e.value) + '\n';
        } else if (!std::isfinite(e.value)) {
            text += "beyond reckoning\n";
        } else if (!std::isfinite(e.high)) {
            text += fmt::format("at least {}; the samples say no more\n", words(e.low));
        } else {
            text +=
                fmt::format("about {}, likely {} to {}{}\n", words(e.value), words(e.low),
                            words(e.high), e.is_trusted && !estimate.may_shrink ? "" : " (rough)");
        }
    };
    const auto number = [&](double value) {
        return estimate.samples == 0 && value < 1e15 ? grouped(static_cast<std::uint64_t>(value))
                                                     : amount_text(value);
    };
    add("nodes", estimate.nodes, number);
    if (estimate.solutions) add("solutions", *estimate.solutions, number);
    add("time", estimate.seconds, [](double seconds) { return duration_text(Seconds(seconds)); });
    if (estimate.samples == 0)
        return text + "The tree is small: dfs searched all of it, on one thread.\n";

    text += fmt::format("For the whole dfs tree on {} thread{}, from {} samples.\n", config.threads,
                        config.threads == 1 ? "" : "s", grouped(estimate.samples));
    if (!samples_agree(estimate))
        text +=
            "The samples disagree too much to trust what is marked rough; a longer --time-limit "
            "may help.\n";
    if (model.goal() == Goal::first)
        text += "The goal first stops at one solution, which may come far sooner.\n";
    if (estimate.may_shrink)
        text +=
            "It cuts by the best value found so far. A better one can make the tree hundreds of "
            "times smaller, so the figures are rough, and likely too high.\n";
    if (model.has_key() || model.has_dominance())
        text += "The model has a key or dominance, so other strategies may need far fewer nodes.\n";
    return text;
}

int estimate_run(CommandSetup& setup, bool has_own_limit) {
    const Config& config = setup.config();
    // A config's own limit is for its runs, and may be days.
    const Seconds time = has_own_limit ? std::min(*config.limits.time, Seconds(1e6)) : Seconds(2);
    setup.with_instances(time, [&](host::Instances& instances, run::Watchdog& watchdog) {
        const std::optional<host::Instance> instance = instances.next();
        if (!instance) throw host::InputFailure("it holds no instance", 0);
        watchdog.begin(solver::Phase::search);
        const Clock::time_point start = Clock::now();
        const host::Model model(*instance, config.model);
        model.require_name(config.model.name);
        const Seconds setting_up = Clock::now() - start;
        try {
            Estimate estimate = search::estimate(model, time, config.seed);
            for (double* seconds :
                 {&estimate.seconds.value, &estimate.seconds.low, &estimate.seconds.high})
                *seconds =
                    setting_up.count() + *seconds / (estimate.samples == 0 ? 1 : config.threads);
            setup.output().write_result(
                0, config.json
                       ? estimate_json(config, model, estimate)
                       : named_lines(config.run_name(), estimate_text(config, model, estimate)));
        } catch (...) {
            host::rethrow_with_path(model);
        }
    });
    return exit_status::ended;
}

}  // namespace

int estimate_command(const Flags& flags) {
    CommandSetup setup(flags);
    if (setup.config().keep || setup.config().cutoff)
        refuse("estimate", "it cannot take keep or cutoff into account; run it without them");
    const int status =
        setup.for_each_run([&] { return estimate_run(setup, flags.sets("limits.time")); });
    setup.output().close();
    return status;
}

}  // namespace bt::cli
