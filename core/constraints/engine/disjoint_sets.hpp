// Union-find over the numbers from 0, with path halving.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace bt::cp {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : leaders_(size) {
        std::iota(leaders_.begin(), leaders_.end(), 0);
    }

    std::uint32_t leader_of(std::uint32_t item) {
        while (leaders_[item] != item) item = leaders_[item] = leaders_[leaders_[item]];
        return item;
    }
    // The leader of `other` leads both.
    void unite(std::uint32_t one, std::uint32_t other) {
        leaders_[leader_of(one)] = leader_of(other);
    }

private:
    std::vector<std::uint32_t> leaders_;
};

}  // namespace bt::cp
