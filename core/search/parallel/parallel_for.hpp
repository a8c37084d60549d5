#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>

#include "search/parallel/helper_threads.hpp"

namespace bt::search {

// Threads that work in rounds. Rounds may be as short as a tenth of a millisecond, so members stay
// between them rather than being started anew.
class ParallelFor {
public:
    explicit ParallelFor(Context& context) : context_(context), helpers_(context) {}
    ParallelFor(const ParallelFor&) = delete;
    ParallelFor& operator=(const ParallelFor&) = delete;
    ~ParallelFor();

    // Takes on any free cores, and returns how many members there are, the caller included.
    std::size_t grow();

    // Calls `task(member, index)` for each index below `count`, unless the job stops. The caller is
    // member 0; with `alone` it does them all.
    using Task = std::function<void(std::size_t member, std::size_t index)>;
    void for_each(std::size_t count, bool alone, const Task& task);

private:
    void serve(std::size_t member, std::uint32_t round);
    void work(std::size_t member);
    // The atomics already order the rounds. A program built with ThreadSanitizer cannot see them in
    // a library that was not, but does see a mutex.
    void hand_over() { const std::scoped_lock lock(mutex_); }

    Context& context_;
    const Task* task_ = nullptr;  // null in the last round
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::uint32_t> round_ = 0;
    std::atomic<std::uint32_t> working_ = 0;
    std::mutex mutex_;
    HelperThreads helpers_;
};

}  // namespace bt::search
