#include "cli/report/illustration.hpp"

#include <algorithm>

#include "cli/config/units.hpp"
#include "cli/output/formats/json_writer.hpp"
#include "cli/report/sections.hpp"
#include "search/job/job.hpp"
#include "solve/instance_search.hpp"

namespace bt::cli {

void AnswerIllustration::draw_solution(const host::Replay& solution) {
    constexpr std::size_t longest_text = 50'000;
    const std::string text = solution.text();
    send_("text",
          json_text(shortened(text, longest_text) +
                    (text.size() > longest_text ? "\n[the rest is in the run's output]" : "")));
    const std::string picture = pictures_.add([&](const bt_picture& out) { solution.draw(out); });
    send_("shapes", pictures_.shapes_json());
    send_("picture", picture);
}

void AnswerIllustration::draw_tree(const host::Replay* solution, Seconds time) {
    const Clock::time_point start = Clock::now();
    std::optional<host::Path> way;
    if (solution != nullptr)
        way =
            solution->is_assignment() ? host::path_to(model_, solution->path()) : solution->path();
    search::Outline outline = search::outline_of(model_, way ? &*way : nullptr,
                                                 solution == nullptr ? 0 : solution->gain(),
                                                 start + on_the_clock(time / 2));
    if (outline.nodes.empty()) return;
    tree_.emplace(model_, std::move(outline), solution);
    send_tree();
    tree_->draw_states(pictures_, start + on_the_clock(time));
    send_tree();
}

void AnswerIllustration::draw_refused_choices(Seconds time) {
    if (!tree_) return;
    tree_->draw_refused_choices(pictures_, Clock::now() + on_the_clock(time));
    send_tree();
}

void AnswerIllustration::send_tree() const {
    send_("shapes", pictures_.shapes_json());
    if (tree_) send_("tree", tree_->json());
}

void recount_first_nodes(const Config& config, const host::Model& model,
                         const solver::Conclusion& result, const search::Profile& sampled,
                         Seconds time, const SideProcess::Send& send) {
    constexpr std::uint64_t most_nodes = search::Profile::counted_at_first;
    const std::uint64_t nodes = result.statistics.nodes;
    if (sampled.counted().nodes() >= std::min(nodes, most_nodes)) return;

    system::Cores one_core(1);
    one_core.take();
    system::MemoryBudget memory(config.memory, system::MemoryBudget::Covers::reservations);
    search::Resources resources{one_core,    memory,      config.limits, {},
                                config.seed, config.keep, config.cutoff};
    const bool was_stopped = result.stopped_by != Stop::none;
    resources.limits.nodes = was_stopped ? std::min(nodes, most_nodes) : most_nodes;
    resources.limits.time = time;
    search::Listener unheard;
    search::Job job(model, resources, unheard, Clock::now());
    search::Profile again(search::Profile::Dives::counted);
    job.observers.profile = &again;
    solver::search_instance(job, *config.strategy, config.options);

    const std::uint64_t counted = again.counted().nodes();
    // Lanes and threads visit other nodes than a plain search, so a whole one stands for itself.
    const bool is_whole = !was_stopped && !is_limit(job.summary().stop);
    if (!is_whole && counted <= sampled.counted().nodes()) return;
    send("profile",
         is_whole ? profile_json(again.counted(), {}, counted)
                  : profile_json(again.counted(), sampled.sampled(), std::max(nodes, counted)));
}

}  // namespace bt::cli
