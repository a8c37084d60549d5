#include "constraints/search/schedules/time_points.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <cmath>
#include <set>

namespace bt::cp {

TimePoints::TimePoints(const CompiledModel& model, const Store& root, ScheduleProblem& problem)
    : model_(model),
      root_(root),
      problem_(problem),
      originals_(model.model_vars()),
      points_(model.model_vars()) {
    problem.events.push_back({});
    read_resources();
    find_originals();
    find_modes();
    add_uses();
    add_ends();
}

void TimePoints::read_resources() {
    const auto read = [&]<class Kind>(const Kind& kind) {
        if constexpr (std::is_same_v<Kind, Cumulative>) {
            problem_.resources.push_back(
                {.capacity = root_.max(kind.capacity), .is_machine = false});
            tasks_.push_back(kind.tasks);
        } else if constexpr (std::is_same_v<Kind, Disjunctive> || std::is_same_v<Kind, SetUps>) {
            problem_.resources.emplace_back();
            tasks_.emplace_back();
            for (const auto& [start, size, present] : kind.tasks)
                tasks_.back().push_back({start, size, constant(1), present});
        }
        if constexpr (std::is_same_v<Kind, SetUps>) {
            std::vector<Value>& set_ups = problem_.resources.back().set_ups;
            for (const std::vector<Value>& row : *kind.minutes)
                set_ups.insert(set_ups.end(), row.begin(), row.end());
            set_ups.resize(set_ups.size() + kind.tasks.size(), Amount::ineffective);
        }
    };
    for (const Statement& statement : model_.presolved().statements) {
        if (root_.is_true(statement.enforcement.condition)) std::visit(read, statement.kind);
    }
}

// A start is a copy if it equals another variable whenever its task is present. Of two such, the
// original is the one in more of these equations.
void TimePoints::find_originals() {
    std::set<std::pair<Var, Var>> optional_starts;
    for (const std::vector<Task>& tasks : tasks_) {
        for (const Task& task : tasks) optional_starts.emplace(task.start.var, task.present.var);
    }
    std::vector<std::tuple<Var, View, Literal>> equations;
    std::vector<std::uint32_t> degrees(originals_.size());
    for (const Statement& statement : model_.presolved().statements) {
        if (const auto* alternative = std::get_if<Alternative>(&statement.kind)) {
            for (const Extent& way : alternative->ways)
                equations.emplace_back(way.start.var, alternative->task.start - way.start.offset,
                                       way.present >= 1);
            degrees[alternative->task.start.var] += 2;
        }
        const auto* sum = std::get_if<Comparison>(&statement.kind);
        if (sum == nullptr || sum->relation != Relation::equal) continue;
        for_each_form(statement, root_, [&](LinearForm form) {
            if (form.relation != Relation::equal || form.terms.size() != 2 ||
                form.terms[0].coefficient != 1 || form.terms[1].coefficient != 1)
                return;
            for (int side = 0; side < 4; ++side) {
                side % 2 == 0 ? form.change_signs()
                              : std::ranges::swap(form.terms[0], form.terms[1]);
                if (!optional_starts.contains({form.terms[0].var, form.condition.var})) continue;
                const View other{form.terms[1].var ^ 1, form.limit};
                equations.emplace_back(form.terms[0].var, other, form.condition);
                ++degrees[other.var];
            }
        });
    }
    for (const auto& [copy, original, condition] : equations) {
        if (copy > 1 && original.var > 1 && magnitude(original.offset) < Amount::largest &&
            std::pair(degrees[copy], original.var) < std::pair(degrees[original.var], copy))
            originals_[copy] = {original, condition};
    }
    for (auto& original : originals_) {
        if (original && originals_[original->first.var]) original.reset();
    }
}

void TimePoints::find_modes() {
    std::vector<bool> is_timed(originals_.size() / 2);
    std::vector<View> wanted;
    for (const std::vector<Task>& tasks : tasks_) {
        for (const auto& [start, size, demand, present] : tasks) {
            wanted.insert(wanted.end(), {present, size, demand});
            is_timed[start.var >> 1] = true;
            if (originals_[start.var]) is_timed[originals_[start.var]->first.var >> 1] = true;
        }
    }
    for (const Statement& statement : model_.presolved().statements) {
        if (const auto* circuit = std::get_if<ArcCircuit>(&statement.kind)) {
            for (const auto& [tail, head, is_taken] : circuit->arcs) {
                if (tail != head) is_timed[is_taken.var >> 1] = true;
            }
        }
    }
    modes_.emplace(model_, root_, is_timed, wanted);
    problem_.selectors = modes_->selectors();
    problem_.guards = modes_->guards();
}

EventId TimePoints::add_event(View time) {
    const auto event = static_cast<EventId>(problem_.events.size());
    problem_.events.push_back({time, root_.min(time)});
    if (!root_.is_fixed(time)) points_[time.var] = {event, {-time.offset}, {}};
    return event;
}

void TimePoints::add_uses() {
    for (std::uint32_t resource = 0; resource < tasks_.size(); ++resource) {
        throw_if_stopped();
        members_.emplace_back();
        for (const auto& [stated, size, demand, present] : tasks_[resource]) {
            const auto& original = originals_[stated.var];
            const View start = original ? original->first + stated.offset : stated;
            const Point* point = point_of(start.var);
            const EventId event = point != nullptr ? point->event : add_event(start);
            ScheduleProblem::EventData& data = problem_.events[event];
            members_.back().push_back({event, data.uses.size(), present});
            Amount needed = modes_->amount_of(demand);
            if (modes_->determines(present.var)) needed.add(modes_->only_if(present >= 1));
            data.uses.push_back({resource, problem_.resources[resource].members++,
                                 start.offset - data.time.offset, modes_->amount_of(size), needed});
        }
    }
    for (Var var = 0; var < originals_.size(); ++var) {
        if (const auto& original = originals_[var]; original && points_[original->first.var])
            add_end({var}, *points_[original->first.var], {original->first.offset},
                    original->second);
    }
}

void TimePoints::add_end(View end, const Point& start, const Amount& size, Literal condition) {
    if (is_known(end.var) || !modes_->determines(condition.var)) return;
    Point& point = points_[end.var].emplace(start);
    point.shift.add(size).constant -= end.offset;
    if (point.guard == Amount{}) point.guard = modes_->only_if(condition);
}

// A task whose size is free takes its least. Any other interval of a free size spans tasks.
void TimePoints::add_ends() {
    std::set<Var> sizes;
    for (const std::vector<Task>& tasks : tasks_) {
        for (const Task& task : tasks) sizes.insert(task.duration.var);
    }
    const auto read_equation = [&](LinearForm form) {
        for (int side = 0; side < 2 && form.relation == Relation::equal; ++side) {
            form.change_signs();
            std::vector<Term> open = open_terms(form);
            if (open.size() != 2 || open[0].coefficient != 1 || open[1].coefficient != 1) return;
            if (!points_[open[0].var]) std::swap(open[0], open[1]);
            if (const std::optional<Amount> size = rest_of(form); size && points_[open[0].var])
                add_end({open[1].var ^ 1}, *points_[open[0].var], *size, always);
        }
    };
    for (const Statement& statement : model_.presolved().statements) {
        if (!statement.enforcement.is_unconditional()) continue;
        if (const auto* interval = std::get_if<IntervalEnd>(&statement.kind)) {
            const auto& [start, size, present] = interval->task;
            if (points_[start.var] && (modes_->determines(size.var) || sizes.contains(size.var)))
                add_end(interval->end, *points_[start.var], modes_->amount_of(size + start.offset),
                        always);
        } else if (std::holds_alternative<Comparison>(statement.kind)) {
            for_each_form(statement, root_, read_equation);
        }
    }
}

std::optional<Amount> TimePoints::rest_of(const LinearForm& form) const {
    Amount rest{-form.limit};
    Wide size = magnitude(form.limit);
    for (const auto [coefficient, var] : form.terms) {
        if (!modes_->determines(var)) continue;
        size += Wide{coefficient} * std::max(-root_.min({var}), root_.max({var}));
        rest.add(modes_->amount_of({var}), coefficient);
    }
    return size < Amount::largest ? std::optional(std::move(rest)) : std::nullopt;
}

std::vector<Term> TimePoints::open_terms(const LinearForm& form) const {
    std::vector<Term> open = form.terms;
    std::erase_if(open, [&](Term term) { return modes_->determines(term.var); });
    return open;
}

}  // namespace bt::cp
