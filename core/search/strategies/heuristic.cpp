// Searches the first levels in full. Below them it follows the guide to one solution, and backs up
// only out of a dead end. What it passes over goes into the bound.
#include <algorithm>
#include <array>

#include "search/engines/ordered_dive.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

class ByGuide : public OrderedDive::Plan {
public:
    explicit ByGuide(ProvingContext& context) : context_(context) {}

private:
    std::size_t arrange(std::span<OrderedDive::Child> children, std::size_t /*turns*/) override {
        sort_by_guess(children);
        return children.size();
    }

    bool has_had_enough(const OrderedDive& dive) override {
        if (context_.resources.limits.gap) context_.proof.prove(dive.ceiling());
        return false;
    }

    ProvingContext& context_;
};

void run_heuristic(ProvingContext& context, const Parameters& options) {
    if (!context.model.has_guide())
        context.note("the model has no guide or bound, so heuristic follows the order of choices");
    context.meter.uses_kernel(host::expand_name(context.model));
    const std::optional<OpenOrigin> root = visit_root(context);
    if (!root) return;
    ByGuide plan(context);
    plan.greedy_from = static_cast<std::size_t>(options.integer("exact_depth"));
    OrderedDive dive(context, *root, OrderedDive::Children::all_at_once);
    dive.search(plan);
    context.proof.prove(dive.ceiling());
    if (dive.has_given_up()) context.stop.set(Stop::memory);
}

constexpr std::array heuristic_options{
    integer_parameter("exact_depth", "2", 0, INT64_MAX, "the levels that are searched in full"),
};

}  // namespace

extern const Strategy heuristic{
    .name = "heuristic",
    .summary = "the first levels in full, each finished greedily by guide",
    .options = heuristic_options,
    .enumerates = false,
    .threaded = false,
    .dives = false,
    .search = run_heuristic,
};

}  // namespace bt::search
