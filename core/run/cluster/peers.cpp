#include "run/cluster/peers.hpp"

#include <algorithm>
#include <thread>

#include "run/checkpoint/packing.hpp"

namespace bt::run {

std::vector<std::size_t> Peers::children() const {
    std::vector<std::size_t> ranks;
    for (std::size_t child = 2 * rank() + 1; child <= 2 * rank() + 2 && child < size(); ++child)
        ranks.push_back(child);
    return ranks;
}

void Peers::send(std::size_t to, std::string bytes, MessageKind kind) {
    const std::scoped_lock lock(mutex_);
    if (kind != MessageKind::heartbeat) ++messages_;
    link_.send(to, kind, std::move(bytes));
}

std::optional<Message> Peers::take(const std::function<bool(const Message&)>& is_wanted) {
    const std::scoped_lock lock(mutex_);
    while (std::optional<Message> message = link_.receive()) {
        if (message->kind != MessageKind::heartbeat) ++messages_;
        received_.push_back(std::move(*message));
    }
    const auto found = std::ranges::find_if(received_, is_wanted);
    if (found == received_.end()) return std::nullopt;
    Message message = std::move(*found);
    received_.erase(found);
    return message;
}

std::string Peers::await(std::size_t from, const std::function<void()>& meanwhile) {
    const auto is_awaited = [&](const Message& message) {
        return message.kind == MessageKind::along_tree && message.from == from;
    };
    for (;; meanwhile()) {
        if (std::optional<Message> message = take(is_awaited)) return std::move(message->bytes);
    }
}

std::string Peers::await(std::size_t from) {
    using std::chrono::microseconds;
    return await(from, [pause = microseconds(10)]() mutable {
        std::this_thread::sleep_for(pause);
        pause = std::min(pause + pause / 8, microseconds(2000));
    });
}

std::string Peers::broadcast(std::string bytes) {
    if (!leads()) bytes = await(parent());
    for (const std::size_t child : children()) send(child, bytes);
    return bytes;
}

std::vector<std::string> Peers::gather(std::string bytes) {
    // Each subtree leaves the other ranks' places empty.
    std::vector<std::string> all(size());
    all[rank()] = std::move(bytes);
    for (const std::size_t child : children()) {
        auto theirs = unpack<std::vector<std::string>>(await(child));
        for (std::size_t place = 0; place < size(); ++place) {
            if (!theirs.at(place).empty()) all[place] = std::move(theirs[place]);
        }
    }
    if (!leads()) send(parent(), pack(all));
    return all;
}

}  // namespace bt::run
