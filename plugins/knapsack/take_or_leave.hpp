#pragma once

#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "instance.hpp"

namespace knapsack {

// The items that can be packed at all, as indices, from the most profit for their weight down.
// An index stands once for each copy of its item, and the copies stand together.
std::vector<std::size_t> by_efficiency(const Instance& instance);

// Packs or leaves each item in turn. The two models add an order and a bound that suits it.
template <class Load>
class TakeOrLeave {
public:
    static constexpr auto sense = bt::Sense::maximize;
    using State = Load;   // it has `room`, and the `next` step
    using Choice = bool;  // whether to pack the item

    TakeOrLeave(const Instance& instance, std::vector<std::size_t> order)
        : capacity_(instance.capacity),
          order_(std::move(order)),
          lightest_from_(order_.size() + 1, INT64_MAX) {
        for (const std::size_t index : order_) items_.push_back(instance.items[index]);
        for (std::size_t step = items_.size(); step-- > 0;)
            lightest_from_[step] = std::min(lightest_from_[step + 1], items_[step].weight);
        // No packing can use what is left over from a divisor of all the weights.
        std::int64_t divisor = 0;
        for (const Item& item : items_) divisor = std::gcd(divisor, item.weight);
        if (divisor > 1) capacity_ -= capacity_ % divisor;
    }

    static std::array<Choice, 2> choices(const State& /*s*/) { return {true, false}; }
    bool promising(const State& s, Choice pack) const {
        return !pack || items_[s.next].weight <= s.room;
    }
    std::int64_t value(const State& s, Choice pack) const {
        return pack ? items_[s.next].profit : 0;
    }
    bool complete(const State& s) const { return s.room < lightest_from_[s.next]; }

    static std::array<std::int64_t, 2> key(const State& s) { return {s.next, s.room}; }
    static std::uint32_t group(const State& s) { return s.next; }
    static bool dominates(const State& a, const State& b) { return a.room >= b.room; }

    // Twice the item's number, plus 1 to pack it.
    std::uint64_t bt_choice_id(const State& s, Choice pack) const {
        return 2 * (order_[s.next] + 1) + (pack ? 1 : 0);
    }
    std::string print_choice(const State& s, Choice pack) const {
        return (pack ? "pack " : "leave ") + std::to_string(order_[s.next] + 1);
    }
    const std::vector<std::size_t>& order() const { return order_; }

protected:
    std::int64_t capacity() const { return capacity_; }
    const std::vector<Item>& items() const { return items_; }
    std::int64_t room_after(const State& s, Choice pack) const {
        return s.room - (pack ? items_[s.next].weight : 0);
    }

private:
    std::int64_t capacity_;
    std::vector<std::size_t> order_;
    std::vector<Item> items_;
    std::vector<std::int64_t> lightest_from_;
};

}  // namespace knapsack
