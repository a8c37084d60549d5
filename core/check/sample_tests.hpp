// Second looks at the states that the explorer kept.
#pragma once

#include <span>

#include "check/explorer.hpp"
#include "check/findings.hpp"
#include "system/units.hpp"

namespace bt::check {

// The members say the same when several threads call them at once.
void test_threads(const host::Model& model, std::span<const Sample> samples,
                  Clock::time_point deadline, Findings& findings);

// The plugin's kernels, at each CPU level up to `cpu`, do what the plain members do.
void test_kernels(const host::Instance& instance, const host::Model& plain, host::Cpu cpu,
                  std::span<const Sample> samples, Clock::time_point deadline, Findings& findings);

// The author's own constraints against enumeration, and learning against known solutions.
void test_constraints(const host::Model& model, std::uint64_t seed, Clock::time_point deadline,
                      Findings& findings);

}  // namespace bt::check
