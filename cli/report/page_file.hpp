// A report's one HTML file: the sources in page/, with the data inside.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "cli/output/files/output.hpp"

namespace bt::cli {

class PageFile {
public:
    // Reads the sources now, so that a long search is not the first to find them missing.
    explicit PageFile(const std::filesystem::path& file);

    void write(std::string_view json);

private:
    std::string page_;
    Output output_;
};

}  // namespace bt::cli
