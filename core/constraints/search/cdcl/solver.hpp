// Conflict-driven clause learning: decide, propagate, and learn a clause from each contradiction.
#pragma once

#include <bt/abi.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "constraints/engine/builder.hpp"
#include "constraints/relaxation/budget.hpp"
#include "constraints/search/cdcl/analysis.hpp"
#include "constraints/search/cdcl/audit.hpp"
#include "constraints/search/cdcl/choice_branching.hpp"
#include "constraints/search/cdcl/fractional_branching.hpp"
#include "constraints/search/cdcl/saved_clauses.hpp"
#include "constraints/search/cdcl/saved_phases.hpp"
#include "constraints/search/compiled_model.hpp"
#include "constraints/search/schedules/chronological.hpp"

namespace bt::cp {

// How decisions are made.
struct BranchingMode {
    enum class Order : std::uint8_t {
        model,
        choices,  // see ChoiceBranching
        activity,
        hints,       // one that cannot be kept is passed over
        near_hints,  // or else the nearest value is taken
        near_hints_then_activity,
        // These solve the relaxation at every node, and are `activity` where there is none.
        pseudo_costs,
        rounding,
    };
    // `cheap` is `best`, but takes the lower side of a term of the objective (Nadel, 2019).
    enum class Values : std::uint8_t { model, saved, best, cheap };
    Order order = Order::model;
    Values values = Values::model;
    double decay = 0.95;

    bool follows_relaxation() const { return order >= Order::pseudo_costs; }
};

// Each is a total since the search began.
struct Effort {
    std::uint64_t work = 0, nodes = 0, conflicts = 0, restarts = 0, clauses = 0, propagations = 0;
    std::uint64_t cores = 0;
};

class CdclSolver {
public:
    enum class Event : std::uint8_t { paused, solution, assumptions_refuted, refuted };

    CdclSolver(const CompiledModel& model, const bt_shared& shared, std::uint64_t seed);

    // Until one of the work, the nodes and the conflicts of `limit`, or until the host wants it.
    Event run(const BranchingMode& mode, const Effort& limit);
    void restart();

    // These are for the base level. What they add may refute it.
    void require(Literal literal);
    // A glue of 0 makes it last.
    void add_clause(std::vector<Literal> literals, std::size_t glue);
    bool is_refuted() const { return is_refuted_; }
    bool is_at_base() const { return engine_.level() == base_level_; }

    // Adds variables and constraints, at the root. `extend` returns the variables that a solution
    // must fix, beyond those of the model.
    void grow(const std::function<std::vector<View>(Builder&)>& extend);

    // From now on a solution must have these literals. What is learnt holds without them too.
    void assume(std::vector<Literal> assumptions);
    // After `assumptions_refuted`: some of them that cannot all hold.
    std::vector<Literal> core();

    // A subproblem takes literals as given, and leaves them out of its clauses, which keeps those
    // short. So all that was learnt is deleted when it is closed. `restrict_to` is false, and
    // changes nothing, if the literal fails at once.
    void open_subproblem();
    bool restrict_to(Literal literal);
    bool restrict_to(std::span<const Literal> literals);
    void close_subproblem();

    void set_hints(std::vector<VariableValue> hints);
    // For `choices` and `cheap`. The costs are the terms of the objective.
    void use_costs(std::span<const Term> costs);
    bool has_choices() const { return choices_.has_choices(); }
    void set_memory(std::size_t bytes) { allowance_ = memory_ = bytes; }
    // At the base level. In a subproblem it has only what is still open, and ends with that.
    void use_relaxation();
    Relaxation* relaxation() const { return relaxation_.relaxation(); }
    // It is solved for up to this much work as soon as the assumptions hold, as it is at a root.
    void relax_under_assumptions(std::uint64_t work) { work_to_relax_ = work; }
    void audit_with(const Audit* audit) { audit_ = audit; }
    // Short clauses are copied here as they are learnt.
    void export_to(SavedClauses* clauses) { exported_ = clauses; }

    // These are for the root, and stop after about this much work. The first tries both values of
    // Booleans, and keeps what follows from either. The second shortens good learnt clauses.
    void probe(std::uint64_t work);
    void vivify(std::uint64_t work);

    Engine& engine() { return engine_; }
    const Engine& engine() const { return engine_; }
    SavedPhases& phases() { return phases_; }
    Activity& activity() { return activity_; }
    Random& random() { return random_; }
    Effort effort() const;
    void count_node() { ++effort_.nodes; }
    std::uint64_t glue_so_far() const { return glue_; }
    std::size_t greatest_depth() const { return greatest_depth_; }
    std::size_t bytes();

private:
    struct Place {
        Cursor cursor;
        TaskCursor task;
        // Those before these are settled.
        std::uint32_t hint = 0, assumption = 0, column = 0, choice = 0;
    };

    bool propagate(const BranchingMode& mode);
    bool solve_relaxation();
    std::optional<Literal> follow_relaxation(const BranchingMode& mode);
    bool holds_after(Literal decision);
    bool learn(double decay);
    void refute();
    void backtrack(std::size_t level);
    void reduce_clauses();
    std::optional<Literal> follow_hints(bool takes_nearest);
    std::optional<Literal> follow_activity(BranchingMode::Values values);
    std::optional<Literal> choose(const BranchingMode& mode);
    std::optional<Value> phase_of(View x, BranchingMode::Values values) const;
    Literal towards(View x, Value value);

    const CompiledModel& model_;
    const bt_shared& shared_;
    Engine engine_;
    bool is_refuted_;
    Branching branching_;
    Activity activity_{engine_};
    Analysis analysis_{engine_, activity_};
    SavedPhases phases_;
    RelaxationBudget relaxation_;
    FractionalBranching fractions_;
    ChoiceBranching choices_;
    std::uint64_t work_to_relax_ = 0;
    std::uint64_t seen_solves_ = 0;  // of the relaxation, when its solution was found to be whole
    Var next_probe_ = 2;
    Random random_;
    std::vector<float> weights_;
    bool uses_weights_ = false;
    std::vector<Literal> assumptions_;
    std::vector<VariableValue> hints_;
    std::vector<bool> is_costly_;  // by signed variable

    Place place_;
    std::vector<Place> places_;  // as it was when each level was opened
    std::size_t base_level_ = 0;
    std::size_t most_clauses_;
    std::size_t allowance_ = SIZE_MAX;  // bytes for clauses
    std::size_t memory_ = SIZE_MAX;     // at which they are next reduced
    // Clauses that are causes on the trail cannot be deleted, and may pass the allowance.
    MemoryShare overdraft_{engine_.network().memory.account()};
    Effort effort_;
    std::uint64_t glue_ = 0;
    std::size_t greatest_depth_ = 0;
    const Audit* audit_ = nullptr;
    Value least_gain_ = INT64_MIN;  // that has been required
    SavedClauses* exported_ = nullptr;
};

}  // namespace bt::cp
