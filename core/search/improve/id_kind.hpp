#pragma once

#include "host/model/choice_id.hpp"

namespace bt::search {

// The model's own ids if it has them. Otherwise the kind by which this solution's choices are most
// often recognised in nearby states: bytes may hold a time, and words may name the step.
host::IdKind best_id_kind(const host::Model& model, const host::Path& solution);

}  // namespace bt::search
