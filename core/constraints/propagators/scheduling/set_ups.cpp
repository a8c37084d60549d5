// A machine with a set-up between each task and the next. Each pair of tasks is kept apart by the
// shortest way from one to the other, which may lead through other tasks. Where it does, the whole
// set-up is required once no such task can come between them.
#include <algorithm>
#include <bt/stop.hpp>
#include <vector>

#include "constraints/propagators/scheduling/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

struct Sequence {
    std::vector<TimedTask> tasks;
    std::vector<Value> sizes;     // the least of each
    std::vector<Value> gaps;      // [i * size + j]: the least time from i's end to j's start
    std::vector<Literal> before;  // likewise: both are present, and i is before j

    std::size_t at(std::size_t i, std::size_t j) const { return i * tasks.size() + j; }
};

// A set-up that is longer than the gap of its pair.
struct LongSetUp {
    std::uint32_t from, to;
    Value minutes;
    Literal is_needed;
};

// Each long set-up has a cell, with a task that could lately come between its two.
class NextTasks final : public Propagator {
public:
    NextTasks(Sequence sequence, std::vector<LongSetUp> set_ups, Cell witnesses)
        : sequence_(std::move(sequence)), set_ups_(std::move(set_ups)), witnesses_(witnesses) {}

    bool propagate(Store& store) const override {
        const std::size_t size = sequence_.tasks.size();
        for (std::size_t index = 0; index < set_ups_.size(); ++index) {
            const LongSetUp& set_up = set_ups_[index];
            if (!store.is_true(before(set_up.from, set_up.to)) || store.is_true(set_up.is_needed))
                continue;
            const auto may_come_between = [&](std::size_t task) {
                return !store.is_false(before(set_up.from, task)) &&
                       !store.is_false(before(task, set_up.to)) && shortens(set_up, task);
            };
            if (may_come_between(store.word(witnesses_ + index))) continue;
            std::size_t task = 0;
            while (task < size && !may_come_between(task)) ++task;
            store.charge(task);
            if (task < size) {
                store.set_hint(witnesses_ + index, as_value(task));
            } else if (!store.set(set_up.is_needed, Lazily(index))) {
                return false;
            }
        }
        return true;
    }

    void explain(Explanation& why, Literal /*literal*/, std::uint32_t index) const override {
        const LongSetUp& set_up = set_ups_[index];
        why.add(before(set_up.from, set_up.to));
        for (std::size_t task = 0; task < sequence_.tasks.size(); ++task) {
            if (!shortens(set_up, task)) continue;
            const Literal is_absent = ~sequence_.tasks[task].present;
            const Literal is_earlier = ~before(set_up.from, task);
            why.add(why.is_true(is_absent)    ? is_absent
                    : why.is_true(is_earlier) ? is_earlier
                                              : ~before(task, set_up.to));
        }
    }

private:
    Literal before(std::size_t i, std::size_t j) const {
        return sequence_.before[sequence_.at(i, j)];
    }
    bool shortens(const LongSetUp& set_up, std::size_t task) const {
        return task != set_up.from && task != set_up.to &&
               sequence_.gaps[sequence_.at(set_up.from, task)] + sequence_.sizes[task] +
                       sequence_.gaps[sequence_.at(task, set_up.to)] <
                   set_up.minutes;
    }

    Sequence sequence_;
    std::vector<LongSetUp> set_ups_;
    Cell witnesses_;
};

// By Floyd and Warshall's method.
void shorten_gaps(Sequence& sequence) {
    const std::size_t size = sequence.tasks.size();
    const Value longest = size == 0 ? 0 : std::ranges::max(sequence.gaps);
    for (std::size_t via = 0; via < size; ++via) {
        throw_if_stopped();
        for (std::size_t from = 0; from < size; ++from) {
            const Value lead = sequence.gaps[sequence.at(from, via)] + sequence.sizes[via];
            for (std::size_t to = 0; to < size && lead < longest; ++to) {
                Value& gap = sequence.gaps[sequence.at(from, to)];
                gap = std::min(gap, lead + sequence.gaps[sequence.at(via, to)]);
            }
        }
    }
}

void order_all_pairs(Builder& builder, Sequence& sequence) {
    const std::vector<TimedTask>& tasks = sequence.tasks;
    sequence.before.assign(sequence.gaps.size(), never);
    for (std::size_t j = 0; j < tasks.size(); ++j) {
        for (std::size_t i = 0; i < j; ++i) {
            const Value back_gap = sequence.gaps[sequence.at(j, i)];
            const auto [is_first, is_second] =
                order_pair(builder, tasks[i], tasks[j], sequence.gaps[sequence.at(i, j)], back_gap);
            sequence.before[sequence.at(i, j)] = is_first;
            sequence.before[sequence.at(j, i)] = is_second;
            // Two tasks at one instant go in the order of the list.
            if (back_gap + sequence.sizes[i] + sequence.sizes[j] == 0)
                builder.difference(tasks[j].start, 1, tasks[i].end, is_second);
        }
    }
}

void add_machine_of(Builder& builder, const Sequence& sequence) {
    Machine machine{{}, {}, {}, sequence.before};
    for (const TimedTask& task : sequence.tasks) {
        machine.is_sure.push_back(builder.is_true(task.present));
        machine.starts.push_back(task.start);
        machine.present.push_back(task.present);
    }
    if (sequence.tasks.size() > 1) builder.add_machine(std::move(machine));
}

// Each task keeps the machine for its shortest set-up too.
void add_edge_finding_with_set_ups(Builder& builder, const Sequence& sequence) {
    std::vector<TimedTask> longer = sequence.tasks;
    for (std::size_t i = 0; i < longer.size(); ++i) {
        Value least =
            largest_value - std::max(builder.max(longer[i].end), builder.max(longer[i].duration));
        for (std::size_t j = 0; j < longer.size(); ++j) {
            if (j != i) least = std::min(least, sequence.gaps[sequence.at(i, j)]);
        }
        least = std::max<Value>(least, 0);
        longer[i].duration = longer[i].duration + least;
        longer[i].end = longer[i].end + least;
    }
    add_edge_finding(builder, longer);
}

}  // namespace

void SetUps::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    std::vector<std::size_t> listed;
    std::vector<Task> demanding;
    Sequence sequence;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        const auto [start, size, present] = tasks[index];
        if (builder.max(present) == 0) continue;
        listed.push_back(index);
        const View duration = natural_size(builder, size, present);
        sequence.tasks.push_back(
            timed(builder, demanding.emplace_back(Task{start, duration, present})));
        sequence.sizes.push_back(builder.min(duration));
    }
    builder.grow(3 * sizeof(Literal) * listed.size() * listed.size());
    for (const std::size_t i : listed) {
        for (const std::size_t j : listed) sequence.gaps.push_back(i == j ? 0 : (*minutes)[i][j]);
    }
    shorten_gaps(sequence);
    order_all_pairs(builder, sequence);
    add_machine_of(builder, sequence);
    add_edge_finding_with_set_ups(builder, sequence);
    add_energy_rows(builder, demanding, constant(1));

    std::vector<LongSetUp> long_ones;
    for (std::uint32_t i = 0; i < listed.size(); ++i) {
        for (std::uint32_t j = 0; j < listed.size(); ++j) {
            const Value whole = (*minutes)[listed[i]][listed[j]];
            if (whole == sequence.gaps[sequence.at(i, j)] ||
                builder.is_false(sequence.before[sequence.at(i, j)]))
                continue;
            long_ones.push_back({i, j, whole, builder.new_boolean()});
            builder.implies(long_ones.back().is_needed, sequence.before[sequence.at(i, j)]);
            builder.difference(sequence.tasks[i].end, whole, sequence.tasks[j].start,
                               long_ones.back().is_needed);
        }
    }
    if (long_ones.empty()) return;
    const std::vector<Literal> orders = sequence.before;
    const Cell witnesses = builder.new_cells(long_ones.size(), 0);
    const Traits traits{Priority::slow, 4 + long_ones.size()};
    builder.add(std::make_unique<NextTasks>(std::move(sequence), std::move(long_ones), witnesses),
                traits);
    for (const Literal order : orders) builder.on_bounds({order.var});
}

}  // namespace bt::cp
