// Clauses that some optimal solution satisfies, though others may not. So they are only for a
// search that wants one best solution, and no part of a network.
#pragma once

#include <span>

#include "constraints/engine/store.hpp"

namespace bt::cp {

// A variable that nothing holds back goes to its bound (dual fixing). Of two variables, one may be
// as good as the other in every row, and then the other is not used while the first has room.
// No clause rests on a change to one of the held variables.
Lists<Literal> dominance_clauses(const Formulation& model, const Store& root,
                                 std::span<const View> held);

}  // namespace bt::cp
