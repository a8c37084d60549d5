// Notices a dead rank, which MPI does not report and not every launcher acts on. A thread of its
// own sends heartbeats to the rank's neighbours in the tree, however busy the search is. Each
// heartbeat also passes on the longest silence that its sender knows of.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "run/checkpoint/packing.hpp"
#include "run/cluster/peers.hpp"
#include "system/thread.hpp"

namespace bt::run {

struct Silence {
    std::size_t rank = 0;
    Seconds time{};
};

template <class Side>
void transfer(Side& side, Silence& silence) {
    side(silence.rank, silence.time);
}

// All ranks must end theirs at about the same time.
class Heartbeat {
public:
    // `on_lost` is called once, on the heartbeat's thread, when a rank is silent for `timeout`.
    Heartbeat(Peers& peers, Seconds timeout, void (*on_lost)(Silence)) : peers_(peers) {
        if (!peers.leads()) neighbours_[peers.parent()] = {};
        for (const std::size_t child : peers.children()) neighbours_[child] = {};
        thread_ = system::start_thread([this, timeout, on_lost](const std::stop_token& stop) {
            while (system::sleep_until(Clock::now() + interval, stop)) {
                if (const Silence silence = beat(); silence.time >= timeout)
                    return on_lost(silence);
            }
        });
    }

    // A rank that has missed several heartbeats, if there is one.
    std::optional<Silence> silent_rank() {
        const std::scoped_lock lock(mutex_);
        const Silence silence = longest_silence(peers_.rank());
        return silence.time >= 5 * interval ? std::optional(silence) : std::nullopt;
    }

private:
    static constexpr std::chrono::milliseconds interval{100};

    struct Neighbour {
        Seconds unheard{};
        Silence beyond;  // the longest that it has told of
    };

    Silence longest_silence(std::size_t except_through) const {
        Silence longest;
        for (const auto& [other, neighbour] : neighbours_) {
            if (other == except_through) continue;
            if (neighbour.unheard > longest.time) longest = {other, neighbour.unheard};
            if (neighbour.beyond.time > longest.time) longest = neighbour.beyond;
        }
        return longest;
    }

    // Silence is counted in this rank's own heartbeats, so a job that is suspended whole loses no
    // rank.
    Silence beat() {
        const std::scoped_lock lock(mutex_);
        for (auto& [other, neighbour] : neighbours_) neighbour.unheard += interval;
        const auto is_heartbeat = [](const Message& each) {
            return each.kind == MessageKind::heartbeat;
        };
        while (const std::optional<Message> message = peers_.take(is_heartbeat))
            neighbours_.at(message->from) = {Seconds{}, unpack<Silence>(message->bytes)};
        for (const auto& [other, neighbour] : neighbours_)
            peers_.send(other, pack(longest_silence(other)), MessageKind::heartbeat);
        return longest_silence(peers_.rank());
    }

    Peers& peers_;
    std::mutex mutex_;
    std::map<std::size_t, Neighbour> neighbours_;
    std::jthread thread_;
};

}  // namespace bt::run
