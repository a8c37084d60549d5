#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "support/shell.hpp"

namespace support {

inline testing::AssertionResult holds(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text;
}

// The parts of a command, joined.
template <class... Parts>
std::string cat(const Parts&... parts) {
    std::string text;
    ((text += parts), ...);
    return text;
}

// The run printed one line, an error that holds `part`, and ended with this status. After a
// plugin's fault, two more may say how to replay it.
inline testing::AssertionResult refused(const Ran& ran, std::string_view part, int status = 2) {
    const std::size_t lines = status == 3 && holds(ran.err, "\n  gdb ") ? 3 : 1;
    if (ran.status != status || !ran.err.starts_with("error: ") ||
        split(ran.err, '\n').size() != lines) {
        return testing::AssertionFailure() << "exit status " << ran.status << ", with:\n"
                                           << ran.err;
    }
    return holds(ran.err, part);
}

}  // namespace support
