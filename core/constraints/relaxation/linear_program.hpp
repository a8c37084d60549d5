// The linear inequalities that a network implies at its root, in integers.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "constraints/engine/store.hpp"
#include "constraints/relaxation/demands.hpp"

namespace bt::cp {

using Index = std::uint32_t;
inline constexpr Index no_index = UINT32_MAX;

// least <= the sum <= most. No column is there twice.
struct IntegerRow {
    struct Entry {
        Index column;
        Value coefficient;
    };
    std::vector<Entry> entries;
    std::optional<Value> least, most;
};

// A `Tour`, in which an arc is taken as far as sign * column + offset. A sign of 0 needs no column.
struct RelaxedTour {
    struct Arc {
        Index tail, head, column;
        Value sign, offset;
    };
    std::size_t nodes;
    bool has_depot;
    std::vector<Arc> arcs;
};

// Its arcs are between nodes that have a demand.
struct RelaxedLoads {
    Demands demands;
    std::vector<RelaxedTour::Arc> arcs;
};

struct LinearProgram {
    // No row's terms add up to more than this in magnitude, within the bounds at the root.
    static constexpr Wide largest_activity = Wide{1} << 51;

    // It has no rows if they could prove no more than propagation does.
    static LinearProgram of(const Store& store, std::optional<View> gain);

    std::vector<View> variables;  // by column; they are positive
    std::vector<Index> columns;   // by the index of a variable
    std::vector<IntegerRow> rows;
    std::size_t first_cut = 0;  // among the rows
    std::vector<RelaxedTour> tours;
    std::vector<RelaxedLoads> loads;
    Index gain = no_index;
    double gain_sign = 1;
};

}  // namespace bt::cp
