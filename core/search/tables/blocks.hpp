#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace bt::search {

// An array of plain items that grows a block at a time. A vector would hold two copies while it
// doubled, and stall the search to make the second.
template <class Item>
class Blocks {
public:
    std::size_t size() const { return size_; }
    std::size_t bytes() const { return blocks_.size() * sizeof(Block); }

    Item& operator[](std::size_t index) { return (*blocks_[index / per_block])[index % per_block]; }
    const Item& operator[](std::size_t index) const {
        return (*blocks_[index / per_block])[index % per_block];
    }

    void push_back(const Item& item) {
        if (size_ == blocks_.size() * per_block)
            blocks_.push_back(std::make_unique_for_overwrite<Block>());
        (*this)[size_++] = item;
    }

    // The blocks are kept for reuse.
    void truncate(std::size_t size) { size_ = size; }

private:
    static constexpr std::size_t per_block = 512;
    using Block = std::array<Item, per_block>;

    std::vector<std::unique_ptr<Block>> blocks_;
    std::size_t size_ = 0;
};

}  // namespace bt::search
