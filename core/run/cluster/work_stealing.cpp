#include "run/cluster/work_stealing.hpp"

#include <algorithm>
#include <thread>

#include "run/checkpoint/record.hpp"

namespace bt::run {
namespace {

using std::chrono::microseconds;

// A look wakes this thread on a core that a dive may be using, so a busy rank looks seldom.
constexpr microseconds busy_pause{1000};
constexpr microseconds idle_pause{50};
constexpr microseconds longest_wait_for_a_split{20'000};

}  // namespace

struct StealPayload {
    std::uint64_t search_number;
    std::optional<search::Task> task;
};

template <class Side>
void transfer(Side& side, StealPayload& payload) {
    side(payload.search_number, payload.task);
}

WorkStealer::WorkStealer(Peers& peers, search::Job& job, std::size_t slot,
                         std::uint64_t search_number)
    : peers_(peers),
      pool_(job.frontier),
      slot_(slot),
      search_number_(search_number),
      random_(static_cast<std::uint32_t>(1 + peers.rank() * 2654435761U + search_number)) {}

void WorkStealer::close(bool closed) {
    closed_ = closed;
    answer_askers(false);
}

void WorkStealer::exchange() {
    const auto is_about_work = [](const Message& message) {
        return message.kind != MessageKind::along_tree && message.kind != MessageKind::heartbeat;
    };
    while (const std::optional<Message> message = peers_.take(is_about_work)) take(*message);
    const bool out_of_work = pool_.is_out_of_work(slot_);
    answer_askers(out_of_work);
    if (out_of_work && !closed_ && !awaiting_answer_ && pool_.has_idle_worker() &&
        Clock::now() >= ask_after_) {
        send((peers_.rank() + 1 + random_() % (peers_.size() - 1)) % peers_.size(),
             MessageKind::ask_for_work);
        awaiting_answer_ = true;
    }
    const bool resting = out_of_work && refusals_ > 8;
    std::this_thread::sleep_for(
        (out_of_work && !resting) || closed_ || !askers_.empty() ? idle_pause : busy_pause);
}

void WorkStealer::take(const Message& message) {
    auto payload = unpack<StealPayload>(message.bytes);
    if (payload.search_number != search_number_) {
        // A search ends only when no work is on its way, so this is an ask or a refusal.
        if (message.kind == MessageKind::ask_for_work)
            peers_.send(message.from, message.bytes, MessageKind::no_work);
    } else if (message.kind == MessageKind::ask_for_work) {
        askers_.push_back({message.from, Clock::now()});
    } else {
        awaiting_answer_ = false;
        refusals_ = payload.task ? 0 : refusals_ + 1;
        ask_after_ = Clock::now() + idle_pause * ((1 << std::min(refusals_, 7U)) - 1);
        if (!payload.task) return;
        pool_.give(std::move(*payload.task));
        ++received_;
    }
}

void WorkStealer::answer_askers(bool out_of_work) {
    if (askers_.empty()) return;
    for (; !askers_.empty(); askers_.pop_front()) {
        const Asker asker = askers_.front();
        if (std::optional<search::Task> task = closed_ ? std::nullopt : pool_.take_spare()) {
            ++sent_;
            send(asker.rank, MessageKind::work, std::move(task));
        } else if (closed_ || out_of_work ||
                   Clock::now() - asker.since > longest_wait_for_a_split) {
            send(asker.rank, MessageKind::no_work);
        } else {
            break;
        }
    }
    pool_.ask_for_spare(!askers_.empty());
}

void WorkStealer::send(std::size_t to, MessageKind kind, std::optional<search::Task> task) {
    peers_.send(to, pack(StealPayload{search_number_, std::move(task)}), kind);
}

}  // namespace bt::run
