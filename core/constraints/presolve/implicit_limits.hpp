// The engine needs finite domains. A variable that has no bound gets one from the constraints if it
// can, and otherwise an implicit limit. A proof holds of the stated problem only if no such limit
// could have mattered.
#pragma once

#include <bt/gain.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "constraints/model/description.hpp"

namespace bt::cp {

class ImplicitLimits {
public:
    // Only the enabled statements count.
    ImplicitLimits(const Description& description, const std::vector<bool>& enabled);

    const std::vector<Range>& domains() const { return domains_; }
    // Names a limit that may rule out a solution with more gain than this, or else is empty.
    std::string caveat(Gain level) const;

private:
    const Description& description_;
    std::vector<std::uint32_t> statements_;  // that could bound such a variable
    std::vector<Range> domains_;
    std::vector<std::pair<std::uint32_t, Range>> limits_;
};

}  // namespace bt::cp
