// Intervals, and the constraints on them.
#include <algorithm>
#include <bt/constraints/model.hpp>
#include <string>

#include "constraints/model/arguments.hpp"
#include "constraints/model/description.hpp"

namespace bt::cp {
namespace {

Extent extent_of(const Interval& interval) {
    return {view_of(interval.start), view_of(interval.size_if_present), view_of(interval.present)};
}

std::vector<Extent> extents_of(const std::vector<Interval>& intervals) {
    std::vector<Extent> extents(intervals.size());
    std::ranges::transform(intervals, extents.begin(), extent_of);
    return extents;
}

// The variables of an interval that has at least this size when it is present.
Interval new_interval(Model& model, Range size, Range within, bool optional, std::string name) {
    const auto [earliest, latest] = within;
    if (size.first < 0 || size.first > size.second || size.first > largest_value)
        throw InputError("the size of '" + name + "' is " + text_of_range(size) +
                         "; it must be from 0 to 2^60, with the least first");
    if (earliest > latest || clamped(earliest) != earliest || earliest < -largest_value)
        throw InputError("'" + name + "' is within " + text_of_range(within) +
                         "; expected its earliest start and then its latest end, within 2^60");
    const Bool present = optional ? Bool(model.hidden(0, 1, Model::Role::decision)) : Bool(true);
    const bool fits = Wide{earliest} + size.first <= latest;
    if (!fits) model.add(!present, name + " fits within " + text_of_range(within));
    const Value latest_start = latest == unbounded ? latest : fits ? latest - size.first : earliest;
    const Int start = model.hidden(earliest, latest_start, Model::Role::decision);
    Interval interval(start, size.first, Int(start.id, size.first), present);
    if (optional || size.first != size.second) {
        interval.size =
            model.hidden(optional ? 0 : size.first, size.second,
                         size.first == size.second ? Model::Role::auxiliary : Model::Role::decision,
                         name + ".size");
        interval.end = model.hidden(earliest, fits || optional ? latest : unbounded);
        if (size.first != size.second) interval.size_if_present = interval.size;
        model.add(is_interval({start, interval.size, interval.end}));
        model.mark_as_definition();
    }
    if (optional) {
        model.add_if(!present, interval.end <= earliest);
        model.mark_as_definition();
        model.add(size.first == size.second ? interval.size == size.first * present
                                            : interval.size >= size.first * present);
        model.mark_as_definition();
    }
    // This follows from the end, but a search that reads the ways to do a task looks at no time.
    if (optional && size.first != size.second) {
        model.add_if(!present, interval.size <= 0);
        model.mark_as_definition();
    }
    model.show(name + ".start", {start}, {}, false);
    model.show(name + ".end", {interval.end}, {}, false);
    if (optional) model.show(name + ".present", {present}, {}, true);
    model.name_interval(std::move(name), interval);
    return interval;
}

}  // namespace

Interval Model::interval(Range size, Range within, bool optional, std::string name) {
    return new_interval(*this, size, within, optional, description_->unique_name(std::move(name)));
}

Interval Model::interval_of_size(const Sum& size, Range within, bool optional, std::string name) {
    if (size.variables.empty())
        return interval(Range{size.constant, size.constant}, within, optional, std::move(name));
    const Int given = value_of(size);
    const Interval result = interval(Range{0, unbounded}, within, optional, std::move(name));
    add_if(result.present, result.size == given);
    mark_as_definition();
    return result;
}

void Model::name_interval(std::string name, const Interval& interval) {
    description_->uses_of_names.try_emplace(name, 1);
    description_->intervals.emplace_back(std::move(name), interval);
}

Constraint is_interval(const Interval& interval) {
    return constraint_of(IntervalEnd{extent_of(interval), view_of(interval.end)});
}

Constraint alternative(const Interval& task, const std::vector<Interval>& ways) {
    return constraint_of(Alternative{extent_of(task), extents_of(ways)});
}

Constraint disjunctive(const std::vector<Interval>& tasks, bool strict) {
    return constraint_of(Disjunctive{extents_of(tasks), strict});
}

Constraint disjunctive(const std::vector<Interval>& tasks, const Matrix& setups) {
    require_square("setups", setups, tasks.size(), "tasks");
    require_within("setups", setups, 0);
    return constraint_of(SetUps{extents_of(tasks), std::make_shared<Matrix>(setups)});
}

Constraint cumulative(const std::vector<Interval>& tasks, const Ints& demands, Int capacity) {
    require_as_many("cumulative", tasks.size(), "tasks", demands.size(), "demands");
    std::vector<Task> demanding;
    demanding.reserve(tasks.size());
    for (const auto& [start, size, present] : extents_of(tasks))
        demanding.push_back({start, size, view_of(demands[demanding.size()]), present});
    return constraint_of(Cumulative{std::move(demanding), view_of(capacity)});
}

Constraint no_overlap(const std::vector<Interval>& x, const std::vector<Interval>& y) {
    require_as_many("no_overlap", x.size(), "intervals along x", y.size(), "along y");
    std::vector<NoOverlap::Box> boxes(x.size());
    for (std::size_t box = 0; box < boxes.size(); ++box)
        boxes[box] = {extent_of(x[box]), extent_of(y[box])};
    return constraint_of(NoOverlap{std::move(boxes)});
}

Constraint reservoir(const std::vector<LevelChange>& events, Value least, Value most) {
    if (least > 0 || most < 0)
        throw InputError("a reservoir begins at 0, but its level is " +
                         text_of_range({least, most}));
    std::vector<Reservoir::Event> list;
    list.reserve(events.size());
    for (const auto& [time, change, is_active] : events)
        list.push_back({view_of(time), view_of(change), view_of(is_active)});
    return constraint_of(Reservoir{std::move(list), least, most});
}

}  // namespace bt::cp
