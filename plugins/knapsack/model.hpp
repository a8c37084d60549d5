// Both models use Dantzig's bound: pack the rest by efficiency, and then a fraction of the misfit.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "cardinality.hpp"
#include "take_or_leave.hpp"

namespace knapsack {

struct TrackedLoad {
    std::int64_t room;
    std::uint32_t next;
    std::uint32_t misfit;  // the first item that would not fit if all from `next` were packed
    std::int64_t packed;
};

class ByEfficiency : public TakeOrLeave<TrackedLoad> {
public:
    static constexpr const char* model_name = "by-efficiency";
    static constexpr unsigned model_version = 1;

    ByEfficiency(const Instance& instance, std::vector<std::size_t> order);

    State root() const { return with_misfit({capacity(), 0, 0, 0}); }
    void apply(State& s, Choice pack) const {
        s = with_misfit({room_after(s, pack), s.next + 1, s.misfit, s.packed + (pack ? 1 : 0)});
    }

    std::int64_t bound(const State& s) const {
        std::int64_t profit = before_[s.misfit].profit - before_[s.next].profit;
        if (s.misfit < items().size())
            profit += share_of(items()[s.misfit],
                               s.room - (before_[s.misfit].weight - before_[s.next].weight));
        return cardinality_ ? cardinality_->tighten(profit, s.next, s.room, s.packed) : profit;
    }

    // The greedy packing, after the best exchange of one item for another near the misfit.
    std::vector<std::uint64_t> bt_hint() const;

protected:
    State with_misfit(State s) const {
        const std::int64_t limit = before_[s.next].weight + s.room;
        s.misfit = std::max(s.misfit, s.next);
        while (before_[s.misfit + 1].weight <= limit) ++s.misfit;
        return s;
    }

private:
    // Sums of the items before each, and then a weight that nothing reaches.
    std::vector<Item> before_;
    std::optional<Cardinality> cardinality_;
};

// Leaving a copy leaves the later copies of its item too, so that each packing is met once.
class WithQuantities : public ByEfficiency {
public:
    static constexpr const char* model_name = "with-quantities";
    static constexpr unsigned model_version = 1;

    explicit WithQuantities(const Instance& instance);

    void apply(State& s, Choice pack) const {
        s = with_misfit({room_after(s, pack), pack ? s.next + 1 : next_item_[s.next], s.misfit,
                         s.packed + (pack ? 1 : 0)});
    }

    static std::vector<std::uint64_t> bt_hint() { return {}; }

private:
    std::vector<std::uint32_t> next_item_;  // by step: the first step of another item
};

struct Load {
    std::int64_t room;
    std::uint32_t next;
};

// A fraction of a bulky item is a poor stand-in for a whole one, so the bound says little until
// the bulky items are settled. Light items that came first would only multiply the states.
class HeavyFirst : public TakeOrLeave<Load> {
public:
    static constexpr const char* model_name = "heavy-first";
    static constexpr unsigned model_version = 1;
    static constexpr std::size_t most_items = 2000;  // its table is quadratic

    // `order` is by efficiency, here and below.
    static bool suits(const Instance& instance, const std::vector<std::size_t>& order);
    HeavyFirst(const Instance& instance, const std::vector<std::size_t>& order);

    State root() const { return {capacity(), 0}; }
    void apply(State& s, Choice pack) const { s = {room_after(s, pack), s.next + 1}; }

    std::int64_t bound(const State& s) const {
        const std::vector<Item>& sums = sums_from_[s.next];
        const auto over = std::ranges::upper_bound(sums, s.room, {}, &Item::weight);
        const Item& whole = *(over - 1);
        if (over == sums.end()) return whole.profit;
        return whole.profit + share_of({over->profit - whole.profit, over->weight - whole.weight},
                                       s.room - whole.weight);
    }

private:
    std::vector<std::vector<Item>> sums_from_;  // by step: running sums of the rest, by efficiency
};

}  // namespace knapsack
