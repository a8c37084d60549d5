#include "run/cluster/heartbeat_link.hpp"

#include <utility>

#include "run/checkpoint/packing.hpp"
#include "run/cluster/peers.hpp"
#include "system/thread.hpp"

namespace bt::run {

template <class Side>
void transfer(Side& side, Silence& silence) {
    side(silence.rank, silence.time);
}

namespace {

constexpr int heartbeat_kind = 100;  // apart from those of Peers
constexpr std::chrono::milliseconds heartbeat_interval{100};

}  // namespace

HeartbeatLink::HeartbeatLink(std::unique_ptr<Link> link, Seconds timeout, OnLost on_lost)
    : link_(std::move(link)) {
    const Peers tree(*link_);
    if (!tree.leads()) neighbours_[tree.parent()] = {};
    for (const std::size_t child : tree.children()) neighbours_[child] = {};
    thread_ = system::start_thread(
        [this, timeout, on_lost = std::move(on_lost)](const std::stop_token& stop) {
            while (system::sleep_until(Clock::now() + heartbeat_interval, stop)) {
                if (const Silence silence = beat(); silence.time >= timeout) {
                    on_lost(silence);
                    return;
                }
            }
        });
}

void HeartbeatLink::send(std::size_t to, int kind, std::string bytes) {
    const std::scoped_lock lock(mutex_);
    link_->send(to, kind, std::move(bytes));
}

std::optional<Message> HeartbeatLink::receive() {
    const std::scoped_lock lock(mutex_);
    if (received_.empty()) collect();
    if (received_.empty()) return std::nullopt;
    Message message = std::move(received_.front());
    received_.pop_front();
    return message;
}

void HeartbeatLink::finish() {
    thread_ = {};
    link_->finish();
}

std::optional<Silence> HeartbeatLink::silent_rank() {
    const std::scoped_lock lock(mutex_);
    const Silence silence = longest_silence(rank());
    return silence.time >= 5 * heartbeat_interval ? std::optional(silence) : std::nullopt;
}

void HeartbeatLink::collect() {
    while (std::optional<Message> message = link_->receive()) {
        if (message->kind == heartbeat_kind) {
            neighbours_.at(message->from) = {Seconds{}, unpack<Silence>(message->bytes)};
        } else {
            received_.push_back(std::move(*message));
        }
    }
}

Silence HeartbeatLink::longest_silence(std::size_t except_through) const {
    Silence longest;
    for (const auto& [other, neighbour] : neighbours_) {
        if (other == except_through) continue;
        if (neighbour.unheard > longest.time) longest = {other, neighbour.unheard};
        if (neighbour.beyond.time > longest.time) longest = neighbour.beyond;
    }
    return longest;
}

// Silence is counted in this rank's own heartbeats, so a job that is suspended whole loses no rank.
Silence HeartbeatLink::beat() {
    const std::scoped_lock lock(mutex_);
    for (auto& [other, neighbour] : neighbours_) neighbour.unheard += heartbeat_interval;
    collect();
    for (const auto& [other, neighbour] : neighbours_)
        link_->send(other, heartbeat_kind, pack(longest_silence(other)));
    return longest_silence(rank());
}

}  // namespace bt::run
