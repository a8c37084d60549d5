#pragma once

#include "run/checkpoint/checkpoint_file.hpp"

namespace bt::run {

// Fills in what format 2 added, as far as the records tell it.
void migrate_from_format_1(Checkpoint& checkpoint);

}  // namespace bt::run
