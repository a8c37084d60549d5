#pragma once

#include "host/model/choice_id.hpp"

namespace bt::search {

// The model's own ids if it has them. Otherwise the rule by which this solution's choices are most
// often recognised in nearby states: bytes may hold a time, and words may name the step.
host::IdRule best_id_rule(const host::Model& model, const host::Path& solution);

}  // namespace bt::search
