// bt::solve on a model object.
#include <bt/solve.hpp>

#include "host/loading/plugin.hpp"
#include "solve/library/library_call.hpp"

namespace bt::linkage {
namespace {

using solver::ReplayedSolution;

SolutionView view_of(const ReplayedSolution& solution) {
    return {solution.replay.abi(), solver::starting_point_of(solution.replay), solution};
}

}  // namespace

const bt_host& host_services() { return host::services_keeping_exceptions(); }

Outcome solve_object(const bt_model_type& their_type, const bt_model& model, const Options& options,
                     const SolutionCallback<SolutionView>& each,
                     const std::function<void(const SolutionView&)>& last) {
    const Clock::time_point start = Clock::now();
    const bt_model_type type = host::widened(their_type);
    const solver::CheckedOptions checked(options, type.sense != BT_SENSE_NONE);
    if (!options.params.empty() || !options.model.empty() || !options.encoding.empty())
        throw std::invalid_argument(
            "options.params, model and encoding are for a loaded plugin, not for a model object");
    if (type.root == nullptr || type.symmetry_weight != nullptr) {
        if (options.goal != Goal::count || options.cutoff)
            solver::refuse_option(
                "goal", "the model uses symmetry, so it can only count, and with no cutoff");
    }
    SolutionCallback<ReplayedSolution> each_replay;
    if (each)
        each_replay = [&](const ReplayedSolution& solution) { return each(view_of(solution)); };
    try {
        host::require_current_constraints(type);
        host::Model hosted(type, host::widened(model), checked.model_request());
        return solver::LibraryCall(checked).solve(
            hosted, options.limits, start, each_replay,
            [&](const ReplayedSolution& solution) { last(view_of(solution)); });
    } catch (const host::InputFailure& failure) {
        throw std::invalid_argument(failure.what());
    } catch (const host::PluginFailure& failure) {
        if (failure.cause()) std::rethrow_exception(failure.cause());
        throw PluginError(failure.what());
    }
}

}  // namespace bt::linkage
