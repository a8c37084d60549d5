#include "search/engines/origin.hpp"

namespace bt::search {

std::optional<OpenOrigin> visit_origin(Context& context, std::uint64_t index, std::uint64_t lease) {
    const host::Model& model = context.model;
    const Path path = model.has_starts() ? Path{index} : Path{};
    std::optional<OpenOrigin> open;
    Gain gain = 0;
    Statistics done;
    done.nodes = 1;
    done.depth = path.size();
    try {
        auto [state, weight] = model.origin(index);
        if (!model.complete(state.get())) {
            const Gain ceiling = model.is_valued() ? model.ceiling(state.get(), 0) : unlimited;
            open = OpenOrigin{std::move(state), path, weight, ceiling};
        } else if (model.search_goal() == Goal::count) {
            done.solutions = Count(weight).times(model.weight(state.get()));
        } else if (model.is_valued()) {
            gain = model.final_gain(state.get(), 0);
        }
    } catch (const host::PluginFailure& failure) {
        throw failure.at(path);
    }
    if (context.observers.profile != nullptr) {
        context.observers.profile->add(path.size(), Fate::reached);
        context.observers.profile->add(path.size(), open ? Fate::branched : Fate::solution);
    }
    if (!open && model.search_goal() != Goal::count) context.incumbent.offer(path, gain);
    context.meter.record(done, lease);
    return open;
}

std::optional<OpenOrigin> visit_root(ProvingContext& context) {
    const std::uint64_t lease = context.meter.lease_nodes();
    if (lease == 0) return std::nullopt;
    std::optional<OpenOrigin> root = visit_origin(context, 0, lease);
    context.proof.prove(root ? root->ceiling : no_gain);
    return root;
}

}  // namespace bt::search
