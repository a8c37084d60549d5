// The end of an error message about a name: what to write in its place.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace bt::host {

// "a, b or c"
std::string alternatives(std::span<const std::string_view> names);

// "; did you mean 'x'?" when a name is close, and otherwise "; use a, b or c".
std::string suggestion(std::string_view wrong, std::span<const std::string_view> names);

}  // namespace bt::host
