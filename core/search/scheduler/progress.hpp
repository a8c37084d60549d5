// What the searches of `auto` keep in the job's `pass`, so that a resumed run knows it.
#pragma once

#include <bit>
#include <cstdint>

#include "search/job/context.hpp"

namespace bt::search {

// Checkpoints hold these bytes, the first as the lowest. Format 1 has only the first.
struct SavedProgress {
    std::uint8_t beam_doublings;
    std::uint8_t beam_nodes;  // its next pass takes at least 2^(this / 4)
    std::uint16_t unused;
    std::uint32_t restarts;

    static SavedProgress of(const ProvingContext& context) {
        return std::bit_cast<SavedProgress>(context.pass.load());
    }
    void save(ProvingContext& context) const { context.pass = std::bit_cast<std::uint64_t>(*this); }
};

}  // namespace bt::search
