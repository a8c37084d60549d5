#pragma once

#include <algorithm>
#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cardinality.hpp"
#include "instance.hpp"

namespace knapsack {

// Packs or leaves each item in turn, from the most profit for its weight down.
class Model {
public:
    static constexpr const char* model_name = "by-efficiency";
    static constexpr auto sense = bt::Sense::maximize;

    struct State {
        std::int64_t room;
        std::uint32_t next;
        std::uint32_t misfit;  // the first item that would not fit if all from `next` were packed
        std::int64_t packed;
    };
    using Choice = bool;  // whether to pack it

    explicit Model(const Instance& instance);

    State root() const { return with_misfit({capacity_, 0, 0, 0}); }
    static std::array<Choice, 2> choices(const State& /*s*/) { return {true, false}; }
    bool promising(const State& s, Choice pack) const {
        return !pack || items_[s.next].weight <= s.room;
    }
    std::int64_t value(const State& s, Choice pack) const {
        return pack ? items_[s.next].profit : 0;
    }
    void apply(State& s, Choice pack) const {
        s = with_misfit({s.room - (pack ? items_[s.next].weight : 0), s.next + 1, s.misfit,
                         s.packed + (pack ? 1 : 0)});
    }
    bool complete(const State& s) const { return s.room < lightest_from_[s.next]; }

    // Dantzig's bound: pack in order, and then a fraction of the misfit.
    std::int64_t bound(const State& s) const {
        std::int64_t profit = before_[s.misfit].profit - before_[s.next].profit;
        if (s.misfit < items_.size()) {
            const std::int64_t spare = s.room - (before_[s.misfit].weight - before_[s.next].weight);
            profit += share_of(items_[s.misfit], spare);
        }
        return cardinality_ ? cardinality_->tighten(profit, s.next, s.room, s.packed) : profit;
    }

    static std::array<std::int64_t, 2> key(const State& s) { return {s.next, s.room}; }
    static std::uint32_t group(const State& s) { return s.next; }
    static bool dominates(const State& a, const State& b) { return a.room >= b.room; }

    std::string print_choice(const State& s, Choice pack) const {
        return (pack ? "pack " : "leave ") + std::to_string(index_at(s.next) + 1);
    }
    std::size_t index_at(std::size_t step) const { return order_[step]; }

private:
    State with_misfit(State s) const {
        const std::int64_t limit = before_[s.next].weight + s.room;
        s.misfit = std::max(s.misfit, s.next);
        while (before_[s.misfit + 1].weight <= limit) ++s.misfit;
        return s;
    }

    static std::int64_t share_of(const Item& item, std::int64_t weight) {
        std::int64_t product = 0;
        if (!__builtin_mul_overflow(item.profit, weight, &product)) return product / item.weight;
        return static_cast<std::int64_t>(Wide{item.profit} * weight / item.weight);
    }

    std::int64_t capacity_;
    std::vector<std::size_t> order_;
    std::vector<Item> items_;
    std::vector<Item>
        before_;  // sums of the items before each, and then a weight that nothing reaches
    std::vector<std::int64_t> lightest_from_;
    std::optional<Cardinality> cardinality_;
};

}  // namespace knapsack
