#include "cli/setup.hpp"

#include <fmt/core.h>

#include "cli/log.hpp"
#include "host/boundary.hpp"

namespace bt::cli {

Setup::Setup(const Flags& flags, Role role) : config_(configure(flags, role == Role::comparing)) {
    if (config_.input) input_.emplace(*config_.input);
    if (flags.sets("output.file")) command_output_ = config_.output_file;
    role == Role::helper ? log::open("error", std::nullopt)
                         : log::open(config_.log_level, config_.log_file);
    const std::string source = input_ ? input_->name() : std::string(config_.plugin->name());
    host::on_warning([source](std::uint64_t line, std::string_view message) {
        log::warning(
            fmt::format("{}{}: {}", source, line == 0 ? "" : fmt::format(":{}", line), message));
    });
}

host::ReadBytes Setup::read_bytes() {
    return [this](std::span<char> buffer) { return input_->read(buffer, [] { return false; }); };
}

run::Request Setup::request(search::Cores& cores, search::MemoryBudget& memory,
                            const search::Limits& limits) {
    return {.plugin = *config_.plugin,
            .arguments = config_.arguments,
            .input = input(),
            .goal = config_.goal,
            .strategy = *config_.strategy,
            .options = config_.options,
            .resources = {cores, memory, limits, {}, config_.seed},
            .cpu = config_.cpu};
}

}  // namespace bt::cli
