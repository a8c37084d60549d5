// What the leader of a cluster asks of all ranks, and what they answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "run/checkpoint/record.hpp"

namespace bt::run {

struct PollRequest {
    enum class Kind : std::uint8_t { go, freeze, end };
    Kind kind = Kind::go;
    Gain level = no_gain;
    std::optional<search::ValuedPath> solution{};  // the best, when it is new
    std::uint64_t pass = 0;
    Gain ceiling = unlimited;
};

// Of one rank, or of all under it, since the last poll.
struct PollAnswer {
    Statistics statistics;
    std::vector<search::ValuedPath> solutions;
    std::uint64_t sent = 0, received = 0;  // tasks, since the search began
    bool out_of_work = true;
    search::Frontier frontier;  // after `freeze`
    bool lost = false;          // some of it is missing
    Stop stop = Stop::none;
    std::string failure;
    std::optional<host::Path> failure_path;
    Gain ceiling = unlimited;  // on the whole tree, but for the solutions that have been sent

    PollAnswer& operator+=(PollAnswer other) {
        statistics += other.statistics;
        std::ranges::move(other.solutions, std::back_inserter(solutions));
        std::ranges::move(other.frontier, std::back_inserter(frontier));
        sent += other.sent;
        received += other.received;
        out_of_work &= other.out_of_work;
        lost |= other.lost;
        ceiling = std::min(ceiling, other.ceiling);
        if (other.stop > stop) {
            stop = other.stop;
            failure = std::move(other.failure);
            failure_path = std::move(other.failure_path);
        }
        return *this;
    }
};

template <class Side>
void transfer(Side& side, PollRequest& poll) {
    side(poll.kind, poll.level, poll.solution, poll.pass, poll.ceiling);
}

template <class Side>
void transfer(Side& side, PollAnswer& s) {
    side(s.statistics, s.solutions, s.sent, s.received, s.out_of_work, s.frontier, s.lost, s.stop,
         s.failure, s.failure_path, s.ceiling);
}

}  // namespace bt::run
