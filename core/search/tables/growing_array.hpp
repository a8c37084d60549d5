#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "system/huge_pages.hpp"

namespace bt::search {

// Plain items side by side. It grows by moving its pages; a vector would copy them, and keep a stop
// waiting meanwhile.
template <class Item>
    requires std::is_trivially_copyable_v<Item>
class GrowingArray {
public:
    GrowingArray() = default;
    GrowingArray(const GrowingArray&) = delete;
    GrowingArray& operator=(const GrowingArray&) = delete;
    ~GrowingArray() { system::free_pages(items_, bytes_, alignof(Item)); }

    Item* begin() const { return items_; }
    Item* end() const { return items_ + size_; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Bytes bytes() const { return bytes_; }

    void push_back(const Item& item) {
        if ((size_ + 1) * sizeof(Item) > bytes_) grow();
        items_[size_++] = item;
    }
    Item pop_back() { return items_[--size_]; }
    void truncate(std::size_t size) { size_ = size; }

private:
    void grow() {
        constexpr Bytes page = system::huge_page;
        const Bytes more =
            bytes_ < page ? std::max<Bytes>(bytes_, 256) : (1 + bytes_ / 8 / page) * page;
        items_ =
            static_cast<Item*>(system::grow_pages(items_, bytes_, bytes_ + more, alignof(Item)));
        bytes_ += more;
    }

    Item* items_ = nullptr;
    std::size_t size_ = 0;
    Bytes bytes_ = 0;
};

}  // namespace bt::search
