// A way to do a task has the task's times whenever it is present, and takes no part otherwise. So a
// machine or a resource may read the task's variables, which are narrowed before a way is chosen.
#include <map>
#include <tuple>

#include "constraints/presolve/presolve.hpp"

namespace bt::cp {
namespace {

class TasksOfWays {
public:
    explicit TasksOfWays(const Formulation& model) {
        for (const Statement& statement : model.statements) {
            const auto* kind = std::get_if<Alternative>(&statement.kind);
            if (kind == nullptr || !statement.enforcement.is_unconditional()) continue;
            for (const Extent& way : kind->ways)
                ways_[key_of(way.start, way.present)] = {way, kind->task};
        }
    }

    bool empty() const { return ways_.empty(); }

    void rewrite(View& start, View& size, View present) const {
        const auto found = ways_.find(key_of(start, present));
        if (found == ways_.end()) return;
        const auto& [way, task] = found->second;
        start = task.start;
        if (size == way.size && size.var > 1) size = task.size;
    }
    void rewrite(Extent& extent) const { rewrite(extent.start, extent.size, extent.present); }

private:
    using Key = std::tuple<Var, Value, Var, Value>;
    static Key key_of(View start, View present) {
        return {start.var, start.offset, present.var, present.offset};
    }

    std::map<Key, std::pair<Extent, Extent>> ways_;
};

}  // namespace

void share_times(PresolvedModel& model) {
    const TasksOfWays tasks(model);
    if (tasks.empty()) return;
    const auto rewrite = [&]<class Kind>(Kind& kind) {
        if constexpr (std::is_same_v<Kind, Disjunctive> || std::is_same_v<Kind, SetUps>) {
            for (Extent& task : kind.tasks) tasks.rewrite(task);
        } else if constexpr (std::is_same_v<Kind, Cumulative>) {
            for (Task& task : kind.tasks) tasks.rewrite(task.start, task.duration, task.present);
        } else if constexpr (std::is_same_v<Kind, NoOverlap>) {
            for (auto& [x, y] : kind.boxes) {
                tasks.rewrite(x);
                tasks.rewrite(y);
            }
        }
    };
    for (Statement& statement : model.statements) std::visit(rewrite, statement.kind);
}

}  // namespace bt::cp
