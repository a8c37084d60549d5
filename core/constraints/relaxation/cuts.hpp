// Cuts: inequalities that the simplex's solution violates, and that hold for all integers within
// some bounds that satisfy the model. They are derived exactly.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "constraints/relaxation/dual_simplex.hpp"
#include "constraints/relaxation/implications.hpp"

namespace bt::cp {

struct CutContext {
    const LinearProgram& program;
    std::span<const Range> bounds;  // by column
    DualSimplex& simplex;
    const Implications& implications;
    std::uint64_t& work;
};

inline double value_of(const RelaxedTour::Arc& arc, const DualSimplex& simplex) {
    return static_cast<double>(arc.offset) +
           (arc.sign == 0 ? 0 : static_cast<double>(arc.sign) * simplex.value(arc.column));
}

// That the arcs, each times its factor, add up to at most this.
template <class Factor>
IntegerRow row_of_arcs(std::span<const RelaxedTour::Arc> arcs, Value most,
                       const Factor& factor_of) {
    std::map<Index, Value> sum;  // two arcs may share a column
    for (const auto& [tail, head, column, sign, offset] : arcs) {
        const Value factor = factor_of(tail, head);
        if (factor != 0 && sign != 0) sum[column] += factor * sign;
        most -= factor * offset;
    }
    IntegerRow row{{}, std::nullopt, most};
    for (const auto& [column, coefficient] : sum) {
        if (coefficient != 0) row.entries.push_back({column, coefficient});
    }
    return row;
}

// Each adds what it finds to the list.
void find_rounding_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);
void find_path_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);
void find_implied_bound_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);
void find_fixed_charge_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);
void find_clique_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);
void find_subtour_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);
void find_capacity_cuts(const CutContext& context, std::vector<IntegerRow>& cuts);

struct CutFamily {
    std::string_view name;
    void (*find)(const CutContext&, std::vector<IntegerRow>&);
    bool needs_bounds;  // so its cuts hold only below the relaxation's base
};

inline constexpr auto cut_families = std::to_array<CutFamily>({
    {"subtour", find_subtour_cuts, false},
    {"capacity", find_capacity_cuts, false},
    {"clique", find_clique_cuts, true},
    {"implied bound", find_implied_bound_cuts, true},
    {"path", find_path_cuts, true},
    {"fixed charge", find_fixed_charge_cuts, true},
    {"rounding", find_rounding_cuts, true},
});

}  // namespace bt::cp
