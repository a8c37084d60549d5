// The parts of a report that call the plugin again once the search is over. They run in a side
// process, and send what matters most first, in case time runs out. Each text is JSON, under the
// name that it has in page/data.js.
#pragma once

#include <optional>

#include "cli/config/config.hpp"
#include "cli/report/side_process.hpp"
#include "cli/report/tree_section.hpp"
#include "search/observe/profile.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {

// Sends `text`, `picture`, `tree` and `shapes`.
class AnswerIllustration {
public:
    AnswerIllustration(const host::Model& model, const SideProcess::Send& send)
        : model_(model), send_(send) {}

    void draw_solution(const host::Replay& solution);
    // The solution may be null.
    void draw_tree(const host::Replay* solution, Seconds time);
    // A plugin need not expect to draw a choice that it refuses, so nothing may come after this.
    void draw_refused_choices(Seconds time);

private:
    void send_tree() const;

    const host::Model& model_;
    const SideProcess::Send& send_;
    Pictures pictures_;
    std::optional<TreeSection> tree_;
};

// A run's plain dives are not counted by depth, for that would slow them. This repeats the start of
// the search with counting on, and sends a better `profile` than the run's own if it can.
void recount_first_nodes(const Config& config, const host::Model& model,
                         const solver::Conclusion& result, const search::Profile& sampled,
                         Seconds time, const SideProcess::Send& send);

}  // namespace bt::cli
