#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <sstream>

#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output/formats/json_format.hpp"
#include "cli/output/formats/standings.hpp"
#include "cli/output/formats/table_format.hpp"
#include "cli/output/formats/text_format.hpp"
#include "cli/output/logging/log.hpp"
#include "cli/report/report.hpp"
#include "run/supervision/supervisor.hpp"
#include "search/strategies/reference_search.hpp"

namespace bt::cli {
namespace {

constexpr Seconds default_limit{10};

// A cold start costs some 50 microseconds, which matters only in a short race.
constexpr Seconds warm_up_time{0.01};
constexpr std::uint64_t warm_up_nodes = search::Profile::counted_at_first;

// Runs one strategy after another, and keeps their results. The text that it gives as a reporter is
// their JSON lines, if any is wanted.
class Comparison : public run::Reporter {
public:
    explicit Comparison(CommandSetup& setup)
        : setup_(setup), config_(setup.config()), has_limit_(config_.limits.time.has_value()) {
        if (config_.report_file) report_.emplace(config_, setup.plan());
    }

    int compare_all() {
        if (config_.json || config_.csv) log::info(limit_text());
        if (config_.csv && config_.is_one_of_many())
            output_.write_beside_results(csv_heading(config_));
        std::optional<run::Supervision> also_between_runs;
        if (config_.is_one_of_many()) also_between_runs.emplace();
        const int status = setup_.for_each_run([this] { return compare_selected(); });
        close();
        if (report_) report_->write(closing_of_report());
        for (const std::string& fault : faults_)
            log::error(fault +
                       "; the plugin breaks a promise, and bt-run check with the same options may "
                       "find which");
        return exit_status::unless_interrupted(
            std::max(status, faults_.empty() ? exit_status::ended : exit_status::fault_found));
    }

private:
    // Only a timed pass has rows, and a place in the report.
    enum class Pass : std::uint8_t { warm_up, timed, witness };

    int compare_selected() {
        config_.limits.time = config_.limits.time.value_or(default_limit);
        if (config_.is_one_of_many()) log::info("comparing on " + config_.run_name());
        if (report_) report_->begin_run();
        is_worth_warming_up_ = true;
        failure_ = {};
        endless_ = 0;
        for (StrategyChoice& choice : config_.compared) run_strategy(choice);
        if (search::reference_search.serves(config_.goal)) {
            config_.strategy = &search::reference_search;
            label_ = search::reference_search.name;
            run_pass(Pass::witness, {.time = std::min(*config_.limits.time, Seconds(0.1))}, 5);
        }
        collect_rows();
        if (!failure_.failure) return exit_status::ended;
        return setup_.report_failure(setup_.reason_for(failure_), failure_.failed_instance);
    }

    void run_strategy(StrategyChoice& choice) {
        if (run::interrupt_signal() != 0) return;
        config_.strategy = choice.strategy;
        std::swap(config_.options, choice.options);
        label_ = label_of(*config_.strategy, config_.options);
        (config_.is_one_of_many() ? log::debug : log::detail)("running " + label_);
        if (report_) report_->collect_illustration();
        ended_in_warm_up_ = false;
        if (is_worth_warming_up_) {
            const Clock::time_point start = Clock::now();
            run_pass(Pass::warm_up, {.time = warm_up_time, .nodes = warm_up_nodes}, 1);
            is_worth_warming_up_ = Clock::now() - start < 5 * warm_up_time;
        }
        run_pass(Pass::timed, config_.limits, UINT64_MAX);
        std::swap(config_.options, choice.options);
    }

    void run_pass(Pass pass, const Limits& limits, std::uint64_t most_instances) {
        if (run::interrupt_signal() != 0) return;
        pass_ = pass;
        if (setup_.input() != nullptr) setup_.input()->rewind();
        run::Request& request = setup_.new_request(limits);
        request.most_instances = most_instances;
        // A plugin that is slow to stop has as long as it would in a timed pass.
        if (pass != Pass::timed) request.grace += config_.limits.time.value_or(default_limit);
        if (report_ && pass == Pass::timed)
            report_->prepare(
                request, label_,
                ended_in_warm_up_ ? Report::Profiling::after : Report::Profiling::during_and_after);
        const run::Ending ending = run::run_supervised(request, *this, output_);
        if (ending.abandoned) end_process(ending);
        if (!ending.failure || (pass == Pass::warm_up && !output_.has_failed())) return;
        if (is_left_out_as_endless(ending.failure)) return;
        if (!config_.is_one_of_many() || output_.has_failed())
            std::rethrow_exception(ending.failure);
        // The others go on, for the sake of the instances before the bad one.
        if (!failure_.failure) failure_ = ending;
    }

    // The last strategy is not, if it is the only one left.
    bool is_left_out_as_endless(const std::exception_ptr& failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const host::EndlessStrategy&) {
            if (pass_ != Pass::timed) return true;
            if (++endless_ == config_.compared.size()) return false;
            log::info(label_ + " cannot end on a model with cycles, and is left out");
            return true;
        } catch (...) {
            return false;
        }
    }

    [[noreturn]] void end_process(const run::Ending& ending) {
        if (!config_.is_one_of_many()) {
            const ExitReason reason = setup_.reason_for(ending);
            const int status = exit_status::unless_interrupted(log_reason(reason));
            write_abandoned_report(ending, {reason.message});
            exit_status::end_process(status);
        }
        setup_.end_process(ending, [&] {
            collect_rows();
            close();
            write_abandoned_report(ending, setup_.failures());
        });
    }

    Report::Closing closing_of_report() const {
        return {faults_, setup_.failures(), verdict(),
                standings_.instances() > 1 ? standings_.table() : std::vector<Row>{}};
    }

    void write_abandoned_report(const run::Ending& ending, std::vector<std::string> failures) {
        if (!report_ || ending.crash) return;
        Report::Closing closing = closing_of_report();
        closing.failures = std::move(failures);
        closing.is_abandoned = true;
        report_->write(closing);
    }

    // Those of the selected run, by instance.
    void collect_rows() {
        const std::scoped_lock lock(mutex_);
        sort_by_instance(new_rows_);
        for (auto first = new_rows_.begin(); first != new_rows_.end();) {
            const auto same =
                std::ranges::equal_range(new_rows_, first->instance, {}, &Summary::instance);
            find_fault(same);
            const auto was_interrupted = [](const Summary& row) {
                return row.stopped_by == Stop::signal;
            };
            if (same.size() + endless_ >= config_.compared.size() &&
                std::ranges::none_of(same, was_interrupted))
                standings_.add(same);
            first = same.end();
        }
        if (config_.csv) {
            std::string text = config_.is_one_of_many() ? "" : csv_heading(config_);
            for (const Summary& row : new_rows_) text += csv_row(config_, row);
            output_.write_result(0, text);
        } else if (!config_.json) {
            std::ranges::move(new_rows_, std::back_inserter(rows_));
        }
        new_rows_.clear();
        witness_rows_.clear();
    }

    // At most one for each instance.
    void find_fault(std::span<const Summary> claims) {
        std::vector<Summary> witnesses(claims.begin(), claims.end());
        std::ranges::copy_if(witness_rows_, std::back_inserter(witnesses), [&](const Summary& row) {
            return row.instance == claims.front().instance;
        });
        for (const Summary& claim : claims) {
            for (const Summary& witness : witnesses) {
                const std::string fault = contradiction(claim, witness);
                if (fault.empty()) continue;
                faults_.push_back(named_lines(config_.run_name(), fault));
                return;
            }
        }
    }

    std::string limit_text() const {
        const auto is_time = [](const SweptValue& value) { return value.key == "limits.time"; };
        if (std::ranges::any_of(config_.sweep, is_time))
            return "each strategy has the sweep's limits.time for each instance";
        return fmt::format("each strategy has {:g} s for each instance{}",
                           config_.limits.time.value_or(default_limit).count(),
                           has_limit_ ? "" : ", as no --time-limit is given");
    }

    std::string verdict() const {
        if (!faults_.empty()) return "no winner: the results contradict each other";
        return standings_.instances() == 0
                   ? "no winner: no instance has a result from every strategy"
                   : standings_.verdict();
    }

    std::string standings_text() const {
        return (standings_.instances() > 1 ? table_text(standings_.table()) : "") + verdict() +
               '\n';
    }

    std::string closing_json() const {
        JsonWriter json;
        json.text("type", "comparison")
            .text("problem", config_.plugin->name())
            .real("time_limit_seconds", config_.limits.time.value_or(default_limit).count())
            .boolean("agreed", faults_.empty())
            .texts("faults", faults_)
            .number("instances", standings_.instances())
            .texts("winners", faults_.empty() ? standings_.winners() : std::vector<std::string>{})
            .array("standings");
        for (const Standing& standing : standings_.ranked()) {
            json.object("")
                .text("strategy", standing.strategy)
                .number("finished", standing.finished);
            json.number("best", standing.best)
                .number("wins", standing.wins)
                .real("seconds", standing.time.count())
                .close();
        }
        return json.finish();
    }

    void close() {
        if (config_.csv) {
            // A second table would not fit under the first one's headings.
            std::istringstream lines(standings_text());
            for (std::string line; std::getline(lines, line);) log::info(line);
        } else if (config_.json) {
            if (setup_.failures().empty() || !output_.would_replace_file())
                output_.write_result(0, closing_json());
        } else if (!rows_.empty()) {
            output_.write_result(
                0, fmt::format("{}{}\n{}{}", table_text(result_table(config_, rows_)), limit_text(),
                               standings_.instances() > 1 ? "\n" : "", standings_text()));
        }
        output_.close();
    }

    void note(std::string_view text) override { log::debug(text); }

    std::string result_text(std::uint64_t instance, const host::Model* model,
                            const solver::Conclusion& result) override {
        if (pass_ == Pass::warm_up) {
            ended_in_warm_up_ = !is_limit(result.stopped_by);
            return "";
        }
        std::unique_lock lock(mutex_);
        (pass_ == Pass::timed ? new_rows_ : witness_rows_)
            .emplace_back(config_, label_, instance, result);
        lock.unlock();
        return config_.json && pass_ == Pass::timed ? result_json(config_, instance, model, result)
                                                    : "";
    }

    CommandSetup& setup_;
    Config& config_;
    bool has_limit_;
    Output& output_ = setup_.output();
    std::optional<Report> report_;
    Standings standings_;
    std::vector<Summary> rows_;  // for the text table
    std::vector<std::string> faults_;

    // The rest is of the selected run.
    std::string label_;
    Pass pass_ = Pass::timed;
    bool is_worth_warming_up_ = true;
    std::atomic<bool> ended_in_warm_up_ = false;  // under the strategy whose turn it is
    std::size_t endless_ = 0;                     // strategies of the selected run that met a cycle
    run::Ending failure_;                         // the first
    std::mutex mutex_;
    std::vector<Summary> new_rows_, witness_rows_;
};

}  // namespace

int compare_command(const Flags& flags) {
    CommandSetup setup(flags, CommandSetup::Role::comparing);
    return Comparison(setup).compare_all();
}

}  // namespace bt::cli
