// How the strategies of a comparison did against each other, over all of its instances.
#pragma once

#include <bt/table.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cli/output/formats/summary.hpp"

namespace bt::cli {

struct Standing {
    std::string strategy;
    std::uint64_t finished = 0;
    std::uint64_t best = 0;  // instances on which it had a result, and no other found more
    std::uint64_t wins = 0;  // a tie counts for each who shares it
    Seconds time{};          // to finish, or else to the best solution that it found
};

// Strategies rank by how many instances they finished, then by `best`, then by time.
class Standings {
public:
    // One instance's result from each strategy, always in the same order.
    void add(std::span<const Summary> results);

    std::uint64_t instances() const { return instances_; }
    // The best first.
    std::vector<Standing> ranked() const;
    // More than one if their times are too close to rank; none if nothing was found.
    std::vector<std::string> winners() const;
    // "winner: dfs, the quickest to a proof, in 1.2 ms"
    std::string verdict() const;
    // With its headings.
    std::vector<Row> table() const;

private:
    std::string achievement(const Standing& standing) const;

    std::vector<Standing> standings_;
    std::uint64_t instances_ = 0;
    bool finishes_by_proof_ = true;
};

}  // namespace bt::cli
