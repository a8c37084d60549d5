#include "constraints/engine/engine.hpp"

#include <algorithm>
#include <bit>
#include <bt/stop.hpp>
#include <new>
#include <utility>

#include "constraints/engine/cycles.hpp"

namespace bt::cp {

bool Engine::start() {
    if (learns_) clauses_ = std::make_unique<ClauseStore>();
    return propagate_root(0);
}

bool Engine::grow(Network larger) {
    assert(learns_ && levels_.empty() && trail_.size() == 0);
    if (larger.failure) return false;
    assert(larger.variables >= variables());
    const std::size_t known_clauses = network_->clauses.size();
    grown_ = std::make_unique<Network>(std::move(larger));
    queue_ = Queue(*grown_);
    if (adapts_) yields_.resize(grown_->propagators.size());
    use(*grown_);
    return propagate_root(known_clauses);
}

bool Engine::propagate_root(std::size_t first_new_clause) {
    start_from(network_->initial);
    if (network_->failure) return false;
    if (learns_) {
        bounds_ = own_.bounds.data();
        for (std::size_t number = first_new_clause; number < network_->clauses.size(); ++number)
            clauses_->add(*this, network_->clauses[number], 0);
    }
    for (const Literal bound : network_->narrowed_bounds) record(bound, {});
    for (std::uint32_t id = 0; id < network_->propagators.size(); ++id) queue_.push(id);
    for (const Literal fact : network_->facts) {
        if (!set(fact, Cause{})) return false;
    }
    for (Var var = 0; var < 2 * network_->variables; ++var) {
        if (!follow_edges(var)) return false;
    }
    if (!propagate()) return false;
    if (learns_) collect_clauses();
    return true;
}

void Engine::start_from(std::span<const Value> state) {
    own_state_.assign(state.begin(), state.end());
    attach(own_state_);
}

void Engine::attach(std::span<Value> state) {
    bounds_ = state.data();
    cells_ = bounds_ + 2 * std::size_t{network_->variables};
    levels_.clear();
    trail_.clear();
    saved_.clear();
    followed_ = 0;
    queue_.clear();
    if (running_ != Queue::none) queue_.release(std::exchange(running_, Queue::none));
}

bool Engine::propagate() {
    running_ = Queue::none;
    checked_ = followed_;
    next_check_ = followed_ + changes_before_check;
    unchecked_steps_ = 0;
    look_at_ = work_ + work_between_looks;
    while (follow_trail(SIZE_MAX)) {
        if (queue_.empty()) {
            if (levels_.empty()) forget_root_changes();
            return true;
        }
        if (!run(queue_.pop())) break;
        look_for_stop();
    }
    queue_.clear();
    return false;
}

bool Engine::run(std::uint32_t id) {
    const PostedPropagator& posted = network_->propagators[id];
    if (!posted.traits.is_idempotent) queue_.release(id);
    running_ = id;
    ++propagations_;
    const bool may_skip =
        posted.traits.priority == Priority::redundant && adapts_ && !levels_.empty();
    if (!may_skip) work_ += posted.traits.cost;
    if (!(may_skip ? run_if_it_pays(id) : posted.propagator->propagate(*this))) {
        if (posted.traits.is_idempotent) queue_.release(id);
        return false;
    }
    running_ = Queue::none;
    if (!posted.traits.is_idempotent) return true;
    // Its own changes come first on the trail, and must not wake it. A hole is not on the
    // trail, so one that follows from them has tried to wake it already.
    has_new_hole_ = false;
    const bool holds = follow_trail(trail_.size());
    queue_.release(id);
    if (has_new_hole_) queue_.push(id);
    return holds;
}

bool Engine::run_if_it_pays(std::uint32_t id) {
    constexpr std::uint16_t most_fruitless_runs = 512;
    Yield& yield = yields_[id];
    if (yield.skips_left != 0) {
        --yield.skips_left;
        return true;
    }
    const PostedPropagator& posted = network_->propagators[id];
    const std::size_t changes = trail_.size() + saved_.size();
    work_ += posted.traits.cost;
    const bool holds = posted.propagator->propagate(*this);
    const int worth = !holds ? 48 : trail_.size() + saved_.size() != changes ? 3 : -1;
    yield.fruitless_runs = static_cast<std::uint16_t>(
        std::clamp<int>(yield.fruitless_runs - worth, 0, most_fruitless_runs));
    yield.skips_left = yield.fruitless_runs / 16;
    return holds;
}

inline bool Engine::follow(const Change& change) {
    const Var var = change.var;
    const unsigned reactions = reactions_[var];
    work_ += 3;
    if ((reactions & Network::has_triggers) != 0 && !fire_triggers(change)) return false;
    if ((reactions & Network::is_lazy_equality) != 0 && !follow_lazy_equality(var)) return false;
    if ((reactions & Network::has_equalities) != 0 && !settle_equalities(change)) return false;
    if (clauses_ && clauses_->watches(var) && !clauses_->propagate(*this, change)) return false;
    if ((reactions & Network::has_slacks) != 0) {
        const auto rise = static_cast<std::uint64_t>(change.bound - change.old_bound);
        for (const SlackShare& share : network_->slacks[var]) {
            const auto slack = static_cast<Value>(
                word(share.slack) - static_cast<std::uint64_t>(share.coefficient) * rise);
            set_cell(share.slack, slack);
            if (slack < cells_[share.slack + 1]) queue_.push(share.propagator);
            ++work_;
        }
    }
    if (bounds_[var] != change.bound) return true;  // a later change does the rest
    if ((reactions & Network::has_edges) != 0 && !follow_edges(var)) return false;
    if ((reactions & Network::has_bound_watchers) != 0)
        queue_.push_all(network_->bound_watchers[var]);
    if ((reactions & Network::has_fix_watchers) != 0 && change.bound + bounds_[var ^ 1] == 0)
        queue_.push_all(network_->fix_watchers[var >> 1]);
    return true;
}

bool Engine::follow_trail(std::size_t end) {
    while (followed_ < std::min(end, trail_.size())) {
        if (followed_ >= next_check_ && end == SIZE_MAX) [[unlikely]] {
            if (!check_convergence()) return false;
        }
        const Change change = trail_[followed_++];
        if (!follow(change)) return false;
        look_for_stop();
    }
    return true;
}

bool Engine::follow_lazy_equality(Var boolean) {
    const auto [var, value] = *lazy_equality(boolean);
    const Cause cause = Cause::of(Cause::lazy_equality, boolean, 0);
    ++work_;
    if ((boolean & 1) != 0) return remove({var}, value, cause);
    return set(View{var} >= value, cause) && set(View{var} <= value, cause);
}

bool Engine::fire_triggers(const Change& change) {
    const std::span<const Trigger> triggers = network_->triggers[change.var];
    auto next = triggers.begin();
    if (next->threshold <= change.old_bound)
        next = std::ranges::upper_bound(triggers, change.old_bound, {}, &Trigger::threshold);
    for (; next != triggers.end() && next->threshold <= change.bound; ++next) {
        const Trigger& trigger = *next;
        const Cause cause =
            Cause::of(Cause::trigger, change.var, network_->triggers.place_of(trigger));
        ++work_;
        const bool holds =
            trigger.kind == Trigger::bound
                ? set({trigger.target, bounds_[trigger.other] + trigger.value}, cause)
            : trigger.kind == Trigger::removal ? remove({trigger.target}, trigger.value, cause)
                                               : check_clause(trigger.other);
        if (!holds) return false;
    }
    return true;
}

bool Engine::check_clause(std::uint32_t number) {
    const Literal* open = &never;
    for (const Literal& literal : network_->clauses[number]) {
        if (is_false(literal)) continue;
        if (open != &never || is_true(literal)) return true;
        open = &literal;
    }
    return set(*open, Cause::of(Cause::model_clause, 0, number));
}

bool Engine::follow_edges(Var from) {
    const Value bound = bounds_[from];
    const std::span<const Edge> edges = network_->edges[from];
    work_ += edges.size() / 2;
    for (const Edge& edge : edges) {
        const Literal wanted{edge.to, bound + edge.gap};
        if (is_true(wanted)) continue;
        if (is_true(edge.condition())) {
            if (!set(wanted, Cause::of(Cause::edge, from, network_->edges.place_of(edge))))
                return false;
        } else if (is_false(wanted)) {
            set(~edge.condition(),
                Cause::of(Cause::edge_refuted, from, network_->edges.place_of(edge)));
        }
    }
    return true;
}

bool Engine::settle_equalities(const Change& change) {
    const Var var = change.var;
    const ValueSet& values = value_sets_[var >> 1];
    const Var* equalities = &equalities_[values.first_equality];
    const auto settle = [&](std::size_t place, Var negation) {
        ++work_;
        return equalities[place] == 0 ||
               set(truth_of(equalities[place] ^ negation), Cause::of(Cause::domain, var, place));
    };
    // The places that the bound has passed. The Boolean of a hole is false already.
    const std::size_t reached = place_in(values, var, change.bound);
    const auto rise = static_cast<std::size_t>(change.bound - change.old_bound);
    std::size_t place = (var & 1) == 0 ? reached - std::min(rise, reached) : reached + 1;
    const std::size_t end =
        (var & 1) == 0 ? reached : std::min<std::size_t>(place + rise, values.width);
    while (place < end) {
        const std::size_t index = values.first_word + place / 64;
        const std::uint64_t open = (word(index) & equality_bits_[index]) >> place % 64;
        if (open == 0) {
            place += 64 - place % 64;
            continue;
        }
        place += static_cast<std::size_t>(std::countr_zero(open));
        if (place >= end) break;
        if (!settle(place++, 1)) return false;
    }
    if (change.bound + bounds_[var ^ 1] != 0) return true;
    if (explains()) make_equality({var}, change.bound);
    return settle(reached, 0);
}

// Bounds that push each other round a cycle may take as many steps as the domains are wide.
bool Engine::check_convergence() {
    const std::size_t most_steps = 20'000 + 8 * std::size_t{network_->variables};
    const std::size_t steps = followed_ - checked_;
    const std::span<const Change> changes = trail().subspan(checked_);
    if (differences_.are_repetitive(*this, changes) &&
        !(refute_cycle(*this, changes) && differences_.relax(*this)))
        return false;
    unchecked_steps_ += steps;
    if (unchecked_steps_ >= most_steps && !cope_with_slow_convergence()) return false;
    checked_ = followed_;
    next_check_ = followed_ + std::min(std::max(2 * steps, changes.size()), most_steps);
    return true;
}

bool Engine::cope_with_slow_convergence() {
    constexpr std::size_t longest_trail = 1 << 24;
    throw_if_stopped();
    if (!explains()) compact();
    if (trail_.size() > longest_trail + 8 * std::size_t{network_->variables})
        throw std::bad_alloc();
    pay_for_trail();
    unchecked_steps_ = 0;
    return true;
}

void Engine::compact() {
    assert(!explains());
    const Level level = levels_.empty() ? Level{} : levels_.back();
    std::vector<bool> is_kept(2 * variables() + cells().size());
    const auto is_first = [&](std::size_t index) {
        const bool was_kept = is_kept[index];
        is_kept[index] = true;
        return !was_kept;
    };
    std::size_t kept = level.changes;
    for (std::size_t position = kept; position < followed_; ++position) {
        if (is_first(trail_[position].var)) trail_[kept++] = trail_[position];
    }
    std::shift_left(trail_.begin() + kept, trail_.end(),
                    static_cast<std::ptrdiff_t>(followed_ - kept));
    trail_.truncate(trail_.size() - (followed_ - kept));
    followed_ = kept;
    kept = level.saved;
    for (std::size_t position = kept; position < saved_.size(); ++position) {
        if (is_first(2 * variables() + saved_[position].index)) saved_[kept++] = saved_[position];
    }
    saved_.truncate(kept);
}

void Engine::forget_root_changes() {
    if (learns_) {
        for (const Change& change : trail_) {
            latest_[change.var] = 0;
            root_bounds_[change.var] = bounds_[change.var];
        }
    }
    trail_.clear();
    saved_.clear();
    followed_ = 0;
}

void Engine::backtrack(std::size_t level) {
    if (level >= levels_.size()) return;
    const Level mark = levels_[level];
    for (std::size_t position = trail_.size(); position-- > mark.changes;) {
        const Change& change = trail_[position];
        assert(bounds_[change.var] > change.old_bound);
        bounds_[change.var] = change.old_bound;
        if (learns_) latest_[change.var] = change.previous;
    }
    for (std::size_t position = saved_.size(); position-- > mark.saved;)
        cells_[saved_[position].index] = saved_[position].value;
    trail_.truncate(mark.changes);
    saved_.truncate(mark.saved);
    stored_.truncate(mark.stored);
    levels_.resize(level);
    followed_ = mark.changes;
    queue_.clear();
    running_ = Queue::none;
}

}  // namespace bt::cp
