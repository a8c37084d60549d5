// A row for each machine, each resource and each set of rectangles, and then one for each interval
// that is on none of those.
#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "constraints/drawing/charts.hpp"
#include "constraints/drawing/jobs.hpp"
#include "constraints/drawing/timeline.hpp"

namespace bt::cp::drawing {
namespace {

class GanttChart {
public:
    GanttChart(const Description& description, const Solution& so_far)
        : description_(description), so_far_(so_far) {
        for (const Statement& statement : description.statements) read(statement);
        first_interval_ = tasks_.size();
        for (const auto& [name, interval] : description.intervals)
            tasks_.push_back({view_of(interval.start), view_of(interval.size_if_present),
                              view_of(interval.present)});
        jobs_ = jobs_of(description, tasks_);
        number_namesakes();
        const auto is_area = [](const Resource& resource) {
            return std::holds_alternative<NoOverlap>(resource.statement->kind);
        };
        if (!resources_.empty() && std::ranges::all_of(resources_, is_area)) chart_ = Timeline("x");
    }

    double draw(double top, Picture& picture) {
        for (const Resource& resource : resources_) {
            if (is_in_force(*resource.statement, so_far_)) add_rows(resource);
        }
        for (std::size_t task = first_interval_; task < tasks_.size(); ++task) add_own_row(task);
        for (std::size_t job = 0; job < jobs_.jobs.size(); ++job) {
            if (drawn_jobs_.contains(job)) chart_.add_to_key(jobs_.jobs[job].name, series(job));
        }
        return chart_.draw(top, picture);
    }

private:
    struct Resource {
        const Statement* statement;
        std::string name;
        bool has_label;
        std::size_t first, last;  // of its tasks, in `tasks_`
    };
    struct Placed {
        Value start, end;
        std::size_t task;
        auto operator<=>(const Placed&) const = default;
    };

    void read(const Statement& statement) {
        const std::size_t first = tasks_.size();
        const char* noun = "machine";
        if (const auto* machine = std::get_if<Disjunctive>(&statement.kind)) {
            tasks_.insert(tasks_.end(), machine->tasks.begin(), machine->tasks.end());
        } else if (const auto* with_set_ups = std::get_if<SetUps>(&statement.kind)) {
            tasks_.insert(tasks_.end(), with_set_ups->tasks.begin(), with_set_ups->tasks.end());
        } else if (const auto* shared = std::get_if<Cumulative>(&statement.kind)) {
            noun = "resource";
            for (const Task& task : shared->tasks)
                tasks_.push_back({task.start, task.duration, task.present});
        } else if (const auto* area = std::get_if<NoOverlap>(&statement.kind)) {
            noun = "area";
            for (const auto& [x, y] : area->boxes) {
                tasks_.push_back(x);
                upright_.insert(y.start.var);
            }
        } else {
            return;
        }
        const StatementNote& note = description_.notes[statement.source];
        const std::string& label = description_.labels[note.is_unnamed ? 0 : note.label];
        resources_.push_back(
            {&statement, label.empty() ? noun : label, !label.empty(), first, tasks_.size()});
    }

    void number_namesakes() {
        std::map<std::string, std::size_t> uses;
        std::map<std::string, std::size_t> numbered;
        for (const Resource& resource : resources_) ++uses[resource.name];
        for (Resource& resource : resources_) {
            if (resource.has_label && uses[resource.name] == 1) continue;
            const std::size_t number = ++numbered[resource.name];
            resource.name += ' ' + std::to_string(number);
        }
    }

    Value least(View x) const { return so_far_.min(int_of(x)); }

    // Nothing unless it is known to be present, and where.
    std::optional<Range> span_of(const Extent& task) const {
        if (least(task.present) == 0 || !so_far_.is_fixed(int_of(task.start)) ||
            !so_far_.is_fixed(int_of(task.size)))
            return std::nullopt;
        return Range{least(task.start), least(task.start) + least(task.size)};
    }

    // In order of time. A task of no duration uses no resource.
    std::vector<Placed> placed_on(const Resource& resource) {
        std::vector<Placed> placed;
        for (std::size_t task = resource.first; task < resource.last; ++task) {
            const Extent& extent = tasks_[task];
            on_a_resource_.insert(identity_of(extent));
            if (least(extent.present) != 0) chart_.reach(least(extent.start) + least(extent.size));
            const std::optional<Range> span = span_of(extent);
            if (!span || span->first >= span->second) continue;
            placed.push_back({span->first, span->second, task});
            shown_.emplace(jobs_.members[task].job, span->first, span->second);
        }
        std::ranges::sort(placed);
        return placed;
    }

    Bar bar_of(const Placed& placed, const std::string& where) {
        const auto& [name, job] = jobs_.members[placed.task];
        drawn_jobs_.insert(job);
        return {placed.start, placed.end, series(job), jobs_.jobs[job].label,
                name + ": " + text_of({placed.start, placed.end}) + where};
    }

    static std::string text_of(Range span) {
        return std::to_string(span.first) + " to " + std::to_string(span.second);
    }

    void add_rows(const Resource& resource) {
        const std::vector<Placed> placed = placed_on(resource);
        if (const auto* shared = std::get_if<Cumulative>(&resource.statement->kind))
            return add_shared(resource, *shared, placed);
        if (const auto* area = std::get_if<NoOverlap>(&resource.statement->kind))
            return add_area(resource, *area, placed);
        if (!chart_.begin_row(resource.name)) return;
        for (const Placed& task : placed) chart_.add(bar_of(task, " on " + resource.name));
    }

    // Each task takes the first lane that is free. The load is a row of its own.
    void add_shared(const Resource& resource, const Cumulative& shared,
                    std::vector<Placed> placed) {
        const auto demand_of = [&](const Placed& task) {
            return least(shared.tasks[task.task - resource.first].demand);
        };
        std::erase_if(placed, [&](const Placed& task) { return demand_of(task) <= 0; });
        std::vector<Value> free_from;
        std::vector<double> lanes;
        std::map<Value, Wide> changes;
        for (const Placed& task : placed) {
            const auto lane =
                std::ranges::find_if(free_from, [&](Value time) { return time <= task.start; });
            lanes.push_back(static_cast<double>(lane - free_from.begin()));
            (lane == free_from.end() ? free_from.emplace_back() : *lane) = task.end;
            changes[task.start] += demand_of(task);
            changes[task.end] -= demand_of(task);
        }
        if (!chart_.begin_row(resource.name, std::max(1.0, static_cast<double>(free_from.size()))))
            return;
        for (std::size_t index = 0; index < placed.size(); ++index) {
            Bar bar = bar_of(placed[index], ", using " + std::to_string(demand_of(placed[index])) +
                                                " of " + resource.name);
            bar.top = lanes[index];
            chart_.add(std::move(bar));
        }
        add_load(resource.name, changes, so_far_.max(int_of(shared.capacity)));
    }

    void add_load(const std::string& name, std::map<Value, Wide> changes, Value capacity) {
        const std::string of_capacity = " of " + std::to_string(capacity);
        if (capacity <= 0 || !chart_.begin_row("load," + of_capacity)) return;
        std::erase_if(changes, [](const auto& change) { return change.second == 0; });
        Wide load = 0;
        for (Value since = 0; const auto& [time, change] : changes) {
            const double share =
                std::min(1.0, static_cast<double>(load) / static_cast<double>(capacity));
            if (load > 0)
                chart_.add({since, time, Tone::faint, "",
                            name + ": " + std::to_string(clamped(load)).append(of_capacity) +
                                " in use from " + text_of({since, time}),
                            1 - share, share});
            load += change;
            since = time;
        }
    }

    void add_area(const Resource& resource, const NoOverlap& area,
                  const std::vector<Placed>& placed) {
        constexpr double lanes = 10;
        std::vector<std::pair<Placed, Range>> boxes;
        Range all{unbounded, -unbounded};
        for (const Placed& task : placed) {
            const std::optional<Range> y = span_of(area.boxes[task.task - resource.first].y);
            if (!y || y->first >= y->second) continue;
            boxes.emplace_back(task, *y);
            all = {std::min(all.first, y->first), std::max(all.second, y->second)};
        }
        if (!chart_.begin_row(resource.name, lanes)) return;
        for (const auto& [task, y] : boxes) {
            const double scale = lanes / static_cast<double>(all.second - all.first);
            Bar bar = bar_of(task, " by " + text_of(y) + " in " + resource.name);
            bar.top = scale * static_cast<double>(all.second - y.second);
            bar.height = scale * static_cast<double>(y.second - y.first);
            chart_.add(std::move(bar));
        }
    }

    // A task whose way is on a machine has been drawn there.
    void add_own_row(std::size_t task) {
        const Extent& extent = tasks_[task];
        const std::optional<Range> span = span_of(extent);
        const auto& [name, job] = jobs_.members[task];
        if (on_a_resource_.contains(identity_of(extent)) || upright_.contains(extent.start.var))
            return;
        if (!span || !shown_.emplace(job, span->first, span->second).second) return;
        if (chart_.begin_row(name)) chart_.add(bar_of({span->first, span->second, task}, ""));
    }

    static std::tuple<Var, Value, Var> identity_of(const Extent& task) {
        return {task.start.var, task.start.offset, task.present.var};
    }

    const Description& description_;
    const Solution& so_far_;
    std::vector<Extent> tasks_;  // of each resource in turn, and then every named interval
    std::size_t first_interval_ = 0;
    std::vector<Resource> resources_;
    std::set<Var> upright_;  // the starts of rectangles' second sides
    Jobs jobs_;

    Timeline chart_{"time"};
    std::set<std::tuple<Var, Value, Var>> on_a_resource_;
    std::set<std::tuple<std::size_t, Value, Value>> shown_;  // a job, a start and an end
    std::set<std::size_t> drawn_jobs_;
};

}  // namespace

double draw_gantt_chart(const Description& description, const Solution& so_far, double top,
                        Picture& picture) {
    return GanttChart(description, so_far).draw(top, picture);
}

}  // namespace bt::cp::drawing
