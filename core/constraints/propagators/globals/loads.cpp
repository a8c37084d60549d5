// It reasons from the bounds of the items alone, so it needs no Boolean for an item in a bin.
#include "constraints/propagators/globals/loads.hpp"

#include <algorithm>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

class Loads final : public Propagator {
public:
    Loads(std::vector<LoadItem> items, std::vector<Load> loads)
        : items_(std::move(items)), loads_(std::move(loads)) {}

    bool propagate(Store& store) const override {
        // `open_rises` has how much more of the open weight can reach a bin than the one before.
        const std::span<Value> packed = store.scratch<Value>(0, loads_.size());
        const std::span<Value> open_rises = store.scratch<Value>(1, loads_.size() + 1);
        std::ranges::fill(packed, 0);
        std::ranges::fill(open_rises, 0);
        for (const auto [bin, weight] : items_) {
            const std::size_t first = place_from(store.min(bin));
            if (!store.is_fixed(bin)) {
                open_rises[first] += weight;
                open_rises[place_from(store.max(bin) + 1)] -= weight;
            } else if (is_at(first, store.min(bin))) {
                packed[first] += weight;
            }
        }
        Value open = 0;
        for (std::size_t place = 0; place < loads_.size(); ++place) {
            const View load = loads_[place].weight;
            open += open_rises[place];
            if (!store.set(load >= packed[place], lazily(load_min, place))) return false;
            // To lower every maximum at every step would fill the trail.
            if ((open == 0 || packed[place] + open <= store.min(load)) &&
                !store.set(load <= packed[place] + open, lazily(load_max, place)))
                return false;
        }
        for (std::size_t index = 0; index < items_.size(); ++index) {
            const auto [bin, weight] = items_[index];
            const auto is_full = [&, weight = weight](Value value) {
                const std::size_t place = place_from(value);
                return is_at(place, value) &&
                       packed[place] + weight > store.max(loads_[place].weight);
            };
            while (!store.is_fixed(bin) && is_full(store.min(bin)))
                store.set(bin >= store.min(bin) + 1, lazily(item_min, index));
            while (!store.is_fixed(bin) && is_full(store.max(bin)))
                store.set(bin <= store.max(bin) - 1, lazily(item_max, index));
        }
        return true;
    }

    void explain(Explanation& why, Literal /*literal*/, std::uint32_t detail) const override {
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

    static Lazily lazily(Step step, std::size_t index) { return Lazily(step + step_count * index); }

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
    std::vector<Load> loads_;  // in the order of their bins
};

}  // namespace

void add_loads(Builder& builder, const std::vector<LoadItem>& items, std::vector<Load> loads) {
    std::ranges::sort(loads, {}, &Load::bin);
    builder.add(std::make_unique<Loads>(items, loads),
                {Priority::slow, 4 * items.size() + loads.size()});
    for (const LoadItem& item : items) builder.on_bounds(item.bin);
    for (const Load& load : loads) builder.on_bounds(load.weight);
}

}  // namespace bt::cp
