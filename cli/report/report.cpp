#include "cli/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <ranges>
#include <sstream>

#include "cli/commands/exit_status.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/config/units.hpp"
#include "cli/output/json_format.hpp"
#include "cli/output/log.hpp"
#include "cli/output/table_format.hpp"
#include "cli/output/text_format.hpp"
#include "cli/report/illustration.hpp"
#include "cli/report/provenance.hpp"
#include "cli/report/shown_paths.hpp"

namespace bt::cli {
namespace {

// What the report may add to a run. The least is for one that has reached its own limit.
constexpr Seconds least_report_time{0.1};
constexpr Seconds most_report_time{1};
constexpr Bytes least_report_memory = Bytes{8} << 20;
constexpr Bytes most_report_memory = Bytes{64} << 20;

std::string page_source(const std::string& name) {
    const std::filesystem::path file = prefix() / "share/bt/report" / name;
    std::ifstream stream(file);
    if (!stream)
        refuse(file.string(), "cannot read this part of the report's page; install bt again");
    std::ostringstream text;
    text << stream.rdbuf();
    return text.str();
}

void fill_in(std::string& page, std::string_view mark, const std::string& text) {
    page.replace(page.find(mark), mark.size(), text);
}

// Inside a script element only '<' can end the text, and in JSON it stands only in strings.
std::string safe_in_script(std::string_view json) {
    std::string safe;
    for (const char c : json) c == '<' ? safe += "\\u003c" : safe += c;
    return safe;
}

void write_cells(JsonWriter& json, std::string_view name, const std::vector<std::string>& cells) {
    json.array(name);
    for (const std::string& cell : cells) json.text("", shortened(cell, 400));
    json.close();
}

void write_table(JsonWriter& json, std::string_view name, const std::vector<Row>& rows) {
    json.array(name);
    for (const Row& row : rows) write_cells(json, "", row);
    json.close();
}

void write_messages(JsonWriter& json, std::string_view name, std::vector<std::string> messages,
                    const ShownPaths& paths) {
    constexpr std::size_t most = 20;
    if (const std::size_t count = messages.size(); count > most) {
        messages.resize(most);
        messages.push_back(fmt::format("and {} more, which are in the log", grouped(count - most)));
    }
    for (std::string& message : messages) message = paths.in(message);
    write_cells(json, name, messages);
}

// These do not walk a tree from its root, so a picture of one would say nothing of them.
bool walks_tree(std::string_view strategy, bool has_constraints) {
    return strategy != "improve" && (strategy != "learning" || !has_constraints);
}

// To optimise, a model made of constraints propagates its best value. The plain members that a
// profile counts cannot, and so search another tree.
bool has_profile(std::string_view strategy, bool has_constraints, Goal goal) {
    return walks_tree(strategy, has_constraints) && (!has_constraints || goal != Goal::best);
}

bool has_search_tree(const Config& config, bool has_constraints) {
    const auto walks = [&](const search::Strategy* strategy) {
        return walks_tree(strategy->name, has_constraints);
    };
    return config.compared.empty()
               ? walks(config.strategy)
               : std::ranges::any_of(config.compared, walks, &StrategyChoice::strategy);
}

}  // namespace

Report::Report(const Config& config, const RunPlan& plan)
    : config_(config), plan_(plan), page_(page_source("page.html")), output_(config.report_file) {
    std::string script;
    for (const char* name : {"data.js", "elements.js", "picture.js", "charts.js", "tree.js",
                             "symmetry.js", "improvements.js", "repeat.js", "page.js"})
        script += page_source(name);
    fill_in(page_, "/* script */", script);
    fill_in(page_, "/* style */", page_source("page.css"));
    featured_.config = config_yaml(config, plan);
    featured_.command = repeat_command(config, plan);
}

void Report::begin_run() {
    collect_illustration();
    is_featuring_ = results_ == 0;
    if (!is_featuring_) return;
    runs_.clear();
    answer_ = {};
    has_solution_ = false;
    listed_path_.reset();
    featured_ = {config_.input, combination_text(config_.sweep), config_yaml(config_, plan_),
                 repeat_command(config_, plan_), repeat_caveats(config_, plan_)};

    // A large input takes too long to hash once a time limit has come, so that starts now.
    constexpr std::uintmax_t large = 16 << 20;
    input_hasher_.reset();
    if (std::error_code error;
        config_.input && file_size(*config_.input, error) > large && !error) {
        input_hasher_.emplace(Seconds(600), least_report_memory,
                              [&](const SideProcess::Send& send) {
                                  send("input", run::contents_of(*config_.input));
                              });
    }
}

void Report::prepare(run::Request& request, const std::string& label, Profiling profiling) {
    collect_illustration();
    profiling_ = profiling;
    run_start_ = Clock::now();
    const std::string sweep = config_.compared.empty() ? combination_text(config_.sweep) : "";
    const auto same = std::ranges::find_if(
        runs_, [&](const Run& run) { return run.label == label && run.sweep == sweep; });
    run_ = is_featuring_ || same == runs_.end() ? &runs_.emplace_back() : &*same;
    run_->label = label;
    run_->sweep = sweep;
    run_->strategy = request.strategy.name;
    // A depth-first search proves a bound only when someone looks at its frontier.
    if (is_featuring_ && request.goal() == Goal::best)
        request.progress_every = std::chrono::milliseconds(100);
}

void Report::begin(std::uint64_t instance, search::Job& job) {
    if (features(instance) && profiling_ == Profiling::during_and_after)
        job.observers.profile = &run_->profile;
}

void Report::improved(std::uint64_t instance, Decimal objective, Seconds time, const char* finder) {
    if (!features(instance)) return;
    run_->values.add(time, objective);
    run_->improvements.add(time, objective, finder);
}

void Report::bounded(std::uint64_t instance, Decimal bound, Seconds time) {
    if (features(instance)) run_->bounds.add(time, bound);
}

void Report::listed(std::uint64_t instance, const host::Replay& solution) {
    if (!features(instance) || has_solution_) return;
    const std::scoped_lock lock(mutex_);
    if (has_solution_.exchange(true)) return;
    answer_.gain = solution.gain();
    listed_path_ = solution.path();
}

Seconds Report::time_to_spare() const {
    if (run::interrupt_signal() != 0) return least_report_time;
    if (!config_.limits.time) return most_report_time;
    const Seconds left = *config_.limits.time - (Clock::now() - run_start_);
    return std::clamp(left, least_report_time, most_report_time);
}

// The model is about to be freed, and the result must not wait, so a copy of the process goes on.
void Report::start_illustration(const host::Model& model, const solver::Conclusion& result,
                                bool of_answer) {
    const Seconds time = time_to_spare();
    const Bytes unused = config_.memory - std::min(config_.memory, system::resident_memory());
    if (of_answer) answer_.illustration.clear();
    illustrator_.emplace(
        time, std::clamp(unused, least_report_memory, most_report_memory),
        [&](const SideProcess::Send& send) {
            AnswerIllustration illustration(model, send);
            if (of_answer) {
                std::optional<host::Replay> listed;
                if (listed_path_) listed.emplace(model, *listed_path_);
                const std::optional<host::Replay>& shown = listed ? listed : result.solution;
                if (shown) illustration.draw_solution(*shown);
                if (has_search_tree(config_, has_constraints_))
                    illustration.draw_tree(shown ? &*shown : nullptr, time / 2);
            }
            if (has_profile(run_->strategy, has_constraints_, goal_))
                recount_first_nodes(config_, model, result, run_->profile, time / 4, send);
            send(SideProcess::finished_mark, "");
            illustration.draw_refused_choices(time / 8);
        });
}

void Report::collect_illustration() {
    if (!illustrator_) return;
    SideProcess::Results results = illustrator_->collect();
    illustrator_.reset();
    is_cut_short_ |= !results.is_finished;
    if (const auto profile = results.texts.extract("profile"))
        run_->recounted_profile = profile.mapped();
    answer_.illustration.merge(results.texts);
}

std::string Report::input_contents() {
    if (input_hasher_) {
        SideProcess::Results results = input_hasher_->collect(Clock::now());
        return results.is_finished ? results.texts["input"] : "the run ended before it was hashed";
    }
    std::error_code error;
    return featured_.input && is_regular_file(*featured_.input, error)
               ? run::contents_of(*featured_.input)
               : "";
}

// The best solution of any strategy, under the verdict that says the most.
void Report::take_answer(const host::Model& model, const solver::Conclusion& result) {
    const bool optimising = model.goal() == Goal::best;
    const bool better = result.solution &&
                        (!answer_.gain || (optimising && result.solution->gain() > *answer_.gain));
    const bool proved = result.status != Status::feasible && result.status != Status::unknown;
    if (better) answer_.gain = result.solution->gain();
    if (better || answer_.verdict.empty() || (proved && !answer_.is_proved)) {
        answer_.verdict = verdict(result);
        answer_.is_proved = proved;
    }
    start_illustration(model, result, better || model_.empty());
    if (!model_.empty()) return;
    model_ = fmt::format("{}, version {}; kernel {}", model.type().name, model.type().version,
                         result.kernel);
}

void Report::ended(std::uint64_t instance, const host::Model* model,
                   const solver::Conclusion& result) {
    const std::scoped_lock lock(mutex_);
    Run& run = *run_;
    ++run.by_status.at(static_cast<std::size_t>(result.status));
    run.nodes += result.statistics.nodes;
    run.time += result.time;
    keep_row(instance, result);
    for (std::string& caveat : repeat_caveats(config_, result)) {
        if (std::ranges::count(featured_.caveats, caveat) == 0)
            featured_.caveats.push_back(std::move(caveat));
    }
    if (!features(instance)) return;
    goal_ = result.goal;
    run.first.emplace(config_, run.label, instance, result);
    run.statistics = result.statistics;
    has_constraints_ |= model != nullptr && model->has_constraints();
    if (result.objective && result.goal == Goal::best)
        run.values.add(result.time, *result.objective);
    if (result.bound) run.bounds.add(result.time, *result.bound);
    if (model != nullptr) take_answer(*model, result);
    if (answer_.verdict.empty()) answer_.verdict = verdict(result);
}

void Report::keep_row(std::uint64_t instance, const solver::Conclusion& result) {
    constexpr std::size_t most_in_full = 500;
    if (++results_ <= most_in_full && config_.is_one_of_many())
        rows_.emplace_back(config_, run_->label, instance, result);
    constexpr std::size_t most_rows = 25;
    if (slowest_.size() == most_rows) {
        if (result.time <= slowest_.front().time) return;
        std::ranges::pop_heap(slowest_, std::greater{}, &Summary::time);
        slowest_.pop_back();
    }
    slowest_.emplace_back(config_, run_->label, instance, result);
    std::ranges::push_heap(slowest_, std::greater{}, &Summary::time);
}

// Every result if there is room, and otherwise the slowest.
void Report::write_rows(JsonWriter& json) {
    const bool has_all = rows_.size() == results_;
    std::ranges::sort(slowest_, std::greater{}, &Summary::time);
    // The instances of one run may have ended out of order.
    for (auto first = rows_.begin(); first != rows_.end();) {
        const auto end = std::find_if(first, rows_.end(), [&](const Summary& row) {
            return row.input != first->input || row.sweep != first->sweep;
        });
        std::ranges::stable_sort(first, end, {}, &Summary::instance);
        first = end;
    }
    json.number("results", results_).boolean("hasEveryRow", has_all);
    std::vector<Row> table = result_table(config_, has_all ? rows_ : slowest_);
    const ShownPaths paths(config_, plan_);
    for (Row& row : table) {
        for (std::string& cell : row) cell = paths.in(cell);
    }
    write_table(json, "rows", table);
}

void Report::write_run(JsonWriter& json, const Run& run) const {
    std::uint64_t instances = 0;
    std::string statuses;
    for (std::size_t status = 0; status < run.by_status.size(); ++status) {
        instances += run.by_status.at(status);
        if (run.by_status.at(status) != 0)
            statuses += fmt::format("{}{} {}", statuses.empty() ? "" : ", ",
                                    grouped(run.by_status.at(status)), status_names.at(status));
    }
    json.object("")
        .text("label", run.label)
        .text("strategy", run.strategy)
        .number("instances", instances);
    json.boolean("finished", run.first && run.first->is_finished());
    json.boolean("walksTree", walks_tree(run.strategy, has_constraints_))
        .boolean("hasProfile", has_profile(run.strategy, has_constraints_, goal_))
        .literal("improvements", run.improvements.json())
        .object("work")
        .number("nodes", run.statistics.nodes)
        .number("propagations", run.statistics.propagations)
        .number("conflicts", run.statistics.conflicts)
        .number("clauses", run.statistics.clauses)
        .number("restarts", run.statistics.restarts)
        .close();
    write_cells(json, "totals",
                {run.sweep.empty() ? run.label : run.sweep, statuses, duration_text(run.time),
                 grouped(run.nodes)});
    write_cells(json, "cells", run.first ? run.first->cells() : std::vector<std::string>{});
    json.literal("values", run.values.json())
        .literal("bounds", run.bounds.json())
        .boolean("thinned", run.values.is_thinned() || run.bounds.is_thinned())
        .literal("profile", !run.recounted_profile.empty()
                                ? run.recounted_profile
                                : profile_json(run.profile.counted(), run.profile.sampled(),
                                               run.first ? run.first->nodes : 0))
        .close();
}

std::string Report::page_data(const Closing& closing) {
    const auto illustration = [&](const char* name, const char* otherwise) {
        return answer_.illustration.try_emplace(name, otherwise).first->second;
    };
    const ShownPaths paths(config_, plan_);
    JsonWriter json;
    json.text("problem", config_.plugin->name())
        .text("summary", config_.plugin->summary())
        .text("goal", name_of(goal_))
        .text("input", featured_.input ? input_name(featured_.input->filename()) : "")
        .text("sweep", featured_.sweep)
        .text("verdict", answer_.verdict)
        .literal("text", illustration("text", R"("")"))
        .literal("picture", illustration("picture", "null"))
        .literal("tree", illustration("tree", "null"))
        .literal("shapes", illustration("shapes", "[]"))
        .boolean("hasConstraints", has_constraints_)
        .boolean("cutShort", is_cut_short_)
        .text("config", featured_.config)
        .text("command", featured_.command)
        .text("winner", closing.winner)
        .boolean("compared", !config_.compared.empty());
    write_messages(json, "faults", closing.faults, paths);
    write_messages(json, "failures", closing.failures, paths);
    write_messages(json, "caveats", featured_.caveats, paths);
    write_table(json, "standings", closing.standings);
    write_cells(json, "headings", summary_headings(goal_));
    json.array("runs");
    constexpr std::size_t most_runs = 500;
    for (const Run& run : runs_ | std::views::take(most_runs)) write_run(json, run);
    write_rows(json.close());
    json.array("facts");
    write_cells(json, "", {"model", model_});
    for (const run::Fact& fact : circumstances(config_, input_contents()))
        write_cells(json, "", {fact.name, fact.value});
    return json.finish();
}

void Report::write(const Closing& closing) {
    if (results_ == 0 && !closing.failures.empty()) return;
    try {
        collect_illustration();
        fill_in(page_, "/* data */", safe_in_script(page_data(closing)));
        output_.write(page_);
        output_.close();
        log::info("the report is in " + config_.report_file->string());
    } catch (...) {
        log::error("the report was not written: " +
                   exit_reason_for(std::current_exception()).message);
    }
}

}  // namespace bt::cli
