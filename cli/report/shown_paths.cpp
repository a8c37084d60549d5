#include "cli/report/shown_paths.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>

namespace bt::cli {
namespace {

namespace fs = std::filesystem;

bool leaves_working_folder(const fs::path& file) {
    return file.is_absolute() || file.lexically_normal().native().starts_with("../");
}

// A link at its end is kept, since results and starts know an input by its file name.
fs::path full_path(const fs::path& file) {
    std::error_code error;
    const fs::path full = absolute(file, error).lexically_normal();
    const bool is_descriptor =
        full.native().starts_with("/dev/") || full.native().starts_with("/proc/");
    return is_descriptor         ? weakly_canonical(full, error)
           : full.has_filename() ? full
                                 : full.parent_path();
}

}  // namespace

bool is_stream(const fs::path& file) {
    std::error_code error;
    return file == "-" || is_other(status(file, error));
}

ShownPaths::ShownPaths(const Config& config, const RunPlan& plan) : files_(plan.inputs.given) {
    const auto count_distinct = [&](const auto& name_of) {
        std::set<std::string> names;
        for (const fs::path& file : files_) names.insert(name_of(file));
        return names.size();
    };
    constexpr std::size_t most_parts = 8;
    const std::size_t distinct = count_distinct(full_path);
    while (parts_ < most_parts &&
           count_distinct([&](const fs::path& file) { return of(file); }) < distinct)
        ++parts_;
    files_.push_back(config.plugin_file);
    if (config.start) files_.push_back(*config.start);
    if (config.checkpoint_file) files_.push_back(*config.checkpoint_file);
    // One path may begin with another.
    std::ranges::sort(files_, std::greater{});
}

std::string ShownPaths::of(const fs::path& file) const {
    if (is_stream(file)) return "-";
    if (!leaves_working_folder(file)) return file;
    fs::path above = full_path(file);
    for (std::size_t part = 0; part < parts_; ++part) above = above.parent_path();
    return full_path(file).lexically_relative(above);
}

std::string ShownPaths::in(std::string message) const {
    for (const fs::path& file : files_) {
        if (!leaves_working_folder(file) || message.find(file) == std::string::npos) continue;
        boost::replace_all(message, file.native(), of(file) + (file.has_filename() ? "" : "/"));
    }
    return message;
}

}  // namespace bt::cli
