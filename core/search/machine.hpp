// What the operating system allows this process, and what it has used.
#pragma once

#include <cstddef>

namespace bt::search {

using Bytes = std::size_t;

// Both honour cgroup limits.
unsigned usable_cores();
Bytes usable_memory();

Bytes resident_memory();

// It may be a few milliseconds old, so that a batch can ask for each instance.
Bytes peak_memory();

}  // namespace bt::search
