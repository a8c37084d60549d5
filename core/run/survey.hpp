// What the leader of a cluster asks of all ranks, and what they answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "run/record.hpp"

namespace bt::run {

struct Order {
    enum class Kind : std::uint8_t { go, freeze, end };
    Kind kind = Kind::go;
    Gain best = no_gain;
};

struct Found {
    host::Path path;
    Gain gain = 0;
};

// Of one rank, or of all under it, since the last survey.
struct Survey {
    search::Statistics statistics;
    std::vector<Found> solutions;
    std::uint64_t sent = 0, received = 0;  // tasks, since the search began
    bool dry = true;
    search::Frontier frontier;  // after `freeze`
    bool lost = false;          // some of it is missing
    search::Stop stop = search::Stop::none;
    std::string failure;
    std::optional<host::Path> failure_path;

    Survey& operator+=(Survey other) {
        statistics += other.statistics;
        std::ranges::move(other.solutions, std::back_inserter(solutions));
        std::ranges::move(other.frontier, std::back_inserter(frontier));
        sent += other.sent;
        received += other.received;
        dry &= other.dry;
        lost |= other.lost;
        if (other.stop > stop) {
            stop = other.stop;
            failure = std::move(other.failure);
            failure_path = std::move(other.failure_path);
        }
        return *this;
    }
};

template <class Side>
void transfer(Side& side, Order& order) {
    side(order.kind, order.best);
}

template <class Side>
void transfer(Side& side, Found& found) {
    side(found.path, found.gain);
}

template <class Side>
void transfer(Side& side, Survey& s) {
    side(s.statistics, s.solutions, s.sent, s.received, s.dry, s.frontier, s.lost, s.stop,
         s.failure, s.failure_path);
}

}  // namespace bt::run
