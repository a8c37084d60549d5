// The flow of Régin's filter for global cardinality. Each variable is matched with a value, and
// augmenting paths bring the count of each value within its bounds. Where none does, the values
// that were reached form a Hall set. The matching is kept in cells, and mended where it breaks.
#include <algorithm>
#include <bt/stop.hpp>
#include <memory>
#include <utility>
#include <vector>

#include "constraints/propagators/globals/loads.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// A value that is counted, or a run of values that are not.
struct FlowBin {
    Value first, last;
    View least, most;  // their minimum and their maximum bound the count
};

struct FlowVariable {
    View x;
    // The bins that it could reach when it was posted, each run from `first` to before `second`.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> runs;
};

// The members of a bin are a linked list.
struct FlowGraph {
    static constexpr std::uint32_t none = UINT32_MAX;

    std::vector<FlowVariable> variables;
    std::vector<FlowBin> bins;           // they cover all values, in order
    Cell matches = 0, next_members = 0;  // by variable
    Cell counts = 0, first_members = 0;  // by bin

    std::uint32_t bin_of(Value value) const {
        return static_cast<std::uint32_t>(
            std::ranges::lower_bound(bins, value, {}, &FlowBin::last) - bins.begin());
    }
};

// The work of one run. Other variables may still be matched with values that they have lost.
class FlowRepair {
public:
    FlowRepair(Store& store, const FlowGraph& graph)
        : store_(store), graph_(graph), bins_(graph.bins) {}

    bool mend_variable(std::uint32_t variable) {
        const View x = graph_.variables[variable].x;
        if (may_enter(x, index_in(graph_.matches + variable))) return true;
        const std::uint32_t bin = graph_.bin_of(store_.min(x));
        const std::uint32_t old = move(variable, bin);
        return mend_bin(bin) && mend_bin(old);
    }

    bool mend_bin(std::uint32_t bin) {
        while (room(bin) < 0) {
            begin_search();
            reach(bin, none);
            if (!augment([&](std::uint32_t end) { return room(end) > 0; }))
                return store_.fail([&](Explanation& why) { explain_excess(why); });
        }
        while (surplus(bin) < 0) {
            begin_search();
            for (std::uint32_t source = 0; source < bins_.size(); ++source) {
                if (surplus(source) > 0) reach(source, none);
            }
            if (!augment([&](std::uint32_t end) { return surplus(end) < 0; }))
                return store_.fail([&](Explanation& why) { explain_shortage(why); });
        }
        return true;
    }

private:
    static constexpr std::uint32_t none = FlowGraph::none;

    struct BinState {
        std::uint32_t entrant;    // the variable by which the search came here
        std::uint32_t unreached;  // this bin, or once it is reached, a later one
    };

    std::uint32_t index_in(std::size_t cell) const {
        return static_cast<std::uint32_t>(store_.cell(cell));
    }
    std::uint32_t first_member(std::uint32_t bin) const {
        return index_in(graph_.first_members + bin);
    }
    std::uint32_t next_member(std::uint32_t member) const {
        return index_in(graph_.next_members + member);
    }
    Value count(std::uint32_t bin) const { return store_.cell(graph_.counts + bin); }
    Value room(std::uint32_t bin) const { return store_.max(bins_[bin].most) - count(bin); }
    Value surplus(std::uint32_t bin) const {
        return count(bin) - std::max<Value>(store_.min(bins_[bin].least), 0);
    }
    bool may_enter(View x, std::uint32_t bin) const {
        if (bins_[bin].first == bins_[bin].last) return store_.contains(x, bins_[bin].first);
        return store_.next(x, bins_[bin].first) <= std::min(bins_[bin].last, store_.max(x));
    }

    // Returns the bin that it leaves.
    std::uint32_t move(std::uint32_t variable, std::uint32_t bin) {
        const std::uint32_t old = index_in(graph_.matches + variable);
        std::size_t link = graph_.first_members + old;
        while (index_in(link) != variable) link = graph_.next_members + index_in(link);
        store_.set_cell(link, next_member(variable));
        store_.set_cell(graph_.counts + old, count(old) - 1);
        store_.set_cell(graph_.matches + variable, bin);
        store_.set_cell(graph_.next_members + variable, first_member(bin));
        store_.set_cell(graph_.first_members + bin, variable);
        store_.set_cell(graph_.counts + bin, count(bin) + 1);
        return old;
    }

    void begin_search() {
        throw_if_stopped();
        store_.charge(bins_.size() / 8);
        states_ = store_.scratch<BinState>(0, bins_.size() + 1);
        queue_ = store_.scratch<std::uint32_t>(1, bins_.size());
        for (std::uint32_t bin = 0; bin < states_.size(); ++bin) states_[bin] = {none, bin};
        reached_ = 0;
    }
    void reach(std::uint32_t bin, std::uint32_t entrant) {
        states_[bin] = {entrant, bin + 1};
        queue_[reached_++] = bin;
    }
    bool is_reached(std::uint32_t bin) const { return states_[bin].unreached != bin; }
    std::uint32_t unreached_from(std::uint32_t bin) {
        while (is_reached(bin)) {
            std::uint32_t& later = states_[bin].unreached;
            bin = later = states_[later].unreached;
        }
        return bin;
    }

    // Reaches the bins that a variable may enter, up to the first that ends a path.
    template <class IsEnd>
    std::uint32_t scan(std::uint32_t variable, const IsEnd& is_end) {
        const auto& [x, runs] = graph_.variables[variable];
        store_.charge(4 + runs.size());
        for (const auto& [first, end] : runs) {
            const std::uint32_t start =
                bins_[first].last >= store_.min(x) ? first : graph_.bin_of(store_.min(x));
            for (std::uint32_t bin = unreached_from(start);
                 bin < end && bins_[bin].first <= store_.max(x); bin = unreached_from(bin + 1)) {
                if (!may_enter(x, bin)) continue;
                reach(bin, variable);
                if (is_end(bin)) return bin;
            }
        }
        return none;
    }

    // Moves variables along a shortest path from a bin that is reached to one that ends a path.
    template <class IsEnd>
    bool augment(const IsEnd& is_end) {
        std::uint32_t end = none;
        for (std::size_t place = 0; place < reached_ && end == none; ++place) {
            for (std::uint32_t member = first_member(queue_[place]); member != none && end == none;
                 member = next_member(member))
                end = scan(member, is_end);
        }
        store_.charge(reached_);
        if (end == none) return false;
        while (states_[end].entrant != none) end = move(states_[end].entrant, end);
        return true;
    }

    // The variables of the bins that are reached can enter no others.
    void explain_members(Explanation& why) {
        for (const std::uint32_t bin : queue_.first(reached_)) {
            for (std::uint32_t member = first_member(bin); member != none;
                 member = next_member(member))
                explain_member(why, graph_.variables[member]);
        }
    }

    void explain_member(Explanation& why, const FlowVariable& variable) {
        const View x = variable.x;
        const std::uint32_t lowest = graph_.bin_of(why.min(x));
        Value below = -largest_value;
        for (const auto& [first, end] : variable.runs) {
            for (std::uint32_t bin = unreached_from(first); bin < end;
                 bin = unreached_from(bin + 1)) {
                why.charge(1);
                if (bin < lowest) {
                    // Only the last such bin matters.
                    for (bin = std::min(end, lowest) - 1; is_reached(bin);) --bin;
                    below = bins_[bin].last + 1;
                    bin = std::min(end, lowest) - 1;
                } else if (bins_[bin].first > why.max(x)) {
                    if (below > why.root_min(x)) why.add(x >= below);
                    return why.add(x <= bins_[bin].first - 1);
                } else {
                    for (Value value = bins_[bin].first; value <= bins_[bin].last; ++value)
                        why.add_not_equal(x, value);
                }
            }
        }
        if (below > why.root_min(x)) why.add(x >= below);
    }

    void explain_excess(Explanation& why) {
        explain_members(why);
        for (const std::uint32_t bin : queue_.first(reached_)) why.add_max(bins_[bin].most);
    }

    void explain_shortage(Explanation& why) {
        explain_members(why);
        for (std::uint32_t bin = 0; bin < bins_.size(); ++bin) {
            if (!is_reached(bin) && why.min(bins_[bin].least) > 0) why.add_min(bins_[bin].least);
        }
    }

    Store& store_;
    const FlowGraph& graph_;
    std::span<const FlowBin> bins_;
    std::span<BinState> states_;  // the last is never reached
    std::span<std::uint32_t> queue_;
    std::size_t reached_ = 0;  // the length of the queue
};

// It looks after some of the variables, or some of the bins.
template <bool (FlowRepair::*Mend)(std::uint32_t)>
class FlowWatcher final : public Propagator {
public:
    FlowWatcher(std::shared_ptr<const FlowGraph> graph, Block block)
        : graph_(std::move(graph)), block_(block) {}

    bool propagate(Store& store) const override {
        FlowRepair repair(store, *graph_);
        for (std::uint32_t index = block_.first; index < block_.end; ++index) {
            if (!(repair.*Mend)(index)) return false;
        }
        return true;
    }

private:
    std::shared_ptr<const FlowGraph> graph_;
    Block block_;
};

std::vector<FlowBin> flow_bins(std::span<const Load> counts, Value variables) {
    std::vector<FlowBin> bins;
    const auto add_uncounted = [&](Value last) {
        const Value first = bins.empty() ? -2 * largest_value : bins.back().last + 1;
        if (first <= last) bins.push_back({first, last, {}, constant(variables)});
    };
    for (const auto& [value, count] : counts) {
        add_uncounted(value - 1);
        bins.push_back({value, value, count, count});
    }
    add_uncounted(2 * largest_value);
    return bins;
}

// Its first match may be any bin that it can reach. Spreading them out leaves less to mend.
void add_flow_variable(Builder& builder, FlowGraph& graph, View x) {
    const std::size_t index = graph.variables.size();
    auto& runs = graph.variables.emplace_back(FlowVariable{x, {}}).runs;
    for (const auto& [first, last] : builder.ranges(x)) {
        if (runs.empty() || runs.back().second < graph.bin_of(first))
            runs.emplace_back(graph.bin_of(first), 0);
        runs.back().second = graph.bin_of(last) + 1;
    }
    builder.grow(sizeof(FlowVariable) + sizeof(runs[0]) * runs.capacity());
    const auto [first, end] = runs[index % runs.size()];
    const std::size_t bin = first + index % (end - first);
    builder.cell(graph.matches + index) = as_value(bin);
    builder.cell(graph.next_members + index) =
        std::exchange(builder.cell(graph.first_members + bin), as_value(index));
    ++builder.cell(graph.counts + bin);
}

}  // namespace

void add_cardinality_flow(Builder& builder, std::span<const View> variables,
                          std::span<const Load> counts, bool is_decomposed) {
    // Among a few variables, the Booleans of a decomposition soon learn a Hall set by themselves.
    if (is_decomposed && variables.size() <= 64) return;
    const auto graph = std::make_shared<FlowGraph>();
    graph->bins = flow_bins(counts, std::ssize(variables));
    graph->matches = builder.new_cells(variables.size(), 0);
    graph->next_members = builder.new_cells(variables.size(), 0);
    graph->counts = builder.new_cells(graph->bins.size(), 0);
    graph->first_members = builder.new_cells(graph->bins.size(), FlowGraph::none);
    for (const View x : variables) add_flow_variable(builder, *graph, x);

    const Traits traits{Priority::slow, Block::most_items};
    for (const Block block : blocks_of(variables.size())) {
        builder.add(std::make_unique<FlowWatcher<&FlowRepair::mend_variable>>(graph, block),
                    traits);
        for (std::size_t index = block.first; index < block.end; ++index)
            builder.on_domain(variables[index]);
    }
    for (const Block block : blocks_of(graph->bins.size())) {
        builder.add(std::make_unique<FlowWatcher<&FlowRepair::mend_bin>>(graph, block), traits);
        for (std::size_t index = block.first; index < block.end; ++index)
            builder.on_bounds(graph->bins[index].most);
    }
}

}  // namespace bt::cp
