// Clauses as bytes, for other threads and for checkpoints.
#pragma once

#include <bt/gain.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "constraints/learning/analysis.hpp"

namespace bt::cp {

struct Knowledge {
    Gain level = no_gain;  // it holds of the solutions that have more gain than this
    std::vector<Lesson> lessons;
};

std::string write_knowledge(const Knowledge& knowledge, std::uint64_t signature);
// Nothing unless it is whole, and of this network.
std::optional<Knowledge> read_knowledge(std::string_view bytes, const Network& network,
                                        std::uint64_t signature);

}  // namespace bt::cp
