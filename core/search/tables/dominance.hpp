// The one test by which a state is dropped for another's sake. Its users differ only in where they
// keep the rivals: docs/architecture.md says why.
#pragma once

#include <bt/gain.hpp>

#include "host/model/model.hpp"

namespace bt::search {

struct Rival {
    const void* state;
    Gain rank;  // more is better
};

// Whether `a` makes `b` needless. They are of one group.
inline bool supersedes(const host::Model& model, Rival a, Rival b) {
    return a.rank >= b.rank && model.dominates(a.state, b.state);
}

}  // namespace bt::search
