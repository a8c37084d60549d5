#pragma once

#include <algorithm>
#include <array>
#include <bt/stop.hpp>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "matrix.hpp"

namespace exact_cover {

// Numbers names from 0, in the order in which they are added. Looking up a short name touches one
// cache line. With std::unordered_map it is three or four, which is most of the time to read a
// large matrix.
class NameTable {
public:
    std::optional<Index> find(std::string_view name) const {
        const Slot& slot = slots_[place_of(name)];
        return slot.number == none ? std::nullopt : std::optional(slot.number);
    }

    // Lets several lookups wait for memory at once.
    void prefetch(std::string_view name) const { __builtin_prefetch(&slots_[home_of(name)]); }

    // The name must be new.
    Index add(std::string_view name) {
        names_.emplace_back(name);
        const auto number = static_cast<Index>(names_.size() - 1);
        if (2 * names_.size() > slots_.size()) {
            slots_.assign(2 * slots_.size(), {});
            for (Index earlier = 0; earlier < number; ++earlier) {
                if (earlier % 65536 == 65535) bt::throw_if_stopped();
                enter(earlier);
            }
        }
        enter(number);
        return number;
    }

private:
    static constexpr Index none = UINT32_MAX;

    // The first bytes of a name, and then its length if that is all of them.
    using Start = std::array<char, 12>;
    static constexpr std::size_t longest_short_name = 11;

    struct Slot {
        Start start{};
        Index number = none;
    };

    static Start start_of(std::string_view name) {
        Start start{};
        name.copy(start.data(), longest_short_name);
        start.back() = static_cast<char>(std::min(name.size(), longest_short_name + 1));
        return start;
    }

    std::size_t home_of(std::string_view name) const {
        return std::hash<std::string_view>{}(name) & (slots_.size() - 1);
    }

    // Of the name's slot, or of the empty one that it would take.
    std::size_t place_of(std::string_view name) const {
        const Start start = start_of(name);
        const auto holds_it = [&](const Slot& slot) {
            return slot.start == start &&
                   (name.size() <= longest_short_name || names_[slot.number] == name);
        };
        std::size_t place = home_of(name);
        while (slots_[place].number != none && !holds_it(slots_[place]))
            place = (place + 1) & (slots_.size() - 1);
        return place;
    }

    void enter(Index number) {
        slots_[place_of(names_[number])] = {start_of(names_[number]), number};
    }

    std::vector<Slot> slots_ = std::vector<Slot>(64);
    std::vector<std::string> names_;
};

}  // namespace exact_cover
