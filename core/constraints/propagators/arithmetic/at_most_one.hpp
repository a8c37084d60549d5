#pragma once

#include <span>

#include "constraints/engine/builder.hpp"

namespace bt::cp {

// At most one of the Booleans is 1, and perhaps at least one.
void post_at_most_one(Builder& builder, std::span<const View> booleans, bool needs_one);
// Exactly one is. The cell has its index once that is known, and until then -1.
Cell post_choice(Builder& builder, std::span<const View> booleans);

}  // namespace bt::cp
