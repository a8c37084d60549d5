#include "cli/report/answer_section.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/output/formats/text_format.hpp"
#include "cli/report/illustration.hpp"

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
    start_illustration(*model, result, better || model_.empty(), time);
    if (!model_.empty()) return;
    model_ = fmt::format("{}, version {}; kernel {}", model->type().name, model->type().version,
                         result.kernel);
}

// The model is about to be freed, and the result must not wait, so a copy of the process goes on.
void AnswerSection::start_illustration(const host::Model& model, const solver::Conclusion& result,
                                       bool of_answer, Seconds time) {
    // The least is for a run that has reached its own limit.
    constexpr Bytes least_memory = Bytes{8} << 20;
    constexpr Bytes most_memory = Bytes{64} << 20;
    const Bytes unused = config_.memory - std::min(config_.memory, system::resident_memory());
    const TreeParts parts(model);
    const RunSection& run = *illustrated_run_;
    if (of_answer) illustration_.clear();
    illustrator_.emplace(
        time, std::clamp(unused, least_memory, most_memory), [&](const SideProcess::Send& send) {
            AnswerIllustration illustration(model, send);
            if (of_answer) {
                std::optional<host::Replay> listed;
                if (listed_path_) listed.emplace(model, *listed_path_);
                const std::optional<host::Replay>& shown = listed ? listed : result.solution;
                if (shown) illustration.draw_solution(*shown);
                if (parts.has_tree(config_))
                    illustration.draw_tree(shown ? &*shown : nullptr, time / 2);
            }
            if (parts.has_profile(run.strategy, result.goal))
                recount_first_nodes(config_, model, result, run.profile, time / 4, send);
            send(SideProcess::finished_mark, "");
            illustration.draw_refused_choices(time / 8);
        });
}

void AnswerSection::collect_illustration() {
    if (!illustrator_) return;
    SideProcess::Results results = illustrator_->collect();
    illustrator_.reset();
    is_cut_short_ |= !results.is_finished;
    if (const auto profile = results.texts.extract("profile"))
        illustrated_run_->recounted_profile = profile.mapped();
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
