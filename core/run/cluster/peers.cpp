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

void Peers::post(std::size_t to, int kind, std::string bytes) {
    ++messages_;
    link_.send(to, kind, std::move(bytes));
}

void Peers::collect() {
    while (std::optional<Message> message = link_.receive()) {
        ++messages_;
        (message->kind == 0 ? along_tree_ : steal_messages_).push_back(std::move(*message));
    }
}

std::string Peers::await(std::size_t from, const std::function<void()>& meanwhile) {
    for (;; meanwhile()) {
        collect();
        const auto message = std::ranges::find(along_tree_, from, &Message::from);
        if (message == along_tree_.end()) continue;
        std::string bytes = std::move(message->bytes);
        along_tree_.erase(message);
        return bytes;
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

std::optional<Message> Peers::next_steal_message() {
    if (steal_messages_.empty()) collect();
    if (steal_messages_.empty()) return std::nullopt;
    Message message = std::move(steal_messages_.front());
    steal_messages_.pop_front();
    return message;
}

}  // namespace bt::run
