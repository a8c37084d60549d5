// A model as a graph, each of whose automorphisms takes solutions to solutions of the same gain.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "constraints/model/formulation.hpp"
#include "constraints/search/symmetry/partition.hpp"

namespace bt::cp {

// The first vertices are the variables, by their index.
//
// Some variables are *categorical*: their values are only names, such as those of bins or teams,
// and are never added or put in order. Those that are compared with each other share a vertex for
// each value, so an automorphism may rename their values too.
struct ModelGraph : LabelledGraph {
    struct Category {
        Vertex first = 0;  // of its values, which are in a row
        Range values{0, -1};
    };
    std::vector<Category> categories;  // by the index of a variable; the others have no values
    Vertex first_statement = 0;        // those before it are variables, categories and values
};

// `root` has the least value of each signed variable. There is no graph if it would be too large.
std::optional<ModelGraph> graph_of(const Formulation& model, std::span<const Value> root);

}  // namespace bt::cp
