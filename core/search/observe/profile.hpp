// How many nodes a search reached at each depth, and what became of them.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>

namespace bt::search {

// A node that is reached and meets none of the others was dropped, or was still open at the end.
enum class Fate : std::uint8_t { reached, branched, dead_end, cut, remembered, solution };

struct DepthCounts {
    using Row = std::array<std::uint64_t, 6>;          // by fate
    static constexpr std::size_t most_rows = 1 << 15;  // deeper nodes are left out, to save memory
    std::vector<Row> rows;

    void add(std::size_t depth, Fate fate, std::uint64_t count = 1) {
        if (depth >= most_rows) return;
        if (depth >= rows.size()) rows.resize(depth + 1);
        rows[depth][static_cast<std::size_t>(fate)] += count;
    }

    std::uint64_t nodes() const {
        std::uint64_t sum = 0;
        for (const Row& row : rows) sum += row.front();
        return sum;
    }
};

// Tables and queues count every node. A plain dive can be counted only through the plain members,
// which may be far slower than its kernel and need more memory. Any thread may call this.
class Profile {
public:
    static constexpr std::uint64_t counted_at_first = 20'000;

    // Counting changes how a dive runs, so it is for a search whose result is not used.
    enum class Dives : std::uint8_t { sampled, counted };
    explicit Profile(Dives dives = Dives::sampled) : dives_(dives) {}

    // Held while a sample is taken, and for good once one has cost too much.
    std::atomic_flag sampling;

    void add(std::size_t depth, Fate fate, std::uint64_t count = 1) {
        const std::scoped_lock lock(mutex_);
        counted_.add(depth, fate, count);
    }

    void add(const DepthCounts& counts, bool is_sample) {
        const std::scoped_lock lock(mutex_);
        DepthCounts& into = is_sample ? sampled_ : counted_;
        for (std::size_t depth = 0; depth < counts.rows.size(); ++depth) {
            for (std::size_t fate = 0; fate < counts.rows[depth].size(); ++fate)
                into.add(depth, static_cast<Fate>(fate), counts.rows[depth][fate]);
        }
    }

    bool wants_every_node() const {
        const std::scoped_lock lock(mutex_);
        return dives_ == Dives::counted && counted_.nodes() < counted_at_first;
    }

    // Once the search is over.
    const DepthCounts& counted() const { return counted_; }
    const DepthCounts& sampled() const { return sampled_; }

private:
    Dives dives_;
    mutable std::mutex mutex_;
    DepthCounts counted_, sampled_;
};

}  // namespace bt::search
