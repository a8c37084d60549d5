// A choice often holds what follows from it in its state, such as a time or a cost. It is
// recognised in another state only if those bytes are left out of its id.
#pragma once

#include <optional>

#include "host/model/choice_id.hpp"

namespace bt::search {

// Leaves out bytes that are not needed to tell a state's choices apart, if random dives then make
// far more of this solution's choices.
std::optional<host::ByteMask> telling_bytes(const host::Model& model, const host::Path& solution);

}  // namespace bt::search
