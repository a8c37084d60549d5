// What each name in a file stands for. A large file has millions, so a name and its value lie side
// by side in one array, and a look-up touches two places in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace tables {

template <class Value>
class NameTable {
public:
    std::optional<Value> find(std::string_view name) const {
        const Slot slot = slots_[place_of(name, hash_of(name))];
        if (slot.entry == 0) return std::nullopt;
        Value value;
        std::memcpy(&value, &entries_[slot.entry - word_count_of_value], sizeof value);
        return value;
    }

    // False if the name is taken.
    bool add(std::string_view name, Value value) {
        const std::uint32_t hash = hash_of(name);
        Slot& slot = slots_[place_of(name, hash)];
        if (slot.entry != 0) return false;
        const std::size_t entry = entries_.size() + word_count_of_value;
        if (entry > UINT32_MAX) throw std::bad_alloc();
        entries_.resize(entry + name.size() / sizeof(Word) + 1);
        std::memcpy(&entries_[entry - word_count_of_value], &value, sizeof value);
        std::memcpy(&entries_[entry], name.data(), name.size());
        slot = {hash, static_cast<std::uint32_t>(entry)};
        if (++count_ * 2 > slots_.size()) grow();
        return true;
    }

private:
    using Word = std::uint64_t;
    static constexpr std::size_t word_count_of_value = sizeof(Value) / sizeof(Word);
    static_assert(sizeof(Value) % sizeof(Word) == 0);

    struct Slot {
        std::uint32_t hash;
        std::uint32_t entry;  // where its name starts, after its value; 0 in an empty slot
    };

    static std::uint32_t hash_of(std::string_view name) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
    }

    std::size_t place_of(std::string_view name, std::uint32_t hash) const {
        const std::size_t mask = slots_.size() - 1;
        for (std::size_t place = hash & mask;; place = (place + 1) & mask) {
            const Slot slot = slots_[place];
            if (slot.entry == 0) return place;
            if (slot.hash == hash && name == reinterpret_cast<const char*>(&entries_[slot.entry]))
                return place;
        }
    }

    void grow() {
        std::vector<Slot> larger(2 * slots_.size());
        const std::size_t mask = larger.size() - 1;
        for (const Slot slot : slots_) {
            if (slot.entry == 0) continue;
            std::size_t place = slot.hash & mask;
            while (larger[place].entry != 0) place = (place + 1) & mask;
            larger[place] = slot;
        }
        slots_.swap(larger);
    }

    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::vector<Word> entries_;
    std::size_t count_ = 0;
};

}  // namespace tables
