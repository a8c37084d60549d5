// The propagators that are waiting to run: first by priority, then in the order of arrival.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "constraints/engine/network.hpp"

namespace bt::cp {

class Queue {
public:
    static constexpr std::uint32_t none = UINT32_MAX;

    explicit Queue(const Network& network) {
        for (const PostedPropagator& posted : network.propagators)
            nodes_.push_back({none, static_cast<std::uint8_t>(posted.traits.priority), false});
    }

    void push(std::uint32_t id) {
        Node& node = nodes_[id];
        if (node.is_held) return;
        node.is_held = true;
        node.next = none;
        const unsigned bit = 1U << node.priority;
        ((occupied_ & bit) != 0 ? nodes_[tails_[node.priority]].next : heads_[node.priority]) = id;
        tails_[node.priority] = id;
        occupied_ |= bit;
    }
    void push_all(std::span<const std::uint32_t> ids) {
        for (const std::uint32_t id : ids) push(id);
    }

    bool empty() const { return occupied_ == 0; }

    // It cannot be pushed again until it is released.
    std::uint32_t pop() {
        const auto priority = static_cast<std::size_t>(std::countr_zero(occupied_));
        const std::uint32_t id = heads_[priority];
        heads_[priority] = nodes_[id].next;
        if (heads_[priority] == none) occupied_ &= occupied_ - 1;
        return id;
    }
    void release(std::uint32_t id) { nodes_[id].is_held = false; }

    void clear() {
        while (!empty()) release(pop());
    }

private:
    struct Node {
        std::uint32_t next;
        std::uint8_t priority;
        bool is_held;
    };

    std::vector<Node> nodes_;
    std::array<std::uint32_t, 4> heads_{}, tails_{};
    unsigned occupied_ = 0;
};

}  // namespace bt::cp
