// Numbered states in blocks. They never move, and plain ones are freed a block at a time.
#pragma once

#include <cstddef>
#include <vector>

#include "host/model/model.hpp"
#include "system/huge_pages.hpp"

namespace bt::search {

class StateStore {
public:
    explicit StateStore(const host::Model& model, Bytes block_bytes = Bytes{1} << 14);
    StateStore(StateStore&& other) noexcept;
    StateStore& operator=(StateStore&&) = delete;
    ~StateStore() { truncate(0); }

    std::size_t size() const { return size_; }
    // The heap that the states own is counted if the model says how much that is.
    Bytes bytes() const { return blocks_.bytes() + heap_bytes_; }
    Bytes heap_bytes() const { return heap_bytes_; }

    const void* operator[](std::size_t index) const { return address(index); }

    void push(const void* state) {
        if (size_ >> block_bits_ == blocks_.size()) blocks_.add_block();
        model_.copy(address(size_), state);
        ++size_;
        if (model_.type().heap_bytes != nullptr) count_heap(size_ - 1);
    }

    void replace(std::size_t index, const void* state);

    // Keeps the first `size` states, and all the blocks.
    void truncate(std::size_t size);
    void release();

private:
    void* address(std::size_t index) const {
        return blocks_[index >> block_bits_] +
               (index & ((std::size_t{1} << block_bits_) - 1)) * stride_;
    }
    void count_heap(std::size_t index);

    const host::Model& model_;
    std::size_t stride_;
    unsigned block_bits_;
    system::BlockArena blocks_;
    std::size_t size_ = 0;
    std::vector<std::size_t> holes_;  // where a copy failed, so that there is nothing to destroy
    std::vector<Bytes> heap_of_state_;
    Bytes heap_bytes_ = 0;
};

}  // namespace bt::search
