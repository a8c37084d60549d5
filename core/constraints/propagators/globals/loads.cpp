// It reasons from the bounds of the items alone, so it needs no Boolean for an item in a bin.
#include "constraints/propagators/globals/loads.hpp"

#include <algorithm>
#include <memory>
#include <optional>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// What the propagators of one constraint share. A load has a place, in the order of the bins.
class Packing {
public:
    Packing(Builder& builder, std::vector<LoadItem> items, std::vector<Load> loads)
        : items_(std::move(items)),
          loads_(std::move(loads)),
          packed_(builder.new_cells(loads_.size(), 0)),
          open_rises_(builder.new_cells(loads_.size() + 1, 0)),
          reaches_(builder.new_cells(items_.size(), std::ssize(loads_))) {
        Value heaviest = 0;
        for (const LoadItem& item : items_) {
            heaviest = std::max(heaviest, item.weight);
            builder.cell(open_rises_) += item.weight;
            builder.cell(open_rises_ + loads_.size()) -= item.weight;
        }
        rooms_ = builder.new_cells(loads_.size(), heaviest);
    }

    // Brings the totals up to date with one item.
    void follow_item(Store& store, std::size_t index) const {
        avoid_full_bins(store, index);
        const auto [bin, weight] = items_[index];
        const auto add = [&](std::size_t cell, Value change) {
            store.set_cell(cell, store.cell(cell) + change);
        };
        const auto move_rise = [&](std::size_t from, std::size_t to, Value rise) {
            if (from == to) return;
            add(open_rises_ + from, -rise);
            add(open_rises_ + to, rise);
        };
        const std::uint64_t old = store.word(reaches_ + index);
        const bool is_fixed = store.is_fixed(bin);
        const std::size_t first = place_from(store.min(bin));
        const std::size_t end = is_fixed ? first : place_from(store.max(bin) + 1);
        const std::uint64_t reach = is_fixed ? is_packed : first << 32 | end;
        if (reach == old) return;
        store.set_word(reaches_ + index, reach);
        move_rise(old >> 32, first, weight);
        move_rise(old & UINT32_MAX, end, -weight);
        if (is_fixed && is_at(first, store.min(bin))) add(packed_ + first, weight);
    }

    bool bound_loads(Store& store) const {
        Value open = 0;
        bool has_less_room = false;
        for (std::size_t place = 0; place < loads_.size(); ++place) {
            const View load = loads_[place].weight;
            const Value packed = store.cell(packed_ + place);
            open += store.cell(open_rises_ + place);
            if (!store.set(load >= packed, lazily(load_min, place))) return false;
            // To lower every maximum at every step would fill the trail.
            if ((open == 0 || packed + open <= store.min(load)) &&
                !store.set(load <= packed + open, lazily(load_max, place)))
                return false;
            if (store.max(load) - packed >= store.cell(rooms_ + place)) continue;
            store.set_cell(rooms_ + place, store.max(load) - packed);
            has_less_room = true;
        }
        if (!has_less_room) return true;
        for (std::size_t index = 0; index < items_.size(); ++index) avoid_full_bins(store, index);
        store.charge(2 * items_.size());
        return true;
    }

    void explain(Explanation& why, std::uint32_t detail) const {
        const std::size_t index = detail / step_count;
        const std::uint32_t step = detail % step_count;
        if (step == load_min) {
            add_packed(why, loads_[index].bin);
        } else if (step == load_max) {
            for (const LoadItem& item : items_) {
                const Value bin = loads_[index].bin;
                if (why.min(item.bin) > bin) why.add(item.bin >= bin + 1);
                if (why.max(item.bin) < bin) why.add(item.bin <= bin - 1);
            }
        } else {
            const LoadItem& item = items_[index];
            const Value bin = step == item_min ? why.min(item.bin) : why.max(item.bin);
            why.add(step == item_min ? item.bin >= bin : item.bin <= bin);
            why.add(loads_[place_from(bin)].weight <= add_packed(why, bin) + item.weight - 1);
        }
    }

private:
    enum Step : std::uint8_t { load_min, load_max, item_min, item_max, step_count };

    static constexpr std::uint64_t is_packed = UINT64_MAX;

    static Lazily lazily(Step step, std::size_t index) { return Lazily(step + step_count * index); }

    void avoid_full_bins(Store& store, std::size_t index) const {
        const auto [bin, weight] = items_[index];
        const auto is_full = [&, weight = weight](Value value) {
            const std::size_t place = place_from(value);
            return is_at(place, value) &&
                   store.cell(packed_ + place) + weight > store.max(loads_[place].weight);
        };
        while (!store.is_fixed(bin) && is_full(store.min(bin)))
            store.set(bin >= store.min(bin) + 1, lazily(item_min, index));
        while (!store.is_fixed(bin) && is_full(store.max(bin)))
            store.set(bin <= store.max(bin) - 1, lazily(item_max, index));
    }

    // Of the first load whose bin is not below this.
    std::size_t place_from(Value bin) const {
        const Value offset = bin - loads_.front().bin;
        if (offset >= 0 && is_at(as_index(offset), bin)) return as_index(offset);
        return as_index(std::ranges::lower_bound(loads_, bin, {}, &Load::bin) - loads_.begin());
    }
    bool is_at(std::size_t place, Value bin) const {
        return place < loads_.size() && loads_[place].bin == bin;
    }

    // Returns their weight.
    Value add_packed(Explanation& why, Value bin) const {
        Value total = 0;
        for (const LoadItem& item : items_) {
            if (why.min(item.bin) != bin || why.max(item.bin) != bin) continue;
            why.add_equal(item.bin, bin);
            total += item.weight;
        }
        return total;
    }

    std::vector<LoadItem> items_;
    std::vector<Load> loads_;
    Cell packed_;      // by place: the weight of the items that are fixed there
    Cell open_rises_;  // by place: how much more open weight can reach it than the one before
    Cell reaches_;     // by item: its range of places as last counted, or `is_packed`
    Cell rooms_ = 0;   // by place: its room when the items were last tried, up to the heaviest
};

// One for each item, so that a choice costs what it changes, and one for all the loads.
class PackingPropagator final : public Propagator {
public:
    PackingPropagator(std::shared_ptr<const Packing> packing, std::optional<std::size_t> item)
        : packing_(std::move(packing)), item_(item) {}

    bool propagate(Store& store) const override {
        if (!item_) return packing_->bound_loads(store);
        packing_->follow_item(store, *item_);
        return true;
    }

    void explain(Explanation& why, Literal /*literal*/, std::uint32_t detail) const override {
        packing_->explain(why, detail);
    }

private:
    std::shared_ptr<const Packing> packing_;
    std::optional<std::size_t> item_;
};

}  // namespace

void add_loads(Builder& builder, const std::vector<LoadItem>& items, std::vector<Load> loads) {
    std::ranges::sort(loads, {}, &Load::bin);
    const auto packing = std::make_shared<const Packing>(builder, items, loads);
    for (std::size_t index = 0; index < items.size(); ++index) {
        builder.add(std::make_unique<PackingPropagator>(packing, index), {Priority::constant, 6});
        builder.on_bounds(items[index].bin);
    }
    // It runs after those, and so sees totals that are up to date.
    builder.add(std::make_unique<PackingPropagator>(packing, std::nullopt),
                {Priority::slow, 4 + 2 * loads.size()});
    for (const LoadItem& item : items) builder.on_bounds(item.bin);
    for (const Load& load : loads) builder.on_bounds(load.weight);
}

}  // namespace bt::cp
