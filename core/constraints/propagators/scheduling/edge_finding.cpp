// Reasons about sets of tasks on one machine: overload, edge finding, detectable precedences and
// not-last, as Vilím states them. Each is a quadratic scan, which suits machines of usual sizes.
#include <algorithm>
#include <vector>

#include "constraints/propagators/scheduling/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// A task, perhaps mirrored in time, with its bounds from when the run began.
struct Window {
    Value release, deadline, length;
    Value latest_start, earliest_end;
    TimedTask interval;
    bool is_present;  // or else it may yet be
};

void add_length(Explanation& why, const Window& window) {
    if (window.interval.duration.var != 0) why.add(window.interval.duration >= window.length);
    if (window.is_present && window.interval.present != always) why.add(window.interval.present);
}

// The tasks are in the order of their releases.
class SetRules {
public:
    SetRules(Store& store, std::span<const Window> windows)
        : store_(store), windows_(windows), work_(store.scratch<Value>(1, windows.size())) {}

    bool propagate() {
        for (const Window& window : windows_) {
            if (!window.is_present) continue;
            if (!find_edges(window.deadline)) return false;
            if (window.release == window.latest_start) continue;
            if (!detect_precedences(window) || !rule_out_last(window)) return false;
        }
        return true;
    }

private:
    // Of the tasks that pass a test: those from `first` on cannot all end before `time`.
    struct Completion {
        Value time = INT64_MIN;
        std::size_t first = 0;
    };

    // A task that cannot fit among those that are due by the deadline comes after all of them.
    bool find_edges(Value deadline) {
        Completion all;
        Value work = 0;
        for (std::size_t index = windows_.size(); index-- > 0;) {
            const Window& window = windows_[index];
            if (window.is_present && window.deadline <= deadline) {
                work += window.length;
                if (window.release + work > all.time) all = {window.release + work, index};
                if (all.time > deadline) {
                    return store_.fail([&](Explanation& why) {
                        add_due(why, deadline, index, index, window.release, all.time - 1);
                    });
                }
            }
            work_[index] = work;
        }
        Completion earlier;
        for (std::size_t index = 0; index < windows_.size(); ++index) {
            const Window& window = windows_[index];
            if (window.release >= all.time) break;
            const Completion here{window.release + work_[index], index};
            const Completion best = here.time > earlier.time ? here : earlier;
            if (!window.is_present) {
                if (window.deadline <= deadline && best.time + window.length > deadline &&
                    !rule_out(window, deadline, best))
                    return false;
                continue;
            }
            if (window.deadline <= deadline) {
                earlier = best;
                continue;
            }
            if (best.time + window.length <= deadline) continue;
            if (!store_.set(window.interval.start >= all.time, [&](Explanation& why) {
                    const Completion& used = all.first < best.first ? all : best;
                    const Value from = windows_[used.first].release;
                    add_due(why, deadline, used.first, all.first, from,
                            used.time + window.length - 1);
                    why.add(window.interval.start >= from);
                    add_length(why, window);
                }))
                return false;
        }
        return true;
    }

    // An optional task that is due with the others, and has no room among them, is absent.
    bool rule_out(const Window& window, Value deadline, Completion others) {
        return store_.set(~window.interval.present, [&](Explanation& why) {
            const Value from = windows_[others.first].release;
            const Value to = others.time + window.length - 1;
            add_due(why, deadline, others.first, others.first, from, to);
            why.add(window.interval.start >= from);
            why.add(window.interval.end <= to);
            add_length(why, window);
        });
    }

    // The tasks from `first` on that are due lie between the two times. Those from `critical` on
    // begin no sooner than that one.
    void add_due(Explanation& why, Value deadline, std::size_t first, std::size_t critical,
                 Value from, Value to) const {
        for (std::size_t index = first; index < windows_.size(); ++index) {
            const Window& window = windows_[index];
            if (!window.is_present || window.deadline > deadline) continue;
            why.add(window.interval.start >=
                    (index < critical ? from : windows_[critical].release));
            why.add(window.interval.end <= to);
            add_length(why, window);
        }
    }

    // The other tasks from `first` on that start before the time, between these two.
    void add_started(Explanation& why, const Window& own, Value time, std::size_t first,
                     Value latest) const {
        for (const Window& window : windows_.subspan(first)) {
            if (&window == &own || !window.is_present || window.latest_start >= time) continue;
            why.add(window.interval.start >= windows_[first].release);
            why.add(window.interval.start <= latest);
            add_length(why, window);
        }
        why.add(own.interval.duration >= 1);
        if (own.interval.present != always) why.add(own.interval.present);
    }

    // A task follows all those that must start before it can end.
    bool detect_precedences(const Window& own) {
        Completion before;
        Value work = 0;
        for (std::size_t index = windows_.size(); index-- > 0 && work <= largest_value;) {
            const Window& window = windows_[index];
            if (&window == &own || !window.is_present || window.latest_start >= own.earliest_end)
                continue;
            work += window.length;
            if (window.release + work > before.time) before = {window.release + work, index};
        }
        return before.time <= own.release ||
               store_.set(own.interval.start >= before.time, [&](Explanation& why) {
                   add_started(why, own, own.earliest_end, before.first, own.earliest_end - 1);
                   why.add(own.interval.end >= own.earliest_end);
               });
    }

    // A task that cannot follow all of a set ends by the latest start in it.
    bool rule_out_last(const Window& own) {
        Value work = 0;
        Value latest = INT64_MIN;
        for (std::size_t index = windows_.size(); index-- > 0;) {
            const Window& window = windows_[index];
            if (&window == &own || !window.is_present || window.latest_start >= own.deadline)
                continue;
            work += window.length;
            latest = std::max(latest, window.latest_start);
            if (window.release + work <= own.latest_start) continue;
            return store_.set(own.interval.end <= latest, [&](Explanation& why) {
                add_started(why, own, own.deadline, index, latest);
                why.add(own.interval.start <= window.release + work - 1);
            });
        }
        return true;
    }

    Store& store_;
    std::span<const Window> windows_;
    std::span<Value> work_;  // of the tasks that are due, from each index on
};

class EdgeFinding final : public Propagator {
public:
    explicit EdgeFinding(std::span<const TimedTask> intervals)
        : intervals_(intervals.begin(), intervals.end()) {}

    bool propagate(Store& store) const override {
        const std::span<Window> room = store.scratch<Window>(0, intervals_.size());
        for (const bool is_mirrored : {false, true}) {
            std::size_t count = 0;
            for (TimedTask own : intervals_) {
                if (store.min(own.duration) == 0 || store.is_false(own.present)) continue;
                if (is_mirrored) own = {-own.end, own.duration, -own.start, own.present};
                room[count++] = {store.min(own.start),      store.max(own.end),
                                 store.min(own.duration),   store.max(own.start),
                                 store.min(own.end),        own,
                                 store.is_true(own.present)};
            }
            std::ranges::sort(room.first(count), {}, &Window::release);
            if (!SetRules(store, room.first(count)).propagate()) return false;
        }
        return true;
    }

private:
    std::vector<TimedTask> intervals_;
};

}  // namespace

void add_edge_finding(Builder& builder, std::span<const TimedTask> intervals) {
    constexpr std::size_t most_tasks = 400;
    if (intervals.size() < 3 || intervals.size() > most_tasks) return;
    builder.add(std::make_unique<EdgeFinding>(intervals),
                {Priority::redundant, intervals.size() * (10 + 3 * intervals.size())});
    for (const TimedTask& interval : intervals) {
        builder.on_true(interval.present);
        builder.on_bounds(interval.start);
        if (builder.is_fixed(interval.duration)) continue;
        builder.on_bounds(interval.end);
        builder.on_min(interval.duration);
    }
}

}  // namespace bt::cp
