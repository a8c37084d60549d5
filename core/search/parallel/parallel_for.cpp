#include "search/parallel/parallel_for.hpp"

#include <thread>

namespace bt::search {
namespace {

// Waking a sleeping thread takes longer than many a round, so this looks for a while first.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
    const Clock::time_point give_up_at = Clock::now() + std::chrono::milliseconds(1);
    while (value == old && Clock::now() < give_up_at) std::this_thread::yield();
    value.wait(old);
}

}  // namespace

ParallelFor::~ParallelFor() {
    task_ = nullptr;
    ++round_;
    round_.notify_all();
    helpers_.join();
}

std::size_t ParallelFor::grow() {
    while (helpers_.has_room() &&
           helpers_.try_start([this, member = helpers_.size() + 1, round = round_.load()] {
               serve(member, round);
           })) {
    }
    return helpers_.size() + 1;
}

void ParallelFor::for_each(std::size_t count, bool alone, const Task& task) {
    if (alone || helpers_.size() == 0) {
        for (std::size_t index = 0; index < count && !context_.stop.is_set(); ++index)
            task(0, index);
        return;
    }
    task_ = &task;
    count_ = count;
    next_ = 0;
    working_ = static_cast<std::uint32_t>(helpers_.size());
    hand_over();
    ++round_;
    round_.notify_all();
    work(0);
    for (std::uint32_t working = working_; working != 0; working = working_)
        await_change(working_, working);
    hand_over();
}

void ParallelFor::serve(std::size_t member, std::uint32_t round) {
    for (;; ++round) {
        await_change(round_, round);
        if (task_ == nullptr) return;
        hand_over();
        work(member);
        hand_over();
        --working_;
        working_.notify_one();
    }
}

void ParallelFor::work(std::size_t member) {
    try {
        for (std::size_t index = next_++; index < count_ && !context_.stop.is_set();
             index = next_++)
            (*task_)(member, index);
    } catch (...) {
        context_.stop.fail();
    }
}

}  // namespace bt::search
