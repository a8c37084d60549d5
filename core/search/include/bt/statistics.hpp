#pragma once

#include <algorithm>
#include <bt/count.hpp>
#include <cstdint>

namespace bt {

struct Statistics {
    std::uint64_t nodes = 0;    // states reached, the root included
    std::uint64_t refused = 0;  // choices refused by `promising`
    std::uint64_t cut = 0;      // nodes cut by a bound
    std::uint64_t memo_hits = 0;
    std::uint64_t memo_size = 0;
    std::uint64_t dominated = 0;
    std::uint64_t expansions = 0;  // states whose children the expand kernel made
    std::uint64_t depth = 0;
    // Those of `nodes` that vector lanes searched. A clock decides that, so it varies between runs.
    std::uint64_t lane_nodes = 0;
    // Of a model made of constraints. `clauses` were learnt, and a unit of `work` takes a few
    // nanoseconds.
    std::uint64_t conflicts = 0, restarts = 0, clauses = 0, propagations = 0, work = 0;
    Count solutions;  // under `best`, improvements

    Statistics& operator+=(const Statistics& other) {
        nodes += other.nodes;
        refused += other.refused;
        cut += other.cut;
        memo_hits += other.memo_hits;
        memo_size = std::max(memo_size, other.memo_size);
        dominated += other.dominated;
        expansions += other.expansions;
        lane_nodes += other.lane_nodes;
        conflicts += other.conflicts;
        restarts += other.restarts;
        clauses += other.clauses;
        propagations += other.propagations;
        work += other.work;
        depth = std::max(depth, other.depth);
        solutions += other.solutions;
        return *this;
    }
};

}  // namespace bt
