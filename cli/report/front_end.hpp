// A program such as MiniZinc, which made bt's input from the user's own files and then started bt.
// A report speaks of those files, since the input is temporary.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "system/units.hpp"

namespace bt::cli {

class FrontEnd {
public:
    virtual ~FrontEnd() = default;

    // The model and its data. It is empty if they came from standard input.
    virtual const std::vector<std::filesystem::path>& files() const = 0;
    // The words of a command that repeats the run, and writes no report.
    virtual std::vector<std::string> command() const = 0;
    // What the program prints for a solution that bt prints as `text`. It is empty if that cannot
    // be had in this time.
    virtual std::string output_for(const std::string& text, Seconds time) = 0;
};

}  // namespace bt::cli
