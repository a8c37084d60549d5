#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bt {

// A variable of a model made of constraints, or an array of them in the order of rows.
struct NamedValues {
    std::string name;
    std::vector<std::int64_t> values;
    std::vector<std::uint64_t> lengths{};  // none for a single variable
    bool is_boolean = false;
};

}  // namespace bt
