#pragma once

#include "search/job/context.hpp"

namespace bt::search {

// Offers the solutions that the job was given to start from. One that no longer fits is followed as
// far as it goes, and a short search near it finds the rest.
void follow_starts(Context& context);
// The same for the solution that the model suggests.
void follow_hint(Context& context);

}  // namespace bt::search
