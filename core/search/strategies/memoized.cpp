#include "search/engines/memo_search.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {

extern const Strategy memoized{
    .name = "memoized",
    .summary = "dfs that remembers counts, bounds and dead ends by key and by dominance",
    .options = {},
    .enumerates = true,
    .threaded = true,
    .dives = true,
    .search =
        [](ProvingContext& context, const Parameters& /*options*/) {
            if (!context.model.has_key())
                context.note("the model has no key, so memoized runs without a memo");
            Memo(context).search();
        },
};

}  // namespace bt::search
