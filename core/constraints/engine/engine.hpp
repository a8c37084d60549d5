// Runs a network: propagates changes until nothing more follows, and backtracks.
#pragma once

#include <bt/stop.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "constraints/engine/clause_store.hpp"
#include "constraints/engine/differences.hpp"
#include "constraints/engine/store.hpp"

namespace bt::cp {

class Engine : public Store {
public:
    // It has no state until `start` or `attach`.
    Engine(const Network& network, bool adapts) : Store(network, adapts) {
        if (adapts) yields_.resize(network.propagators.size());
    }
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    // Propagates the initial domains. False if they fail.
    bool start();
    // Begins from a copy of a state at which nothing more follows.
    void start_from(std::span<const Value> state);
    // Works in place on such a state, which cannot be restored.
    void attach(std::span<Value> state);

    // False at a contradiction, after which only `backtrack` or `attach` may follow.
    bool propagate();

    std::size_t level() const { return levels_.size(); }
    // Nothing is waiting to be propagated.
    void open_level() {
        assert(followed_ == trail_.size() && queue_.empty());
        pay_for_trail();
        levels_.push_back({trail_.size(), saved_.size(), stored_.size()});
    }
    void backtrack(std::size_t level);
    // Shortens the trail of this level, where one variable has changed many times. It is not for a
    // store that explains.
    void compact();

    // Of the last contradiction.
    Source conflict_source() const;
    std::vector<std::uint32_t>& conflict_variables();

    std::span<const Change> trail() const { return trail_; }
    std::uint64_t work() const { return work_; }
    // Throws CallStopped, but only once the latest propagation and its analysis have been long.
    void look_for_stop() {
        if (work_ < look_at_) [[likely]]
            return;
        look_at_ = work_ + work_between_looks;
        throw_if_stopped();
        pay_for_trail();
    }
    // The redundant propagators all run again, however little they have found.
    void forget_yields() { std::ranges::fill(yields_, Yield{}); }
    std::uint64_t propagations() const { return propagations_; }

    // The rest is for a store that learns. Positions are on the trail.
    // At the root, it takes a network that a Builder has made from this engine, and keeps its
    // learnt clauses. False if the new constraints fail.
    bool grow(Network larger);
    ClauseStore& clauses() { return *clauses_; }
    std::size_t first_position_after(std::size_t level) const { return levels_[level].changes; }
    // 1 + the position at which a true literal became so; 0 if it holds at the root.
    std::uint32_t origin_of(Literal literal) const {
        assert(is_true(literal));
        std::uint32_t last = latest_[literal.var];
        while (last != 0 && trail_[last - 1].old_bound >= literal.bound)
            last = trail_[last - 1].previous;
        return last;
    }
    // These append true literals: that force a change up to this bound, or that cannot all hold.
    void explain(std::size_t position, Value bound, std::vector<Literal>& literals);
    void explain_conflict(std::vector<Literal>& literals);
    // Deletes the marked clauses that are no change's cause.
    void collect_clauses() { clauses_->collect(*this, trail_); }

private:
    static constexpr std::uint64_t work_between_looks = 100'000;
    static constexpr std::size_t changes_before_check = 100;

    // What a redundant propagator has found lately.
    struct Yield {
        std::uint16_t fruitless_runs = 0;
        std::uint16_t skips_left = 0;
    };

    bool propagate_root(std::size_t first_new_clause);
    bool follow_lazy_equality(Var boolean);
    bool follow_trail(std::size_t end);
    bool follow(const Change& change);
    bool fire_triggers(const Change& change);
    bool check_clause(std::uint32_t number);
    bool follow_edges(Var from);
    bool settle_equalities(const Change& change);
    bool run(std::uint32_t id);
    bool run_if_it_pays(std::uint32_t id);
    bool check_convergence();
    bool cope_with_slow_convergence();
    void explain(Cause cause, Literal literal, Explanation& why);
    void forget_root_changes();

    std::unique_ptr<Network> grown_;
    std::vector<Value> own_state_;
    std::unique_ptr<ClauseStore> clauses_;
    std::size_t followed_ = 0;  // changes on the trail
    // Positions on the trail: since which, and at which, it looks for bounds that keep rising.
    std::size_t checked_ = 0, next_check_ = 0;
    std::size_t unchecked_steps_ = 0;  // since it last coped with slow convergence
    DifferenceGraph differences_;
    std::uint64_t look_at_ = UINT64_MAX;
    std::vector<Yield> yields_;
    std::vector<std::uint32_t> conflict_variables_;
    std::uint64_t propagations_ = 0;
};

}  // namespace bt::cp
