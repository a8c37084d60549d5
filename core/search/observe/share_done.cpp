#include "search/observe/share_done.hpp"

#include <algorithm>

namespace bt::search {

std::optional<double> share_of_tree(const host::Model& model, const Task& task) {
    const host::Work& work = task.work;
    double share = 1 / static_cast<double>(model.origin_count());  // of the state at this depth
    if (task.of_origins) return share * static_cast<double>(work.to - work.from);
    if (model.has_own_branching()) {
        const bt_work abi = work.abi();
        return host::call_plugin(model.type().branching->share_of_tree, model.self(), &abi);
    }

    constexpr std::size_t deepest = 2000;
    double total = 0;
    host::State state = model.origin(model.has_starts() ? work.path.front() : 0).state;
    for (std::size_t depth = model.has_starts() ? 1 : 0; share > 1e-9; ++depth) {
        if (depth == deepest) return total + share;
        const bool last = depth == work.path.size();
        const std::uint64_t from = last ? work.from : work.path[depth] + 1;
        const std::uint64_t to = last ? work.to
                                 : depth < work.base_depth()
                                     ? 0
                                     : work.levels[depth - work.base_depth()].to;
        const host::Choices choices = model.choices(state.get(), host::Choices::too_many);
        if (choices.size() == host::Choices::too_many) return std::nullopt;
        double promising = 0;
        double untried = 0;
        for (std::uint64_t position = 0; position < choices.size(); ++position) {
            if (!model.promising(state.get(), choices[position])) continue;
            ++promising;
            untried += position >= from && position < to ? 1 : 0;
        }
        share /= std::max(1.0, promising);
        total += share * untried;
        if (last || work.path[depth] >= choices.size()) break;
        model.apply(state.get(), choices[work.path[depth]]);
    }
    return total;
}

std::optional<double> share_done(const host::Model& model, const Frontier& frontier) {
    double left = 0;
    for (const Task& task : frontier) {
        const std::optional<double> share = share_of_tree(model, task);
        if (!share) return std::nullopt;
        left += *share;
    }
    return std::clamp(1 - left, 0.0, 1.0);
}

}  // namespace bt::search
