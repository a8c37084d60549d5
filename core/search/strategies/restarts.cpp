#include <array>

#include "search/engines/ordered_dive.hpp"
#include "search/engines/restart_streams.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

constexpr std::array restarts_options{
    integer_parameter("unit", "64", 1, INT64_MAX,
                      "how many nodes the shortest run may undo before it begins again"),
};

}  // namespace

extern const Strategy restarts{
    .name = "restarts",
    .summary = "dfs in a seeded random order, begun again on a growing budget",
    .options = restarts_options,
    .enumerates = false,
    .threaded = true,
    .dives = false,
    .search =
        [](ProvingContext& context, const Parameters& given) {
            search_with_restarts(
                context, {.unit = static_cast<std::uint64_t>(given.integer("unit"))}, context.pass);
            finish_in_order_of_choices(context);
        },
};

}  // namespace bt::search
