#pragma once

#include "search/job.hpp"

namespace bt::search {

void beam_search(Job& job);

}  // namespace bt::search
