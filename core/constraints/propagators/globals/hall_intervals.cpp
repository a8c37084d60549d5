// Bounds consistency for all_different. In the order of their maxima, the variables each take the
// first free value from their minimum. A run of taken values that ends at a maximum is a Hall
// interval: its variables fill it, so later ones must start beyond it. A variable that may take an
// exempt value fills nothing.
#include <algorithm>
#include <vector>

#include "constraints/propagators/globals/all_different.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

class HallIntervals final : public Propagator {
public:
    HallIntervals(std::span<const View> variables, Exempt exempt)
        : variables_(variables.begin(), variables.end()), exempt_(std::move(exempt)) {}

    bool propagate(Store& store) const override {
        const std::span<Bounded> sorted = store.scratch<Bounded>(0, variables_.size());
        for (const bool is_mirrored : {false, true}) {
            std::ranges::transform(variables_, sorted.begin(), [&](View own) {
                const View x = is_mirrored ? -own : own;
                return Bounded{x, store.min(x), store.max(x),
                               exempt_.meets(store.min(own), store.max(own))};
            });
            std::ranges::sort(sorted, {}, &Bounded::max);
            if (!raise_minima(store, sorted)) return false;
        }
        return true;
    }

private:
    struct Bounded {
        View view;
        Value min, max;
        bool may_be_exempt;
    };
    struct Run {
        Value first, last;
    };

    // Takes the first free value from `least`, and returns the run that it is then in.
    static Run take(Run* runs, std::size_t& count, Value least) {
        Run* const end = runs + count;
        Run* const run = std::ranges::lower_bound(runs, end, least - 1, {}, &Run::last);
        if (run == end || run->first > least + 1) {
            std::copy_backward(run, end, end + 1);
            ++count;
            return *run = {least, least};
        }
        if (run->first == least + 1) return *run = {least, run->last};
        ++run->last;
        if (run + 1 != end && run[1].first == run->last + 1) {
            run->last = run[1].last;
            std::copy(run + 2, end, run + 1);
            --count;
        }
        return *run;
    }

    static void add_members(Explanation& why, std::span<const Bounded> earlier, Run interval) {
        for (const Bounded& member : earlier) {
            if (member.min < interval.first || member.max > interval.last) continue;
            why.add(member.view >= interval.first);
            why.add(member.view <= interval.last);
        }
    }

    static bool raise_minima(Store& store, std::span<const Bounded> sorted) {
        Run* const runs = store.scratch<Run>(1, sorted.size()).data();
        Run* const full = store.scratch<Run>(2, sorted.size()).data();
        std::size_t run_count = 0;
        std::size_t full_count = 0;
        for (std::size_t index = 0; index < sorted.size(); ++index) {
            const Bounded& own = sorted[index];
            const Run* interval =
                std::ranges::lower_bound(full, full + full_count, own.min, {}, &Run::last);
            // This also fails if no value is free for it.
            if (interval != full + full_count && interval->first <= own.min &&
                !store.set(own.view >= interval->last + 1, [&](Explanation& why) {
                    add_members(why, sorted.first(index), *interval);
                    why.add(own.view >= interval->first);
                }))
                return false;
            if (own.may_be_exempt) continue;
            const Run run = take(runs, run_count, own.min);
            if (run.last != own.max) continue;
            while (full_count != 0 && full[full_count - 1].first >= run.first) --full_count;
            full[full_count++] = run;
        }
        return true;
    }

    std::vector<View> variables_;
    Exempt exempt_;
};

}  // namespace

void add_hall_intervals(Builder& builder, std::span<const View> variables, Priority priority,
                        const Exempt& exempt) {
    builder.add(std::make_unique<HallIntervals>(variables, exempt),
                {priority, 20 * variables.size()});
    for (const View x : variables) builder.on_bounds(x);
}

}  // namespace bt::cp
