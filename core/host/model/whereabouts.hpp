// Where in the tree a thread is while it calls a plugin, for when that call never returns.
#pragma once

#include <bt/gain.hpp>
#include <functional>

#include "host/boundary.hpp"
#include "host/failure.hpp"

namespace bt::host {

class Model;

// A kernel keeps its last few steps in registers, so the path may stop short of the call.
struct Whereabouts {
    const Model* model;
    Path path;
    Gain level = no_gain;  // what a node must beat
};

// It is asked only in a forked copy of the process, in which that thread is gone.
using WhereaboutsQuery = std::function<Whereabouts()>;
using WhereaboutsScope = ScopedCallback<WhereaboutsQuery>;

}  // namespace bt::host
