#pragma once

#include <bt/reader.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace jobshop {

struct Operation {
    std::size_t machine;  // from 0
    std::int64_t duration;
};

struct Instance {
    std::size_t jobs = 0;
    std::size_t machines = 0;             // each job has this many operations
    std::vector<Operation> operations{};  // job after job, each in its order
    std::vector<std::size_t>
        lengths{};                  // of each job in the file; operations of no time fill it up
    std::size_t first_machine = 0;  // what the file calls machine 0
};

inline constexpr const char* layout_names =
    "auto|pairs|reversed-pairs|times-first|machines-first|short-jobs";

// Nothing at the end of the input.
std::optional<Instance> read_shop(bt::Reader& reader, std::string_view layout);

}  // namespace jobshop
