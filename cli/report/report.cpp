#include "cli/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "cli/commands/exit_status.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/config/units.hpp"
#include "cli/output/json_writer.hpp"
#include "cli/output/log.hpp"
#include "cli/output/text_format.hpp"
#include "cli/report/illustration.hpp"
#include "cli/report/provenance.hpp"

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
    for (const std::string& cell : cells) json.text("", cell.substr(0, 400));
    json.close();
}

}  // namespace

Report::Report(const Config& config)
    : config_(config), page_(page_source("page.html")), output_(config.report_file) {
    std::string script;
    for (const char* name :
         {"data.js", "elements.js", "picture.js", "charts.js", "tree.js", "page.js"})
        script += page_source(name);
    fill_in(page_, "/* script */", script);
    fill_in(page_, "/* style */", page_source("page.css"));

    // A large input takes too long to hash once a time limit has come, so that starts now.
    constexpr std::uintmax_t large = 16 << 20;
    if (std::error_code error; config.input && file_size(*config.input, error) > large && !error) {
        input_hasher_.emplace(
            Seconds(600), least_report_memory,
            [&](const SideProcess::Send& send) { send("input", run::contents_of(*config.input)); });
    }
}

void Report::prepare(run::Request& request) {
    collect_illustration();  // so that it takes no time from the next strategy
    run_start_ = Clock::now();
    runs_.emplace_back().label = label_of(request.strategy, request.options);
    // A depth-first search proves a bound only when someone looks at its frontier.
    if (request.goal() == Goal::best) request.progress_every = std::chrono::milliseconds(100);
}

void Report::begin(std::uint64_t instance, search::Job& job) {
    if (instance == 1) job.observers.profile = &runs_.back().profile;
}

void Report::improved(std::uint64_t instance, Decimal objective, Seconds time) {
    if (instance == 1) runs_.back().values.add(time, objective);
}

void Report::bounded(std::uint64_t instance, Decimal bound, Seconds time) {
    if (instance == 1) runs_.back().bounds.add(time, bound);
}

void Report::listed(std::uint64_t instance, const host::Replay& solution) {
    if (instance != 1 || has_solution_) return;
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
            if (of_answer) {
                std::optional<host::Replay> listed;
                if (listed_path_) listed.emplace(model, *listed_path_);
                const std::optional<host::Replay>& shown = listed ? listed : result.solution;
                illustrate_answer(model, shown ? &*shown : nullptr, time / 2, send);
            }
            recount_first_nodes(config_, model, result, runs_.back().profile, time / 4, send);
        });
}

void Report::collect_illustration() {
    if (!illustrator_) return;
    SideProcess::Results results = illustrator_->collect();
    illustrator_.reset();
    is_cut_short_ |= !results.is_finished;
    if (const auto profile = results.texts.extract("profile"))
        runs_.back().recounted_profile = profile.mapped();
    answer_.illustration.merge(results.texts);
}

std::string Report::input_contents() {
    if (input_hasher_) {
        SideProcess::Results results = input_hasher_->collect(Clock::now());
        return results.is_finished ? results.texts["input"] : "the run ended before it was hashed";
    }
    std::error_code error;
    return config_.input && is_regular_file(*config_.input, error)
               ? run::contents_of(*config_.input)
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
    Run& run = runs_.back();
    ++run.by_status.at(static_cast<std::size_t>(result.status));
    run.nodes += result.statistics.nodes;
    run.time += result.time;
    keep_if_slow(instance, result);
    if (instance != 1) return;
    goal_ = result.goal;
    run.first.emplace(run.label, instance, result);
    if (result.objective && result.goal == Goal::best)
        run.values.add(result.time, *result.objective);
    if (result.bound) run.bounds.add(result.time, *result.bound);
    if (model != nullptr) take_answer(*model, result);
    if (answer_.verdict.empty()) answer_.verdict = verdict(result);
}

void Report::keep_if_slow(std::uint64_t instance, const solver::Conclusion& result) {
    constexpr std::size_t most_rows = 25;
    if (slowest_.size() == most_rows) {
        if (result.time <= slowest_.front().time) return;
        std::ranges::pop_heap(slowest_, std::greater{}, &Summary::time);
        slowest_.pop_back();
    }
    slowest_.emplace_back(runs_.back().label, instance, result);
    std::ranges::push_heap(slowest_, std::greater{}, &Summary::time);
}

void Report::write_run(JsonWriter& json, const Run& run) {
    std::uint64_t instances = 0;
    std::string statuses;
    for (std::size_t status = 0; status < run.by_status.size(); ++status) {
        instances += run.by_status.at(status);
        if (run.by_status.at(status) != 0)
            statuses += fmt::format("{}{} {}", statuses.empty() ? "" : ", ",
                                    grouped(run.by_status.at(status)), status_names.at(status));
    }
    json.object("").text("label", run.label).number("instances", instances);
    write_cells(json, "totals", {run.label, statuses, duration_text(run.time), grouped(run.nodes)});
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

std::string Report::page_data(const std::vector<std::string>& faults) {
    const auto illustration = [&](const char* name, const char* otherwise) {
        return answer_.illustration.try_emplace(name, otherwise).first->second;
    };
    JsonWriter json;
    json.text("problem", config_.plugin->name())
        .text("summary", config_.plugin->summary())
        .text("goal", name_of(goal_))
        .text("input", config_.input.value_or("").filename().string())
        .text("verdict", answer_.verdict)
        .literal("text", illustration("text", R"("")"))
        .literal("picture", illustration("picture", "null"))
        .literal("tree", illustration("tree", "null"))
        .literal("shapes", illustration("shapes", "[]"))
        .boolean("cutShort", is_cut_short_)
        .text("config", config_yaml(config_))
        .boolean("compared", !config_.compared.empty());
    write_cells(
        json, "faults",
        {faults.begin(), faults.begin() + std::min<std::ptrdiff_t>(20, std::ssize(faults))});
    write_cells(json, "headings", summary_headings(config_.goal));
    json.array("runs");
    for (const Run& run : runs_) write_run(json, run);
    json.close().array("slowest");
    std::ranges::sort(slowest_, std::greater{}, &Summary::time);
    for (const Summary& row : slowest_) write_cells(json, "", row.cells());
    json.close().array("facts");
    write_cells(json, "", {"model", model_});
    for (const run::Fact& fact : circumstances(config_, input_contents()))
        write_cells(json, "", {fact.name, fact.value});
    return json.finish();
}

void Report::write(const std::vector<std::string>& faults) {
    try {
        collect_illustration();
        fill_in(page_, "/* data */", safe_in_script(page_data(faults)));
        output_.write(page_);
        output_.close();
        log::info("the report is in " + config_.report_file->string());
    } catch (...) {
        log::error("the report was not written: " +
                   exit_reason_for(std::current_exception()).message);
    }
}

}  // namespace bt::cli
