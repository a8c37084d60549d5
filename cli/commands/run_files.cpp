#include "cli/commands/run_files.hpp"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "cli/output/file_identity.hpp"

namespace bt::cli {
namespace {

struct RunFile {
    std::string_view role;
    std::optional<std::filesystem::path> path;
    std::string_view may_be{};  // the role of an earlier one that is no harm to it
};

std::optional<std::filesystem::path> beside_checkpoint(const Config& config, const char* suffix) {
    if (!config.checkpoint_file) return std::nullopt;
    std::error_code error;
    return weakly_canonical(*config.checkpoint_file, error) += suffix;
}

// A config's output file and checkpoint are here even for a command that does not use them, so that
// it cannot overwrite what the config's runs have left.
std::vector<RunFile> files_of(const Config& config, const CommandFiles& command) {
    const auto to_read = [](const std::optional<std::filesystem::path>& path) {
        return path == "-" ? "/dev/stdin" : path;
    };
    const auto if_no_file_is_written = [&](const char* path) {
        return command.writes_output_file ? std::nullopt : std::optional(path);
    };
    return {
        {"the config", config.file},
        {"the plugin", config.plugin_file},
        {"the input", to_read(config.input)},
        {"the start", to_read(config.start)},
        {"the output file", config.output_file},
        {"the file to verify", to_read(command.results),
         command.writes_output_file ? "" : "the output file"},
        {"the log file", config.log_file},
        {"the report", config.report_file},
        {"the checkpoint", config.checkpoint_file},
        {"the checkpoint's temporary file", beside_checkpoint(config, ".tmp")},
        {"the checkpoint's lock file", beside_checkpoint(config, ".lock")},
        {"standard output", if_no_file_is_written("/dev/stdout")},
        {"standard error", "/dev/stderr", "standard output"},
    };
}

std::string role_and_path(const RunFile& file) {
    if (file.role.starts_with("standard ")) return std::string(file.role);
    return fmt::format("{} '{}'", file.role, file.path->string());
}

}  // namespace

void require_separate_files(const Config& config, const CommandFiles& command) {
    std::vector<std::pair<FileIdentity, RunFile>> seen;
    for (const RunFile& file : files_of(config, command)) {
        const std::optional<FileIdentity> identity =
            file.path ? identity_of(*file.path) : std::nullopt;
        if (!identity) continue;
        for (const auto& [other_identity, other] : seen) {
            if (other_identity != *identity || other.role == file.may_be) continue;
            throw host::UserFailure(
                fmt::format("{} is another of this run's files, {}; give each a file of its own",
                            role_and_path(file), role_and_path(other)));
        }
        seen.emplace_back(*identity, file);
    }
}

}  // namespace bt::cli
