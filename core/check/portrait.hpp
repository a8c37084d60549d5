// All that the members say of a state and of its children. States and choices are compared this
// way, since their bytes may hold padding, pointers or harmless leftovers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "host/model.hpp"

namespace bt::check {

struct Remark {
    const char* member;
    std::int64_t number;  // for a key or a group, a hash
    bool of_child;
};

using Portrait = std::vector<Remark>;

// It looks at up to `states` states, depth first, but at least at every child.
Portrait portray(const host::Model& model, const void* state, std::size_t states = 0);

struct Difference {
    std::string member;  // `apply` when it is a child that differs
    std::string text;    // "bound gives 3, then 4"
};

std::optional<Difference> difference(const Portrait& first, const Portrait& second);

}  // namespace bt::check
