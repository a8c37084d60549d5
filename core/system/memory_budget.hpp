// One budget for every table and queue of a run. When the run has the process to itself, what that
// holds besides (code, stacks, the instance) is measured now and then, and comes off it too.
#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "system/machine.hpp"

namespace bt::system {

class MemoryBudget {
public:
    enum class Covers : std::uint8_t { process, reservations };

    MemoryBudget(Bytes limit, Covers covers);

    Bytes limit() const { return limit_; }
    bool try_take(Bytes bytes);
    void take_anyway(Bytes bytes) { taken_ += bytes; }
    void give_back(Bytes bytes) { taken_ -= bytes; }
    // For what is not yet in use, and will be once the run stops. It counts as if it were.
    void set_aside(Bytes bytes) { set_aside_ += bytes; }
    void put_back(Bytes bytes) { set_aside_ -= bytes; }

    // After many small blocks are freed: returns them to the system, and measures again.
    void reclaim();

    // Tables should stop growing, and shrink if they can.
    bool overdrawn() const { return taken_ + untracked_ > limit_; }

    // What the process holds outside any reservation, by the last measure.
    Bytes untracked() const { return untracked_; }

    // `overdrawn`, by a recent measure. It is for a table of states that own heap memory, which may
    // be of any size.
    bool measures_overdrawn() {
        holds(Clock::now());
        return overdrawn();
    }

    // Measures, if that is due. False when the process is past saving by a smaller table.
    bool holds(Clock::time_point now);

private:
    Bytes in_use() const {
        return set_aside_ + (covers_ == Covers::process ? resident_memory() : taken_.load());
    }

    Bytes limit_;
    Covers covers_;
    std::atomic<Bytes> taken_ = 0;
    std::atomic<Bytes> set_aside_ = 0;
    Bytes at_start_;
    std::atomic<Bytes> untracked_;
    std::atomic<Clock::time_point> next_measure_;
    std::atomic<bool> holds_ = true;
};

// A share of the budget, given back at the end.
class Reservation {
public:
    explicit Reservation(MemoryBudget& budget) : budget_(&budget) {}
    Reservation(Reservation&& other) noexcept
        : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
    Reservation& operator=(Reservation&&) = delete;
    ~Reservation() { budget_->give_back(bytes_); }

    // False, changing nothing, when the budget has no room for that much.
    bool try_resize(Bytes bytes) {
        if (bytes > bytes_ && !budget_->try_take(bytes - bytes_)) return false;
        if (bytes < bytes_) budget_->give_back(bytes_ - bytes);
        bytes_ = bytes;
        return true;
    }

    // For memory that is already in use.
    void resize(Bytes bytes) { budget_->take_anyway(bytes - std::exchange(bytes_, bytes)); }

    Bytes bytes() const { return bytes_; }
    MemoryBudget& budget() const { return *budget_; }

private:
    MemoryBudget* budget_;
    Bytes bytes_ = 0;
};

}  // namespace bt::system
