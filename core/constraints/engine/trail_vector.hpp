// A vector of plain data that grows by realloc, which moves a large block without copying it. To
// copy a trail of a gigabyte would overrun a time limit, and hold it twice.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <type_traits>

namespace bt::cp {

template <class T>
    requires std::is_trivially_copyable_v<T>
class TrailVector {
public:
    TrailVector() = default;
    TrailVector(const TrailVector&) = delete;
    TrailVector& operator=(const TrailVector&) = delete;
    ~TrailVector() { std::free(items_); }

    std::size_t size() const { return size_; }
    T* begin() { return items_; }
    T* end() { return items_ + size_; }
    const T* begin() const { return items_; }
    const T* end() const { return items_ + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    T& back() { return items_[size_ - 1]; }

    void push_back(T item) {
        if (size_ == capacity_) [[unlikely]]
            grow();
        items_[size_++] = item;
    }
    // To at most its size.
    void truncate(std::size_t size) { size_ = size; }
    void clear() { size_ = 0; }

private:
    [[gnu::noinline]] void grow() {
        const std::size_t capacity = std::max<std::size_t>(64, 2 * capacity_);
        void* moved = std::realloc(items_, capacity * sizeof(T));
        if (moved == nullptr) throw std::bad_alloc();
        items_ = static_cast<T*>(moved);
        capacity_ = capacity;
    }

    T* items_ = nullptr;
    std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace bt::cp
