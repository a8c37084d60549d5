#include "search/observe/trace_observer.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

namespace bt::search {
namespace {

// What one sample may use. Time is the thread's own, so that a busy machine still gets samples.
class SampleBudget {
public:
    static constexpr Bytes most_bytes = Bytes{4} << 20;

    explicit SampleBudget(const system::MemoryBudget& memory) : limit_(memory.limit()) {}

    // A sample copies the state, which may be nearly all that the process holds.
    bool has_room() const { return 2 * (resident_at_start_ + most_bytes) <= limit_; }
    bool has_time() const { return thread_time() - start_ < std::chrono::milliseconds(5); }

private:
    static Seconds thread_time() {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
    }

    Bytes limit_;
    Bytes resident_at_start_ = system::resident_memory();
    Seconds start_ = thread_time();
};

// A dive replays its path in one call that cannot be stopped, so the cost is measured beforehand.
bool is_cheap_to_replay(const host::Model& model, std::span<const std::uint64_t> path,
                        const SampleBudget& budget) {
    const std::size_t most_choices = SampleBudget::most_bytes / (model.type().choice_size + 1);
    host::State state = model.origin(model.has_starts() ? path.front() : 0).state;
    Bytes bytes = 0;
    for (std::size_t depth = model.has_starts() ? 1 : 0; budget.has_time(); ++depth) {
        const host::Choices choices = model.choices(state.get(), most_choices);
        bytes += choices.bytes.size();
        if (choices.size() == most_choices || bytes > SampleBudget::most_bytes) return false;
        if (depth == path.size()) return true;
        if (path[depth] >= choices.size()) return false;
        // A dive without `undo` copies the state at each level.
        if (model.type().undo == nullptr) state = host::State(model, state.get());
        model.apply(state.get(), choices[path[depth]]);
    }
    return false;
}

// False when it costs too much to reach the work.
bool take_sample(Context& context, const host::Work& work) {
    constexpr std::uint64_t most_steps = 1000;
    const SampleBudget budget(context.resources.memory);
    if (!budget.has_room() || !is_cheap_to_replay(context.model, work.path, budget)) return false;
    TraceObserver trace_observer(context, nullptr, nullptr, true);
    const bt_observer observer = host::observer_of(trace_observer, 0);
    const bt_shared shared{context.incumbent.level(), 0};
    host::Dive dive(context.model, shared, &observer, false);
    dive.begin(work);
    for (std::uint64_t steps = 0;
         steps < most_steps && budget.has_time() && !context.stop.is_set();) {
        auto tally = host::sized<bt_tally>();
        const std::uint64_t slice = std::min<std::uint64_t>(1 + steps / 2, 100);
        if (dive.run({sizeof(bt_budget), slice, UINT64_MAX, UINT64_MAX}, tally) ==
            host::DiveEvent::finished)
            break;
        steps += tally.nodes + tally.refused / 16 + 1;
    }
    return true;
}

}  // namespace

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
    std::atomic_flag& sampling = context.observers.profile->sampling;
    if (sampling.test_and_set()) return;
    try {
        if (take_sample(context, work)) sampling.clear();
    } catch (const std::exception&) {
        return;  // if the search itself comes to this failure, it reports it
    }
}

}  // namespace bt::search
