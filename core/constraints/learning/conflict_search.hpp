// Decide, propagate, and learn a clause from each contradiction.
#pragma once

#include <bt/abi.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "constraints/learning/analysis.hpp"
#include "constraints/learning/audit.hpp"
#include "constraints/learning/relaxation_budget.hpp"
#include "constraints/learning/targets.hpp"
#include "constraints/plain/plain_face.hpp"

namespace bt::cp {

// How decisions are made.
struct Style {
    enum class Order : std::uint8_t { model, activity, hints };
    enum class Values : std::uint8_t { model, saved, best, relaxed };
    Order order = Order::model;
    Values values = Values::model;
    Literal assumption = always;  // the first decision
    double decay = 0.95;
};

// Each is a total since the search began.
struct Effort {
    std::uint64_t work = 0, nodes = 0, conflicts = 0, restarts = 0, clauses = 0, propagations = 0;
};

class ConflictSearch {
public:
    enum class Event : std::uint8_t { paused, solution, assumption_refuted, refuted };

    ConflictSearch(const PlainFace& face, const bt_shared& shared, std::uint64_t seed);

    // Until one of the work, the nodes and the conflicts of `limit`, or until the host wants it.
    Event run(const Style& style, const Effort& limit);
    void restart();

    // These are for the base level. What they add may refute it.
    void require(Literal literal);
    // A glue of 0 makes it last.
    void add_clause(std::vector<Literal> literals, std::size_t glue);
    bool is_refuted() const { return is_refuted_; }
    bool is_at_base() const { return engine_.level() == base_level_; }

    // `assume` takes a literal as given, unless it fails at once. What is learnt from then on holds
    // only under it, so `forget_assumptions` deletes all that was learnt.
    void open_assumptions();
    bool assume(Literal literal);
    void forget_assumptions();

    void set_hints(std::vector<VariableValue> hints);
    void set_memory(std::size_t bytes) { allowance_ = memory_ = bytes; }
    void use_relaxation();
    void audit_with(const Audit* audit) { audit_ = audit; }
    // Short clauses are copied here as they are learnt.
    void export_to(std::vector<Lesson>* lessons) { exported_ = lessons; }

    Engine& engine() { return engine_; }
    const Engine& engine() const { return engine_; }
    Targets& targets() { return targets_; }
    Activity& activity() { return activity_; }
    Random& random() { return random_; }
    Effort effort() const;
    std::uint64_t glue_so_far() const { return glue_; }
    std::size_t greatest_depth() const { return greatest_depth_; }
    std::size_t bytes();

private:
    struct Place {
        Cursor cursor;
        std::uint32_t hint = 0;
    };

    bool propagate();
    bool learn(double decay);
    void refute();
    void backtrack(std::size_t level);
    void reduce_clauses();
    std::optional<Literal> choose(const Style& style);
    std::optional<Value> target_of(View x, Style::Values values) const;
    Literal towards(View x, Value value) const;

    const PlainFace& face_;
    const bt_shared& shared_;
    Engine engine_;
    bool is_refuted_;
    Activity activity_{engine_};
    Analysis analysis_{engine_, activity_};
    Targets targets_;
    RelaxationBudget relaxation_;
    Random random_;
    std::vector<float> weights_;
    bool uses_weights_ = false;
    std::vector<VariableValue> hints_;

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
    std::vector<Lesson>* exported_ = nullptr;
};

}  // namespace bt::cp
