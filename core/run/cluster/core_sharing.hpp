// Shares out each machine's cores between the ranks that may run on them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "run/cluster/peers.hpp"
#include "system/machine.hpp"

namespace bt::run {

struct Placement {
    std::string machine;
    std::vector<unsigned> cores;  // that the rank may run on
};

// A core that several ranks may use counts for each of them in equal parts.
system::MachineShare machine_share_of(std::size_t rank, std::span<const Placement> ranks);

// Every rank calls it. A rank alone cannot tell whether its cores are its own or the whole job's.
system::MachineShare agree_on_machine_share(Peers& peers);

}  // namespace bt::run
