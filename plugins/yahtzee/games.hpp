#pragma once

#include <bt/reader.hpp>
#include <optional>

#include "scoring.hpp"

namespace yahtzee {

// The next thirteen rolls; nothing at the end of the input.
std::optional<Rolls> read_game(bt::Reader& reader);

}  // namespace yahtzee
