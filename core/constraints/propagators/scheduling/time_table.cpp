// Adds up the parts of tasks that are sure to run, and keeps each task out of the times that leave
// it no room. A reason speaks of one point in time where it can, as Schutt and others advise.
#include <algorithm>
#include <vector>

#include "constraints/propagators/scheduling/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// One run. Its bounds are those from when it began.
class Profile {
public:
    Profile(Store& store, std::span<const Task> tasks, View capacity)
        : store_(store),
          tasks_(tasks),
          capacity_(capacity),
          most_(store.max(capacity)),
          parts_(store.scratch<Part>(0, tasks.size())) {}

    bool propagate() {
        if (!build()) return false;
        for (std::size_t index = 0; index < tasks_.size(); ++index) {
            const Task& task = tasks_[index];
            const Part& part = parts_[index];
            if (store_.max(task.demand) + peak_ <= most_) continue;
            if (part.demand + peak_ > most_) {
                if (part.duration > 0 && part.earliest < part.latest &&
                    !(raise_start(index) && lower_start(index)))
                    return false;
                if (store_.max(task.duration) > part.duration && !lower_duration(index))
                    return false;
            }
            if (store_.max(task.demand) > part.demand && !lower_demand(index)) return false;
        }
        return true;
    }

private:
    struct Part {
        Value earliest, latest, duration, demand;
        bool covers(Value time) const { return latest <= time && time < earliest + duration; }
    };
    struct Event {
        Value time, rise;
    };
    struct Segment {
        Value from, to, height;
    };
    static constexpr std::size_t no_task = SIZE_MAX;

    bool build() {
        Event* const events = store_.scratch<Event>(1, 2 * tasks_.size()).data();
        Event* end = events;
        for (std::size_t index = 0; index < tasks_.size(); ++index) {
            const Task& task = tasks_[index];
            const Part part = parts_[index] = {store_.min(task.start), store_.max(task.start),
                                               store_.min(task.duration), store_.min(task.demand)};
            if (part.demand == 0 || !part.covers(part.latest)) continue;
            // Doubled, so that ends come before starts at the same time.
            *end++ = {2 * part.latest + 1, part.demand};
            *end++ = {2 * (part.earliest + part.duration), -part.demand};
        }
        std::ranges::sort(events, end, {}, &Event::time);
        store_.charge(as_index(3 * (end - events)));
        segments_ = store_.scratch<Segment>(2, 2 * tasks_.size());
        std::size_t count = 0;
        Value height = 0;
        Value peak_time = 0;
        for (const Event* event = events; event != end; ++event) {
            const Value time = event->time >> 1;
            height += event->rise;
            if (height > most_) {
                return store_.fail([&](Explanation& why) {
                    add_full(why, no_task, middle_of_part_at(time), 1, 0);
                });
            }
            if (height == 0 || event[1].time >> 1 == time) continue;
            segments_[count++] = {time, event[1].time >> 1, height};
            if (height > peak_) peak_time = time;
            peak_ = std::max(peak_, height);
        }
        segments_ = segments_.first(count);
        return store_.set(capacity_ >= peak_, [&](Explanation& why) {
            add_running(why, no_task, peak_time, 1, peak_);
        });
    }

    // The middle of the time for which all the tasks that cover this one run together.
    Value middle_of_part_at(Value time) const {
        Value end = INT64_MAX;
        for (const Part& part : parts_) {
            if (part.demand > 0 && part.covers(time))
                end = std::min(end, part.earliest + part.duration);
        }
        return time + (end - 1 - time) / 2;
    }

    // Other tasks, which demand at least `needed`, run for this length from this time. The tasks
    // that demand the most come first, so few are named. It returns their demand.
    Value add_running(Explanation& why, std::size_t skipped, Value time, Value length,
                      Value needed) const {
        Value total = 0;
        for (std::size_t index = 0; index < tasks_.size() && total < needed; ++index) {
            const Part& part = parts_[index];
            if (index == skipped || part.demand == 0 || !part.covers(time)) continue;
            total += part.demand;
            why.add(tasks_[index].start <= time);
            why.add(tasks_[index].start >= time + length - part.duration);
            add_sizes(why, index);
        }
        return total;
    }

    // They leave less than this demand free.
    void add_full(Explanation& why, std::size_t skipped, Value time, Value length,
                  Value demand) const {
        const Value total = add_running(why, skipped, time, length, most_ + 1 - demand);
        if (capacity_.var != 0) why.add(capacity_ <= total + demand - 1);
    }

    void add_sizes(Explanation& why, std::size_t index) const {
        const Task& task = tasks_[index];
        if (task.duration.var != 0) why.add(task.duration >= parts_[index].duration);
        if (task.demand.var != 0) why.add(task.demand >= parts_[index].demand);
    }

    bool blocks(const Segment& segment, const Part& part) const {
        return segment.height + part.demand > most_ && !part.covers(segment.from);
    }

    // Steps of one point in time give the best reasons, but a long segment would need too many.
    bool takes_steps(Value distance, const Part& part) const {
        constexpr Value most_steps = 4;
        return store_.explains() && distance / most_steps <= part.duration;
    }

    const Segment* first_ending_after(Value time) const {
        return std::to_address(std::ranges::upper_bound(segments_, time, {}, &Segment::to));
    }
    const Segment* segments_end() const { return segments_.data() + segments_.size(); }

    bool raise_start(std::size_t index) {
        const Part& part = parts_[index];
        const View start = tasks_[index].start;
        for (const Segment* segment = first_ending_after(store_.min(start));
             segment != segments_end() && segment->from < store_.min(start) + part.duration;
             ++segment) {
            if (!blocks(*segment, part)) continue;
            while (store_.min(start) < segment->to) {
                const Value time = std::min(segment->to, store_.min(start) + part.duration) - 1;
                const Value to = takes_steps(segment->to - time, part) ? time + 1 : segment->to;
                if (!store_.set(start >= to, [&](Explanation& why) {
                        add_full(why, index, time, to - time, part.demand);
                        add_sizes(why, index);
                        why.add(start >= time + 1 - part.duration);
                    }))
                    return false;
            }
        }
        return true;
    }

    bool lower_start(std::size_t index) {
        const Part& part = parts_[index];
        const View start = tasks_[index].start;
        auto segment = std::ranges::lower_bound(segments_, store_.max(start) + part.duration, {},
                                                &Segment::from);
        while (segment != segments_.begin() && std::prev(segment)->to > store_.max(start)) {
            --segment;
            if (!blocks(*segment, part)) continue;
            while (store_.max(start) + part.duration > segment->from) {
                const Value time = std::max(segment->from, store_.max(start));
                const Value from = takes_steps(time - segment->from, part) ? time : segment->from;
                if (!store_.set(start <= from - part.duration, [&](Explanation& why) {
                        add_full(why, index, from, time + 1 - from, part.demand);
                        add_sizes(why, index);
                        why.add(start <= time);
                    }))
                    return false;
            }
        }
        return true;
    }

    // The task ends by the first time, from its latest start on, that has no room for it.
    bool lower_duration(std::size_t index) {
        const Part& part = parts_[index];
        const Task& task = tasks_[index];
        const Segment* segment =
            std::find_if(first_ending_after(part.latest), segments_end(),
                         [&](const Segment& candidate) { return blocks(candidate, part); });
        if (segment == segments_end()) return true;
        const Value time = std::max(segment->from, part.latest);
        return store_.set(task.duration <= time - part.earliest, [&](Explanation& why) {
            add_full(why, index, time, 1, part.demand);
            why.add(task.demand >= part.demand);
            why.add(task.start >= part.earliest);
            why.add(task.start <= time);
        });
    }

    bool lower_demand(std::size_t index) {
        const Part& part = parts_[index];
        const Task& task = tasks_[index];
        if (!part.covers(part.latest)) return true;
        for (const Segment* segment = first_ending_after(part.latest);
             segment != segments_end() && segment->from < part.earliest + part.duration;
             ++segment) {
            const Value room = most_ - (segment->height - part.demand);
            const Value time = std::max(segment->from, part.latest);
            if (!store_.set(task.demand <= room, [&](Explanation& why) {
                    add_full(why, index, time, 1, room + 1);
                    why.add(task.duration >= part.duration);
                    why.add(task.start >= time + 1 - part.duration);
                    why.add(task.start <= time);
                }))
                return false;
        }
        return true;
    }

    Store& store_;
    std::span<const Task> tasks_;
    View capacity_;
    Value most_;
    std::span<Part> parts_;
    std::span<Segment> segments_;  // in order; none is empty, and no part begins or ends inside one
    Value peak_ = 0;
};

class TimeTable final : public Propagator {
public:
    TimeTable(std::span<const Task> tasks, View capacity)
        : tasks_(tasks.begin(), tasks.end()), capacity_(capacity) {}

    bool propagate(Store& store) const override {
        return Profile(store, tasks_, capacity_).propagate();
    }

private:
    std::vector<Task> tasks_;
    View capacity_;
};

}  // namespace

void add_time_table(Builder& builder, std::span<const Task> tasks, View capacity) {
    builder.add(std::make_unique<TimeTable>(tasks, capacity), {Priority::slow, 4 * tasks.size()});
    for (const Task& task : tasks) {
        builder.on_bounds(task.start);
        builder.on_min(task.duration);
        builder.on_min(task.demand);
    }
    builder.on_min(-capacity);
}

}  // namespace bt::cp
