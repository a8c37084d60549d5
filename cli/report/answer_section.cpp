#include "cli/report/answer_section.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/report/front_end.hpp"
#include "cli/report/tree_section.hpp"

namespace bt::cli {

void AnswerSection::take_listed(const host::Replay& solution) {
    if (has_listed_.exchange(true)) return;
    listed_path_ = solution.path();
}

void AnswerSection::take_result(const host::Model* model, const solver::Conclusion& result,
                                RunSection& run, Seconds time) {
    const bool stands_for_all = joint_.add(
        *run.featured, result.solution ? std::optional(result.solution->gain()) : std::nullopt);
    if (model == nullptr) return;
    illustrated_run_ = &run;
    const bool of_answer = stands_for_all || model_.empty();
    if (of_answer) kept_ = result.kept.size();
    if (of_answer) illustration_.clear();
    // The least is for a run that has reached its own limit.
    constexpr Bytes least_memory = Bytes{8} << 20;
    constexpr Seconds least_for_answer{0.4};  // the rest keeps to `time`
    constexpr Bytes most_memory = Bytes{64} << 20;
    const Bytes unused = config_.memory - std::min(config_.memory, system::resident_memory());
    // The model is about to be freed, and the result must not wait, so a copy of the process goes
    // on.
    illustrator_.emplace(
        std::max(time, least_for_answer), std::clamp(unused, least_memory, most_memory),
        [&](const SideProcess::Send& send) { illustrate(*model, result, of_answer, time, send); });
    if (!model_.empty()) return;
    model_ = fmt::format("{}, version {}; kernel {}", model->type().name, model->type().version,
                         result.kernel);
}

// The text of the first is sent before any picture is tried.
void AnswerSection::send_solutions(const host::Model& model, const host::Replay& first,
                                   const solver::Conclusion& result, Pictures& pictures,
                                   Clock::time_point until, const SideProcess::Send& send) const {
    std::vector<std::string> solutions;
    const auto send_all = [&] {
        send("shapes", pictures.shapes_json());
        send("solutions", fmt::format("[{}]", fmt::join(solutions, ",")));
    };
    const auto add = [&](const host::Replay& solution, std::size_t longest_text) {
        const std::string text = solution.text();
        const auto json_with = [&](const std::string& picture) {
            return JsonWriter()
                .text("objective", solution.objective() ? solution.objective()->text() : "")
                .text("text",
                      shortened(text, longest_text) +
                          (text.size() > longest_text ? "\n[the rest is in the run's output]" : ""))
                .literal("picture", picture)
                .boolean("isPictureLeftOut", pictures.is_full())
                .finish_value();
        };
        solutions.push_back(json_with("null"));
        if (solutions.size() == 1) send_all();
        solutions.back() =
            json_with(pictures.add([&](const bt_picture& out) { solution.draw(out); }));
    };
    if (config_.front_end != nullptr) send("forFrontEnd", first.text());
    add(first, 50'000);
    send_all();
    constexpr std::size_t most_solutions = 20;
    if (result.kept.size() <= 1) return;
    while (solutions.size() < std::min(result.kept.size(), most_solutions) && Clock::now() < until)
        add(solver::replayed(model, result.kept[solutions.size()]), 10'000);
    send_all();
}

// It sends what matters most first, in case time runs out. Each text is JSON, under the name that
// it has in page/data.js.
void AnswerSection::illustrate(const host::Model& model, const solver::Conclusion& result,
                               bool of_answer, Seconds time, const SideProcess::Send& send) const {
    const TreeParts parts(model);
    Pictures pictures;
    const auto send_drawn = [&](const char* name, const std::string& json) {
        send("shapes", pictures.shapes_json());
        send(name, json);
    };
    std::optional<host::Replay> listed;
    if (of_answer && listed_path_) listed.emplace(model, *listed_path_);
    const std::optional<host::Replay>& shown = listed ? listed : result.solution;
    if (of_answer && shown)
        send_solutions(model, *shown, result, pictures, Clock::now() + on_the_clock(time / 4),
                       send);
    const Clock::time_point start = Clock::now();
    std::optional<TreeSection> tree;
    if (of_answer && parts.has_tree(config_))
        tree.emplace(model, shown, config_.cutoff, start + on_the_clock(time / 4));
    if (tree && tree->empty()) tree.reset();
    if (tree) {
        send_drawn("tree", tree->json());
        tree->draw(TreeSection::Steps::taken, pictures, start + on_the_clock(time / 2));
        send_drawn("tree", tree->json());
    }
    if (parts.has_profile(illustrated_run_->strategy, result.goal))
        send("profile", illustrated_run_->recount(config_, model, time / 4));
    send(SideProcess::finished_mark, "");
    // A plugin need not expect to draw a choice that it refuses, so nothing may come after this.
    if (!tree) return;
    tree->draw(TreeSection::Steps::refused, pictures, Clock::now() + on_the_clock(time / 8));
    send_drawn("tree", tree->json());
}

void AnswerSection::collect_illustration() {
    if (!illustrator_) return;
    SideProcess::Results results = illustrator_->collect();
    illustrator_.reset();
    is_cut_short_ |= !results.is_finished;
    illustrated_run_->recounted_profile = results.texts["profile"];
    illustration_.merge(results.texts);
}

void AnswerSection::write(JsonWriter& json, Seconds time) const {
    const auto write_part = [&](const std::string& name, std::string_view otherwise) {
        const auto part = illustration_.find(name);
        json.literal(name, part == illustration_.end() ? otherwise : part->second);
    };
    joint_.write(json);
    const auto text = illustration_.find("forFrontEnd");
    json.text("ownOutput",
              text == illustration_.end()
                  ? ""
                  : shortened(config_.front_end->output_for(text->second, time), 50'000))
        .number("kept", kept_)
        .boolean("cutShort", is_cut_short_);
    write_part("solutions", "[]");
    write_part("tree", "null");
    write_part("shapes", "[]");
}

}  // namespace bt::cli
