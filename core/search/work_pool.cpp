#include "search/work_pool.hpp"

#include <algorithm>

namespace bt::search {

std::size_t WorkPool::join() {
    const std::scoped_lock lock(mutex_);
    held_.push_back(no_gain);
    return held_.size() - 1;
}

std::optional<Task> WorkPool::take(std::size_t seat) {
    std::unique_lock lock(mutex_);
    held_[seat] = no_gain;
    const auto anyone_works = [&] { return std::ranges::max(held_) != no_gain; };
    while (!job_.stopped()) {
        if (!tasks_.empty() || next_origin_ < origins_) {
            Task task;
            if (tasks_.empty()) {
                task.origin = next_origin_++;
            } else {
                task = std::move(tasks_.back());
                tasks_.pop_back();
                ++unfed_;
            }
            held_[seat] = task.work.ceiling;
            return task;
        }
        if (!anyone_works()) break;
        ++unfed_;
        job_.ask_for_pause();
        changed_.wait(lock);
        --unfed_;
    }
    changed_.notify_all();
    return std::nullopt;
}

void WorkPool::give(Task task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    --unfed_;
    changed_.notify_one();
}

void WorkPool::holds(std::size_t seat, Gain ceiling) {
    const std::scoped_lock lock(mutex_);
    held_[seat] = ceiling;
}

void WorkPool::wake() {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
}

Gain WorkPool::ceiling() const {
    const std::scoped_lock lock(mutex_);
    Gain ceiling = next_origin_ < origins_ ? unlimited : no_gain;
    for (const Gain held : held_) ceiling = std::max(ceiling, held);
    for (const Task& task : tasks_) ceiling = std::max(ceiling, task.work.ceiling);
    return ceiling;
}

}  // namespace bt::search
