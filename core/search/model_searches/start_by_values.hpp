#pragma once

#include <bt/selection.hpp>

#include "search/job/context.hpp"

namespace bt::search {

// Offers a solution that has as many of the start's values as a short search can keep. False if the
// model knows none of their names.
bool start_near_values(Context& context, const StartingPoint& start);

// Offers a solution that has all of them, which is quicker. False if it finds none.
bool start_at_values(Context& context, const StartingPoint& start);
// Offers the solution that the model's own hints spell out, if there is one.
void start_at_hinted_values(Context& context);

}  // namespace bt::search
