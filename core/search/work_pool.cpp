#include "search/work_pool.hpp"

#include <algorithm>
#include <iterator>

#include "search/job.hpp"

namespace bt::search {

void WorkPool::fill(Frontier frontier) {
    const std::scoped_lock lock(mutex_);
    tasks_ = std::move(frontier);
    count_unfed();
}

std::size_t WorkPool::join() {
    const std::scoped_lock lock(mutex_);
    seats_.emplace_back();
    return seats_.size() - 1;
}

void WorkPool::leave(std::size_t seat, std::optional<Frontier> rest) {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
    const bool lost_before = std::exchange(lost_, true);  // until all of it is back
    if (!rest) {
        seats_[seat].busy = false;  // its ceiling stays, and keeps a proof away
        return;
    }
    for (Task& task : *rest) {
        if (task.work.highest_ceiling() != no_gain) tasks_.push_back(std::move(task));
    }
    seats_[seat] = {};
    lost_ = lost_before;
    count_unfed();
}

std::optional<Task> WorkPool::take(std::size_t seat) {
    std::unique_lock lock(mutex_);
    seats_[seat] = {};
    if (frozen_) changed_.notify_all();
    while (!job_.stopped() && !halted_) {
        if (!tasks_.empty() && !frozen_) {
            Task task = pop(false);
            seats_[seat] = {true, task.work.highest_ceiling()};
            return task;
        }
        if (tasks_.empty() && std::ranges::none_of(seats_, &Seat::busy)) break;
        ++waiting_;
        count_unfed();
        job_.ask_for_pause();
        // A stop takes no lock, so it is looked for now and then.
        changed_.wait_for(lock, std::chrono::milliseconds(10));
        --waiting_;
        count_unfed();
    }
    changed_.notify_all();
    return std::nullopt;
}

Task WorkPool::pop(bool half_of_origins) {
    host::Work& last = tasks_.back().work;
    Task task;
    if (tasks_.back().of_origins && last.to - last.from > 1) {
        task = tasks_.back();
        task.work.to = last.from += half_of_origins ? (last.to - last.from) / 2 : 1;
    } else {
        task = std::move(tasks_.back());
        tasks_.pop_back();
    }
    count_unfed();
    return task;
}

void WorkPool::count_unfed() { unfed_ = waiting_ + (asking_ ? 1 : 0) - std::ssize(tasks_); }

void WorkPool::give(Task task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    count_unfed();
    changed_.notify_all();
}

void WorkPool::holds(std::size_t seat, Gain ceiling) {
    const std::scoped_lock lock(mutex_);
    seats_[seat] = {true, ceiling};
}

Gain WorkPool::ceiling() const {
    const std::scoped_lock lock(mutex_);
    Gain ceiling = ceiling_of(tasks_);
    for (const Seat& seat : seats_) ceiling = std::max(ceiling, seat.ceiling);
    return ceiling;
}

void WorkPool::halt(bool halted) {
    if (halted_.exchange(halted) || !halted) return;
    const std::scoped_lock lock(mutex_);
    job_.ask_for_pause();
    changed_.notify_all();
}

void WorkPool::freeze() {
    const std::scoped_lock lock(mutex_);
    frozen_ = true;
}

void WorkPool::thaw() {
    const std::scoped_lock lock(mutex_);
    frozen_ = false;
    for (Seat& seat : seats_) seat.parked.reset();
    changed_.notify_all();
}

void WorkPool::park(std::size_t seat, Frontier held) {
    std::unique_lock lock(mutex_);
    if (!frozen_) return;
    seats_[seat].parked = std::move(held);
    changed_.notify_all();
    changed_.wait(lock, [&] { return !seats_[seat].parked; });
}

std::optional<Frontier> WorkPool::await_parked(Clock::duration patience, std::size_t own_seat) {
    const auto is_still = [&](const Seat& seat) {
        return !seat.busy || seat.parked ||
               static_cast<std::size_t>(&seat - seats_.data()) == own_seat;
    };
    std::unique_lock lock(mutex_);
    for (const auto end = Clock::now() + patience; !std::ranges::all_of(seats_, is_still);) {
        if (Clock::now() >= end) return std::nullopt;
        job_.ask_for_pause();
        changed_.wait_for(lock, std::chrono::milliseconds(1));
    }
    if (lost_) return std::nullopt;
    Frontier whole = tasks_;
    for (const Seat& seat : seats_) {
        if (!seat.parked) continue;
        std::ranges::copy_if(*seat.parked, std::back_inserter(whole), [](const Task& task) {
            return task.work.highest_ceiling() != no_gain;
        });
    }
    return whole;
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
    count_unfed();
    if (unfed_ > 0 && asking) job_.ask_for_pause();
}

std::optional<Task> WorkPool::take_spare() {
    const std::scoped_lock lock(mutex_);
    if (std::ssize(tasks_) <= waiting_) return std::nullopt;
    return pop(true);
}

bool WorkPool::is_dry(std::size_t seat) const {
    const std::scoped_lock lock(mutex_);
    return tasks_.empty() &&
           std::ranges::count_if(seats_, &Seat::busy) == (seats_[seat].busy ? 1 : 0);
}

}  // namespace bt::search
