#include "cli/report/answer_section.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/output/formats/text_format.hpp"
#include "cli/report/tree_section.hpp"

namespace bt::cli {

void AnswerSection::take_listed(const host::Replay& solution) {
    if (has_listed_.exchange(true)) return;
    gain_ = solution.gain();
    listed_path_ = solution.path();
}

void AnswerSection::take_result(const host::Model* model, const solver::Conclusion& result,
                                RunSection& run, Seconds time) {
    if (verdict_.empty() && model == nullptr) verdict_ = verdict(result);
    if (model == nullptr) return;
    const bool optimising = model->goal() == Goal::best;
    const bool better =
        result.solution && (!gain_ || (optimising && result.solution->gain() > *gain_));
    const bool proved = result.status != Status::feasible && result.status != Status::unknown;
    if (better) gain_ = result.solution->gain();
    if (better || verdict_.empty() || (proved && !is_proved_)) {
        verdict_ = verdict(result);
        is_proved_ = proved;
    }
    illustrated_run_ = &run;
    const bool of_answer = better || model_.empty();
    if (of_answer) illustration_.clear();
    // The least is for a run that has reached its own limit.
    constexpr Bytes least_memory = Bytes{8} << 20;
    constexpr Bytes most_memory = Bytes{64} << 20;
    const Bytes unused = config_.memory - std::min(config_.memory, system::resident_memory());
    // The model is about to be freed, and the result must not wait, so a copy of the process goes
    // on.
    illustrator_.emplace(
        time, std::clamp(unused, least_memory, most_memory),
        [&](const SideProcess::Send& send) { illustrate(*model, result, of_answer, time, send); });
    if (!model_.empty()) return;
    model_ = fmt::format("{}, version {}; kernel {}", model->type().name, model->type().version,
                         result.kernel);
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
    if (of_answer && shown) {
        constexpr std::size_t longest_text = 50'000;
        const std::string text = shown->text();
        send("text",
             json_text(shortened(text, longest_text) +
                       (text.size() > longest_text ? "\n[the rest is in the run's output]" : "")));
        send_drawn("picture", pictures.add([&](const bt_picture& out) { shown->draw(out); }));
    }
    const Clock::time_point start = Clock::now();
    std::optional<TreeSection> tree;
    if (of_answer && parts.has_tree(config_))
        tree.emplace(model, shown, start + on_the_clock(time / 4));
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

void AnswerSection::write(JsonWriter& json) const {
    const auto write_part = [&](const std::string& name, std::string_view otherwise) {
        const auto part = illustration_.find(name);
        json.literal(name, part == illustration_.end() ? otherwise : part->second);
    };
    json.text("verdict", verdict_).boolean("cutShort", is_cut_short_);
    write_part("text", R"("")");
    write_part("picture", "null");
    write_part("tree", "null");
    write_part("shapes", "[]");
}

}  // namespace bt::cli
