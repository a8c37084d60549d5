// What a portfolio keeps in the job's `pass`, so that a resumed run and the other ranks know it.
#pragma once

#include <bit>
#include <cstdint>

#include "search/job/context.hpp"

namespace bt::search {

// Checkpoints hold these bytes, the first as the lowest. Format 1 has only the first.
struct PortfolioProgress {
    std::uint8_t beam_doublings;
    std::uint8_t beam_nodes;  // its next pass takes at least 2^(this / 4)
    std::uint8_t remoteness;  // of a proof, in per cent
    std::uint8_t unused;
    std::uint32_t restarts;

    static PortfolioProgress of(const ProvingContext& context) {
        return std::bit_cast<PortfolioProgress>(context.pass.load());
    }
    void save(ProvingContext& context) const { context.pass = std::bit_cast<std::uint64_t>(*this); }
};

}  // namespace bt::search
