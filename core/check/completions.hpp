#pragma once

#include <bt/count.hpp>
#include <cstdint>
#include <string>

#include "host/model/model.hpp"

namespace bt::check {

// What lies below a state. Unless it is exact, the truth is at least this.
struct Completions {
    bool exact = true;
    Gain best = no_gain;  // the gain that remains
    Count count{};
    std::uint64_t nodes = 0;  // up to a large limit

    std::string best_text(const host::Model& model) const {
        if (best == no_gain) return "no solution";
        return model.has_objective() ? "a completion worth " + model.value_of(best).text()
                                     : "a solution";
    }
};

}  // namespace bt::check
