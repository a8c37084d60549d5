// The records that a checkpoint holds, packed, by instance.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "run/checkpoint/checkpoint_file.hpp"

namespace bt::run {

class RecordStore {
public:
    // Null when there is none.
    const Checkpoint::Entry* find(std::uint64_t instance) const {
        const auto found = entries_.find(instance);
        return found == entries_.end() ? nullptr : &found->second;
    }

    void put(Checkpoint::Entry entry) {
        Checkpoint::Entry& slot = entries_[entry.instance];
        bytes_ += entry.record.size() - slot.record.size();
        slot = std::move(entry);
    }

    // While there are too many, drops the oldest finished ones that come before this instance.
    void trim(std::uint64_t before) {
        for (auto entry = entries_.lower_bound(trimmed_before_);
             bytes_ > most_bytes && entry != entries_.end() && entry->first < before;) {
            trimmed_before_ = entry->first + 1;
            if (!entry->second.finished) {
                ++entry;
                continue;
            }
            bytes_ -= entry->second.record.size();
            entry = entries_.erase(entry);
        }
    }

    std::vector<Checkpoint::Entry> all() const {
        std::vector<Checkpoint::Entry> result;
        result.reserve(entries_.size());
        for (const auto& entry : entries_) result.push_back(entry.second);
        return result;
    }

private:
    static constexpr std::size_t most_bytes = std::size_t{4} << 20;  // some 50,000 small instances

    std::map<std::uint64_t, Checkpoint::Entry> entries_;
    std::size_t bytes_ = 0;
    std::uint64_t trimmed_before_ = 0;  // spares `trim` the unfinished ones that it has seen
};

}  // namespace bt::run
