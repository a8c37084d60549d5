// The pictures of a report. Those of nearby states are much alike, so each shape is kept once, and
// a picture is a list of runs of shapes: the first, and how many.
#pragma once

#include <bt/abi.h>

#include <cstddef>
#include <functional>
#include <string>
#include <unordered_map>

namespace bt::cli {

class Pictures {
public:
    // As JSON; null when the plugin draws nothing, or more than the page has room for.
    std::string add(const std::function<void(const bt_picture&)>& draw);

    std::string shapes_json() const { return '[' + shapes_ + ']'; }

private:
    std::size_t number_of(const bt_shape& shape);

    std::unordered_map<std::string, std::size_t> numbers_;
    std::string shapes_;
    std::size_t bytes_ = 0;
};

}  // namespace bt::cli
