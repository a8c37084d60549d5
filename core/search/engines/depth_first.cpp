#include "search/engines/depth_first.hpp"

#include <algorithm>
#include <utility>

#include "search/engines/dive_worker.hpp"
#include "search/observe/trace_observer.hpp"

namespace bt::search {
namespace {

void search_frontier(ProvingContext& context, const DepthFirst& plan) {
    run_dive_workers({context, context.frontier, &context.proof, plan});
    context.proof.prove(context.frontier.ceiling());
}

DepthFirst observed(Context& context, DepthFirst plan, Tracer* tracer) {
    plan.make_observer = [&context, tracer, make_inner = std::move(plan.make_observer)] {
        return std::make_unique<TraceObserver>(context, make_inner ? make_inner() : nullptr,
                                               tracer);
    };
    return plan;
}

}  // namespace

void depth_first(ProvingContext& context, const DepthFirst& plan) {
    const auto [tracer, profile] = context.observers;
    if (tracer != nullptr && tracer->wants_more()) {
        DepthFirst traced = observed(context, plan, tracer);
        traced.alone = true;
        traced.is_done = [&] {
            return !context.observers.tracer->wants_more() || (plan.is_done && plan.is_done());
        };
        search_frontier(context, traced);
        if (context.is_over() || tracer->wants_more()) return;
    }
    if (profile != nullptr && (plan.make_observer || profile->wants_every_node())) {
        DepthFirst counted = observed(context, plan, nullptr);
        if (!plan.make_observer) {
            counted.alone = true;
            counted.node_budget = std::min(plan.node_budget, Profile::counted_at_first);
        }
        search_frontier(context, counted);
        if (context.is_over() || counted.node_budget == plan.node_budget) return;
    }
    search_frontier(context, plan);
}

Probe::Probe(Context& context, Frontier frontier) : context_(context), pool_(context.stop) {
    pool_.fill(std::move(frontier));
}

void Probe::search(const DepthFirst& plan) { run_dive_workers({context_, pool_, nullptr, plan}); }

}  // namespace bt::search
