#pragma once

#include "search/job/context.hpp"

namespace bt::search {

void beam_search(ProvingContext& context);

}  // namespace bt::search
