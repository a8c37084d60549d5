#include "search/observe/trace_observer.hpp"

#include <utility>

namespace bt::search {

TraceObserver::~TraceObserver() {
    if (context_.observers.profile != nullptr) context_.observers.profile->add(counts_, is_sample_);
}

std::uint32_t TraceObserver::shows() const {
    return (inner_ ? inner_->shows() : 0U) | (tracer_ != nullptr ? unsigned{BT_SHOW_REFUSED} : 0U);
}

void TraceObserver::split_at(std::size_t depth) {
    if (inner_) inner_->split_at(depth);
}

void TraceObserver::flush(Statistics& into) {
    if (inner_) inner_->flush(into);
}

void TraceObserver::begin(const host::Work& work) {
    if (inner_) inner_->begin(work);
    childless_ = false;
    if (tracer_ == nullptr || !tracer_->wants_more()) return;
    const host::Model& model = context_.model;
    const bool has_start = model.has_starts();
    open_.clear();
    open_.push_back({model.origin(has_start ? work.path.front() : 0).state,
                     has_start ? "start " + std::to_string(work.path.front()) : ""});
    if (has_start) tracer_->hear(model, {Step::Kind::tried, 1, open_.back().words, 0, unlimited});
    for (const std::uint64_t position : std::span(work.path).subspan(has_start ? 1 : 0)) {
        host::State state = open_.back().state;
        const host::Choices choices = model.choices(state.get(), position + 1);
        std::string words = words_for(model, state.get(), choices[position], position);
        model.apply(state.get(), choices[position]);
        open_.push_back({std::move(state), std::move(words)});
    }
}

bool TraceObserver::visit(const bt_node& node) {
    if (node.kind == BT_NODE_REFUSED) {
        tell(Step::Kind::refused, node);
        return true;
    }
    const bool entered = !inner_ || inner_->visit(node);
    const bool was_childless = std::exchange(childless_, node.kind == BT_NODE_OPEN && entered);
    if (node.kind == BT_NODE_LEFT) {
        if (was_childless) counts_.add(node.parent + 1, Fate::dead_end);
        tell(was_childless ? Step::Kind::dead_end : Step::Kind::back_up, node);
        return true;
    }
    if (was_childless) counts_.add(node.parent, Fate::branched);
    counts_.add(node.parent + 1, Fate::reached);
    if (childless_) {
        tell(Step::Kind::tried, node);
        return true;
    }
    const auto [fate, kind] =
        node.kind == BT_NODE_SOLUTION ? std::pair(Fate::solution, Step::Kind::solution)
        : node.kind == BT_NODE_CUT    ? std::pair(Fate::cut, Step::Kind::cut)
                                      : std::pair(Fate::remembered, Step::Kind::remembered);
    counts_.add(node.parent + 1, fate);
    tell(kind, node);
    return entered;
}

void TraceObserver::tell(Step::Kind kind, const bt_node& node) {
    if (tracer_ == nullptr || !tracer_->wants_more()) return;
    const host::Model& model = context_.model;
    Step step{kind, node.parent + 1, "", node.gain, node.ceiling};
    if (node.kind == BT_NODE_LEFT) {
        step.words = std::move(open_.back().words);
        open_.pop_back();
    } else {
        const void* parent = open_.back().state.get();
        step.words = words_for(
            model, parent, model.choices(parent, node.position + 1)[node.position], node.position);
        if (kind == Step::Kind::tried)
            open_.push_back({host::State(model, node.state), step.words});
    }
    tracer_->hear(model, step);
}

void sample_for_profile(Context& context, const host::Work& work) {
    constexpr std::uint64_t nodes = 1000;
    TraceObserver trace_observer(context, nullptr, nullptr, true);
    const bt_observer observer = host::observer_of(trace_observer, 0);
    const bt_shared shared{context.incumbent.best(), 0};
    host::Dive dive(context.model, shared, &observer, false);
    dive.begin(work);
    for (std::uint64_t steps = 0; steps < nodes && !context.stop.is_set();) {
        auto tally = host::sized<bt_tally>();
        if (dive.run({sizeof(bt_budget), 100, UINT64_MAX, UINT64_MAX}, tally) ==
            host::DiveEvent::finished)
            return;
        steps += tally.nodes + tally.refused / 16 + 1;
    }
}

}  // namespace bt::search
