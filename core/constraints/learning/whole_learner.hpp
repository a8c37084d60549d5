// Searches all of a model, and so can prove. It changes its style at each restart, and the styles
// share what they learn.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "constraints/learning/knowledge.hpp"
#include "constraints/learning/learner.hpp"

namespace bt::cp {

class WholeLearner : public Learner {
public:
    WholeLearner(const PlainFace& face, const bt_learner_setup& setup,
                 std::span<const std::vector<VariableValue>> known_solutions);

    void hint(const std::vector<VariableValue>& hints) override;
    std::string share(bool all) override;
    void hear(std::string_view bytes) override;

private:
    // A style, and what it has had and done.
    struct Arm {
        enum class Aim : std::uint8_t { next_solution, bound };
        Style style;
        Restarts restarts;
        double share;
        Aim aim = Aim::next_solution;
        std::uint64_t runs = 0;
        double due = 0;   // its work over its share; the lowest goes next
        double glue = 0;  // of its recent clauses
    };
    struct Run {
        Arm* arm;
        Style style;
        Effort start;
        std::uint64_t glue_before;
        std::uint64_t last_conflict;
    };

    Event search(const Effort& limit, Gain& ceiling) override;
    void make_arms();
    void update_root(Gain ceiling);
    void begin_run();
    void end_run(Event event);
    Literal aim_of(const Arm& arm) const;
    double weight_of(const Arm& arm) const;
    void block_solution();

    bool follows_branching_;
    std::optional<Audit> audit_;
    std::vector<Arm> arms_;
    Arm hinted_;
    std::optional<Run> run_;
    Gain root_level_ = no_gain;  // the one that the root has been told to beat
    bool has_relaxation_ = false;
    Value stride_ = 0;    // by how much more than 1 the next solution should be better
    double reach_ = 0.5;  // of a probe: the part of the gap that it tries to refute
    std::vector<Literal> blocking_;

    std::optional<std::uint64_t> signature_;
    std::vector<Lesson> outbox_, inbox_;
    std::vector<Value> shared_bounds_;
};

}  // namespace bt::cp
