// From statements to the propagators, clauses and rows of a network.
#pragma once

#include "constraints/engine/builder.hpp"
#include "constraints/model/formulation.hpp"

namespace bt::cp {

// It throws as the `post` of its kind does.
void post(Builder& builder, const Statement& statement);

// The same, for a kind that does not heed its condition, which is still open.
void post_guarded(Builder& builder, const Statement& statement);

// Call it last. It finds what the flattening of a model hid, such as variables that all differ.
void post_implied(Builder& builder);

}  // namespace bt::cp
