#pragma once

#include <cstddef>
#include <memory>

#include "system/huge_pages.hpp"

namespace bt::search {

// An array of plain items that grows a block at a time. A vector would hold two copies while it
// doubled, and stall the search to make the second.
template <class Item>
class Blocks {
public:
    std::size_t size() const { return size_; }
    std::size_t bytes() const { return blocks_.bytes(); }

    Item& operator[](std::size_t index) { return *address(index); }
    const Item& operator[](std::size_t index) const { return *address(index); }

    void push_back(const Item& item) {
        if (size_ == blocks_.size() * per_block) blocks_.add_block();
        std::construct_at(address(size_++), item);
    }

    // The blocks are kept for reuse.
    void truncate(std::size_t size) { size_ = size; }

private:
    static constexpr std::size_t per_block = 512;

    Item* address(std::size_t index) const {
        return reinterpret_cast<Item*>(blocks_[index / per_block]) + index % per_block;
    }

    system::BlockArena blocks_{per_block * sizeof(Item), alignof(Item)};
    std::size_t size_ = 0;
};

}  // namespace bt::search
