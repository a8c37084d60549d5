// The clauses of a search that learns, each watched by two of its literals.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "constraints/engine/store.hpp"

namespace bt::cp {

// Cuts the bounds above a variable's least into runs of equal length, so that a wide domain needs
// no more room than a narrow one.
struct Buckets {
    Value least = 0;
    std::uint32_t first = 0;  // in the owner's list
    std::uint16_t count = 0;  // 0 until it is used
    std::uint8_t shift = 0;

    Buckets() = default;
    Buckets(Value min, Value max, std::size_t its_first, std::uint16_t most);

    std::uint32_t of(Value bound) const {
        const Value bucket = (bound - least - 1) >> shift;
        return first + static_cast<std::uint32_t>(bucket < 0       ? 0
                                                  : bucket < count ? bucket
                                                                   : count - 1);
    }
};

class ClauseStore {
public:
    using Ref = std::uint32_t;

    // It has two literals or more, at most one for each signed variable, and watches its first two.
    // `glue` is the number of levels that it spans, or 0 if it must never be deleted.
    Ref add(const Store& store, std::span<const Literal> literals, std::size_t glue);

    bool watches(Var var) const { return var < buckets_.size() && buckets_[var].count != 0; }
    bool propagate(Store& store, const Change& change);
    // Of its first literal.
    void explain(Ref clause, Explanation& why) const;

    void bump(Ref clause);
    void decay();
    // Marks the less active half for deletion. Those of at most this glue are spared.
    void mark_worse_half(std::size_t spared_glue);
    void mark_all_learnt();
    void mark(Ref clause) { slots_[clause].header.activity = -1e30F; }
    void collect(Store& store, std::span<Change> trail);

    std::size_t learnt() const { return learnt_; }
    std::size_t bytes() const { return 2 * slots_.capacity() * sizeof(Slot) + 64 * lists_.size(); }
    std::size_t literals() const { return slots_.size(); }
    // The learnt clauses of at most this glue, the best first.
    std::vector<std::vector<Literal>> best(std::size_t glue, std::size_t most_literals) const;
    // Those that `vivify` has not had, the most active first.
    std::vector<Ref> to_vivify(std::size_t most_glue) const;
    std::vector<Literal> vivify(Ref clause);
    std::size_t glue_of(Ref clause) const { return slots_[clause].header.glue; }

private:
    struct [[gnu::packed, gnu::aligned(4)]] Packed {
        Value bound;
        Var var;
        Literal literal() const { return {var, bound}; }
    };
    struct Header {
        std::uint32_t size;
        float activity;  // below 0 when it is marked
        std::uint16_t glue : 15;
        std::uint16_t is_vivified : 1;
        std::uint16_t resume;  // where the last search for a literal to watch ended
    };
    union Slot {
        Header header;
        Packed packed;
    };
    struct Watch {
        Packed blocker;  // another literal of the clause: while that is true, it is left alone
        Ref clause;
    };

    void watch(const Store& store, Literal literal, Packed blocker, Ref clause);
    std::vector<Literal> literals_of(Ref clause) const;
    bool visit(Store& store, Var falsified, std::uint32_t list);
    template <class Use>
    void for_each_clause(const Use& use) const;

    std::vector<Slot> slots_;
    std::vector<Buckets> buckets_;  // by the signed variable whose rise makes a literal false
    std::vector<std::vector<Watch>> lists_;
    std::size_t learnt_ = 0;
    float increment_ = 1;
};

}  // namespace bt::cp
