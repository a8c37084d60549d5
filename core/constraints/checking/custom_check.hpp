#pragma once

#include <bt/constraints/custom.hpp>
#include <bt/random.hpp>
#include <cstdint>
#include <span>

namespace bt::cp {

// Runs the constraint's `propagate` on small parts of the domains, and holds each conclusion and
// its reason against `holds`. It returns how many it tried, and throws std::logic_error at a fault.
std::uint64_t check_custom(const CustomConstraint& constraint, std::span<const Range> domains,
                           Random& random, std::uint64_t work);

}  // namespace bt::cp
