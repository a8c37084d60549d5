// Of each two boxes, one ends before the other begins, along some axis. This needs no Boolean for a
// pair: it compares each box whose bounds have changed with those that it may be unable to pass.
#include <algorithm>
#include <bt/stop.hpp>

#include "constraints/propagators/scheduling/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// Each box has a cell, with a total of its bounds as they were when it was last compared.
class Separation final : public Propagator {
public:
    Separation(std::vector<Extent> extents, std::size_t axes, Cell seen)
        : extents_(std::move(extents)), axes_(axes), seen_(seen) {}

    bool propagate(Store& store) const override {
        const std::size_t boxes = extents_.size() / axes_;
        // Bounds only tighten, so a way that these rule out stays ruled out.
        const std::span<Reach> reaches = store.scratch<Reach>(0, extents_.size());
        std::ranges::transform(extents_, reaches.begin(), [&](const Extent& extent) {
            return Reach{store.min(extent.start) + store.min(extent.size), store.max(extent.start)};
        });
        std::size_t compared = 0;
        for (std::size_t box = 0; box < boxes; ++box) {
            if (!store.is_true(presence_of(box))) continue;
            std::uint64_t total = 0;  // each tightening raises it
            for (const Reach& reach : reaches.subspan(box * axes_, axes_))
                total += static_cast<std::uint64_t>(reach.earliest_end - reach.latest_start);
            if (total == store.word(seen_ + box)) continue;
            store.set_word(seen_ + box, total);
            store.charge(boxes);
            if (++compared % 64 == 0) throw_if_stopped();
            for (std::size_t other = 0; other < boxes; ++other) {
                if (other != box && count_ways(reaches, box, other) < 2 &&
                    store.is_true(presence_of(other)) && !separate(store, box, other))
                    return false;
            }
        }
        return true;
    }

private:
    struct Reach {
        Value earliest_end, latest_start;
    };
    // The first extent ends by the start of the second.
    using Way = std::pair<const Extent*, const Extent*>;

    Literal presence_of(std::size_t box) const { return extents_[box * axes_].present >= 1; }

    int count_ways(std::span<const Reach> reaches, std::size_t one, std::size_t other) const {
        int ways = 0;
        for (std::size_t axis = 0; axis < axes_ && ways < 2; ++axis) {
            const Reach& ours = reaches[one * axes_ + axis];
            const Reach& theirs = reaches[other * axes_ + axis];
            ways += (ours.earliest_end <= theirs.latest_start ? 1 : 0) +
                    (theirs.earliest_end <= ours.latest_start ? 1 : 0);
        }
        return ways;
    }

    // At most one way is left.
    bool separate(Store& store, std::size_t one, std::size_t other) const {
        const auto way_at = [&](std::size_t index) {
            const Extent* ours = &extents_[one * axes_ + index / 2];
            const Extent* theirs = &extents_[other * axes_ + index / 2];
            return index % 2 == 0 ? Way{ours, theirs} : Way{theirs, ours};
        };
        const auto is_open = [&](Way way) {
            return store.min(way.first->start) + store.min(way.first->size) <=
                   store.max(way.second->start);
        };
        std::size_t open = 0;
        while (open + 1 < 2 * axes_ && !is_open(way_at(open))) ++open;
        const auto since = [&](Literal first_fact, Literal second_fact) {
            return [=, this](Explanation& why) {
                for (std::size_t index = 0; index < 2 * axes_; ++index) {
                    if (index == open) continue;
                    const auto [first, second] = way_at(index);
                    why.add_min(first->start);
                    why.add_min(first->size);
                    why.add(second->start <= why.min(first->start) + why.min(first->size) - 1);
                }
                why.add(presence_of(one));
                why.add(presence_of(other));
                why.add(first_fact);
                why.add(second_fact);
            };
        };
        const View start = way_at(open).first->start;
        const View size = way_at(open).first->size;
        const View next = way_at(open).second->start;
        const Value earliest = store.min(start);
        const Value least = store.min(size);
        const Value latest = store.max(next);
        return store.set(next >= earliest + least, since(start >= earliest, size >= least)) &&
               store.set(start <= latest - least, since(next <= latest, size >= least)) &&
               store.set(size <= latest - earliest, since(next <= latest, start >= earliest));
    }

    std::vector<Extent> extents_;  // by box, and then by axis
    std::size_t axes_;
    Cell seen_;
};

}  // namespace

void add_separation(Builder& builder, const std::vector<Extent>& extents, std::size_t axes) {
    const std::size_t boxes = extents.size() / axes;
    const Cell seen = builder.new_cells(boxes, 0);
    // One less than any total.
    for (std::size_t index = 0; index < extents.size(); ++index) {
        const auto [start, size, present] = extents[index];
        Value& cell = builder.cell(seen + index / axes);
        cell = static_cast<Value>(
            static_cast<std::uint64_t>(cell) +
            static_cast<std::uint64_t>(builder.min(size) - builder.width(start)));
    }
    builder.add(std::make_unique<Separation>(extents, axes, seen),
                {Priority::slow, 2 * extents.size()});
    for (const auto& [start, size, present] : extents) {
        builder.on_min(present);
        builder.on_bounds(start);
        builder.on_min(size);
    }
}

}  // namespace bt::cp
