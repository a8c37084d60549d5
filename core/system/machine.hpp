// What the operating system allows this process, and what it has used.
#pragma once

#include <vector>

#include "system/units.hpp"

namespace bt::system {

// Both honour cgroup limits.
unsigned usable_cores();

// The numbers of the cores that this process may run on.
std::vector<unsigned> allowed_cores();

// What the ranks of a cluster have worked out together. It replaces the guesses that are made from
// a launcher's variables. Call it before any share is asked for.
struct MachineShare {
    unsigned ranks;  // on this machine
    unsigned cores;  // for this rank
};
void set_machine_share(MachineShare share);

// How many processes a launcher has started here; 1 without one.
unsigned ranks_on_this_machine();
// The usable cores, shared out if the launcher has not given each rank its own.
unsigned own_share_of_cores();
Bytes usable_memory();
// Half of that, shared out between the ranks here: the default memory limit.
Bytes own_share_of_memory();

Bytes resident_memory();
// What RLIMIT_DATA counts.
Bytes data_memory();

// It may be a few milliseconds old, so that a batch can ask for each instance.
Bytes peak_memory();
// The peak starts again from what is resident now, if the system allows that.
void forget_peak_memory();

}  // namespace bt::system
