#include "search/tables/memo_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "search/tables/hash.hpp"

namespace bt::search {

MemoTable::Header MemoTable::header_at(std::size_t offset) const {
    return std::bit_cast<Header>(records_[offset]);
}

std::string_view MemoTable::key_at(std::size_t offset) const {
    const Header header = header_at(offset);
    return {reinterpret_cast<const char*>(records_.data() + offset + 1 + header.value_words),
            header.key_bytes};
}

// The key's slot, or the empty one where it would go.
std::size_t MemoTable::slot_of(std::string_view key, std::uint64_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t index = hash & mask;; index = (index + 1) & mask) {
        const Slot slot = slots_[index];
        if (slot.place == 0) return index;
        if (slot.hash == static_cast<std::uint32_t>(hash) && key_at(slot.place - 1) == key)
            return index;
    }
}

void MemoTable::place(Slot slot) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t index = slot.hash & mask;
    while (slots_[index].place != 0) index = (index + 1) & mask;
    slots_[index] = slot;
}

MemoTable::Words MemoTable::find(std::string_view key, std::uint64_t hash) const {
    const std::size_t place = size_ == 0 ? 0 : slots_[slot_of(key, hash)].place;
    if (place == 0) return {};
    return {&records_[place], header_at(place - 1).value_words};
}

std::uint64_t MemoTable::effort_of(Words found) {
    const std::uint64_t effort = std::bit_cast<Header>(*(found.data() - 1)).effort;
    return effort == 0 ? 0 : std::uint64_t{1} << (effort - 1);
}

void MemoTable::store(std::string_view key, std::uint64_t hash, Words value, std::uint64_t nodes) {
    if (key.size() >> 32 != 0 || value.size() >> 25 != 0) return;
    if (const std::size_t known = size_ == 0 ? 0 : slots_[slot_of(key, hash)].place) {
        if (header_at(known - 1).value_words == value.size())
            std::ranges::copy(value, &records_[known]);
        return;
    }
    const auto effort = static_cast<std::uint64_t>(std::bit_width(nodes));
    const Header header{key.size() & UINT32_MAX, value.size() & 0x1ffffff, effort & 0x7f};
    if (!has_room(header.words()) && !grow(header.words())) {
        forget_half();
        if (!has_room(header.words())) return;
    }
    const std::size_t offset = records_.size();
    records_.resize(offset + header.words());
    records_[offset] = std::bit_cast<std::uint64_t>(header);
    std::uint64_t* const after_value = std::ranges::copy(value, &records_[offset + 1]).out;
    std::ranges::copy(key, reinterpret_cast<char*>(after_value));
    place({static_cast<std::uint32_t>(hash), static_cast<std::uint32_t>(offset + 1)});
    ++size_;
}

bool MemoTable::has_room(std::size_t words) const {
    return records_.size() + words <= records_.capacity() && 3 * (size_ + 1) <= 2 * slots_.size();
}

bool MemoTable::grow(std::size_t words) {
    constexpr std::size_t least = 128;
    const std::size_t slots =
        3 * (size_ + 1) <= 2 * slots_.size() ? slots_.size() : std::max(least, 2 * slots_.size());
    const std::size_t needed = records_.size() + words;
    const std::size_t capacity = needed <= records_.capacity()
                                     ? records_.capacity()
                                     : std::max(2 * least, needed + needed / 2);
    if (capacity >= UINT32_MAX ||
        !reservation_.try_resize(slots * sizeof(Slot) + capacity * sizeof(std::uint64_t)))
        return false;
    records_.reserve(capacity);
    if (slots != slots_.size()) {
        for (const Slot slot : std::exchange(slots_, system::LargeVector<Slot>(slots))) {
            if (slot.place != 0) place(slot);
        }
    }
    return true;
}

void MemoTable::forget_half() {
    std::array<std::size_t, 65> of_effort{};
    for (std::size_t offset = 0; offset < records_.size(); offset += header_at(offset).words()) {
        ++of_effort.at(header_at(offset).effort);
    }
    // All below `threshold` go, and the oldest `also_going` of those at it.
    std::size_t threshold = 0;
    std::size_t also_going = (size_ + 1) / 2;
    while (also_going > of_effort.at(threshold)) also_going -= of_effort.at(threshold++);

    std::ranges::fill(slots_, Slot{});
    size_ = 0;
    std::size_t kept = 0;
    for (std::size_t offset = 0, words = 0; offset < records_.size(); offset += words) {
        const Header header = header_at(offset);
        words = header.words();
        if (header.effort < threshold) continue;
        if (header.effort == threshold && also_going != 0) {
            --also_going;
            continue;
        }
        std::memmove(&records_[kept], &records_[offset], words * sizeof(std::uint64_t));
        place({static_cast<std::uint32_t>(hash_of(key_at(kept))),
               static_cast<std::uint32_t>(kept + 1)});
        kept += words;
        ++size_;
    }
    records_.resize(kept);
    if (reservation_.budget().overdrawn()) {
        records_.shrink_to_fit();
        reservation_.resize(slots_.size() * sizeof(Slot) + kept * sizeof(std::uint64_t));
    }
}

void MemoTable::move_into(const std::function<MemoTable&(std::uint64_t)>& pick) {
    reservation_.resize(0);
    for (std::size_t offset = 0; offset < records_.size(); offset += header_at(offset).words()) {
        const Header header = header_at(offset);
        const std::uint64_t hash = hash_of(key_at(offset));
        const std::uint64_t nodes =
            header.effort == 0 ? 0 : std::uint64_t{1} << (header.effort - 1);
        pick(hash).store(key_at(offset), hash, {&records_[offset + 1], header.value_words}, nodes);
    }
    slots_ = system::LargeVector<Slot>();
    records_ = system::LargeVector<std::uint64_t>();
    size_ = 0;
}

}  // namespace bt::search
