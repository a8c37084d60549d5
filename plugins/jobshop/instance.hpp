#pragma once

#include <bt/reader.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace jobshop {

// One way to do an operation.
struct Way {
    std::size_t machine;  // from 0
    std::int64_t duration;
};
using Operation = std::vector<Way>;  // only a flexible shop has more than one
using Job = std::vector<Operation>;  // in their order

struct Instance {
    std::size_t machines = 0;
    std::vector<Job> jobs{};
    bool is_flexible = false;
    std::size_t first_machine = 0;  // what the file calls machine 0
};

inline constexpr const char* layout_names =
    "auto|pairs|reversed-pairs|times-first|machines-first|short-jobs|flexible|flexible-matrix";

// Nothing at the end of the input.
std::optional<Instance> read_shop(bt::Reader& reader, std::string_view layout);

}  // namespace jobshop
