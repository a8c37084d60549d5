// Ranges for `choices` that never allocate.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <stdexcept>
#include <type_traits>

namespace bt {

// The set bits of a mask, each as a mask of its own, lowest first.
template <std::unsigned_integral Word>
struct Bits {
    Word mask;

    struct Iterator {
        using value_type = Word;
        using difference_type = std::ptrdiff_t;
        Word rest;

        constexpr Word operator*() const { return static_cast<Word>(rest & -rest); }
        constexpr Iterator& operator++() {
            rest &= static_cast<Word>(rest - 1);
            return *this;
        }
        constexpr Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator&) const = default;
    };

    constexpr Iterator begin() const { return {mask}; }
    constexpr Iterator end() const { return {0}; }
    constexpr std::size_t size() const { return static_cast<std::size_t>(std::popcount(mask)); }
};

// A small state with these choices is searched in vector lanes. Signed masks are accepted because
// C++ promotes arithmetic on narrow words to int.
template <std::integral Mask>
constexpr auto each_bit(Mask mask) {
    using Word = std::make_unsigned_t<Mask>;
    return Bits<Word>{static_cast<Word>(mask)};
}

// Up to `Capacity` items, held in place.
template <class Item, std::size_t Capacity>
class List {
public:
    // Not defaulted, so that `List{}` does not spend time zeroing the unused items.
    List() {}  // NOLINT(modernize-use-equals-default)
    List(std::initializer_list<Item> items) {
        for (const Item& item : items) push_back(item);
    }

    void push_back(const Item& item) {
        if (size_ == Capacity) throw std::length_error("a bt::List is full; raise its capacity");
        items_[size_++] = item;
    }

    Item* begin() { return items_.data(); }
    Item* end() { return items_.data() + size_; }
    const Item* begin() const { return items_.data(); }
    const Item* end() const { return items_.data() + size_; }
    const Item* data() const { return items_.data(); }
    const Item& operator[](std::size_t index) const { return items_[index]; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

private:
    std::size_t size_ = 0;
    std::array<Item, Capacity> items_;
};

}  // namespace bt
