#include "cli/commands/run_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cli/output/files/file_identity.hpp"

namespace bt::cli {
namespace {

constexpr std::string_view input_role = "the input";

struct RunFile {
    std::string_view role;
    std::optional<std::filesystem::path> path;
    std::string_view may_be{};  // the role of an earlier one that is no harm to it
};

std::optional<std::filesystem::path> beside_checkpoint(const Config& config, const char* suffix) {
    if (!config.checkpoint_file || config.is_one_of_many()) return std::nullopt;
    std::error_code error;
    return weakly_canonical(*config.checkpoint_file, error) += suffix;
}

// A config's output file and checkpoint are here even for a command that does not use them, so that
// it cannot overwrite what the config's runs have left.
std::vector<RunFile> files_of(const Config& config, const Inputs& inputs, bool writes_output_file,
                              const std::optional<std::filesystem::path>& results) {
    const auto to_read = [](const std::optional<std::filesystem::path>& path) {
        return path == "-" ? "/dev/stdin" : path;
    };
    std::vector<RunFile> files{{"the config", config.file}, {"the plugin", config.plugin_file}};
    for (const std::filesystem::path& input : inputs.files)
        files.push_back({input_role, to_read(input), input_role});
    files.insert(
        files.end(),
        {
            {"the start", to_read(config.start)},
            {"the output file", config.output_file},
            {"the file to verify", to_read(results), writes_output_file ? "" : "the output file"},
            {"the log file", config.log_file},
            {"the report", config.report_file},
            {"the checkpoint", config.checkpoint_file},
            {"the checkpoint's temporary file", beside_checkpoint(config, ".tmp")},
            {"the checkpoint's lock file", beside_checkpoint(config, ".lock")},
            {"standard output", writes_output_file ? std::nullopt : std::optional("/dev/stdout")},
            {"standard error", "/dev/stderr", "standard output"},
        });
    return files;
}

std::string role_and_path(const RunFile& file) {
    if (file.role.starts_with("standard ")) return std::string(file.role);
    return fmt::format("{} '{}'", file.role, file.path->string());
}

bool lies_in(const std::filesystem::path& file, const std::filesystem::path& folder) {
    std::error_code error;
    return equivalent(link_target(file).parent_path(), folder, error);
}

void require_outside_input_folders(const Config& config, const Inputs& inputs) {
    for (const RunFile& file :
         {RunFile{"the output file", config.output_file}, RunFile{"the log file", config.log_file},
          RunFile{"the report", config.report_file}}) {
        for (const std::filesystem::path& folder : inputs.folders) {
            if (!file.path || !lies_in(*file.path, folder) || is_hidden(*file.path)) continue;
            throw host::UserFailure(
                fmt::format("{} is in the folder of inputs '{}', where a later run would read it; "
                            "put it elsewhere",
                            role_and_path(file), folder.string()));
        }
    }
}

void require_outside_checkpoint_folder(const RunFile& file, const std::filesystem::path& folder) {
    if (!file.path || !lies_in(*file.path, folder)) return;
    throw host::UserFailure(
        fmt::format("{} is in the folder of checkpoints '{}'; give those a folder of their own",
                    role_and_path(file), folder.string()));
}

}  // namespace

void require_separate_files(const Config& config, const Inputs& inputs, bool writes_output_file,
                            const std::optional<std::filesystem::path>& results) {
    std::multimap<FileIdentity, RunFile> seen;
    for (const RunFile& file : files_of(config, inputs, writes_output_file, results)) {
        const std::optional<FileIdentity> identity =
            file.path ? identity_of(*file.path) : std::nullopt;
        if (!identity) continue;
        for (auto [other, end] = seen.equal_range(*identity); other != end; ++other) {
            if (other->second.role == file.may_be) continue;
            throw host::UserFailure(
                fmt::format("{} is another of this run's files, {}; give each a file of its own",
                            role_and_path(file), role_and_path(other->second)));
        }
        seen.emplace(*identity, file);
        if (config.checkpoint_file && config.is_one_of_many())
            require_outside_checkpoint_folder(file, *config.checkpoint_file);
    }
    require_outside_input_folders(config, inputs);
}

}  // namespace bt::cli
