// What has been learnt of each key, inside the memory budget. When there is no room it forgets the
// half that cost least to learn.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "system/huge_pages.hpp"
#include "system/memory_budget.hpp"

namespace bt::search {

// Of keys in a table, and how many of those were found.
struct Lookups {
    std::uint64_t all = 0, repeats = 0;
};

class MemoTable {
public:
    using Words = std::span<const std::uint64_t>;

    explicit MemoTable(system::MemoryBudget& budget) : reservation_(budget) {}

    // Empty when the key is unknown. Valid until the next change.
    Words find(std::string_view key, std::uint64_t hash) const;

    // About the nodes that it took to learn a value that `find` gave.
    static std::uint64_t effort_of(Words found);

    // A key's value keeps its length. `nodes` is what it took to learn it.
    void store(std::string_view key, std::uint64_t hash, Words value, std::uint64_t nodes);

    std::size_t size() const { return size_; }
    MemoTable sibling() const { return MemoTable(reservation_.budget()); }
    void move_into(const std::function<MemoTable&(std::uint64_t)>& pick);

private:
    // A record is this header, the value, then the key padded to whole words.
    struct Header {
        std::uint64_t key_bytes : 32;
        std::uint64_t value_words : 25;
        std::uint64_t effort : 7;  // the logarithm of the nodes

        std::size_t words() const {
            return 1 + std::size_t{value_words} + (std::size_t{key_bytes} + 7) / 8;
        }
    };

    // The low half of the hash, and the record's offset plus one; zero is an empty slot.
    struct Slot {
        std::uint32_t hash, place;
    };

    Header header_at(std::size_t offset) const;
    std::string_view key_at(std::size_t offset) const;
    std::size_t slot_of(std::string_view key, std::uint64_t hash) const;
    void place(Slot slot);
    bool has_room(std::size_t words) const;
    bool grow(std::size_t words);
    void forget_half();

    system::LargeVector<Slot> slots_;
    system::LargeVector<std::uint64_t> records_;
    std::size_t size_ = 0;
    system::Reservation reservation_;
};

}  // namespace bt::search
