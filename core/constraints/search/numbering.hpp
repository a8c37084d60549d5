// Hashes that tie what is saved of a search to the numbering of variables that it was saved under.
#pragma once

#include <cstdint>

#include "constraints/search/compiled_model.hpp"

namespace bt::cp {

// Networks that number their variables differently have different signatures.
std::uint64_t signature_of(const Network& network);

// Of the presolved model, of how it came from the stated one, and of the plain network.
std::uint64_t signature_of(const CompiledModel& model);

}  // namespace bt::cp
