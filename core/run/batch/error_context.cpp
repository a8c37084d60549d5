#include "run/batch/error_context.hpp"

#include <fmt/format.h>

#include "host/failure.hpp"

namespace bt::run {

void rethrow_naming(const host::Plugin& plugin, const Input* input) {
    try {
        throw;
    } catch (const host::InputFailure& failure) {
        const std::string line = failure.line() == 0 ? "" : fmt::format(":{}", failure.line());
        throw host::UserFailure(fmt::format(
            "{}{}: {}", input == nullptr ? plugin.name() : input->name(), line, failure.what()));
    } catch (const host::PluginFailure& failure) {
        throw host::PluginFailure(
            fmt::format("plugin '{}' failed: {}", plugin.name(), failure.what()));
    }
}

}  // namespace bt::run
