// Runs commands as a user would: in bash, in a folder of their own, with bt-run on the PATH.
#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace support {

struct Ran {
    int status;
    std::string out;
    std::string err;

    // One value from a line of JSON output, by its JSON pointer and in its shortest spelling. A
    // negative line counts from the end. Throws unless every line is valid JSON.
    std::string json(const std::string& pointer, int line = -1) const;
    std::vector<std::string> lines() const { return split(out, '\n'); }
};

class Shell : public Folder {
public:
    // The tests' plugins are on BT_PLUGIN_PATH. A command that takes minutes is killed.
    Ran run(const std::string& command) const;
};

}  // namespace support
