#include "search/origin.hpp"

namespace bt::search {

std::optional<OpenOrigin> visit_origin(Job& job, std::uint64_t index, std::uint64_t lease) {
    const host::Model& model = job.model();
    const Path path = model.has_starts() ? Path{index} : Path{};
    std::optional<OpenOrigin> open;
    Statistics done;
    done.nodes = 1;
    done.depth = path.size();
    try {
        auto [state, weight] = model.origin(index);
        if (!model.complete(state.get())) {
            const Gain ceiling =
                job.goal() == Goal::best ? model.ceiling(state.get(), 0) : unlimited;
            if (!model.has_starts()) job.prove(ceiling);
            open = OpenOrigin{std::move(state), path, weight, ceiling};
        } else if (job.goal() == Goal::count) {
            done.solutions = Count(weight).times(model.weight(state.get()));
        }
    } catch (const host::PluginFailure& failure) {
        throw host::PluginFailure(failure.what(), path);
    }
    if (job.profile != nullptr) {
        job.profile->add(path.size(), Fate::reached);
        job.profile->add(path.size(), open ? Fate::branched : Fate::solution);
    }
    if (!open && job.goal() != Goal::count) job.offer(path, 0);
    job.record(done, lease);
    return open;
}

std::optional<OpenOrigin> visit_root(Job& job) {
    const std::uint64_t lease = job.lease_nodes();
    if (lease == 0) return std::nullopt;
    std::optional<OpenOrigin> root = visit_origin(job, 0, lease);
    if (!root) job.prove(no_gain);
    return root;
}

}  // namespace bt::search
