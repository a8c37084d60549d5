#pragma once

#include <optional>

#include "host/model/model.hpp"
#include "search/job/frontier.hpp"

namespace bt::search {

// The share of the tree that lies outside a frontier, if each promising choice of a node led to as
// much work as its siblings. Nothing when a state has too many choices to look through.
std::optional<double> share_done(const host::Model& model, const Frontier& frontier);
// The share that one task has yet to search, on the same terms.
std::optional<double> share_of_tree(const host::Model& model, const Task& task);

}  // namespace bt::search
