// A table in parts, picked by the top bits of a hash. A short search pays for one part and no
// locks. A long one has many, so threads seldom meet and no part is slow or costly to rebuild.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace bt::search {

// The system's own, so that ThreadSanitizer sees it even from outside the library.
class SpinLock {
public:
    SpinLock() { pthread_spin_init(&lock_, PTHREAD_PROCESS_PRIVATE); }
    SpinLock(const SpinLock&) = delete;
    SpinLock& operator=(const SpinLock&) = delete;
    ~SpinLock() { pthread_spin_destroy(&lock_); }

    void lock() {
        for (int tries = 0; pthread_spin_trylock(&lock_) != 0; ++tries) {
            if (tries > 64) std::this_thread::yield();
        }
    }
    void unlock() { pthread_spin_unlock(&lock_); }

private:
    pthread_spinlock_t lock_{};
};

// `Shard` has `size()`, `sibling()` for an empty one like it, and `move_into(pick)`, which empties
// it into the shards that `pick(hash)` gives.
template <class Shard>
class Sharded {
public:
    explicit Sharded(Shard first) : first_(std::move(first)) {}

    // Call this before a second thread uses the table.
    void share() {
        if (shared_) return;
        spread();
        shared_ = true;
    }

    template <class Use>
    auto with(std::uint64_t hash, const Use& use) {
        if (parts_.empty()) {
            if (first_.size() < spread_at) return use(first_);
            spread();
        }
        Part& part = part_for(hash);
        if (!shared_) return use(part.shard);
        const std::scoped_lock lock(part.lock);
        return use(part.shard);
    }

    // Not while other threads use the table.
    std::size_t size() const {
        std::size_t total = first_.size();
        for (const Part& part : parts_) total += part.shard.size();
        return total;
    }

private:
    static constexpr int part_bits = 8;
    static constexpr std::size_t spread_at = 8192;

    struct alignas(64) Part {
        Shard shard;
        SpinLock lock;
        explicit Part(Shard first) : shard(std::move(first)) {}
        Part(Part&& other) noexcept : shard(std::move(other.shard)) {}
    };

    Part& part_for(std::uint64_t hash) { return parts_[hash >> (64 - part_bits)]; }

    void spread() {
        if (!parts_.empty()) return;
        parts_.reserve(std::size_t{1} << part_bits);
        while (parts_.size() >> part_bits == 0) parts_.emplace_back(first_.sibling());
        first_.move_into([&](std::uint64_t hash) -> Shard& { return part_for(hash).shard; });
    }

    Shard first_;
    std::vector<Part> parts_;
    bool shared_ = false;
};

}  // namespace bt::search
