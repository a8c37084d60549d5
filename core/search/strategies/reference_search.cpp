#include "search/strategies/reference_search.hpp"

#include "search/engines/depth_first.hpp"

namespace bt::search {
namespace {

void search_without_pruning(Context& context) {
    constexpr bt_shared nothing_to_beat{no_gain, 0};
    Probe(context, whole_tree(context.model))
        .search({.alone = true, .own_level = &nothing_to_beat});
}

}  // namespace

const Strategy reference_search{
    .name = "a search with no bound, key or dominance",
    .summary = "",
    .options = {},
    .enumerates = false,
    .threaded = false,
    .dives = false,
    .search = [](ProvingContext& context,
                 const Parameters& /*options*/) { search_without_pruning(context); },
};

}  // namespace bt::search
