#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace bt::cp {

// A list for each key, all in one block.
template <class Item>
class Lists {
public:
    using Entries = std::vector<std::pair<std::uint32_t, Item>>;

    Lists() = default;
    // The items of a key keep their order.
    Lists(std::size_t keys, const Entries& entries) : starts_(keys + 2), items_(entries.size()) {
        for (const auto& [key, item] : entries) ++starts_[key + 2];
        for (std::size_t key = 2; key < starts_.size(); ++key) starts_[key] += starts_[key - 1];
        for (const auto& [key, item] : entries) items_[starts_[key + 1]++] = item;
        starts_.pop_back();
    }

    void push_back(std::span<const Item> list) {
        items_.insert(items_.end(), list.begin(), list.end());
        starts_.push_back(static_cast<std::uint32_t>(items_.size()));
    }

    std::size_t size() const { return starts_.size() - 1; }
    std::span<const Item> operator[](std::size_t key) const {
        return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
    }
    std::span<Item> operator[](std::size_t key) {
        return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
    }

    // An item's place among all of them.
    std::uint32_t place_of(const Item& item) const {
        return static_cast<std::uint32_t>(&item - items_.data());
    }
    const Item& at_place(std::uint32_t place) const { return items_[place]; }

private:
    std::vector<std::uint32_t> starts_{0};
    std::vector<Item> items_;
};

}  // namespace bt::cp
