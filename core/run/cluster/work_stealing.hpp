// Work stealing between ranks. A rank with nothing to do asks another, picked at random, which
// answers with some of its shallowest untried choices or with nothing.
#pragma once

#include <cstdint>
#include <deque>
#include <random>

#include "run/cluster/peers.hpp"
#include "search/job/job.hpp"

namespace bt::run {

class WorkStealer {
public:
    // `slot` is the caller's in the job's pool. All ranks give a search the same `search_number`.
    WorkStealer(Peers& peers, search::Job& job, std::size_t slot, std::uint64_t search_number);

    // Deals with what has come, asks for work if that is due, and sleeps a little.
    void exchange();
    // While it is closed, work may arrive but none leaves.
    void close(bool closed);

    // Tasks, for telling whether any is on its way.
    std::uint64_t sent() const { return sent_; }
    std::uint64_t received() const { return received_; }

private:
    struct Asker {
        std::size_t rank;
        Clock::time_point since;
    };

    void take(const Message& message);
    void answer_askers(bool out_of_work);
    void send(std::size_t to, MessageKind kind, std::optional<search::Task> task = std::nullopt);

    Peers& peers_;
    search::WorkPool& pool_;
    std::size_t slot_;
    std::uint64_t search_number_;
    std::minstd_rand random_;
    std::deque<Asker> askers_;
    bool closed_ = false;
    bool awaiting_answer_ = false;
    unsigned refusals_ = 0;
    Clock::time_point ask_after_;
    std::uint64_t sent_ = 0, received_ = 0;
};

}  // namespace bt::run
