#pragma once

#include <bt/abi.h>

#include <optional>
#include <span>

#include "host/model/kernels.hpp"
#include "host/model/whereabouts.hpp"
#include "search/job/context.hpp"

namespace bt::search {

inline std::uint32_t names_shown(const host::Model& model) {
    return (model.has_key() ? unsigned{BT_SHOW_KEY} : 0U) |
           (model.has_dominance() ? unsigned{BT_SHOW_GROUP} : 0U);
}

// Dropping a node for another's sake loses solutions that `keep` may want.
inline std::uint32_t names_to_merge_by(const Context& context) {
    return context.resources.keep ? 0 : names_shown(context.model);
}

inline void note_missing_order(Context& context) {
    if (!context.model.has_guide())
        context.note("the model has no guide or bound, so nodes are ordered by the value so far");
    if (names_shown(context.model) == 0)
        context.note("the model has no key or dominance, so duplicates are not dropped");
}

// Expands states that lie at `depth` or above, within the job's limits, and records the work.
// Nothing when the job has stopped: the states are then still open, though some children may have
// been shown. `path_to(index)` gives a state's path, for when a member fails.
template <class PathTo>
std::optional<bt_tally> expand_batch(Context& context, std::span<const void* const> states,
                                     std::span<const Gain> gains, std::size_t depth,
                                     const bt_observer& observer, const PathTo& path_to) {
    host::Expansion expansion(context.model, context.shared, states, gains);
    const auto tell = [&] {
        return host::Whereabouts{&context.model, path_to(expansion.parent())};
    };
    const host::WhereaboutsQuery whereabouts = std::cref(tell);
    const host::WhereaboutsScope scope(&whereabouts);
    auto total = host::sized<bt_tally>();
    while (const std::uint64_t lease = context.meter.lease_nodes()) {
        bt_tally tally{};
        try {
            tally = expansion.run(observer, lease);
        } catch (const host::PluginFailure& failure) {
            Path path = path_to(expansion.parent());
            if (const auto position = expansion.position()) path.push_back(*position);
            throw failure.at(std::move(path));
        }
        Statistics done = statistics_of(tally);
        done.expansions = expansion.finished() ? states.size() : 0;
        done.depth = depth + (tally.nodes == 0 ? 0 : 1);
        context.meter.record(done, lease);
        if (context.observers.profile != nullptr) {
            context.observers.profile->add(depth + 1, Fate::reached, tally.nodes);
            context.observers.profile->add(depth + 1, Fate::cut, tally.cut);
            if (depth != 0) context.observers.profile->add(depth, Fate::branched, done.expansions);
        }
        total.nodes += tally.nodes;
        if (expansion.finished()) return total;
    }
    return std::nullopt;
}

}  // namespace bt::search
