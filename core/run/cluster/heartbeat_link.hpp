// A link that notices a dead rank, which MPI does not report and not every launcher acts on. A
// thread of its own sends heartbeats to the rank's neighbours in the tree, however busy the search
// is. Each heartbeat also passes on the longest silence that its sender knows of.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

#include "run/cluster/link.hpp"
#include "system/units.hpp"

namespace bt::run {

struct Silence {
    std::size_t rank = 0;
    Seconds time{};
};

class HeartbeatLink : public Link {
public:
    // `on_lost` is called once, on the heartbeat's thread, when a rank is silent for `timeout`.
    using OnLost = std::function<void(Silence)>;
    HeartbeatLink(std::unique_ptr<Link> link, Seconds timeout, OnLost on_lost);

    std::size_t rank() const override { return link_->rank(); }
    std::size_t size() const override { return link_->size(); }
    void send(std::size_t to, int kind, std::string bytes) override;
    std::optional<Message> receive() override;
    // It stops the heartbeats, so all ranks must call it at about the same time.
    void finish() override;

    // A rank that has missed several heartbeats, if there is one.
    std::optional<Silence> silent_rank();

private:
    struct Neighbour {
        Seconds unheard{};
        Silence beyond;  // the longest that it has told of
    };

    void collect();
    Silence longest_silence(std::size_t except_through) const;
    Silence beat();

    std::unique_ptr<Link> link_;
    std::mutex mutex_;
    std::deque<Message> received_;
    std::map<std::size_t, Neighbour> neighbours_;
    std::jthread thread_;
};

}  // namespace bt::run
