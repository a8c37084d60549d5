// A level that events raise and lower stays within its limits. For the upper limit, each rise comes
// as late as it can and each fall as early. The lower limit is the same with the changes negated.
#include <algorithm>
#include <vector>

#include "constraints/propagators/scheduling/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

struct TimedChange {
    View time, change;
};

// One run. Its bounds are those from when it began.
class LowestLevels {
public:
    LowestLevels(Store& store, std::span<const TimedChange> events, Value most)
        : store_(store),
          events_(events),
          most_(most),
          known_(store.scratch<Known>(0, events.size())) {}

    bool propagate() {
        if (!build()) return false;
        for (std::size_t index = 0; index < events_.size(); ++index) {
            if (!(limit_time(index) && limit_change(index))) return false;
        }
        return true;
    }

private:
    struct Known {
        Value earliest, latest, change;
        Value counts_from() const { return change > 0 ? latest : earliest; }
    };
    // The level is at least this, from the time until that of the next step.
    struct Step {
        Value time;
        Wide level;
    };

    bool build() {
        steps_ = store_.scratch<Step>(1, events_.size() + 1);
        for (std::size_t index = 0; const auto& [time, change] : events_) {
            known_[index] = {store_.min(time), store_.max(time), store_.min(change)};
            steps_[index + 1] = {known_[index].counts_from(), known_[index].change};
            ++index;
        }
        steps_[0] = {INT64_MIN, 0};
        std::ranges::sort(steps_, {}, &Step::time);
        std::size_t last = 0;
        for (const Step step : steps_.subspan(1)) {
            const Wide level = steps_[last].level + step.level;
            if (step.time != steps_[last].time) ++last;
            steps_[last] = {step.time, level};
        }
        steps_ = steps_.first(last + 1);
        const Step& peak = *std::ranges::max_element(steps_, {}, &Step::level);
        room_ = most_ - peak.level;
        return room_ >= 0 ||
               store_.fail([&](Explanation& why) { add_others(why, SIZE_MAX, peak.time); });
    }

    void add_others(Explanation& why, std::size_t own, Value time) const {
        for (std::size_t index = 0; index < events_.size(); ++index) {
            if (index == own) continue;
            const Known& known = known_[index];
            const bool counts = known.counts_from() <= time;
            if (counts && known.change > 0) why.add(events_[index].time <= time);
            why.add(counts              ? events_[index].change >= known.change
                    : known.change >= 0 ? events_[index].change >= 0
                                        : events_[index].time >= time + 1);
        }
    }

    std::span<const Step> steps_from(Value time) const {
        const std::span<const Step> rest{
            std::ranges::upper_bound(steps_, time, {}, &Step::time) - 1, steps_.end()};
        store_.charge(rest.size() / 2);
        return rest;
    }

    // A rise comes after each time that has no room for it, and a fall by the first that needs it.
    bool limit_time(std::size_t index) {
        const Known& known = known_[index];
        if (known.earliest == known.latest || magnitude(known.change) <= room_) return true;
        const std::span<const Step> steps = steps_from(known.earliest);
        std::optional<Value> full;
        for (std::size_t place = 0; place < steps.size() && steps[place].time < known.latest;
             ++place) {
            if (steps[place].level + magnitude(known.change) <= most_) continue;
            // A rise is a step at its latest time, so there is a next one.
            full = known.change > 0 ? steps[place + 1].time - 1
                                    : std::max(steps[place].time, known.earliest);
            if (known.change < 0) break;
        }
        if (!full) return true;
        const TimedChange& event = events_[index];
        return store_.set(known.change > 0 ? event.time >= *full + 1 : event.time <= *full,
                          [&](Explanation& why) {
                              add_others(why, index, *full);
                              if (known.change > 0) why.add(event.change >= known.change);
                          });
    }

    bool limit_change(std::size_t index) {
        const Known& known = known_[index];
        const TimedChange& event = events_[index];
        if (store_.max(event.change) - known.change <= room_) return true;
        const Step peak = std::ranges::max(steps_from(known.latest), {}, &Step::level);
        const Value time = std::max(peak.time, known.latest);
        return store_.set(event.change <= clamped(most_ - peak.level + known.change),
                          [&](Explanation& why) {
                              add_others(why, index, time);
                              why.add(event.time <= time);
                          });
    }

    Store& store_;
    std::span<const TimedChange> events_;
    Wide most_;
    std::span<Known> known_;
    std::span<Step> steps_;
    Wide room_ = 0;  // above the highest step
};

class LevelLimit final : public Propagator {
public:
    LevelLimit(std::vector<TimedChange> events, Value most)
        : events_(std::move(events)), most_(most) {}

    bool propagate(Store& store) const override {
        return LowestLevels(store, events_, most_).propagate();
    }

private:
    std::vector<TimedChange> events_;
    Value most_;
};

void post_level_limit(Builder& builder, const std::vector<TimedChange>& events, Value most) {
    Wide rises = 0;
    for (const TimedChange& event : events) rises += std::max<Value>(builder.max(event.change), 0);
    if (rises <= most) return;
    builder.add(std::make_unique<LevelLimit>(events, most), {Priority::slow, 8 * events.size()});
    for (const auto& [time, change] : events) {
        builder.on_bounds(time);
        builder.on_min(change);
    }
}

}  // namespace

void Reservoir::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    std::vector<TimedChange> changes;
    changes.reserve(events.size());
    for (const auto& [time, change, is_active] : events)
        changes.push_back({time, zero_unless(builder, change, is_active)});
    post_level_limit(builder, changes, most);
    for (TimedChange& event : changes) event.change = -event.change;
    post_level_limit(builder, changes, -std::max(least, -INT64_MAX));
}

}  // namespace bt::cp
