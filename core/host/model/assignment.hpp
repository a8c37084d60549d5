// Solutions that are assignments, and not paths.
#pragma once

#include <bt/abi.h>

#include <bt/named_values.hpp>
#include <span>
#include <string>
#include <vector>

#include "host/model/model.hpp"

namespace bt::host {

// Of the path of a solution.
inline bool is_assignment(const Path& path) {
    return !path.empty() && path.front() >= BT_DECISION_BIT;
}

// The words in which two solutions differ, unless they are the same one.
inline std::span<const std::uint64_t> identity_of(const Path& solution) {
    if (!is_assignment(solution)) return solution;
    return std::span(solution).subspan(
        1, std::min<std::size_t>(solution.front() ^ BT_DECISION_BIT, solution.size() - 1));
}

// Each of the rest means what its namesake in bt_assignments does.
Path assignment_of(const Model& model, const void* complete_state);
Path path_to(const Model& model, const Path& assignment);

struct Completed {
    Path assignment;    // empty if there is none
    std::string fault;  // then, why not
};
Completed complete(const Model& model, std::span<const NamedValues> values, Gain gain,
                   std::uint64_t work);

// Its context is a Path, which it replaces.
void keep_words(void* path, const std::uint64_t* words, std::size_t count);
// They point into the values.
std::vector<bt_variable> variables_of(std::span<const NamedValues> values);

}  // namespace bt::host
