// A choice often holds what follows from it in its state, such as a time or a cost. It is
// recognised in another state only if those bytes are left out of its id. On single-machine
// schedules and quadratic assignments with such choices, that cuts the gap tenfold or more.
#pragma once

#include "host/model/choice_id.hpp"

namespace bt::search {

// The model's own ids if it has them, and otherwise a plain choice's bytes. It leaves out those
// that are not needed to tell a state's choices apart, if random dives then make far more of this
// solution's choices.
host::IdRule best_id_rule(const host::Model& model, const host::Path& solution);

}  // namespace bt::search
