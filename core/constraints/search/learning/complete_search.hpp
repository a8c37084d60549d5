// Searches all of a model, and so can prove. It changes its mode at each restart, and the modes
// share what they learn.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "constraints/search/cdcl/saved_clauses.hpp"
#include "constraints/search/learning/learning_search.hpp"

namespace bt::cp {

class CompleteSearch : public LearningSearch {
public:
    CompleteSearch(const CompiledModel& model, const bt_search_setup& setup,
                   std::span<const std::vector<VariableValue>> known_solutions);

    CompleteSearch(const CompiledModel& model, const bt_search_setup& setup)
        : CompleteSearch(model, setup, model.presolved().known_solutions) {}

    void hint(const std::vector<VariableValue>& hints) override;
    std::string share(bool all) override;
    void hear(std::string_view bytes) override;

private:
    // A mode, and what it has had and done.
    struct ModeAccount {
        enum class Aim : std::uint8_t { next_solution, bound };
        BranchingMode mode;
        Restarts restarts;
        double share;
        Aim aim = Aim::next_solution;
        std::uint64_t runs = 0;
        double due = 0;   // its work over its share; the lowest goes next
        double glue = 0;  // of its recent clauses
    };
    struct Run {
        ModeAccount* account;
        BranchingMode mode;
        Effort start;
        std::uint64_t glue_before;
        std::uint64_t last_conflict;
    };

    Event search(const Effort& limit, Gain& ceiling) override;
    double promise() const override;
    bool bisect_bound();
    void open_accounts();
    void update_root(Gain ceiling);
    void begin_run();
    void end_run(Event event);
    Literal aim_of(const ModeAccount& account) const;
    double weight_of(const ModeAccount& account) const;
    void block_solution();

    bool follows_branching_;
    std::optional<Audit> audit_;
    std::vector<ModeAccount> accounts_;
    ModeAccount hinted_;
    std::optional<Run> run_;
    Gain root_level_ = no_gain;  // the one that the root has been told to beat
    bool has_relaxation_ = false, has_dominance_ = false;
    std::uint64_t work_at_inprocessing_ = 0;
    Value stride_ = 0;    // by how much more than 1 the next solution should be better
    double reach_ = 0.5;  // of a probe: the part of the gap that it tries to refute
    Value unrefuted_gain_ = -largest_value;  // by propagation alone
    std::vector<Literal> blocking_;

    std::optional<std::uint64_t> signature_;
    SavedClauses outbox_;
    std::vector<SavedClauses::Clause> inbox_;
    std::vector<Value> shared_bounds_;
};

}  // namespace bt::cp
