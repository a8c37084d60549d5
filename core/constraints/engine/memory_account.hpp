// The memory that a model's networks and engines hold, which comes out of the run's budget.
#pragma once

#include <bt/abi.h>

#include <cstddef>
#include <mutex>
#include <new>
#include <utility>

namespace bt::cp {

// Any thread may use it. Without a budget it refuses nothing.
class MemoryAccount {
public:
    // Gives back all that it has taken from the last one.
    void use(const bt_memory* budget) {
        const std::scoped_lock lock(mutex_);
        if (taken_ != 0) budget_.give_back(budget_.context, std::exchange(taken_, 0));
        budget_ = budget != nullptr ? *budget : bt_memory{};
    }

    // Throws std::bad_alloc, changing nothing, if there is no room.
    void change(std::size_t from, std::size_t to) {
        // A small model runs under any limit, as a plain dive does.
        constexpr std::size_t always_allowed = std::size_t{4} << 20;
        const std::scoped_lock lock(mutex_);
        const std::size_t held = held_ - from + to;
        const std::size_t needed = budget_.take != nullptr && held > always_allowed ? held : 0;
        if (needed < taken_) {
            budget_.give_back(budget_.context, taken_ - needed);
            taken_ = needed;
        } else if (needed > taken_ && to > from) {
            if (!budget_.take(budget_.context, needed - taken_)) throw std::bad_alloc();
            taken_ = needed;
        }
        held_ = held;
    }

private:
    std::mutex mutex_;
    bt_memory budget_{};
    std::size_t held_ = 0, taken_ = 0;
};

// One owner's part of an account, which may be null.
class MemoryShare {
public:
    explicit MemoryShare(MemoryAccount* account = nullptr) : account_(account) {}
    MemoryShare(MemoryShare&& other) noexcept
        : account_(other.account_), bytes_(std::exchange(other.bytes_, 0)) {}
    MemoryShare& operator=(MemoryShare&& other) noexcept {
        std::swap(account_, other.account_);
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~MemoryShare() { resize(0); }  // NOLINT(bugprone-exception-escape): only growth throws

    // Call it before the memory is used.
    void resize(std::size_t bytes) {
        if (account_ != nullptr && bytes != bytes_) account_->change(bytes_, bytes);
        bytes_ = bytes;
    }
    std::size_t bytes() const { return bytes_; }
    MemoryAccount* account() const { return account_; }

private:
    MemoryAccount* account_;
    std::size_t bytes_ = 0;
};

}  // namespace bt::cp
