// Which choice waits for which, as a job's next operation waits for the one before. A model does
// not say so, but it shows in random dives: the one never comes before the other.
#pragma once

#include <bt/random.hpp>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "search/improve/replay/path_trial.hpp"

namespace bt::search {

class Successors {
public:
    // For the choices of the trial's solution. None are known if the job stops first.
    Successors(Context& context, PathTrial& trial, Random& random);

    bool are_known() const { return !successors_.empty(); }
    // The id of the choice that comes soonest of those that must wait for this one. A choice that
    // is made more than once waits for itself.
    std::optional<std::uint64_t> of(std::uint64_t id) const {
        const auto found = successors_.find(id);
        return found == successors_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::unordered_map<std::uint64_t, std::uint64_t> successors_;
};

}  // namespace bt::search
