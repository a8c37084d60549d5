// Branch and cut: the linear relaxation is solved at every node, and says where to branch. Short
// dives that round its solution take turns with the search for a proof.
#pragma once

#include <cstdint>
#include <optional>

#include "constraints/search/learning/learning_search.hpp"

namespace bt::cp {

class RelaxedSearch : public LearningSearch {
public:
    static double weight_for(const CompiledModel& model);
    RelaxedSearch(const CompiledModel& model, const bt_search_setup& setup)
        : LearningSearch(model, setup, 3 << 20) {
        use_dominance();
    }

private:
    enum class Task : std::uint8_t { none, root, dive, tree };

    Event search(const Effort& limit, Gain& ceiling) override;
    double promise() const override;
    bool begin_task();
    void publish_root();

    Task task_ = Task::none;
    std::uint64_t last_conflict_ = 0;
    Gain root_level_ = no_gain;
    std::optional<RelaxedSolution::Bounds> bounds_;  // once the root is solved
    Effort at_root_;                                 // by then
    std::uint64_t trees_ = 0;
    double dive_credit_ = 0;  // in work
    double dive_share_ = 1;
};

}  // namespace bt::cp
