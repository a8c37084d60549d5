#include "search/team.hpp"

#include <thread>

namespace bt::search {
namespace {

// Waking a sleeping thread takes longer than many a round, so this looks for a while first.
void await_change(const std::atomic<std::uint32_t>& value, std::uint32_t old) {
    const Clock::time_point tired = Clock::now() + std::chrono::milliseconds(1);
    while (value == old && Clock::now() < tired) std::this_thread::yield();
    value.wait(old);
}

}  // namespace

Team::~Team() {
    task_ = nullptr;
    ++round_;
    round_.notify_all();
    crew_.join();
}

std::size_t Team::grow() {
    while (job_.resources().cores.any_free() &&
           crew_.recruit([this, member = crew_.size() + 1, round = round_.load()] {
               serve(member, round);
           })) {
    }
    return crew_.size() + 1;
}

void Team::for_each(std::size_t count, bool alone, const Task& task) {
    if (alone || crew_.size() == 0) {
        for (std::size_t index = 0; index < count && !job_.stopped(); ++index) task(0, index);
        return;
    }
    task_ = &task;
    count_ = count;
    next_ = 0;
    working_ = static_cast<std::uint32_t>(crew_.size());
    ++round_;
    round_.notify_all();
    work(0);
    for (std::uint32_t working = working_; working != 0; working = working_)
        await_change(working_, working);
}

void Team::serve(std::size_t member, std::uint32_t round) {
    for (;; ++round) {
        await_change(round_, round);
        if (task_ == nullptr) return;
        work(member);
        --working_;
        working_.notify_one();
    }
}

void Team::work(std::size_t member) {
    try {
        for (std::size_t index = next_++; index < count_ && !job_.stopped(); index = next_++)
            (*task_)(member, index);
    } catch (...) {
        job_.fail();
    }
}

}  // namespace bt::search
