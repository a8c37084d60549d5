// The tasks of a model's machines and resources. Those that share a start are one task, which has a
// way for each machine that may do it.
#pragma once

#include <vector>

#include "constraints/model/formulation.hpp"

namespace bt::cp {

struct TaskList {
    struct Way {
        View present, size;
    };
    struct Entry {
        View start;
        std::vector<Way> ways;      // those that may be absent
        std::vector<View> amounts;  // its sizes and demands that are variables
    };

    // It is empty if the model says how to search.
    explicit TaskList(const Formulation& model);

    std::vector<Entry> tasks;  // in the order in which their starts were declared
    // Then the bounds of a start may not show a set-up, which waits for an arc to be chosen.
    bool has_arcs = false;
};

}  // namespace bt::cp
