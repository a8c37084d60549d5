// One pass of iterative deepening: a depth-first search of all that beats an aim, down to a depth.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <deque>
#include <mutex>

#include "search/engines/depth_first.hpp"
#include "search/tables/memo_table.hpp"
#include "search/tables/sharded.hpp"
#include "system/huge_pages.hpp"

namespace bt::search {

// What passes remember of the keys that they have opened, so as to skip a worse way to one.
class Transpositions {
public:
    enum class Kind : std::uint8_t {
        none,
        cache,  // small, inside the kernel, and one for each thread
        table,  // as large as the memory budget, and shared; a node takes ten times as long
    };

    Transpositions(system::MemoryBudget& memory, Kind kind);

private:
    friend class DeepeningPass;

    struct alignas(64) CacheLine {
        std::array<char, 64> bytes;
    };

    Kind kind_;
    std::uint32_t passes_ = 0;
    Sharded<MemoTable> table_;
    std::deque<system::LargeVector<CacheLine>> caches_;
    system::Reservation reservation_;  // for the caches
};

class DeepeningPass : PassListener {
public:
    DeepeningPass(Context& context, Transpositions& known, Gain aim, std::uint64_t depth_limit);

    // For about this many nodes. With `ends_at_limit`, it also returns when the depth limit first
    // keeps it out of a node.
    void search(std::uint64_t nodes, bool alone, bool ends_at_limit);

    bool is_finished() const { return probe_.ceiling() <= gains::cut_level(aim()); }
    // It rises with the best solution.
    Gain aim() const { return gains::best_of(aim_); }
    // Of what it has left for not beating the aim, and of what it has left at the depth limit.
    Gain cut_ceiling() const;
    Gain deep_ceiling() const { return deep_ceiling_; }
    Lookups lookups() const { return {lookups_, repeats_}; }  // in the table
    std::uint64_t depth() const { return depth_; }

private:
    class Observer;

    bt_pass for_new_worker() override;
    void hear(const bt_tally& tally) override;
    void raise_aim();

    alignas(64) bt_shared aim_;
    alignas(64) Context& context_;
    Transpositions& known_;
    std::uint32_t number_;
    std::uint64_t depth_limit_;
    Probe probe_;

    std::mutex mutex_;
    std::size_t workers_ = 0;  // in this call of `search`
    Gain cut_ceiling_ = no_gain;
    std::atomic<Gain> deep_ceiling_ = no_gain;
    std::uint64_t depth_ = 0;
    std::atomic<std::uint64_t> lookups_ = 0, repeats_ = 0;
};

}  // namespace bt::search
