// Joining the other processes that a launcher (mpirun, srun) started.
#pragma once

#include <exception>
#include <memory>
#include <optional>

#include "cli/commands/exit_status.hpp"
#include "cli/config/config.hpp"
#include "run/cluster/heartbeat.hpp"
#include "run/cluster/peers.hpp"

namespace bt::cli {

class Cluster {
public:
    // Null unless a launcher started more than one process. Nothing of MPI is loaded until then.
    static std::unique_ptr<Cluster> join();

    explicit Cluster(std::unique_ptr<run::Link> link) : link_(std::move(link)), peers_(*link_) {}

    run::Peers& peers() { return peers_; }

    // Each rank tells of its config, or of why it has none. Unless all can run the same search, the
    // leader throws the reason and the others return false.
    bool agree(const Config* config, std::exception_ptr failure);

    // Why the search did not stop when it was told to, if the cause is a rank that does not answer.
    std::optional<ExitReason> lost_rank();

    // Logs how many messages each rank had, and waits for all of them.
    void finish();

private:
    std::unique_ptr<run::Link> link_;
    run::Peers peers_;
    std::optional<run::Heartbeat> heartbeat_;
};

}  // namespace bt::cli
