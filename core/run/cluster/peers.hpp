// The ranks of a cluster as a binary tree with rank 0, the leader, at its root. What concerns all
// goes down and up the tree, so no rank has more than three others to talk to for it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "run/cluster/link.hpp"

namespace bt::run {

// Any thread may call it.
class Peers {
public:
    explicit Peers(Link& link) : link_(link) {}

    std::size_t rank() const { return link_.rank(); }
    std::size_t size() const { return link_.size(); }
    bool leads() const { return rank() == 0; }
    std::vector<std::size_t> children() const;
    std::size_t parent() const { return (rank() - 1) / 2; }

    void send(std::size_t to, std::string bytes, MessageKind kind = MessageKind::along_tree);
    // The earliest message that has come, of those that are wanted.
    std::optional<Message> take(const std::function<bool(const Message&)>& is_wanted);
    // The next message along the tree from this rank. `meanwhile` should sleep.
    std::string await(std::size_t from, const std::function<void()>& meanwhile);

    // Every rank calls these in the same order. Each returns the leader's bytes.
    std::string broadcast(std::string bytes);
    // Only the leader gets them all, by rank.
    std::vector<std::string> gather(std::string bytes);

    // Sent and received, but for heartbeats.
    std::uint64_t messages() const { return messages_; }

private:
    std::string await(std::size_t from);

    Link& link_;
    std::mutex mutex_;
    std::deque<Message> received_;
    std::atomic<std::uint64_t> messages_ = 0;
};

}  // namespace bt::run
