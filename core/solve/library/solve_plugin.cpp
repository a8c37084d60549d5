// bt::solve on a loaded plugin.
#include <fmt/format.h>

#include <boost/dll/runtime_symbol_info.hpp>
#include <bt/fields.hpp>
#include <bt/loaded_plugin.hpp>
#include <utility>

#include "host/loading/plugin_path.hpp"
#include "solve/instance_search.hpp"
#include "solve/library/library_call.hpp"

namespace bt {
namespace {

using solver::Phase;

// The library is in PREFIX/lib.
std::filesystem::path install_prefix() {
    return std::filesystem::absolute(boost::dll::this_line_location()).parent_path().parent_path();
}

PluginSolution solution_from(const solver::ReplayedSolution& solution) {
    const host::Replay& replay = solution.replay;
    return {solver::starting_point_of(replay), solution, replay.text(), solver::data_of(replay)};
}

class PluginBatch {
public:
    PluginBatch(const host::Plugin& plugin, std::string_view input, const Options& options)
        : plugin_(plugin),
          given_(options),
          checked_(options, plugin.has_objective()),
          arguments_(solver::checked_arguments(plugin.parameters(), options.params, "params",
                                               "problem " + quote(plugin.name()))),
          call_(checked_),
          instances_(plugin, arguments_, host::read_from(input), checked_encoding(options)) {
        if (!plugin.takes_input() && !input.empty())
            throw std::invalid_argument("problem " + quote(plugin.name()) + " takes no input");
    }

    // Nothing at the end. With `only`, the input must hold no more instances.
    std::optional<PluginResult> solve_next(const SolutionCallback<PluginSolution>& callback,
                                           bool only) {
        if (is_cut_short_) return std::nullopt;
        const Clock::time_point start = Clock::now();
        const host::StopQuery should_stop = [&] {
            return given_.stop.stop_requested() ||
                   solver::is_too_late_to_search(given_.limits, Clock::now() - start);
        };
        const host::StopScope scope(&should_stop);
        Phase phase = Phase::reading;
        try {
            const std::optional<host::Instance> instance = instances_.next();
            if (!instance && read_ == 0) throw host::InputFailure("the input holds no instance", 0);
            if (!instance) return std::nullopt;
            ++read_;
            if (only && instances_.next())
                throw host::InputFailure(
                    "the input holds more than one instance; use bt::solve_each", 0);
            phase = Phase::set_up;
            return search(*instance, solver::after_reading(given_.limits, Clock::now() - start),
                          callback);
        } catch (...) {
            const Stop reason = solver::limit_behind_exception(phase, given_.stop.stop_requested());
            is_cut_short_ = phase == Phase::reading || reason == Stop::signal;
            call_.log(LogLevel::warning,
                      fmt::format("stopped by {} during {}{}", name_of(reason), name_of(phase),
                                  is_cut_short_ ? ", so the rest of the input was not read" : ""));
            const Goal goal = given_.goal.value_or(plugin_.default_goal().value_or(Goal::best));
            return PluginResult{call_.outcome_of(solver::conclude_unsearched(goal, reason, phase,
                                                                             Clock::now() - start)),
                                {},
                                {}};
        }
    }

private:
    static const std::string& checked_encoding(const Options& options) {
        if (!options.encoding.empty() && !host::is_known_encoding(options.encoding))
            solver::refuse_option("encoding", "unknown encoding " + quote(options.encoding));
        return options.encoding;
    }

    PluginResult search(const host::Instance& instance, const Limits& limits,
                        const SolutionCallback<PluginSolution>& callback) {
        const Clock::time_point start = Clock::now();
        host::Model model(instance, checked_.model_request());
        model.require_name(given_.model);
        SolutionCallback<solver::ReplayedSolution> each;
        if (callback)
            each = [&](const solver::ReplayedSolution& found) {
                return callback(solution_from(found));
            };
        PluginResult result;
        try {
            static_cast<Outcome&>(result) =
                call_.solve(model, limits, start, each,
                            [&](const auto& found) { result.add(solution_from(found)); });
        } catch (...) {
            const host::StopScope never_stopped(nullptr);
            host::rethrow_with_path(model);
        }
        is_cut_short_ = result.stopped_by == Stop::signal;
        return result;
    }

    const host::Plugin& plugin_;
    const Options& given_;
    solver::CheckedOptions checked_;
    host::Arguments arguments_;
    solver::LibraryCall call_;
    host::Instances instances_;
    std::uint64_t read_ = 0;
    bool is_cut_short_ = false;
};

// The host's own failures become the library's public ones.
template <class Body>
auto with_public_errors(const std::string& prefix, const Body& body) {
    try {
        return body();
    } catch (const host::InputFailure& failure) {
        const std::uint64_t line = failure.line();
        throw InputError((line == 0 ? "" : fmt::format("line {}: ", line)) + failure.what(), line);
    } catch (const host::PluginFailure& failure) {
        if (failure.cause()) std::rethrow_exception(failure.cause());
        throw PluginError(prefix + failure.what());
    }
}

std::string failure_prefix(const LoadedPlugin& plugin) {
    return fmt::format("plugin '{}' failed: ", plugin.name());
}

}  // namespace

LoadedPlugin::LoadedPlugin(const std::string& name,
                           const std::vector<std::filesystem::path>& folders)
    : plugin_(with_public_errors("", [&] {
          const std::filesystem::path file = host::PluginPath(folders, install_prefix()).find(name);
          return std::make_shared<const host::Plugin>(host::load_entry(file), file.string());
      })) {}

std::string_view LoadedPlugin::name() const { return plugin_->name(); }

PluginResult solve(const LoadedPlugin& plugin, std::string_view input, const Options& options,
                   const SolutionCallback<PluginSolution>& callback) {
    return with_public_errors(failure_prefix(plugin), [&] {
        return PluginBatch(plugin.declarations(), input, options)
            .solve_next(callback, true)
            .value();
    });
}

void solve_each(const LoadedPlugin& plugin, std::string_view input, const Options& options,
                const SolutionCallback<PluginResult>& use) {
    with_public_errors(failure_prefix(plugin), [&] {
        PluginBatch batch(plugin.declarations(), input, options);
        while (const std::optional<PluginResult> result = batch.solve_next({}, false)) {
            if (use && !use(*result)) return;
        }
    });
}

}  // namespace bt
