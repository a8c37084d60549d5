// From a model's inequalities to the precedences, set-ups, budgets and costs of a schedule.
#include <algorithm>
#include <bt/stop.hpp>
#include <cmath>
#include <map>
#include <unordered_map>

#include "constraints/search/local/cost_terms.hpp"
#include "constraints/search/schedules/time_points.hpp"

namespace bt::cp {
namespace {

class ScheduleReader {
public:
    ScheduleReader(const CompiledModel& model, const Store& root)
        : model_(model.presolved()), root_(root), points_(model, root, problem_) {}

    std::optional<ScheduleProblem> read() {
        for (const Statement& statement : model_.statements) {
            throw_if_stopped();
            for_each_inequality(statement, root_, [&](const LinearForm& form) { collect(form); });
            if (const auto* interval = std::get_if<IntervalEnd>(&statement.kind))
                collect_end(*interval, statement);
            if (const auto* circuit = std::get_if<ArcCircuit>(&statement.kind)) note_arcs(*circuit);
        }
        add_later_events();
        CostTerms costs(model_, root_, [&](Var var) { return points_.is_known(var); });
        for (const Difference& difference : differences_) {
            add_precedence(difference.one, difference.other ^ 1, difference, costs);
            add_precedence(difference.other, difference.one ^ 1, difference, costs);
        }
        read_costs(costs);
        const double horizon = find_horizon();
        if (horizon > static_cast<double>(Amount::largest)) return std::nullopt;
        read_domains(static_cast<Value>(horizon));
        form_units(problem_, fix_events(), tied_);
        if (problem_.units() < 2) return std::nullopt;
        return std::move(problem_);
    }

private:
    using Point = TimePoints::Point;
    // one + other + rest <= 0, if the condition holds. A variable that is missing is 0.
    struct Difference {
        Var one, other;
        Amount rest;
        Literal condition;
    };

    void collect(const LinearForm& form) {
        const std::vector<Term> open = points_.open_terms(form);
        if (open.size() > 2 || std::ranges::any_of(open, [](Term t) { return t.coefficient != 1; }))
            return;
        std::optional<Amount> rest = points_.rest_of(form);
        if (!rest) return;
        if (!open.empty()) {
            differences_.push_back({open[0].var, open.size() == 2 ? open[1].var : 0,
                                    std::move(*rest), form.condition});
        } else if (points_.modes().determines(form.condition.var)) {
            add_budget(rest->add(points_.modes().only_if(form.condition)));
        }
    }

    // One that is about a choice and its guard says nothing while the guard is off.
    void add_budget(Amount& excess) {
        if (excess.parts.size() == 2) {
            const Amount& guard = problem_.guards[excess.parts.back().choice];
            if (!guard.parts.empty() && guard.parts.front().choice == excess.parts.front().choice)
                excess.add(guard);
        }
        if (excess.range().second > 0) problem_.budgets.push_back(std::move(excess));
    }

    // A task may end just when another starts.
    void collect_end(const IntervalEnd& interval, const Statement& statement) {
        const auto& [start, size, present] = interval.task;
        const Point* first = points_.point_of(start.var);
        const Point* last = points_.point_of(interval.end.var);
        if (first == nullptr || last == nullptr || first->event == last->event ||
            !statement.enforcement.is_unconditional())
            return;
        const bool is_known = points_.modes().determines(size.var);
        const Comparison sum{
            {{1, start}, {1, is_known ? size : constant(root_.min(size))}, {-1, interval.end}},
            is_known ? Relation::equal : Relation::at_most,
            0};
        for_each_inequality({sum, {present >= 1}}, root_,
                            [&](const LinearForm& form) { collect(form); });
    }

    // An arc's machine has a task that is present exactly when the arc's head has no loop.
    void note_arcs(const ArcCircuit& circuit) {
        std::vector<View> is_visited(circuit.nodes, constant(1));
        for (const auto& [tail, head, is_taken] : circuit.arcs) {
            if (tail == head) is_visited[head] = -is_taken + 1;
        }
        for (const auto& [tail, head, is_taken] : circuit.arcs) {
            if (tail != head) visit_after_arc_.emplace(is_taken.var, is_visited[head]);
        }
    }

    // Any variable that must be some time after a task is an event too, as a makespan is.
    void add_later_events() {
        Lists<Var>::Entries entries;
        for (const auto& [one, other, rest, condition] : differences_) {
            if (other != 0 && points_.modes().determines(condition.var))
                entries.insert(entries.end(), {{one, other ^ 1}, {other, one ^ 1}});
        }
        const Lists<Var> later(2 * model_.domains.size(), entries);
        std::vector<Var> reached;
        for (Var var = 2; var < later.size(); ++var) {
            if (points_.point_of(var) != nullptr) reached.push_back(var);
        }
        for (std::size_t done = 0; done < reached.size(); ++done) {
            for (const Var var : later[reached[done]]) {
                if (!points_.is_known(var)) points_.add_event({reached.emplace_back(var)});
            }
        }
    }

    void add_precedence(Var earlier, Var later, const Difference& difference, CostTerms& costs) {
        static const Point origin{};
        const Point* from = earlier < 2 ? &origin : points_.point_of(earlier);
        const Point* to = later < 2 ? &origin : points_.point_of(later);
        if (from == nullptr || to == nullptr || from->event == to->event) return;
        ScheduleProblem::Precedence precedence{from->event, to->event, difference.rest};
        precedence.gap.add(from->shift).add(to->shift, -1);
        const Literal condition = difference.condition;
        if (points_.modes().determines(condition.var)) {
            precedence.gap.add(points_.modes().only_if(condition));
        } else if (to->event == 0) {
            precedence.fine = -costs.take({condition.var});
            if (precedence.fine <= 0) return;
        } else {
            return add_set_up(precedence, condition);
        }
        if (precedence.gap.add(from->guard).add(to->guard).range().second < -Amount::largest)
            return;
        // Where an absent task is put away matters to no other.
        const std::vector<ScheduleProblem::Use>& uses = problem_.events[from->event].uses;
        const auto excludes = [&](const ScheduleProblem::Use& use) {
            return Amount(precedence.gap).add(use.demand).range().second < -Amount::largest;
        };
        if (to->event == 0 && !uses.empty() && std::ranges::all_of(uses, excludes)) return;
        (precedence.fine > 0 ? problem_.fined_deadlines
         : to->event == 0    ? problem_.deadlines
                             : problem_.precedences)
            .push_back(std::move(precedence));
    }

    // A precedence with an open condition says what follows if its tasks are in this order.
    void add_set_up(const ScheduleProblem::Precedence& precedence, Literal condition) {
        const auto& [from, to, gap, fine] = precedence;
        const auto arc = visit_after_arc_.find(condition.var);
        const bool is_arc = arc != visit_after_arc_.end();
        for (const ScheduleProblem::Use& next : problem_.events[to].uses) {
            ScheduleProblem::Resource& machine = problem_.resources[next.resource];
            const View present = points_.members(next.resource)[next.member].present;
            if (!machine.is_machine || (is_arc && !are_same(present, arc->second))) continue;
            const std::vector<ScheduleProblem::Use>& uses = problem_.events[from].uses;
            const auto first =
                std::ranges::find(uses, next.resource, &ScheduleProblem::Use::resource);
            if (first == uses.end() && (from != 0 || !is_arc)) continue;
            Value set_up = gap.range().second + next.offset;
            if (from != 0) {
                set_up = Amount(gap).add(first->size, -1).add(first->demand).range().second -
                         first->demand.range().second + next.offset - first->offset;
                if (gap.range().second <= 0) continue;
                const auto [known, is_new] = first_ordered_.try_emplace(condition.var, from, to);
                if (!is_new && known->second.first != from && known->second.second != to)
                    tied_.insert(tied_.end(),
                                 {{known->second.first, from}, {known->second.second, to}});
            }
            if (set_up <= 0) continue;
            if (machine.set_ups.empty()) {
                machine.set_ups.resize(std::size_t{machine.members} * machine.members);
                machine.set_ups.resize(machine.set_ups.size() + machine.members,
                                       Amount::ineffective);
            }
            const std::size_t row = from == 0 ? machine.members : first->member;
            Value& entry = machine.set_ups[row * machine.members + next.member];
            entry = std::max(entry, set_up);
        }
    }

    bool are_same(View one, View other) const {
        return one == other || (root_.min(one) == 1 && root_.min(other) == 1);
    }

    void read_costs(CostTerms& costs) {
        for (Var var = 2; var < 2 * model_.domains.size(); ++var) {
            const Point* point = points_.point_of(var);
            if (point == nullptr && !points_.modes().determines(var)) continue;
            const double weight = costs.take({var});
            if (point != nullptr) problem_.events[point->event].weight += weight;
            Amount amount = point != nullptr ? point->shift : points_.modes().amount_of({var});
            if (weight != 0 && !amount.parts.empty())
                problem_.mode_costs.push_back({weight, std::move(amount)});
        }
    }

    // No event of any schedule is later, or earlier than its negation.
    double find_horizon() const {
        const auto size_of = [](Value value) { return std::abs(static_cast<double>(value)); };
        double first = 0;
        double length = 0;
        for (const ScheduleProblem::EventData& event : problem_.events) {
            first = std::max(first, size_of(event.earliest));
            for (const ScheduleProblem::Use& use : event.uses) {
                length += size_of(use.size.range().second) + size_of(use.offset);
                if (use.demand.range().second > Amount::largest) return HUGE_VAL;
            }
        }
        for (const auto& [capacity, members, is_machine, set_ups] : problem_.resources)
            length += set_ups.empty() ? 0 : members * size_of(std::ranges::max(set_ups));
        for (const auto& [from, to, gap, fine] : problem_.precedences)
            length += size_of(std::max<Value>(gap.range().second, 0));
        return first + length;
    }

    void read_domains(Value horizon) {
        for (const Statement& statement : model_.statements) {
            const auto* set = std::get_if<InSet>(&statement.kind);
            const Point* point = set != nullptr ? points_.point_of(set->x.var) : nullptr;
            if (point == nullptr || !statement.enforcement.is_unconditional() ||
                !point->shift.parts.empty())
                continue;
            std::vector<Range>& closed = problem_.events[point->event].closed;
            const Value shift = point->shift.constant + set->x.offset;
            for (std::size_t index = set->is_inside ? 1 : 0; index < set->ranges.size(); ++index) {
                const auto [first, last] = set->is_inside ? Range{set->ranges[index - 1].second + 1,
                                                                  set->ranges[index].first - 1}
                                                          : set->ranges[index];
                if (first > -Amount::largest && last < Amount::largest)
                    closed.emplace_back(first - shift, last - shift);
                horizon = std::max(horizon, Amount::largest);
            }
            std::ranges::sort(closed);
        }
        for (Var var = 2; var < 2 * model_.domains.size(); ++var) {
            const Point* point = points_.point_of(var);
            if (point == nullptr) continue;
            const ScheduleProblem::EventData& event = problem_.events[point->event];
            Amount release = Amount{root_.min({var})}.add(point->shift, -1).add(point->guard);
            if (release.range().second > event.earliest)
                problem_.precedences.push_back({0, point->event, std::move(release)});
            Amount excess = Amount{-root_.max({var})}.add(point->shift).add(point->guard);
            const Value most = excess.range().second;
            if (most > -horizon && (var == event.time.var || most > -root_.max(event.time)))
                problem_.deadlines.push_back({point->event, 0, std::move(excess)});
        }
    }

    // Others must fit round a task that has a fixed time. Set-ups need an order, so there it is
    // scheduled like any other, with a deadline.
    std::vector<bool> fix_events() {
        std::vector<bool> is_fixed(problem_.events.size());
        for (EventId event = 0; event < is_fixed.size(); ++event) {
            const ScheduleProblem::EventData& data = problem_.events[event];
            if (!root_.is_fixed(data.time)) continue;
            is_fixed[event] = std::ranges::all_of(data.uses, [&](const ScheduleProblem::Use& use) {
                return problem_.resources[use.resource].set_ups.empty();
            });
            if (!is_fixed[event]) problem_.deadlines.push_back({event, 0, {-data.earliest}});
            for (const ScheduleProblem::Use& use : data.uses) {
                if (is_fixed[event] && data.earliest > 0 && use.size.range().second > 0)
                    problem_.resources[use.resource].is_machine = false;
            }
        }
        return is_fixed;
    }

    const Formulation& model_;
    const Store& root_;
    ScheduleProblem problem_;
    TimePoints points_;
    std::vector<Difference> differences_;
    std::unordered_map<Var, View> visit_after_arc_;
    // The first two tasks that a condition orders. Any others that it orders are tied to them.
    std::unordered_map<Var, std::pair<EventId, EventId>> first_ordered_;
    std::vector<std::pair<EventId, EventId>> tied_;
};

}  // namespace

std::optional<ScheduleProblem> read_schedule(const CompiledModel& model, const Store& root) {
    return ScheduleReader(model, root).read();
}

}  // namespace bt::cp
