#include "cli/config/inputs.hpp"

#include <fmt/format.h>

#include <cstring>
#include <set>

namespace bt::cli {
namespace {

namespace fs = std::filesystem;

// A broken link is listed, so that it is named as a bad file and not passed over in silence.
void add_folder(Inputs& inputs, const fs::path& folder,
                const std::optional<fs::path>& config_file) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        std::error_code error;
        if (is_hidden(entry.path()) || entry.is_other(error) ||
            (config_file && fs::equivalent(entry.path(), *config_file, error)))
            continue;
        (entry.is_directory(error) ? inputs.inner_folders : files).push_back(entry.path());
    }
    if (files.empty())
        refuse(folder.string(),
               "this folder holds no input file; folders inside it are not entered");
    // So that day2 comes before day10.
    std::ranges::sort(files, [](const fs::path& a, const fs::path& b) {
        return strverscmp(a.c_str(), b.c_str()) < 0;
    });
    inputs.files.insert(inputs.files.end(), files.begin(), files.end());
    inputs.folders.push_back(folder);
}

}  // namespace

Inputs list_inputs(const Setting& input, const std::optional<fs::path>& config_file) {
    Inputs inputs;
    for (const std::string& text : input.items.empty() ? std::vector{input.text} : input.items) {
        const fs::path& path = inputs.given.emplace_back(text == "-" ? "-" : input.folder / text);
        std::error_code error;
        if (path != "-" && fs::is_directory(path, error)) {
            add_folder(inputs, path, config_file);
        } else {
            inputs.files.push_back(path);
        }
    }
    inputs.is_list = !input.items.empty() || !inputs.folders.empty();
    std::set<fs::path> seen;
    for (const fs::path& file : inputs.files) {
        if (!seen.insert(file.lexically_normal()).second)
            refuse(input.value_place,
                   fmt::format("'{}' is among the inputs twice; name it once", file.string()));
    }
    return inputs;
}

}  // namespace bt::cli
