#include <bt/plugin.hpp>

#include "generality.hpp"

using generality::Items;

class Subsets {
public:
    static constexpr auto sense = bt::Sense::maximize;
    struct State {
        std::size_t item;
        std::int64_t room;
    };
    using Choice = bool;

    State root() const { return {0, items_.capacity}; }
    static auto choices(const State& /*s*/) { return std::array{true, false}; }
    bool promising(const State& s, bool packs) const {
        return !packs || items_.weight[s.item] <= s.room;
    }
    void apply(State& s, bool packs) const {
        s = {s.item + 1, s.room - (packs ? items_.weight[s.item] : 0)};
    }
    static bool complete(const State& s) { return s.item == Items::size; }
    std::int64_t value(const State& s, bool packs) const {
        return packs ? items_.profit[s.item] : 0;
    }
    std::int64_t bound(const State& s) const { return items_.profit_from[s.item]; }

private:
    Items items_;
};

BT_PLUGIN(Subsets, "subsets", "The most profit that fits, with a weak bound")
