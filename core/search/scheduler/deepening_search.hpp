// Iterative deepening A* (Korf, 1985). Each pass searches all that beats an aim, and so proves the
// highest ceiling that it cut; the next aims just below that. Steps that cost nothing could keep a
// pass going for ever, so it has a limit on its depth too.
#pragma once

#include <cstdint>
#include <optional>

#include "search/engines/deepening_pass.hpp"
#include "search/scheduler/race.hpp"
#include "search/scheduler/search.hpp"

namespace bt::search {

class DeepeningSearch : public Search {
public:
    // A trial, on memory of its own, ends its turn when it finds that the model has cycles.
    DeepeningSearch(ProvingContext& context, Transpositions::Kind kind, Racer racer,
                    system::MemoryBudget* trial_memory = nullptr)
        : context_(context),
          known_(trial_memory != nullptr ? *trial_memory : context.resources.memory, kind),
          racer_(std::move(racer)),
          is_trial_(trial_memory != nullptr) {}

    const char* name() const override { return "deepening"; }
    bool is_ready() override { return true; }
    void run(std::uint64_t nodes) override;
    double promise() const override { return racer_.standing(); }

private:
    bool visit_the_root();
    void begin_pass();
    void end_pass();
    std::uint64_t nodes_allowed() const;

    ProvingContext& context_;
    Transpositions known_;
    std::optional<DeepeningPass> pass_;
    Racer racer_;
    bool is_trial_;
    bool has_begun_ = false;
    Gain next_ceiling_ = unlimited;  // the highest that no pass has aimed below
    std::uint64_t depth_ = 0;        // that the last finished pass reached
    bool is_held_by_depth_ = false;  // the limit is tight, since a loose one was reached
    // How much further a pass goes than it must, so that it is a few times as large as the last.
    std::uint64_t aim_stride_ = 0, depth_stride_ = 0;
    std::uint64_t pass_nodes_ = 0, last_nodes_ = 0;
};

}  // namespace bt::search
