// The ranks of a cluster as a binary tree with rank 0, the leader, at its root. What concerns all
// goes down and up the tree, so no rank has more than three others to talk to for it.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "run/cluster/link.hpp"

namespace bt::run {

// How idle ranks get work, from any other.
enum class StealMessage : std::uint8_t { ask = 1, work, none };

class Peers {
public:
    explicit Peers(Link& link) : link_(link) {}

    std::size_t rank() const { return link_.rank(); }
    std::size_t size() const { return link_.size(); }
    bool leads() const { return rank() == 0; }
    std::vector<std::size_t> children() const;
    std::size_t parent() const { return (rank() - 1) / 2; }

    // Along the tree. While it waits, `await` calls `meanwhile`, which should sleep.
    void send(std::size_t to, std::string bytes) { post(to, 0, std::move(bytes)); }
    std::string await(std::size_t from, const std::function<void()>& meanwhile);

    // Every rank calls these in the same order. Each returns the leader's bytes.
    std::string broadcast(std::string bytes);
    // Only the leader gets them all, by rank.
    std::vector<std::string> gather(std::string bytes);

    void send(std::size_t to, StealMessage kind, std::string bytes) {
        post(to, static_cast<int>(kind), std::move(bytes));
    }
    std::optional<Message> next_steal_message();

    std::uint64_t messages() const { return messages_; }  // sent and received

private:
    void post(std::size_t to, int kind, std::string bytes);
    void collect();
    std::string await(std::size_t from);

    Link& link_;
    std::deque<Message> along_tree_, steal_messages_;
    std::uint64_t messages_ = 0;
};

}  // namespace bt::run
