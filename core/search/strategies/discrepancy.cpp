// Limited discrepancy search (Harvey and Ginsberg, 1995): trusts the guide, and leaves its advice
// at most 0, 1, 2, 4, ... times on a path. A pass that leaves nothing hopeful out is a proof.
#include <algorithm>

#include "search/ordered_dive.hpp"
#include "search/strategy.hpp"

namespace bt::search {
namespace {

struct Allowance : OrderedDive::Plan {
    std::size_t most_turns = 0;

    std::size_t arrange(std::span<OrderedDive::Child> children, std::size_t turns) override {
        std::ranges::stable_sort(children, std::greater{}, &OrderedDive::Child::guess);
        return turns < most_turns ? children.size() : std::min<std::size_t>(1, children.size());
    }
};

void search(Job& job, const Parameters& /*options*/) {
    if (!job.model().has_guide())
        job.note("the model has no guide or bound, so discrepancy trusts the order of choices");
    const std::optional<OpenOrigin> root = visit_root(job);
    if (!root) return;
    OrderedDive dive(job, *root);
    for (Allowance allowance; !job.over() && !dive.has_given_up();) {
        allowance.most_turns = (std::size_t{1} << std::min<std::uint64_t>(job.pass(), 63)) / 2;
        dive.search(allowance);
        if (!job.stopped()) job.reach_pass(job.pass() + 1);
    }
    finish_in_order_of_choices(job);
}

}  // namespace

extern const Strategy discrepancy{
    .name = "discrepancy",
    .summary = "follows the guide, and leaves it more often in each pass, until it has a proof",
    .options = {},
    .enumerates = false,
    .threaded = false,
    .dives = false,
    .search = search,
};

}  // namespace bt::search
