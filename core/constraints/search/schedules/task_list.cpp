#include "constraints/search/schedules/task_list.hpp"

#include <algorithm>
#include <map>

namespace bt::cp {

TaskList::TaskList(const Formulation& model) {
    if (!model.phases.empty()) return;
    std::map<Var, Entry> by_start;
    const auto add = [&](const Task& task) {
        if (task.start.var < 2) return;
        Entry& entry =
            by_start.try_emplace(task.start.var, Entry{task.start, {}, {}}).first->second;
        if (task.present.var > 1 &&
            std::ranges::count(entry.ways, task.present, &Way::present) == 0)
            entry.ways.push_back({task.present, task.duration});
        for (const View amount : {task.duration, task.demand}) {
            if (amount.var > 1 && std::ranges::count(entry.amounts, amount) == 0)
                entry.amounts.push_back(amount);
        }
    };
    const auto add_tasks = [&]<class Kind>(const Kind& kind) {
        if constexpr (std::is_same_v<Kind, Cumulative>) {
            std::ranges::for_each(kind.tasks, add);
        } else if constexpr (std::is_same_v<Kind, Disjunctive> || std::is_same_v<Kind, SetUps>) {
            for (const auto& [start, size, present] : kind.tasks)
                add({start, size, constant(1), present});
        }
        has_arcs = has_arcs || std::is_same_v<Kind, ArcCircuit>;
    };
    for (const Statement& statement : model.statements) std::visit(add_tasks, statement.kind);
    for (auto& [var, entry] : by_start) tasks.push_back(std::move(entry));
}

}  // namespace bt::cp
