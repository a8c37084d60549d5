// Variables that an equation ties to each other, as x = 5 - y does, become one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "constraints/model/description.hpp"

namespace bt::cp {

struct Aliases {
    std::vector<Int> views;                // in the network, of each of the author's variables
    std::vector<std::uint32_t> originals;  // for each variable of the network, the author's
    std::vector<bool> is_used;             // by statement: the views say all that it does
};

// Only the enabled statements count. The domains are finite.
Aliases find_aliases(const Description& description, std::span<const Range> domains,
                     const std::vector<bool>& enabled);

inline View resolved(std::span<const Int> views, View x) {
    const View view = view_of(views[x.var >> 1]);
    return ((x.var & 1) != 0 ? -view : view) + x.offset;
}

inline Literal resolved(std::span<const Int> views, Literal literal) {
    return resolved(views, View{literal.var}) >= literal.bound;
}

}  // namespace bt::cp
