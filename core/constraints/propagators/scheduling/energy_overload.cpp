// The tasks that lie within a window of time must have room there. It takes them in the order of
// their deadlines, and a tree over their releases gives the fullest window (Vilím, 2009).
#include <algorithm>
#include <bit>
#include <vector>

#include "constraints/propagators/scheduling/scheduling.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

class EnergyOverload final : public Propagator {
public:
    EnergyOverload(std::span<const Task> tasks, View capacity)
        : tasks_(tasks.begin(), tasks.end()), capacity_(capacity) {}

    bool propagate(Store& store) const override {
        const Value capacity = store.max(capacity_);
        std::span<Area> areas = store.scratch<Area>(0, tasks_.size());
        std::size_t count = 0;
        for (const Task& task : tasks_) {
            const Value duration = store.min(task.duration);
            const Value demand = std::min(store.min(task.demand), capacity);
            if (duration > 0 && demand > 0)
                areas[count++] = {store.min(task.start),
                                  store.max(task.start) + duration,
                                  duration,
                                  demand,
                                  &task,
                                  0};
        }
        areas = areas.first(count);
        std::ranges::sort(areas, {}, &Area::release);
        const std::size_t leaves = std::bit_ceil(count);
        for (std::size_t leaf = leaves; Area & area : areas) area.leaf = leaf++;
        std::ranges::sort(areas, {}, &Area::deadline);
        const std::span<Node> tree = store.scratch<Node>(1, 2 * leaves);
        std::ranges::fill(tree, Node{0, -(Wide{1} << 120)});
        for (std::size_t due = 0; due < count; ++due) {
            const Area& area = areas[due];
            const Wide energy = Wide{area.duration} * area.demand;
            tree[area.leaf] = {energy, Wide{capacity} * area.release + energy};
            for (std::size_t node = area.leaf / 2; node != 0; node /= 2) {
                const auto& [early, late] = std::tie(tree[2 * node], tree[2 * node + 1]);
                tree[node] = {early.energy + late.energy,
                              std::max(early.envelope + late.energy, late.envelope)};
            }
            if (tree[1].envelope > Wide{capacity} * area.deadline)
                return store.fail([&](Explanation& why) {
                    explain_overload(why, areas.first(due + 1), capacity);
                });
        }
        return true;
    }

private:
    // What a task is sure to take, somewhere between the two times.
    struct Area {
        Value release, deadline, duration, demand;
        const Task* task;
        std::size_t leaf;
    };
    // The envelope is the most, over the releases below it, of the room before one plus the energy
    // from there on.
    struct Node {
        Wide energy, envelope;
    };

    // It names the shortest window that is too full.
    void explain_overload(Explanation& why, std::span<Area> due, Value capacity) const {
        const Value deadline = due.back().deadline;
        std::ranges::sort(due, std::greater{}, &Area::release);
        std::size_t count = 0;
        Wide energy = 0;
        do {
            energy += Wide{due[count].duration} * due[count].demand;
        } while (energy <= Wide{capacity} * (deadline - due[count++].release));
        const Value release = due[count - 1].release;
        const Value latest_end = clamped(release + (energy - 1) / capacity);
        for (const Area& area : due.first(count)) {
            why.add(area.task->start >= release);
            why.add(area.task->start <= std::max(latest_end, deadline) - area.duration);
            if (area.task->duration.var != 0) why.add(area.task->duration >= area.duration);
            if (area.task->demand.var != 0) why.add(area.task->demand >= area.demand);
        }
        if (capacity_.var != 0) why.add(capacity_ <= capacity);
    }

    std::vector<Task> tasks_;
    View capacity_;
};

}  // namespace

void add_energy_overload(Builder& builder, std::span<const Task> tasks, View capacity) {
    // With more, a sum of energies might not fit in 128 bits.
    constexpr Value most_capacity = Value{1} << 32;
    if (!builder.learns() || tasks.size() < 3 || builder.max(capacity) > most_capacity) return;
    builder.add(std::make_unique<EnergyOverload>(tasks, capacity),
                {Priority::redundant, 4 * tasks.size() * std::bit_width(tasks.size())});
    for (const Task& task : tasks) {
        builder.on_bounds(task.start);
        builder.on_min(task.duration);
        builder.on_min(task.demand);
    }
    builder.on_min(-capacity);
}

}  // namespace bt::cp
