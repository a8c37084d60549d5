#include <fmt/format.h>

#include <algorithm>
#include <bt/fields.hpp>
#include <map>
#include <memory>
#include <utility>

#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/config/units.hpp"
#include "cli/output/formats/json_format.hpp"
#include "cli/starts/input_pairing.hpp"
#include "cli/starts/result_file.hpp"
#include "run/checkpoint/plugin_change.hpp"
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
        line.require_problem(config_.plugin->name());
        if (!line.has_solution)
            return line.objective ? "there is an objective, but no solution" : "";
        const host::Model& model = model_for(line);
        if (!line.model.empty() && !model.answers_to(line.model)) {
            if (run::type_of({line.model}, *config_.plugin) == nullptr)
                refuse(line.place, fmt::format("this is a path in model {}, which the plugin no "
                                               "longer has; solve the instance again",
                                               quote(line.model)));
            return fmt::format("it is from model {}, but these options give '{}'",
                               quote(line.model), model.type().name);
        }
        try {
            if (!model.has_assignments()) return fault_in_path(line, model);
            // An earlier release wrote a path, which serves where the data has not the variables.
            const std::string fault = fault_in_values(line, model);
            return fault.empty() || (line.path && fault_in_path(line, model).empty()) ? "" : fault;
        } catch (const host::PluginFailure&) {
            host::rethrow_with_path(model);
        }
    }

private:
    static std::string fault_in_path(const ResultLine& line, const host::Model& model) {
        if (!line.path) refuse(line.place, "the solution has no path");
        try {
            return fault_in_claims(line, host::Replay(model, *line.path));
        } catch (const host::NotASolution& failure) {
            return fmt::format("{}; at {}", failure.reason(),
                               host::describe_path(model, failure.path().value_or(host::Path{})));
        }
    }

    static std::string fault_in_values(const ResultLine& line, const host::Model& model) {
        const std::optional<Decimal> number = parse_decimal(line.objective.value_or(""));
        const int places = model.value_of(0).places;
        const std::optional<std::int64_t> stated =
            number && number->places <= places ? number->with_places(places) : std::nullopt;
        const Gain gain = !stated || *stated == no_gain ? no_gain
                          : model.minimizes()           ? -*stated
                                                        : *stated;
        host::Completed found = host::complete(model, line.values, gain, UINT64_MAX);
        // If only the objective is wrong, the message says so.
        if (found.assignment.empty() && gain != no_gain)
            found = host::complete(model, line.values, no_gain, UINT64_MAX);
        if (found.assignment.empty()) return found.fault;
        return fault_in_claims(line, host::Replay(model, std::move(found.assignment)));
    }

    static std::string fault_in_claims(const ResultLine& line, const host::Replay& solution) {
        const std::optional<Decimal> objective = solution.objective();
        const auto plain = [](const std::string& digits) {
            const std::optional<Decimal> number = parse_decimal(digits);
            return number ? number->text() : digits;
        };
        const char* source = solution.is_assignment() ? "the variables give" : "the path gives";
        const bool is_stated = line.objective || line.goal != "all";
        if (is_stated && plain(line.objective.value_or("null")) !=
                             plain(objective ? objective->text() : "null")) {
            return fmt::format("the objective is stated as {}, but {} {}",
                               line.objective.value_or("null"), source,
                               objective ? objective->text() : "none");
        }
        if (line.data && canonical_json(data_json(solution)) != *line.data)
            return fmt::format("solution.data is not what {}", source);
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
            model_->goal() != goal || (!line.model.empty() && !model_->answers_to(line.model)))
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

// Which of the command's runs a line is a result of.
class RunFinder {
public:
    explicit RunFinder(CommandSetup& setup)
        : inputs_(setup.inputs().files),
          has_list_(setup.inputs().is_list),
          count_(setup.combinations().size()) {
        for (std::size_t index = 0; const Combination& sweep : setup.combinations())
            sweeps_.emplace(canonical_json(sweep_json(sweep)), index++);
    }

    std::size_t run_of(const ResultLine& line) {
        const auto sweep =
            sweeps_.find("{\"sweep\":" + (line.sweep.empty() ? "{}" : line.sweep) + '}');
        if (sweep == sweeps_.end())
            refuse(line.place, line.sweep.empty()
                                   ? "this result is not from a sweep; verify it without one"
                                   : "this result is from a sweep, at " + line.sweep +
                                         "; give verify the same sweep");
        return input_of(line) * count_ + sweep->second;
    }

private:
    std::size_t input_of(const ResultLine& line) {
        if (has_list_) {
            if (const auto match = inputs_.find(line.input)) return match->index;
            refuse(line.place,
                   line.input.empty()
                       ? "this result does not name its input; give verify that one file"
                       : fmt::format("this is a result for '{}', which is not among the inputs",
                                     line.input));
        }
        // One input may have been renamed, but cannot stand for two.
        if (first_name_.empty()) first_name_ = line.input;
        if (line.input.empty() || line.input == first_name_) return 0;
        refuse(
            line.place,
            fmt::format(
                "these are results for '{}' and for '{}'; give verify the same inputs as the run",
                first_name_, line.input));
    }

    InputPairing inputs_;
    bool has_list_;
    std::size_t count_;  // of combinations
    std::map<std::string, std::size_t> sweeps_;
    std::string first_name_;
};

// Takes the lines of one run after those of another.
class Verification {
public:
    Verification(CommandSetup& setup, const std::filesystem::path& file)
        : setup_(setup), file_(file), results_(file) {}

    // Among many runs, one whose input cannot be read costs only its own lines.
    int verify_all() {
        line_ = results_.next();
        if (!line_) refuse(file_.string(), "it holds no result");
        int status = exit_status::ended;
        while (line_) {
            try {
                verify_run();
            } catch (const std::exception&) {
                if (!setup_.config().is_one_of_many() || is_reading_results_ ||
                    output_.has_failed())
                    throw;
                status = std::max(status,
                                  setup_.report_failure(exit_reason_for(std::current_exception()),
                                                        line_->instance));
                for (++unchecked_; advance();) ++unchecked_;
            }
        }
        output_.write_result(0, totals_text());
        return std::max(status, faults_ == 0 ? exit_status::ended : exit_status::fault_found);
    }

private:
    std::string totals_text() const {
        constexpr std::string_view scope = "verify checks solutions, not optimality or counts";
        if (setup_.config().json) {
            JsonWriter json;
            json.text("type", "verify").boolean("passed", faults_ == 0 && unchecked_ == 0);
            json.number("solutions", solutions_).number("faults", faults_);
            return json.number("unchecked", unchecked_).text("note", scope).finish();
        }
        const std::string unchecked =
            fmt::format(", and {} of the lines could not be checked", grouped(unchecked_));
        return fmt::format("{} of {} solutions are valid{}; {}\n", grouped(solutions_ - faults_),
                           grouped(solutions_), unchecked_ == 0 ? "" : unchecked, scope);
    }

    void verify_run() {
        is_reading_results_ = true;
        const std::size_t run = finder_.run_of(*line_);
        is_reading_results_ = false;
        setup_.select(run);
        setup_.with_instances(setup_.config().limits.time,
                              [&](host::Instances& instances, run::Watchdog& watchdog) {
                                  Verifier verifier(setup_.config(), instances);
                                  do {
                                      setup_.turn_to_instance(line_->instance);
                                      watchdog.begin(solver::Phase::search);
                                      const std::string fault = verifier.fault_in(*line_);
                                      watchdog.rest();
                                      record(fault);
                                  } while (advance());
                              });
    }

    // False when the next line is another run's, or there is none.
    bool advance() {
        is_reading_results_ = true;
        const std::optional<ResultLine> last = std::exchange(line_, results_.next());
        const bool is_same_run =
            line_ && ((line_->input == last->input && line_->sweep == last->sweep) ||
                      finder_.run_of(*line_) == finder_.run_of(*last));
        is_reading_results_ = false;
        return is_same_run;
    }

    void record(const std::string& fault) {
        solutions_ += line_->has_solution || !fault.empty() ? 1U : 0U;
        if (fault.empty()) return;
        ++faults_;
        output_.write(setup_.config().json ? JsonWriter()
                                                 .text("type", "fault")
                                                 .text("place", line_->place)
                                                 .text("message", fault)
                                                 .finish()
                                           : fmt::format("{}: {}\n", line_->place, fault));
    }

    CommandSetup& setup_;
    RunFinder finder_{setup_};
    std::filesystem::path file_;
    ResultFile results_;
    Output& output_ = setup_.output();
    std::optional<ResultLine> line_;
    bool is_reading_results_ = false;
    std::uint64_t solutions_ = 0, faults_ = 0, unchecked_ = 0;
};

}  // namespace

int verify_command(const Flags& flags) {
    CommandSetup setup(flags, CommandSetup::Role::verifying);
    const std::filesystem::path file = flags.operand();
    if (file == "-" && setup.inputs().has_standard_input())
        refuse("verify", "the results and the input cannot both be standard input");
    int status = exit_status::ended;
    try {
        status = Verification(setup, file).verify_all();
    } catch (...) {
        setup.output().close();
        throw;
    }
    setup.output().close();
    return status;
}

}  // namespace bt::cli
