#include <fmt/format.h>

#include <algorithm>
#include <bt/fields.hpp>
#include <memory>
#include <utility>

#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/config/units.hpp"
#include "cli/output/json_writer.hpp"
#include "cli/output/output.hpp"
#include "cli/output/result_file.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {
namespace {

// Walks the input in step with the results, which come in the order of their instances.
class Verifier {
public:
    Verifier(const Config& config, host::Instances& instances)
        : config_(config), instances_(instances) {}

    // What is wrong with the line's solution; empty when nothing is.
    std::string fault_in(const ResultLine& line) {
        if (!line.problem.empty() && line.problem != config_.plugin->name()) {
            refuse(line.place, fmt::format("this is a result of problem {}, not of {}",
                                           quote(line.problem), quote(config_.plugin->name())));
        }
        if (!line.path) return line.objective ? "there is an objective, but no solution" : "";
        const host::Model& model = model_for(line);
        if (!line.model.empty() && line.model != model.type().name) {
            return fmt::format("it is from model {}, but these options give '{}'",
                               quote(line.model), model.type().name);
        }
        try {
            return fault_in_claims(line, host::Replay(model, *line.path));
        } catch (const host::NotASolution& failure) {
            return fmt::format("{}; at {}", failure.cause(),
                               host::describe_path(model, failure.path().value_or(host::Path{})));
        } catch (const host::PluginFailure&) {
            host::rethrow_with_path(model);
        }
    }

private:
    static std::string fault_in_claims(const ResultLine& line, const host::Replay& solution) {
        const std::optional<Decimal> objective = solution.objective();
        const auto plain = [](const std::string& digits) {
            const std::optional<Decimal> number = parse_decimal(digits);
            return number ? number->text() : digits;
        };
        const bool is_stated = line.objective || line.goal != "all";
        if (is_stated && plain(line.objective.value_or("null")) !=
                             plain(objective ? objective->text() : "null")) {
            return fmt::format("the objective is stated as {}, but the path gives {}",
                               line.objective.value_or("null"),
                               objective ? objective->text() : "none");
        }
        const std::string data =
            JsonWriter()
                .plugin_object("", [&](const bt_data& out) { solution.write_data(out); })
                .finish();
        if (line.data && canonical_json(data) != "{\"\":" + *line.data + '}')
            return "solution.data is not what the path gives";
        return "";
    }

    const host::Model& model_for(const ResultLine& line) {
        if (line.instance < std::max<std::uint64_t>(number_, 1))
            refuse(line.place, "the instances are out of order");
        for (; number_ < line.instance; ++number_) {
            model_.reset();
            instance_.reset();
            std::optional<host::Instance> next = instances_.next();
            if (!next)
                refuse(line.place, fmt::format("the input has no instance {}", line.instance));
            instance_.emplace(std::move(*next));
        }
        const auto* named = std::ranges::find(goal_names, line.goal);
        const std::optional<Goal> goal = named == goal_names.end()
                                             ? config_.model.goal
                                             : static_cast<Goal>(named - goal_names.begin());
        if (goal == Goal::count) refuse(line.place, "a count has no solution to verify");
        const std::pair selection{line.has_keep, line.has_cutoff};
        if (std::exchange(selection_, selection) != selection || !model_ ||
            model_->goal() != goal || (!line.model.empty() && line.model != model_->type().name))
            model_ = std::make_unique<host::Model>(
                *instance_,
                host::ModelRequest{goal, std::nullopt, line.model, line.has_cutoff, line.has_keep});
        return *model_;
    }

    const Config& config_;
    host::Instances& instances_;
    std::uint64_t number_ = 0;
    std::pair<bool, bool> selection_;  // whether the model was made for `keep`, and for a cutoff
    std::optional<host::Instance> instance_;
    std::unique_ptr<host::Model> model_;
};

}  // namespace

int verify_command(const Flags& flags) {
    CommandSetup setup(flags, CommandSetup::Role::verifying);
    const Config& config = setup.config();
    const std::filesystem::path file = flags.words.front();
    if (file == "-" && config.input == "-")
        refuse("verify", "the results and the input cannot both be standard input");
    ResultFile results(file);
    Output output(setup.command_output());
    std::uint64_t lines = 0;
    std::uint64_t solutions = 0;
    std::uint64_t faults = 0;
    const auto verify_each = [&](host::Instances& instances, run::Watchdog& watchdog) {
        Verifier verifier(config, instances);
        for (; const std::optional<ResultLine> line = results.next(); ++lines) {
            watchdog.begin(solver::Phase::search);
            const std::string fault = verifier.fault_in(*line);
            watchdog.rest();
            solutions += line->path || !fault.empty() ? 1U : 0U;
            if (fault.empty()) continue;
            ++faults;
            output.write(config.json ? JsonWriter()
                                           .text("type", "fault")
                                           .text("place", line->place)
                                           .text("message", fault)
                                           .finish()
                                     : fmt::format("{}: {}\n", line->place, fault));
        }
    };
    try {
        setup.with_instances(config.limits.time, verify_each);
    } catch (...) {
        output.close();
        throw;
    }
    if (lines == 0) refuse(file.string(), "it holds no result");
    constexpr std::string_view scope = "verify checks solutions, not optimality or counts";
    output.write_result(
        0, config.json ? JsonWriter()
                             .text("type", "verify")
                             .boolean("passed", faults == 0)
                             .number("solutions", solutions)
                             .number("faults", faults)
                             .text("note", scope)
                             .finish()
                       : fmt::format("{} of {} solutions are valid; {}\n",
                                     grouped(solutions - faults), grouped(solutions), scope));
    output.close();
    return faults == 0 ? exit_status::ended : exit_status::fault_found;
}

}  // namespace bt::cli
