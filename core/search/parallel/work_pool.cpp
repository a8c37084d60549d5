#include "search/parallel/work_pool.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

namespace bt::search {

void WorkPool::fill(Frontier frontier) {
    const std::scoped_lock lock(mutex_);
    tasks_ = std::move(frontier);
    assert(std::ranges::all_of(tasks_, is_well_formed));
    count_tasks_wanted();
}

std::size_t WorkPool::join() {
    const std::scoped_lock lock(mutex_);
    slots_.emplace_back();
    return slots_.size() - 1;
}

void WorkPool::leave(std::size_t slot, std::optional<Frontier> rest) {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
    const bool lost_before = std::exchange(lost_, true);  // until all of it is back
    if (!rest) {
        slots_[slot].busy = false;  // its ceiling stays, and keeps a proof away
        return;
    }
    for (Task& task : *rest) {
        assert(is_well_formed(task));
        if (task.work.highest_ceiling() != no_gain) tasks_.push_back(std::move(task));
    }
    slots_[slot] = {};
    lost_ = lost_before;
    count_tasks_wanted();
}

std::optional<Task> WorkPool::take(std::size_t slot) {
    std::unique_lock lock(mutex_);
    slots_[slot] = {};
    if (frozen_) changed_.notify_all();
    while (!stop_.is_set() && !halted_) {
        if (!tasks_.empty() && !frozen_) {
            Task task = pop(false);
            slots_[slot] = {true, task.work.highest_ceiling()};
            return task;
        }
        if (tasks_.empty() && std::ranges::none_of(slots_, &Slot::busy)) break;
        ++waiting_;
        count_tasks_wanted();
        stop_.ask_for_pause();
        // A stop takes no lock, so it is looked for now and then.
        changed_.wait_for(lock, std::chrono::milliseconds(10));
        --waiting_;
        count_tasks_wanted();
    }
    changed_.notify_all();
    return std::nullopt;
}

Task WorkPool::pop(bool half_of_origins) {
    assert(!tasks_.empty());
    host::Work& last = tasks_.back().work;
    Task task;
    if (tasks_.back().of_origins && last.to - last.from > 1) {
        task = tasks_.back();
        task.work.to = last.from += half_of_origins ? (last.to - last.from) / 2 : 1;
    } else {
        task = std::move(tasks_.back());
        tasks_.pop_back();
    }
    count_tasks_wanted();
    return task;
}

void WorkPool::count_tasks_wanted() {
    tasks_wanted_ = waiting_ + (asking_ ? 1 : 0) - std::ssize(tasks_);
}

void WorkPool::give(Task task) {
    assert(is_well_formed(task));
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    count_tasks_wanted();
    changed_.notify_all();
}

void WorkPool::holds(std::size_t slot, Gain ceiling) {
    const std::scoped_lock lock(mutex_);
    slots_[slot] = {true, ceiling};
}

Gain WorkPool::ceiling() const {
    const std::scoped_lock lock(mutex_);
    Gain ceiling = ceiling_of(tasks_);
    for (const Slot& slot : slots_) ceiling = std::max(ceiling, slot.ceiling);
    return ceiling;
}

void WorkPool::halt(bool halted) {
    if (halted_.exchange(halted) || !halted) return;
    const std::scoped_lock lock(mutex_);
    stop_.ask_for_pause();
    changed_.notify_all();
}

void WorkPool::freeze() {
    const std::scoped_lock lock(mutex_);
    frozen_ = true;
}

void WorkPool::thaw() {
    const std::scoped_lock lock(mutex_);
    frozen_ = false;
    for (Slot& slot : slots_) slot.parked.reset();
    changed_.notify_all();
}

void WorkPool::park(std::size_t slot, Frontier held) {
    std::unique_lock lock(mutex_);
    if (!frozen_) return;
    // Work that is parked counts towards the ceiling, so its slot must still be busy.
    assert(slots_[slot].busy && !slots_[slot].parked);
    slots_[slot].parked = std::move(held);
    changed_.notify_all();
    changed_.wait(lock, [&] { return !slots_[slot].parked; });
}

std::optional<Frontier> WorkPool::await_parked(Clock::duration longest_wait, std::size_t own_slot) {
    const auto is_still = [&](const Slot& slot) {
        return !slot.busy || slot.parked ||
               static_cast<std::size_t>(&slot - slots_.data()) == own_slot;
    };
    std::unique_lock lock(mutex_);
    for (const auto end = Clock::now() + longest_wait; !std::ranges::all_of(slots_, is_still);) {
        if (Clock::now() >= end) return std::nullopt;
        stop_.ask_for_pause();
        changed_.wait_for(lock, std::chrono::milliseconds(1));
    }
    if (lost_) return std::nullopt;
    Frontier whole = tasks_;
    for (const Slot& slot : slots_) {
        if (!slot.parked) continue;
        std::ranges::copy_if(*slot.parked, std::back_inserter(whole), [](const Task& task) {
            return task.work.highest_ceiling() != no_gain;
        });
    }
    return whole;
}

Frontier WorkPool::waiting_tasks() const {
    const std::scoped_lock lock(mutex_);
    return tasks_;
}

bool WorkPool::is_lost() const {
    const std::scoped_lock lock(mutex_);
    return lost_;
}

bool WorkPool::has_idle_worker() const {
    const std::scoped_lock lock(mutex_);
    return waiting_ != 0;
}

void WorkPool::ask_for_spare(bool asking) {
    const std::scoped_lock lock(mutex_);
    asking_ = asking;
    count_tasks_wanted();
    if (tasks_wanted_ > 0 && asking) stop_.ask_for_pause();
}

std::optional<Task> WorkPool::take_spare() {
    const std::scoped_lock lock(mutex_);
    if (std::ssize(tasks_) <= waiting_) return std::nullopt;
    return pop(true);
}

bool WorkPool::is_out_of_work(std::size_t slot) const {
    const std::scoped_lock lock(mutex_);
    return tasks_.empty() &&
           std::ranges::count_if(slots_, &Slot::busy) == (slots_[slot].busy ? 1 : 0);
}

}  // namespace bt::search
