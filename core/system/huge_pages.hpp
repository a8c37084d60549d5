// Memory for large tables. In huge pages it was six times as fast to fill, and eighteen times as
// fast to free, on a virtual AMD Zen 3. Freeing is most of the time from a stop to the return.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "system/units.hpp"

namespace bt::system {

inline constexpr Bytes huge_page = Bytes{2} << 20;

// In huge pages if it is that large, and the system has them.
void* allocate_pages(Bytes bytes, Bytes alignment);
void free_pages(void* memory, Bytes bytes, Bytes alignment) noexcept;
// Keeps the contents. Memory that is in pages already is not copied.
void* grow_pages(void* memory, Bytes bytes, Bytes new_bytes, Bytes alignment);

template <class Item>
struct HugePageAllocator {
    using value_type = Item;

    HugePageAllocator() = default;
    template <class Other>
    HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {
    }  // NOLINT(google-explicit-constructor)

    Item* allocate(std::size_t count) {
        return static_cast<Item*>(allocate_pages(count * sizeof(Item), alignof(Item)));
    }
    void deallocate(Item* items, std::size_t count) noexcept {
        free_pages(items, count * sizeof(Item), alignof(Item));
    }
    bool operator==(const HugePageAllocator&) const = default;
};

template <class Item>
using LargeVector = std::vector<Item, HugePageAllocator<Item>>;

// Blocks of one size, which never move and are freed together. Once there are many, they are cut
// from huge pages.
class BlockArena {
public:
    BlockArena(Bytes block_bytes, Bytes alignment)
        : block_bytes_(block_bytes), alignment_(alignment) {}

    std::size_t size() const { return blocks_.size(); }
    Bytes bytes() const { return bytes_; }
    std::byte* operator[](std::size_t block) const { return blocks_[block]; }

    void add_block();
    void clear();

private:
    struct Free {
        Bytes bytes, alignment;
        void operator()(std::byte* memory) const { free_pages(memory, bytes, alignment); }
    };

    Bytes block_bytes_, alignment_;
    std::vector<std::unique_ptr<std::byte, Free>> chunks_;
    std::vector<std::byte*> blocks_;
    Bytes bytes_ = 0;
    Bytes unused_ = 0;  // at the end of the last chunk
};

}  // namespace bt::system
