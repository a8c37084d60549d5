// The literals that have been in contradictions lately, the most often first (VSIDS). The bounds of
// a wide variable share a few scores, each of which remembers the last bound that raised it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "constraints/engine/engine.hpp"

namespace bt::cp {

class Activity {
public:
    explicit Activity(const Engine& engine);

    // Its bounds are never picked.
    void leave_out(Var var) { is_left_out_[var >> 1] = true; }
    bool is_left_out(Var var) const {
        return var >> 1 < is_left_out_.size() && is_left_out_[var >> 1];
    }

    void bump(Literal literal);
    void decay(double factor) { increment_ /= factor; }

    // A lower bound on a positive variable that is neither true nor false.
    std::optional<Literal> most_active();
    void backtrack(std::size_t level);

    std::size_t bytes() const { return 48 * items_.size() + sizeof(Buckets) * buckets_.size(); }

private:
    static constexpr std::uint32_t absent = UINT32_MAX;
    struct Item {
        Value bound = 0;
        double score = 0;
        Var var = 0;
        std::uint32_t place = absent;  // in the heap
    };
    struct Entry {
        double score;
        std::uint32_t item;
    };

    void insert(std::uint32_t item);
    void sift_up(std::uint32_t place, Entry entry);
    void pop();
    std::size_t level_of(Literal literal) const;

    const Engine& engine_;
    std::vector<Buckets> buckets_;  // by variable
    std::vector<bool> is_left_out_;
    std::vector<Item> items_;
    std::vector<Entry> heap_;
    // Items that have left the heap, by the level at which they were settled.
    std::vector<std::vector<std::uint32_t>> settled_;
    std::size_t settled_levels_ = 0;
    double increment_ = 1;
};

}  // namespace bt::cp
