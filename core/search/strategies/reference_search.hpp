#pragma once

#include "search/strategies/strategy.hpp"

namespace bt::search {

// Visits solutions with no bound, key or dominance. Every real strategy trusts those members, so
// all may agree on a wrong answer; `compare` holds them against this. It is not in the registry.
extern const Strategy reference_search;

}  // namespace bt::search
