#include "run/trader.hpp"

#include <algorithm>
#include <thread>

#include "run/record.hpp"

namespace bt::run {
namespace {

using std::chrono::microseconds;

// A look wakes this thread on a core that a dive may be using, so a busy rank looks seldom.
constexpr microseconds busy_pause{1000};
constexpr microseconds idle_pause{50};
constexpr microseconds longest_wait_for_a_split{20'000};

}  // namespace

struct Parcel {
    std::uint64_t search_number;
    std::optional<search::Task> task;
};

template <class Side>
void transfer(Side& side, Parcel& parcel) {
    side(parcel.search_number, parcel.task);
}

Trader::Trader(Peers& peers, search::Job& job, std::size_t seat, std::uint64_t search_number)
    : peers_(peers),
      pool_(job.pool()),
      seat_(seat),
      search_number_(search_number),
      random_(static_cast<std::uint32_t>(1 + peers.rank() * 2654435761U + search_number)) {}

void Trader::close(bool closed) {
    closed_ = closed;
    answer_askers(false);
}

void Trader::trade() {
    while (const std::optional<Message> message = peers_.next_trade()) take(*message);
    const bool dry = pool_.is_dry(seat_);
    answer_askers(dry);
    if (dry && !closed_ && !awaiting_answer_ && pool_.has_idle_worker() &&
        search::Clock::now() >= ask_after_) {
        send((peers_.rank() + 1 + random_() % (peers_.size() - 1)) % peers_.size(), Trade::ask);
        awaiting_answer_ = true;
    }
    const bool resting = dry && refusals_ > 8;
    std::this_thread::sleep_for((dry && !resting) || closed_ || !askers_.empty() ? idle_pause
                                                                                 : busy_pause);
}

void Trader::take(const Message& message) {
    auto parcel = unpack<Parcel>(message.bytes);
    const auto trade = static_cast<Trade>(message.kind);
    if (parcel.search_number != search_number_) {
        // A search ends only when no work is on its way, so this is an ask or a refusal.
        if (trade == Trade::ask) peers_.send(message.from, Trade::none, message.bytes);
    } else if (trade == Trade::ask) {
        askers_.push_back({message.from, search::Clock::now()});
    } else {
        awaiting_answer_ = false;
        refusals_ = parcel.task ? 0 : refusals_ + 1;
        ask_after_ = search::Clock::now() + idle_pause * ((1 << std::min(refusals_, 7U)) - 1);
        if (!parcel.task) return;
        pool_.give(std::move(*parcel.task));
        ++received_;
    }
}

void Trader::answer_askers(bool dry) {
    if (askers_.empty()) return;
    for (; !askers_.empty(); askers_.pop_front()) {
        const Asker asker = askers_.front();
        if (std::optional<search::Task> task = closed_ ? std::nullopt : pool_.take_spare()) {
            ++sent_;
            send(asker.rank, Trade::work, std::move(task));
        } else if (closed_ || dry ||
                   search::Clock::now() - asker.since > longest_wait_for_a_split) {
            send(asker.rank, Trade::none);
        } else {
            break;
        }
    }
    pool_.ask_for_spare(!askers_.empty());
}

void Trader::send(std::size_t to, Trade trade, std::optional<search::Task> task) {
    peers_.send(to, trade, pack(Parcel{search_number_, std::move(task)}));
}

}  // namespace bt::run
