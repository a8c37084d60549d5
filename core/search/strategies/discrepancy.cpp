// Limited discrepancy search (Harvey and Ginsberg, 1995): trusts the guide, and leaves its advice
// at most 0, 1, 2, 4, ... times on a path. A pass that leaves nothing hopeful out is a proof.
#include <algorithm>

#include "search/engines/ordered_dive.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

struct Allowance : OrderedDive::Plan {
    std::size_t most_turns = 0;

    std::size_t arrange(std::span<OrderedDive::Child> children, std::size_t turns) override {
        sort_by_guess(children);
        return turns < most_turns ? children.size() : std::min<std::size_t>(1, children.size());
    }
};

void run_discrepancy(ProvingContext& context, const Parameters& /*options*/) {
    if (!context.model.has_guide())
        context.note("the model has no guide or bound, so discrepancy trusts the order of choices");
    const std::optional<OpenOrigin> root = visit_root(context);
    if (!root) return;
    std::optional<OrderedDive> dive(std::in_place, context, *root);
    for (Allowance allowance; !context.is_over() && !dive->has_given_up();) {
        allowance.most_turns = (std::size_t{1} << std::min<std::uint64_t>(context.pass, 63)) / 2;
        if (dive->search(allowance)) context.proof.prove(dive->ceiling());
        if (!context.stop.is_set()) ++context.pass;
    }
    dive.reset();
    finish_in_order_of_choices(context);
}

}  // namespace

extern const Strategy discrepancy{
    .name = "discrepancy",
    .summary = "takes the best-looking choices, and more of the others in each pass",
    .options = {},
    .enumerates = false,
    .threaded = false,
    .dives = false,
    .search = run_discrepancy,
};

}  // namespace bt::search
