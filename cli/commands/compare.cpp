#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/output/comparison_format.hpp"
#include "cli/output/json_format.hpp"
#include "cli/output/json_writer.hpp"
#include "cli/output/log.hpp"
#include "cli/output/output.hpp"
#include "cli/report/report.hpp"
#include "run/supervision/supervisor.hpp"
#include "search/strategies/reference_search.hpp"

namespace bt::cli {
namespace {

constexpr Seconds default_limit{10};

// Keeps the results of one strategy after another. Its text is their JSON lines, if any is wanted.
class Comparison : public run::Reporter {
public:
    Comparison(CommandSetup& setup, Output& output)
        : setup_(setup), config_(setup.config()), output_(output) {
        if (config_.report_file) report.emplace(config_);
    }

    void run_strategy(StrategyChoice& choice) {
        config_.strategy = choice.strategy;
        std::swap(config_.options, choice.options);
        label_ = label_of(*config_.strategy, config_.options);
        log::info("running " + label_);
        run_with(config_.limits, UINT64_MAX);
        std::swap(config_.options, choice.options);
    }

    // It is only a witness: it has no row, and no place in the report.
    void run_reference() {
        config_.strategy = &search::reference_search;
        label_ = search::reference_search.name;
        is_reference_ = true;
        run_with({.time = std::min(*config_.limits.time, Seconds(0.1))}, 5);
    }

    // At most one for each instance.
    std::vector<std::string> faults() {
        std::ranges::stable_sort(rows, {}, &Summary::instance);
        std::vector<std::string> found;
        for (auto first = rows.begin(); first != rows.end();) {
            const auto same =
                std::ranges::equal_range(rows, first->instance, {}, &Summary::instance);
            std::vector<Summary> witnesses(same.begin(), same.end());
            std::ranges::copy_if(
                reference_rows_, std::back_inserter(witnesses),
                [&](const Summary& row) { return row.instance == first->instance; });
            std::string fault;
            for (const Summary& claim : same) {
                for (const Summary& witness : witnesses) {
                    if (fault.empty()) fault = contradiction(claim, witness);
                }
            }
            if (!fault.empty()) found.push_back(fault);
            first = same.end();
        }
        return found;
    }

    std::vector<Summary> rows;
    std::optional<Report> report;

private:
    void run_with(const Limits& limits, std::uint64_t most_instances) {
        if (setup_.input() != nullptr) setup_.input()->rewind();
        system::Cores cores(config_.threads);
        system::MemoryBudget memory(config_.memory, system::MemoryBudget::Covers::process);
        memory.reclaim();
        system::forget_peak_memory();
        run::Request request = setup_.request(cores, memory, limits);
        request.most_instances = most_instances;
        if (is_reported()) report->prepare(request);
        const run::Ending ending = run::run_supervised(request, *this, output_);
        if (ending.abandoned) {
            const ExitReason exit_reason = exit_reason_for(ending);
            log::error(exit_reason.message);
            const int signal = run::interrupt_signal();
            exit_status::end_process(signal != 0 ? exit_status::after_signal(signal)
                                                 : exit_reason.status);
        }
        if (ending.failure) std::rethrow_exception(ending.failure);
    }

    bool is_reported() const { return report && !is_reference_; }

    void begin(std::uint64_t instance, search::Job& job) override {
        if (is_reported()) report->begin(instance, job);
    }
    void improved(std::uint64_t instance, Decimal objective, Seconds time,
                  const char* /*finder*/) override {
        if (is_reported()) report->improved(instance, objective, time);
    }
    void bounded(std::uint64_t instance, Decimal bound, Seconds time) override {
        if (is_reported()) report->bounded(instance, bound, time);
    }
    void note(std::string_view text) override { log::debug(text); }

    std::string solution_text(std::uint64_t instance, const host::Model& /*model*/,
                              const host::Replay& solution) override {
        if (is_reported()) report->listed(instance, solution);
        return "";
    }

    std::string result_text(std::uint64_t instance, const host::Model* model,
                            const solver::Conclusion& result) override {
        {
            const std::scoped_lock lock(mutex_);
            (is_reference_ ? reference_rows_ : rows).emplace_back(label_, instance, result);
        }
        std::string text =
            config_.json && !is_reference_ ? result_json(config_, instance, model, result) : "";
        if (is_reported()) report->ended(instance, model, result);
        return text;
    }

    CommandSetup& setup_;
    Config& config_;
    Output& output_;
    std::string label_;
    bool is_reference_ = false;
    std::mutex mutex_;
    std::vector<Summary> reference_rows_;
};

std::string comparison_json(const Config& config, const std::vector<std::string>& faults) {
    JsonWriter json;
    json.text("type", "comparison")
        .text("problem", config.plugin->name())
        .real("time_limit_seconds", config.limits.time->count())
        .boolean("agreed", faults.empty())
        .array("faults");
    for (const std::string& fault : faults) json.text("", fault);
    return json.finish();
}

}  // namespace

int compare_command(const Flags& flags) {
    CommandSetup setup(flags, CommandSetup::Role::comparing);
    Config& config = setup.config();
    const bool has_limit = config.limits.time.has_value();
    config.limits.time = config.limits.time.value_or(default_limit);
    const std::string limit =
        fmt::format("each strategy has {:g} s for each instance{}", config.limits.time->count(),
                    has_limit ? "" : ", as no --time-limit is given");
    if (config.json || config.csv) log::info(limit);

    Output output(setup.command_output());
    Comparison comparison(setup, output);
    for (StrategyChoice& choice : config.compared) {
        if (run::interrupt_signal() == 0) comparison.run_strategy(choice);
    }
    if (run::interrupt_signal() == 0 && search::reference_search.serves(config.goal))
        comparison.run_reference();

    const std::vector<std::string> faults = comparison.faults();
    output.write_result(0, config.json  ? comparison_json(config, faults)
                           : config.csv ? comparison_csv(config, comparison.rows)
                                        : comparison_table(config, comparison.rows) + limit + '\n');
    output.close();
    if (comparison.report) comparison.report->write(faults);
    for (const std::string& fault : faults)
        log::error(
            fault +
            "; the plugin breaks a promise, and bt-run check with the same options may find which");
    if (run::interrupt_signal() != 0) return exit_status::after_signal(run::interrupt_signal());
    return faults.empty() ? exit_status::ended : exit_status::fault_found;
}

}  // namespace bt::cli
