// Clauses as bytes, for other threads and for checkpoints.
#pragma once

#include <bt/gain.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "constraints/search/branching.hpp"

namespace bt::cp {

struct SavedClauses {
    struct Clause {
        std::vector<Decision> alternatives;
        std::size_t glue;
    };

    Gain level = no_gain;  // they hold of the solutions that have more gain than this
    std::vector<Clause> clauses{};

    void add(const Store& store, std::span<const Literal> literals, std::size_t glue);
};

std::string write_clauses(const SavedClauses& saved, std::uint64_t signature);
// Nothing unless they are whole, and of this network.
std::optional<SavedClauses> read_clauses(std::string_view bytes, const Network& network,
                                         std::uint64_t signature);

}  // namespace bt::cp
