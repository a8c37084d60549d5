// Solutions made from two others.
#pragma once

#include <bt/random.hpp>
#include <span>

#include "search/improve/replay/path_trial.hpp"

namespace bt::search {

// Tries each stretch in which another solution differs from the current one, and takes it over if
// that is better. On a long path a round of annealing gains in some stretches and loses in others,
// and this keeps the gains.
void take_better_stretches(PathTrial& trial, std::span<const bt_step> other);

// Path relinking: puts each choice between its places in the current solution and in another. It
// changes nothing if that leads to no solution.
void relink_towards(PathTrial& trial, std::span<const bt_step> other, Random& random);

}  // namespace bt::search
