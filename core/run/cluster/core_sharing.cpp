#include "run/cluster/core_sharing.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <map>

#include "run/checkpoint/packing.hpp"

namespace bt::run {

template <class Side>
void transfer(Side& side, Placement& placement) {
    side(placement.machine, placement.cores);
}

system::MachineShare machine_share_of(std::size_t rank, std::span<const Placement> ranks) {
    unsigned ranks_here = 0;
    std::map<unsigned, unsigned> users;  // by core
    for (const Placement& other : ranks) {
        if (other.machine != ranks[rank].machine) continue;
        ++ranks_here;
        for (const unsigned core : other.cores) ++users[core];
    }
    double cores = 1e-6;  // so that thirds add up to a whole
    for (const unsigned core : ranks[rank].cores) cores += 1.0 / users[core];
    return {ranks_here, std::max(1U, static_cast<unsigned>(cores))};
}

system::MachineShare agree_on_machine_share(Peers& peers) {
    utsname names{};
    uname(&names);
    const std::string own = pack(Placement{names.nodename, system::allowed_cores()});
    std::vector<Placement> ranks;
    for (const std::string& bytes :
         unpack<std::vector<std::string>>(peers.broadcast(pack(peers.gather(own)))))
        ranks.push_back(unpack<Placement>(bytes));
    return machine_share_of(peers.rank(), ranks);
}

}  // namespace bt::run
