// Solving with a plugin, on an input that is in memory.
#pragma once

#include <bt/data_value.hpp>
#include <bt/errors.hpp>
#include <bt/options.hpp>
#include <bt/result.hpp>
#include <bt/solution_callback.hpp>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace bt {

namespace host {
class Plugin;
}

// A plugin was not found, would not load, threw, or broke a promise.
class [[gnu::visibility("default")]] PluginError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Copies share one plugin, which any number of threads may use at once.
class [[gnu::visibility("default")]] LoadedPlugin {
public:
    // A name is looked up in `folders`, then in BT_PLUGIN_PATH, then among the shipped plugins. A
    // path to a shared library is loaded as it is.
    explicit LoadedPlugin(const std::string& name,
                          const std::vector<std::filesystem::path>& folders = {});

    std::string_view name() const;
    const host::Plugin& declarations() const { return *plugin_; }

private:
    std::shared_ptr<const host::Plugin> plugin_;
};

// It has been replayed through the plugin's members.
struct PluginSolution : StartingPoint, Standing {
    std::string text;  // as bt-run prints it
    DataValue data;
};

using PluginResult = ResultWith<PluginSolution>;

// The input is what a file would hold; it is empty for a plugin that takes none. Bad input throws
// bt::InputError, and so does an input with more than one instance.
[[gnu::visibility("default")]] PluginResult solve(
    const LoadedPlugin& plugin, std::string_view input = {}, const Options& options = {},
    const SolutionCallback<PluginSolution>& callback = {});

// Solves the instances of an input in turn, each under the limits, until `use` returns false.
[[gnu::visibility("default")]] void solve_each(const LoadedPlugin& plugin, std::string_view input,
                                               const Options& options,
                                               const SolutionCallback<PluginResult>& use);

}  // namespace bt
