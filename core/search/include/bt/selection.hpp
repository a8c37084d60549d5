// Which solutions are wanted, and which are known already.
#pragma once

#include <bt/named_values.hpp>
#include <cstdint>
#include <optional>
#include <vector>

namespace bt {

// How many solutions a search for the best gives: `options.keep = 5`, or `= bt::Keep::optimal()`.
struct Keep {
    Keep(std::uint64_t count) : most(count) {}  // NOLINT(google-explicit-constructor)
    static Keep optimal() { return {}; }

    std::optional<std::uint64_t> most;  // nothing: every optimal one

private:
    Keep() = default;
};

// An earlier solution to begin from. It is replayed, and repaired if it no longer fits.
struct StartingPoint {
    std::vector<std::uint64_t> path{};
    std::vector<std::uint64_t> choice_ids{};  // without them, the path is followed by position
    std::vector<NamedValues> values{};        // a model made of constraints starts from these
    // A search found it, perhaps of a model that has changed since. Otherwise a name in `values`
    // that the model does not have is an error.
    bool was_found = false;
};

}  // namespace bt
