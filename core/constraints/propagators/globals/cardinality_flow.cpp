// The flow of Régin's filter for global cardinality. Each variable is matched with a value, and
// augmenting paths bring the count of each value within its bounds. Where none does, the values
// that were reached form a Hall set. The matching is kept between runs, so most of them only check
// it.
#include <algorithm>
#include <bt/stop.hpp>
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

bool may_enter(const Store& store, View x, const FlowBin& bin) {
    if (bin.first == bin.last) return store.contains(x, bin.first);
    return store.next(x, bin.first) <= std::min(bin.last, store.max(x));
}

// The matching during one run. Cell `matches` + i has the bin of variable i.
class FlowRepair {
public:
    FlowRepair(Store& store, std::span<const FlowVariable> variables, std::span<const FlowBin> bins,
               Cell matches)
        : store_(store),
          variables_(variables),
          bins_(bins),
          matches_(matches),
          states_(store.scratch<BinState>(0, bins.size() + 1)),
          next_members_(store.scratch<std::uint32_t>(1, variables.size())),
          queue_(store.scratch<std::uint32_t>(2, bins.size())) {
        for (std::uint32_t bin = 0; bin < states_.size(); ++bin) states_[bin] = {.unreached = bin};
    }

    bool run() {
        for (std::uint32_t variable = 0; variable < variables_.size(); ++variable) {
            auto bin = static_cast<std::uint32_t>(store_.cell(matches_ + variable));
            if (!may_enter(store_, variables_[variable].x, bins_[bin])) {
                bin = first_bin_from(store_.min(variables_[variable].x));
                store_.set_hint(matches_ + variable, bin);
            }
            link(variable, bin);
        }
        for (std::uint32_t bin = 0; bin < bins_.size(); ++bin) {
            while (room(bin) < 0) {
                reach(bin, none);
                if (!augment([&](std::uint32_t end) { return room(end) > 0; }))
                    return store_.fail([&](Explanation& why) { explain_excess(why); });
            }
        }
        for (std::uint32_t bin = 0; bin < bins_.size(); ++bin) {
            while (surplus(bin) < 0) {
                for (std::uint32_t source = 0; source < bins_.size(); ++source) {
                    if (surplus(source) > 0) reach(source, none);
                }
                if (!augment([&](std::uint32_t end) { return surplus(end) < 0; }))
                    return store_.fail([&](Explanation& why) { explain_shortage(why); });
            }
        }
        return true;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct BinState {
        std::uint32_t count = 0, first_member = none;
        std::uint32_t entrant = none;  // the variable by which the search came here
        std::uint32_t unreached;       // this bin, or once it is reached, a later one
    };

    Value room(std::uint32_t bin) const { return store_.max(bins_[bin].most) - states_[bin].count; }
    Value surplus(std::uint32_t bin) const {
        return states_[bin].count - std::max<Value>(store_.min(bins_[bin].least), 0);
    }
    std::uint32_t first_bin_from(Value value) const {
        return static_cast<std::uint32_t>(
            std::ranges::lower_bound(bins_, value, {}, &FlowBin::last) - bins_.begin());
    }

    void link(std::uint32_t variable, std::uint32_t bin) {
        next_members_[variable] = std::exchange(states_[bin].first_member, variable);
        ++states_[bin].count;
    }

    // Returns the bin that it leaves.
    std::uint32_t move(std::uint32_t variable, std::uint32_t bin) {
        const auto old = static_cast<std::uint32_t>(store_.cell(matches_ + variable));
        std::uint32_t* place = &states_[old].first_member;
        while (*place != variable) place = &next_members_[*place];
        *place = next_members_[variable];
        --states_[old].count;
        store_.set_hint(matches_ + variable, bin);
        link(variable, bin);
        return old;
    }

    void reach(std::uint32_t bin, std::uint32_t entrant) {
        states_[bin].entrant = entrant;
        states_[bin].unreached = bin + 1;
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
        const auto& [x, runs] = variables_[variable];
        store_.charge(4 + runs.size());
        for (const auto& [first, end] : runs) {
            const std::uint32_t start =
                bins_[first].last >= store_.min(x) ? first : first_bin_from(store_.min(x));
            for (std::uint32_t bin = unreached_from(start);
                 bin < end && bins_[bin].first <= store_.max(x); bin = unreached_from(bin + 1)) {
                if (!may_enter(store_, x, bins_[bin])) continue;
                reach(bin, variable);
                if (is_end(bin)) return bin;
            }
        }
        return none;
    }

    // Moves variables along a shortest path from a bin that is reached to one that ends a path.
    template <class IsEnd>
    bool augment(const IsEnd& is_end) {
        throw_if_stopped();
        std::uint32_t end = none;
        for (std::size_t place = 0; place < reached_ && end == none; ++place) {
            for (std::uint32_t member = states_[queue_[place]].first_member;
                 member != none && end == none; member = next_members_[member]) {
                if (!store_.is_fixed(variables_[member].x)) end = scan(member, is_end);
            }
        }
        store_.charge(reached_);
        if (end == none) return false;
        while (states_[end].entrant != none) end = move(states_[end].entrant, end);
        for (const std::uint32_t bin : queue_.first(std::exchange(reached_, 0)))
            states_[bin].unreached = bin;
        return true;
    }

    // The variables of the bins that are reached can enter no others.
    void explain_members(Explanation& why) {
        for (const std::uint32_t own : queue_.first(reached_)) {
            for (std::uint32_t member = states_[own].first_member; member != none;
                 member = next_members_[member])
                explain_member(why, variables_[member]);
        }
    }

    void explain_member(Explanation& why, const FlowVariable& variable) {
        const View x = variable.x;
        const std::uint32_t lowest = first_bin_from(why.min(x));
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
    std::span<const FlowVariable> variables_;
    std::span<const FlowBin> bins_;
    Cell matches_;
    std::span<BinState> states_;  // the last is never reached
    std::span<std::uint32_t> next_members_, queue_;
    std::size_t reached_ = 0;  // the length of the queue
};

class CardinalityFlow final : public Propagator {
public:
    CardinalityFlow(std::vector<FlowVariable> variables, std::vector<FlowBin> bins, Cell matches)
        : variables_(std::move(variables)), bins_(std::move(bins)), matches_(matches) {}

    bool propagate(Store& store) const override {
        return FlowRepair(store, variables_, bins_, matches_).run();
    }

private:
    std::vector<FlowVariable> variables_;
    std::vector<FlowBin> bins_;  // they cover all values, in order
    Cell matches_;
};

}  // namespace

void add_cardinality_flow(Builder& builder, std::span<const View> variables,
                          std::span<const Load> counts, bool is_decomposed) {
    // Among a few variables, the Booleans of a decomposition soon learn a Hall set by themselves.
    if (is_decomposed && variables.size() <= 64) return;
    std::vector<FlowBin> bins;
    const auto add_uncounted = [&](Value last) {
        const Value first = bins.empty() ? -2 * largest_value : bins.back().last + 1;
        if (first <= last) bins.push_back({first, last, {}, constant(std::ssize(variables))});
    };
    for (const auto& [value, count] : counts) {
        add_uncounted(value - 1);
        bins.push_back({value, value, count, count});
    }
    add_uncounted(2 * largest_value);

    const auto bin_of = [&](Value value) {
        return static_cast<std::uint32_t>(
            std::ranges::lower_bound(bins, value, {}, &FlowBin::last) - bins.begin());
    };
    std::vector<FlowVariable> own;
    for (const View x : variables) {
        auto& runs = own.emplace_back(FlowVariable{x, {}}).runs;
        for (const auto& [first, last] : builder.ranges(x)) {
            if (runs.empty() || runs.back().second < bin_of(first))
                runs.emplace_back(bin_of(first), 0);
            runs.back().second = bin_of(last) + 1;
        }
        builder.grow(sizeof(FlowVariable) + sizeof(runs[0]) * runs.capacity());
    }
    const Cell matches = builder.new_cells(variables.size(), 0);
    builder.add(
        std::make_unique<CardinalityFlow>(std::move(own), std::move(bins), matches),
        {is_decomposed ? Priority::redundant : Priority::slow, variables.size() + counts.size()});
    for (const View x : variables) builder.on_domain(x);
    for (const Load& count : counts) builder.on_bounds(count.weight);
}

}  // namespace bt::cp
