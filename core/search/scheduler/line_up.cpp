// The weights were measured on the public instances of the shipped problems, on flow shops, job
// shops and colourings of five members, and on MiniZinc Challenge models.
#include "search/scheduler/line_up.hpp"

#include <algorithm>
#include <optional>

#include "search/improve/improver.hpp"
#include "search/model_searches/threaded_search.hpp"
#include "search/scheduler/beam_search.hpp"
#include "search/scheduler/bound_probes.hpp"
#include "search/scheduler/dive_search.hpp"
#include "search/scheduler/restart_search.hpp"

namespace bt::search {
namespace {

using std::make_unique;
using Tables = DiveSearch::Tables;

class PathImprovement : public Search {
public:
    explicit PathImprovement(Context& context) : context_(context), improver_(context) {}

    const char* name() const override { return "improve"; }
    bool is_ready() override {
        const Gain best = context_.incumbent.best();
        return context_.model.is_valued() && (best != no_gain || context_.model.has_cutoff()) &&
               best != gave_up_at_;
    }
    void run(std::uint64_t nodes) override {
        if (!improver_.search(for_each_thread(context_, nodes)))
            gave_up_at_ = context_.incumbent.best();
    }

private:
    Context& context_;
    Improver improver_;
    std::optional<Gain> gave_up_at_;  // it had no solution to work on
};

// How much slower than in a dive the members run anywhere else.
double slowness(const host::Model& model) {
    const bool dives_in_lanes = !model.has_key() && model.kernels().dive != nullptr &&
                                host::has_lanes(model.type(), model.cpu());
    return dives_in_lanes ? 4 : 1;
}

// A dive with `undo` never copies a state, and a beam does.
double cost_of_copying(const bt_model_type& type) {
    if (type.undo == nullptr) return 1;
    return type.copy != nullptr ? 20 : 1 + static_cast<double>(type.state_size) / 512;
}

double cost_of_lookups(const host::Model& model) {
    if (model.origin_count() == 0) return 1;
    const host::State root = model.origin(0).state;
    return model.complete(root.get())
               ? 1
               : 1 + static_cast<double>(model.key(root.get()).size()) / 1024;
}

void add_local_searches(Context& context, std::vector<ScheduledSearch>& searches) {
    for (const bt_search_kernel* kernel : context.model.searches()) {
        if (const double weight = kernel->is_complete ? 0 : context.model.weight(*kernel);
            weight > 0)
            searches.push_back({.search = ThreadedSearch::improving(context, *kernel),
                                .least_weight = 0.02 * weight,
                                .most_weight = weight,
                                .set_up = 4});
    }
}

void add_bounding_searches(ProvingContext& context, std::vector<ScheduledSearch>& searches) {
    for (const bt_search_kernel* kernel : context.model.searches()) {
        if (const double weight = kernel->is_complete ? context.model.weight(*kernel) : 0;
            weight > 0)
            searches.push_back({.search = ThreadedSearch::complete(context, *kernel),
                                .least_weight = 0.02 * weight,
                                .most_weight = weight,
                                .set_up = 4});
    }
}

// A dive visits nodes many times faster than a search that learns, so it gets most of the time
// while its end is in sight. In a cluster only the leader dives, unless every solution is wanted.
std::vector<ScheduledSearch> beside_own_search(ProvingContext& context) {
    const host::Model& model = context.model;
    const bool lists = enumerates(context.goal());
    std::vector<ScheduledSearch> searches;
    if (lists || (context.role == Role::leader && model.may_dive()))
        searches.push_back({.search = make_unique<DiveSearch>(context, Tables::none),
                            .least_weight = lists ? 1 : 0.1 / context.resources.cores.total(),
                            .horizon = 8,
                            .proof_weight = 4});
    for (const bt_search_kernel* kernel : model.searches()) {
        if (kernel->is_complete && kernel->weight == nullptr)
            searches.push_back({.search = ThreadedSearch::complete(context, *kernel),
                                .proof_weight = 8,
                                .set_up = 0});
    }
    if (lists || context.resources.keep || model.has_fixed_order()) return searches;
    if (context.goal() == Goal::best) {
        std::ranges::move(improving_searches(context), std::back_inserter(searches));
        add_bounding_searches(context, searches);
    } else {
        add_local_searches(context, searches);
    }
    return searches;
}

// Where nothing is compared, a dive does nearly all. Its memo keeps its place only while it pays.
std::vector<ScheduledSearch> plain_dives(ProvingContext& context) {
    std::vector<ScheduledSearch> searches;
    const Search* memo = nullptr;
    if (context.model.has_key()) {
        // Under `all` its trials die away, so that its memory hardly grows.
        searches.push_back({.search = make_unique<DiveSearch>(context, Tables::on_trial),
                            .least_weight = context.goal() == Goal::all ? 0 : 1.0 / 128,
                            .node_cost = cost_of_lookups(context.model)});
        memo = searches.back().search.get();
    }
    searches.push_back({.search = make_unique<DiveSearch>(context, Tables::none, memo)});
    return searches;
}

bool compares_solutions(const Context& context) {
    return context.goal() == Goal::best ||
           (context.goal() == Goal::first &&
            (context.model.has_dominance() || context.model.has_cutoff()));
}

}  // namespace

Prover prover_for(const Context& context) {
    const host::Model& model = context.model;
    if (model.complete_search() != nullptr) return Prover::own_search;
    // Dominance prunes most layer by layer.
    if (compares_solutions(context) && model.has_dominance() && !context.resources.keep)
        return Prover::beam;
    return model.has_key() ? Prover::memo : Prover::dive;
}

std::vector<ScheduledSearch> line_up(ProvingContext& context) {
    const Prover prover = prover_for(context);
    if (prover == Prover::own_search) return beside_own_search(context);
    const double slow = slowness(context.model);
    std::vector<ScheduledSearch> searches;
    if (compares_solutions(context)) {
        // The guesses at a proof are rough, and far too high at first, so the horizons are wide.
        searches.push_back({.search = make_unique<DiveSearch>(context, Tables::always),
                            .least_weight = 0.04,
                            .horizon = 24,
                            .proof_weight = 64});
        searches.push_back({.search = make_unique<BeamSearch>(context),
                            .least_weight = 0.15,
                            .horizon = prover == Prover::beam ? 14.0 : 0,
                            .proof_weight = 64,
                            .node_cost = 1.5 * slow * cost_of_copying(context.model.type())});
        std::ranges::move(improving_searches(context), std::back_inserter(searches));
        searches.push_back(
            {.search = make_unique<BoundProbes>(context), .least_weight = 0.04, .node_cost = slow});
    } else {
        searches = plain_dives(context);
    }
    if (!enumerates(context.goal()))
        searches.push_back({.search = make_unique<RestartSearch>(context), .node_cost = 8 * slow});
    return searches;
}

std::vector<ScheduledSearch> improving_searches(Context& context) {
    const host::Model& model = context.model;
    std::vector<ScheduledSearch> searches;
    // Once the proof has a thread of its own, a second does less for it than for these.
    const double least_weight = context.resources.cores.total() > 1 ? 0.7 : 0.2;
    for (const bt_search_kernel* kernel : model.searches()) {
        if (!kernel->is_complete && kernel->weight == nullptr)
            searches.push_back({.search = ThreadedSearch::improving(context, *kernel),
                                .least_weight = least_weight,
                                .set_up = 12});
    }
    add_local_searches(context, searches);
    if (!searches.empty()) return searches;
    // Its replays skip the bound, but they may have to list the choices that a dive would drop.
    const bool lists_more =
        model.kernels().follow == nullptr || model.type().choices_to_beat != nullptr;
    searches.push_back({.search = make_unique<PathImprovement>(context),
                        .least_weight = 0.5,
                        .node_cost = (lists_more ? 1.6 : 0.4) * slowness(model)});
    return searches;
}

}  // namespace bt::search
