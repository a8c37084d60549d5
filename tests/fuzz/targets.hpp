// The parsers that this project wrote, as functions of any bytes. A target returns for input that
// is accepted or refused, and throws or crashes only for a fault.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

struct Target {
    std::string_view name;
    bool (*accepts)(std::string_view bytes);
    std::vector<std::string> (*seeds)();
};

std::span<const Target> targets();

}  // namespace fuzz
