// Which variable to fix next, and how to cut its domain in two.
#pragma once

#include <bt/random.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "constraints/engine/store.hpp"
#include "constraints/model/formulation.hpp"

namespace bt::cp {

struct Decision {
    enum Relation : std::uint8_t { at_least, equal, not_equal };
    Relation relation;
    Var var;
    Value value;

    static Decision of(Literal literal) { return {at_least, literal.var, literal.bound}; }
    // What a literal means in any store of the same network, whatever Booleans that has made.
    static Decision meaning_of(Literal literal, const Store& store);
    Decision operator~() const {
        if (relation == at_least) return of(~Literal{var, value});
        return {relation == equal ? not_equal : equal, var, value};
    }
    // False at a contradiction.
    bool impose(Store& store) const;
    // For a store that learns, which is at its root unless this is still open. Nothing if the value
    // can have no Boolean.
    std::optional<Literal> literal_in(Store& store) const;
};

// Every variable before this place is fixed.
struct Cursor {
    std::uint32_t phase = 0, index = 0;
};

struct Selection {
    View variable;
    Try first;
};

class Branching {
public:
    Branching() = default;
    explicit Branching(std::vector<Phase> phases) : phases_(std::move(phases)) {}

    const std::vector<Phase>& phases() const { return phases_; }
    void append(Phase phase) { phases_.push_back(std::move(phase)); }

    // Moves the cursor past what is fixed. False if everything is.
    bool advance(const Store& store, Cursor& cursor) const;
    // The cursor is at an open variable. `weights` say how often each variable has been in a
    // failure.
    Selection select(const Store& store, Cursor cursor, std::span<const float> weights,
                     Random& random, bool has_failed = true) const;
    // Until a failure has made the weights worth a long scan, it looks at only the next few.
    std::span<const View> scanned(Cursor cursor, bool has_failed) const {
        constexpr std::size_t few = 200;
        const Phase& phase = phases_[cursor.phase];
        const std::span<const View> rest = std::span(phase.variables).subspan(cursor.index);
        return rest.first(phase.pick == Pick::in_order ? 1
                          : phase.pick == Pick::most_failures && !has_failed
                              ? std::min(rest.size(), few)
                              : rest.size());
    }

private:
    std::vector<Phase> phases_;
};

// The variable is open, and has the value. This narrows it to that, or else towards it.
Decision try_value(const Store& store, View x, Value value);

// What to try first. Its negation is what is left.
Decision decide(const Store& store, Selection selection, Random& random);

}  // namespace bt::cp
