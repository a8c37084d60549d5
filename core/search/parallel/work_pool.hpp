// A job's frontier, while workers take from it and give to it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "search/job/frontier.hpp"
#include "search/job/stop_flag.hpp"
#include "system/units.hpp"

namespace bt::search {

class WorkPool {
public:
    explicit WorkPool(StopFlag& stop) : stop_(stop) {}

    // While no one has a slot.
    void fill(Frontier frontier);

    // A worker's slot, which it names in the calls below.
    std::size_t join();
    // Gives back what the worker still holds. With nothing, that work is lost, and so is the
    // frontier: there will be no more snapshots.
    void leave(std::size_t slot, std::optional<Frontier> rest);

    // Waits for a task. Nothing when all work is done, the pool is halted or the job has stopped.
    std::optional<Task> take(std::size_t slot);
    void give(Task task);
    bool anyone_waits() const { return tasks_wanted_.load(std::memory_order_relaxed) > 0; }

    // What a worker still holds has this ceiling. The others wait for it until it takes or leaves.
    void holds(std::size_t slot, Gain ceiling);
    Gain ceiling() const;

    // While it is halted, workers leave.
    void halt(bool halted);
    bool halted() const { return halted_; }

    // A snapshot needs the workers to stand still. From `freeze` to `thaw`, each parks when it next
    // sees `frozen`, saying what it holds.
    void freeze();
    void thaw();
    bool frozen() const { return frozen_; }
    void park(std::size_t slot, Frontier held);
    // The whole frontier, if all but the caller's own slot have parked within this time.
    std::optional<Frontier> await_parked(Clock::duration longest_wait,
                                         std::size_t own_slot = SIZE_MAX);
    // The tasks that no one holds just now.
    Frontier waiting_tasks() const;
    bool is_lost() const;

    // For one who passes work to other processes. While it is asking, it counts as a worker that
    // waits. A spare task is one that the workers here can do without.
    void ask_for_spare(bool asking);
    std::optional<Task> take_spare();
    // Whether there is no task, and no other slot holds work.
    bool is_out_of_work(std::size_t slot) const;
    bool has_idle_worker() const;

private:
    struct Slot {
        bool busy = false;
        Gain ceiling = no_gain;
        std::optional<Frontier> parked{};
    };

    Task pop(bool half_of_origins);
    void count_tasks_wanted();

    StopFlag& stop_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Frontier tasks_;
    std::vector<Slot> slots_;
    std::int64_t waiting_ = 0;
    bool asking_ = false;
    bool lost_ = false;
    std::atomic<std::int64_t> tasks_wanted_ = 0;  // workers that wait, less tasks that do
    std::atomic<bool> halted_ = false;
    std::atomic<bool> frozen_ = false;
};

}  // namespace bt::search
