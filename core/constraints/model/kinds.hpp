// Every kind of constraint. A kind is a struct of plain data, with these members:
//
//   name    for messages
//   holds   its definition. It shares nothing with the propagator, so that a fault in that cannot
//           pass for a solution
//   post    adds its propagators, clauses and rows to a network, and is defined in propagators/. It
//           throws Contradiction if the constraint cannot hold, and bt::InputError if it cannot be
//           solved exactly
//
// It has at most four fields. Each is a view, a number, or a vector or struct of those. A view may
// be a constant, negated, shifted or repeated. These members are optional:
//
//   negate          then it may be reified, and `post` must heed the condition
//   heeds_condition `post` does. For any other kind, propagators/guarded.cpp sees to a condition
//   comes_first     it is posted before the globals
//   is_function     it is posted after the globals, and may share their Booleans
//   narrows_terms   `post` begins by narrowing or checking its views, so they may pass
//                   `largest_value` until then
//   has_unordered_lists   the order of each list means nothing, which may show a symmetry
#pragma once

#include <concepts>
#include <variant>

#include "constraints/model/fields.hpp"
#include "constraints/model/kinds/conditions.hpp"
#include "constraints/model/kinds/functions.hpp"
#include "constraints/model/kinds/globals.hpp"
#include "constraints/model/kinds/routing.hpp"
#include "constraints/model/kinds/scheduling.hpp"

namespace bt::cp {

template <class Kind>
concept IsKind = std::is_aggregate_v<Kind> && requires(const Kind& kind, Builder& builder) {
    { kind.name() } -> std::same_as<const char*>;
    { kind.holds(Valuation({})) } -> std::same_as<bool>;
    kind.post(builder, Enforcement{});
};

template <IsKind... Kinds>
using OneOf = std::variant<Kinds...>;

using AnyKind =
    OneOf<Comparison, AnyOrAll, Parity, InSet, Element, Maximum, Product, Division, Power,
          AllDifferent, Table, Regular, Cumulative, Disjunctive, NoOverlap, Circuit, Inverse, Lex,
          Cardinality, BinPacking, Custom, AllDifferentExcept, AtMostOne, IntervalEnd, Alternative,
          SetUps, Reservoir, ArcCircuit, AlongArcs, TotalOfArcs>;

template <class Kind>
concept HasNegation = requires(Kind& kind) { kind.negate(); };

// What the public class Constraint keeps out of sight.
struct Constraint::Body {
    AnyKind kind;
};

inline Constraint constraint_of(AnyKind kind) { return Constraint({std::move(kind)}); }

inline const char* name_of(const AnyKind& any) {
    return std::visit([](const auto& kind) { return kind.name(); }, any);
}

inline bool holds(const AnyKind& any, const Valuation& value) {
    return std::visit([&](const auto& kind) { return kind.holds(value); }, any);
}

}  // namespace bt::cp
