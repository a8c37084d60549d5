// Links between ranks that are threads of this process. Messages are held back at random, within
// what MPI allows: those from one rank to another keep their order.
#pragma once

#include <deque>
#include <mutex>
#include <random>
#include <vector>

#include "run/cluster/link.hpp"

namespace support {

class InProcessLinks {
public:
    class End : public bt::run::Link {
    public:
        End(InProcessLinks& links, std::size_t rank) : links_(links), rank_(rank) {}

        std::size_t rank() const override { return rank_; }
        std::size_t size() const override { return links_.size_; }
        void finish() override {}

        void send(std::size_t to, bt::run::MessageKind kind, std::string bytes) override {
            const std::scoped_lock lock(links_.mutex_);
            links_.queues_[to * size() + rank_].push_back({rank_, kind, std::move(bytes)});
        }

        std::optional<bt::run::Message> receive() override {
            const std::scoped_lock lock(links_.mutex_);
            for (std::size_t from = 0; from < size(); ++from) {
                auto& queue = links_.queues_[rank_ * size() + from];
                if (queue.empty() || links_.random_() % 4 == 0) continue;
                bt::run::Message message = std::move(queue.front());
                queue.pop_front();
                return message;
            }
            return std::nullopt;
        }

    private:
        InProcessLinks& links_;
        std::size_t rank_;
    };

    explicit InProcessLinks(std::size_t size) : size_(size), queues_(size * size) {}

private:
    std::size_t size_;
    std::mutex mutex_;
    std::vector<std::deque<bt::run::Message>> queues_;
    std::minstd_rand random_;
};

}  // namespace support
