// The domains of the variables, the cells of the propagators, and the trail that restores both. It
// is all that a propagator sees.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "constraints/engine/explanation.hpp"
#include "constraints/engine/network.hpp"
#include "constraints/engine/queue.hpp"
#include "constraints/engine/trail_vector.hpp"

namespace bt::cp {

// Why a bound rose.
struct Cause {
    enum Kind : std::uint8_t {
        decision,
        trigger,         // of the variable `index`, at the place `detail`
        edge,            // likewise
        edge_refuted,    // likewise: its condition is made false
        domain,          // of the variable `index`; `detail` is a place in its value set
        holes,           // the old bound was one
        lazy_equality,   // the signed Boolean `index` is true
        propagator,      // number `index`, which is asked about `detail`
        stored,          // `index` literals from the place `detail`
        model_clause,    // number `detail`
        watched_clause,  // at `detail` in the clause store
    };
    Kind kind : 4 = decision;
    bool removes_old_bound : 1 = false;  // the rest explains only that this value is ruled out
    std::uint32_t index : 27 = 0;
    std::uint32_t detail = 0;

    static constexpr std::uint32_t most_indices = (1U << 27) - 1;
    static Cause of(Kind kind, std::size_t index, std::size_t detail) {
        return {kind, false, static_cast<std::uint32_t>(index) & most_indices,
                static_cast<std::uint32_t>(detail)};
    }
};

// As a reason: the propagator's `explain` will be asked, if the search ever needs to know.
struct Lazily {
    explicit Lazily(std::size_t its_detail) : detail(its_detail) {}
    std::size_t detail;
};

struct Change {
    Value old_bound;
    Value bound;
    Var var;
    std::uint32_t previous;  // 1 + the position of the change before it to this variable, or 0
    Cause cause;
};

// What a Boolean that was made during the search stands for: var == value.
struct LazyEquality {
    Var var;
    Value value;
};

// Invariants, outside a contradiction:
// - No domain is empty, and no bound is a hole.
// - Each change on the trail raises a bound, and its cause holds of the changes before it.
// - In a store that learns, a hole was there at the root, or the Boolean for its value is false.
class Store {
public:
    Value min(View x) const { return bounds_[x.var] + x.offset; }
    Value max(View x) const { return x.offset - bounds_[x.var ^ 1]; }
    bool is_fixed(View x) const { return bounds_[x.var] + bounds_[x.var ^ 1] == 0; }
    bool is_true(Literal literal) const { return bounds_[literal.var] >= literal.bound; }
    bool is_false(Literal literal) const { return bounds_[literal.var ^ 1] > -literal.bound; }
    bool contains(View x, Value value) const {
        return value >= min(x) && value <= max(x) && !is_hole(x, value);
    }
    bool can_have_holes(View x) const { return (reactions_[x.var] & Network::has_values) != 0; }
    // The least value from this one up; past the maximum if there is none.
    Value next(View x, Value value) const;
    std::uint64_t size(View x) const;
    // The runs of holes between the bounds, in order.
    std::vector<Range> gaps(View x) const;
    // Bit i stands for the value `first` + i.
    std::uint64_t mask(View x, Value first) const {
        // The usual case has no branch that depends on the domain.
        const ValueSet& set = value_sets_[x.var >> 1];
        const Value shift = set.base + x.offset - first;
        if (set.width - 1 >= 64 || (x.var & 1) != 0 || shift <= -64 || shift >= 64) [[unlikely]]
            return mask_in_general(x, first);
        const std::uint64_t own = word(set.first_word) & ~0ULL << (bounds_[x.var] - set.base) &
                                  ~0ULL >> (63 + set.base + bounds_[x.var + 1]);
        return shift >= 0 ? own << shift : own >> -shift;
    }

    // These return false at a contradiction. `why` is a Cause, a Lazily, or a function that fills
    // an Explanation and is called only if the store learns.
    template <class Why>
    bool set(Literal literal, const Why& why) {
        return is_true(literal) || raise(literal, cause_of(why));
    }
    template <class Why>
    bool fail(const Why& why) {
        return raise(never, cause_of(why));
    }
    // A value between the bounds may stay, unless the builder has enumerated the variable.
    template <class Why>
    bool remove(View x, Value value, const Why& why) {
        if (!contains(x, value) || !can_remove(x, value)) return true;
        return take_out(x.var, value - x.offset, cause_of(why));
    }
    // Removes `first` plus the place of each bit. `why_not(value)` gives a reason.
    template <class WhyNot>
    bool remove_all(View x, Value first, std::uint64_t values, const WhyNot& why_not) {
        if (values == 0) return true;
        if (!learns_ && (x.var & 1) == 0 && can_have_holes(x) && min(x) >= first &&
            max(x) < first + 64)
            return take_out_all(x.var, first - x.offset, values);
        for (; values != 0; values &= values - 1) {
            const Value value = first + std::countr_zero(values);
            if (!remove(x, value, why_not(value))) return false;
        }
        return true;
    }
    template <class Why>
    bool assign(View x, Value value, const Why& why) {
        if (!contains(x, value)) {
            return fail([&](Explanation& reason) {
                why(reason);
                reason.add_not_equal(x, value);
            });
        }
        if (is_fixed(x)) return true;
        const Cause cause = cause_of(why);
        return set(x >= value, cause) && set(x <= value, cause);
    }

    // For one reason that serves several changes.
    template <class Why>
    Cause cause_of(const Why& why) {
        if constexpr (std::is_same_v<Why, Cause>) {
            return why;
        } else if constexpr (std::is_same_v<Why, Lazily>) {
            return Cause::of(Cause::propagator, running_, why.detail);
        } else {
            const std::size_t first = stored_.size();
            if (explains()) {
                reason_.clear();
                Explanation explanation(*this, trail_.size(), reason_);
                why(explanation);
                store_reason();
            }
            return Cause::of(Cause::stored, stored_.size() - first, first);
        }
    }
    // While one lasts, its literal is part of each reason that a function gives.
    class Premise {
    public:
        Premise(Store& store, Literal literal) : store_(store) { store.premise_ = literal; }
        Premise(const Premise&) = delete;
        Premise& operator=(const Premise&) = delete;
        ~Premise() { store_.premise_ = always; }

    private:
        Store& store_;
    };
    bool explains() const { return learns_ && !levels_.empty(); }

    Value cell(std::size_t index) const { return cells_[index]; }
    std::uint64_t word(std::size_t index) const { return static_cast<std::uint64_t>(cell(index)); }
    void set_cell(std::size_t index, Value value) {
        saved_.push_back({cells_[index], index});
        cells_[index] = value;
    }
    void set_word(std::size_t index, std::uint64_t bits) {
        set_cell(index, static_cast<Value>(bits));
    }
    // For a cell that only makes a propagator quicker, and need not be restored.
    void set_hint(std::size_t index, Value value) {
        if (!adapts_) return set_cell(index, value);
        cells_[index] = value;
    }

    // Room for one run of a propagator. It holds anything.
    static constexpr std::size_t scratch_slots = 5;
    template <class Item>
    std::span<Item> scratch(std::size_t slot, std::size_t count) {
        std::vector<std::byte>& bytes = scratch_[slot];
        if (bytes.size() < count * sizeof(Item)) bytes.resize(count * sizeof(Item));
        return {reinterpret_cast<Item*>(bytes.data()), count};
    }
    void charge(std::size_t work) { work_ += work; }

    // The value is within the range that the variable had when it was enumerated.
    bool is_hole(View x, Value value) const {
        if (!can_have_holes(x)) return false;
        const ValueSet& set = value_sets_[x.var >> 1];
        const std::size_t place = place_in(set, x.var, value - x.offset);
        return (word(set.first_word + place / 64) >> place % 64 & 1) == 0;
    }
    // The Boolean that says x has this value, which is in that range; or else 0.
    Var equality_of(View x, Value value) const {
        if ((reactions_[x.var] & Network::has_equalities) == 0) return 0;
        const ValueSet& set = value_sets_[x.var >> 1];
        return equalities_[set.first_equality + place_in(set, x.var, value - x.offset)];
    }
    // Whether the value, which is in the domain, can become a hole.
    bool is_removable(View x, Value value) const {
        if (!learns_) return can_have_holes(x);
        return can_have_holes(x) &&
               (value_sets_[x.var >> 1].is_exact || equality_of(x, value) != 0);
    }
    // As `equality_of`, but a store that learns makes the Boolean if it may. Nothing on the trail
    // can have settled it, since x has this value among others, or has only just been fixed to it.
    Var make_equality(View x, Value value) {
        const Var known = equality_of(x, value);
        return known != 0 || !learns_ || !is_removable(x, value) ? known : new_equality(x, value);
    }
    // Null unless `make_equality` made this Boolean.
    const LazyEquality* lazy_equality(Var boolean) const {
        const std::uint32_t index = boolean >> 1;
        return index < network_->variables ? nullptr
                                           : &lazy_equalities_[index - network_->variables];
    }

    // These are kept only if the store learns.
    Value root_bound(Var var) const { return root_bounds_[var]; }
    Value bound_before(Var var, std::size_t position) const {
        Value bound = bounds_[var];
        for (std::uint32_t last = latest_[var]; last > position; last = trail_[last - 1].previous)
            bound = trail_[last - 1].old_bound;
        return bound;
    }

    // Those of the network, and then the lazy equalities.
    std::size_t variables() const { return network_->variables + lazy_equalities_.size(); }
    // Of each signed variable of the network.
    std::span<const Value> bounds() const {
        return {bounds_, 2 * std::size_t{network_->variables}};
    }
    std::span<const Value> cells() const {
        return {cells_, network_->initial.size() - bounds().size()};
    }
    // The bounds and then the cells, of a store that does not learn.
    std::span<const Value> state() const {
        assert(!learns_);
        return {bounds_, network_->initial.size()};
    }
    const Network& network() const { return *network_; }

protected:
    // A store that `adapts` may prune less where that has not paid. In any other, the state depends
    // on the decisions alone.
    Store(const Network& network, bool adapts);

    struct SavedCell {
        Value value;
        std::size_t index;
    };
    struct Level {
        std::size_t changes, saved, stored;
    };
    // The cause could not make the literal true; or it ruled out the one value of a variable.
    struct Conflict {
        Cause cause;
        Literal literal;
        bool is_removal = false;
    };

    static std::size_t place_in(const ValueSet& set, Var var, Value value) {
        return static_cast<std::size_t>(((var & 1) != 0 ? -value : value) - set.base);
    }

    void record(Literal literal, Cause cause) {
        assert(literal.bound > bounds_[literal.var]);
        std::uint32_t previous = 0;
        if (learns_) {
            previous = latest_[literal.var];
            latest_[literal.var] = static_cast<std::uint32_t>(trail_.size() + 1);
        }
        trail_.push_back({bounds_[literal.var], literal.bound, literal.var, previous, cause});
        bounds_[literal.var] = literal.bound;
    }

    std::size_t trail_bytes() const {
        return sizeof(Change) * trail_.size() + sizeof(SavedCell) * saved_.size() +
               sizeof(Literal) * stored_.size() + sizeof(Level) * levels_.size();
    }
    // These throw std::bad_alloc if the run has no room.
    void pay_for_trail() {
        if (trail_bytes() > paid_trail_bytes_) [[unlikely]]
            take_memory();
    }
    void take_memory();
    void store_reason();

    // Takes the lists of a network, and forgets all else but the work done.
    void use(const Network& network);

    const Network* network_;
    MemoryShare memory_;
    std::size_t paid_trail_bytes_ = 0;
    const std::uint8_t* reactions_;
    const ValueSet* value_sets_;
    const Var* equalities_;
    const std::uint64_t* equality_bits_;
    bool learns_;
    bool adapts_;
    Value* bounds_ = nullptr;
    Value* cells_ = nullptr;

    TrailVector<Change> trail_;
    TrailVector<SavedCell> saved_;
    TrailVector<Literal> stored_;
    std::vector<Literal> reason_;  // that is being stored
    Literal premise_ = always;
    std::vector<Level> levels_;
    std::vector<std::uint32_t> latest_;  // as `Change::previous`
    std::vector<Value> root_bounds_;

    std::vector<LazyEquality> lazy_equalities_;
    // A store that learns adds to these, so it has copies of the network's.
    struct {
        std::vector<Value> bounds;
        std::vector<std::uint8_t> reactions;
        std::vector<Var> equalities;
        std::vector<std::uint64_t> equality_bits;
    } own_;
    Queue queue_;
    std::uint32_t running_ = Queue::none;
    bool has_new_hole_ = false;
    Conflict conflict_;
    std::uint64_t work_ = 0;

private:
    bool can_remove(View x, Value value) const {
        return is_removable(x, value) || value == min(x) || value == max(x);
    }
    Var new_equality(View x, Value value);
    bool raise(Literal literal, Cause cause);
    bool take_out(Var var, Value value, Cause cause);
    bool take_out_all(Var var, Value first, std::uint64_t values);
    void pass_holes(Var var);
    std::uint64_t mask_in_general(View x, Value first) const;
    std::uint64_t mask_of_negated(View x, Value first) const;

    std::array<std::vector<std::byte>, scratch_slots> scratch_;
};

inline Value Explanation::min(View x) const {
    return store_.bound_before(x.var, position_) + x.offset;
}

inline Value Explanation::root_min(View x) const { return store_.root_bound(x.var) + x.offset; }

}  // namespace bt::cp
