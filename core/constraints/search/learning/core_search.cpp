#include "constraints/search/learning/core_search.hpp"

#include <algorithm>
#include <utility>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/search/cdcl/restart_schedule.hpp"
#include "constraints/search/learning/cost_tables.hpp"

namespace bt::cp {
namespace {

// A tree of partial sums, since clauses about those are short.
View new_sum(Builder& builder, std::span<const View> terms) {
    constexpr std::size_t most_terms = 3;
    std::vector<View> parts(terms.begin(), terms.end());
    if (terms.size() > most_terms)
        parts = {new_sum(builder, terms.first(terms.size() / 2)),
                 new_sum(builder, terms.subspan(terms.size() / 2))};
    Linear sum;
    Value least = 0, most = 0;
    for (const View x : parts) {
        sum.add(1, x);
        least += builder.min(x);
        most += builder.max(x);
    }
    const View total = builder.new_integer(least, most);
    sum.add(-1, total);
    post_equal(builder, std::move(sum));
    return total;
}

}  // namespace

double CoreSearch::weight_for(const CompiledModel& model) {
    constexpr std::size_t most_statements = 400'000, most_terms = 20'000;
    if (model.presolved().statements.size() > most_statements) return 0;
    const std::size_t terms = model.objective_terms().terms.size();
    return terms >= 2 && terms <= most_terms ? 1 : 0;
}

CoreSearch::CoreSearch(const CompiledModel& model, const bt_search_setup& setup)
    : LearningSearch(model, setup, 2 << 20) {
    const ObjectiveTerms& objective = model.objective_terms();
    constant_ = objective.constant;
    for (const auto [weight, var] : objective.terms) weights_[var] = weight;
    use_dominance();
    replace_tables_by_steps();
    for (const auto& [var, weight] : weights_) stratum_ = std::max(stratum_, weight);
    if (setup.stream % 2 != 0) stratum_ /= 16;
}

void CoreSearch::replace_tables_by_steps() {
    const std::vector<CostTable> tables = cost_tables(model_.presolved(), weights_);
    if (tables.empty()) return;
    solver_.grow([&](Builder& builder) {
        std::vector<Term> steps;
        for (const CostTable& table : tables) {
            for (const Var term : table.terms) weights_.erase(term);
            constant_ += table.post_steps(builder, steps);
        }
        for (const auto [weight, var] : steps) weights_[var] += weight;
        return std::vector<View>();
    });
}

LearningSearch::Event CoreSearch::search(const Effort& limit, Gain& ceiling) {
    const BranchingMode mode{BranchingMode::Order::activity, BranchingMode::Values::saved};
    while (true) {
        if (task_ == Task::none && !solver_.is_refuted()) {
            solver_.restart();
            if (core_.empty()) harden(ceiling);
            if (!solver_.is_refuted()) begin_task();
        }
        if (solver_.is_refuted()) {
            ceiling = no_gain;
            return Event::refuted;
        }
        const Event event = solver_.run(
            mode, {std::min(limit.work, task_end_.work), limit.nodes, task_end_.conflicts});
        const Effort now = solver_.effort();
        if (event == Event::refuted) continue;
        if (event != Event::paused || now.conflicts >= task_end_.conflicts ||
            now.work >= task_end_.work)
            end_task(event);
        if (event == Event::solution && solver_.engine().min(*gain_) > level()) return event;
        if (is_out_of(limit)) return Event::paused;
    }
}

Value CoreSearch::least_cost() const {
    Value cost = constant_;
    for (const auto& [var, weight] : weights_) cost += weight * solver_.engine().root_bound(var);
    for (const PendingSum& sum : pending_) cost += sum.weight * sum.least;
    return cost;
}

// No term can take more than the gap to the best solution.
void CoreSearch::harden(Gain& ceiling) {
    Engine& engine = solver_.engine();
    const Value least = least_cost();
    engine.charge(10 * weights_.size());
    ceiling = std::min({ceiling, -least, engine.max(*gain_)});
    if (level() == no_gain) return;
    const Value gap = clamped(-Wide{level()} - 1 - least);
    if (gap < 0) return solver_.require(never);
    std::vector<Literal> limits;
    limits.reserve(weights_.size());
    for (const auto& [var, weight] : weights_)
        limits.push_back(View{var} <= engine.root_bound(var) + gap / weight);
    for (const Literal each : limits) {
        if (!solver_.is_refuted() && !engine.is_true(each)) solver_.require(each);
    }
}

void CoreSearch::begin(Task task, std::vector<Literal> assumptions, std::uint64_t conflicts) {
    task_ = task;
    task_start_ = solver_.effort();
    task_end_ = {.work = task == Task::shrink ? last_shrinking_work_ : UINT64_MAX,
                 .conflicts = task_start_.conflicts + conflicts};
    solver_.assume(std::move(assumptions));
}

void CoreSearch::begin_task() {
    Engine& engine = solver_.engine();
    if (needed_ < core_.size() && core_.size() > 1 && engine.work() < last_shrinking_work_)
        return begin(Task::shrink, {core_.begin(), core_.end() - 1}, 10);
    if (!core_.empty()) relax_core();
    if (solver_.is_refuted()) return;
    while (!to_exhaust_.empty() && engine.is_fixed({to_exhaust_.back()})) to_exhaust_.pop_back();
    if (!to_exhaust_.empty()) {
        const View x{to_exhaust_.back()};
        stride_ = std::min(stride_, (engine.max(x) - engine.min(x)) / 2);
        return begin(Task::exhaust, {x <= engine.min(x) + stride_}, 30);
    }
    if (std::exchange(is_growth_due_, false)) {
        add_pending_sums();
        return solver_.is_refuted() ? void() : begin_task();
    }
    std::vector<std::pair<Value, Var>> heavy;
    for (const auto& [var, weight] : weights_) {
        if (weight >= stratum_ && !engine.is_fixed({var})) heavy.emplace_back(-weight, var);
    }
    std::ranges::sort(heavy);
    std::vector<Literal> assumptions;
    assumptions.reserve(heavy.size());
    for (const auto& [weight, var] : heavy) assumptions.push_back(View{var} <= engine.min({var}));
    engine.charge(20 * weights_.size());
    begin(Task::stratum, std::move(assumptions), 100 * luby(runs_));
}

// The solver may be at a solution, which must stay.
void CoreSearch::end_task(Event event) {
    const bool has_core = event == Event::assumptions_refuted;
    const Task task = std::exchange(task_, Task::none);
    const std::uint64_t work = solver_.engine().work();
    if (task == Task::exhaust) {
        if (has_core || stride_ != 0) {
            stride_ = has_core ? 2 * stride_ + 1 : stride_ / 4;
        } else {
            to_exhaust_.pop_back();
        }
    } else if (task == Task::shrink && has_core) {
        std::vector<Literal> smaller = solver_.core();
        std::ranges::sort(smaller, {}, &Literal::var);
        const auto is_spare = [&](Literal literal) {
            return !std::ranges::binary_search(smaller, literal.var, {}, &Literal::var);
        };
        needed_ -= static_cast<std::size_t>(
            std::ranges::count_if(std::span(core_).first(needed_), is_spare));
        std::erase_if(core_, is_spare);
    } else if (task == Task::shrink) {
        std::ranges::rotate(core_, core_.end() - 1);
        ++needed_;
    } else if (has_core) {
        core_ = solver_.core();
        // The lightest are tried first, since the core is worth its least weight.
        std::ranges::stable_sort(core_, {}, [&](Literal l) { return -weights_.at(l.var ^ 1); });
        needed_ = 0;
        last_shrinking_work_ = work + 2 * (work - task_start_.work) + 20'000;
        runs_ /= 2;
    } else {
        runs_ += event == Event::paused ? 1 : 0;
        if (!pending_.empty()) {
            is_growth_due_ = true;
        } else if (event == Event::solution || runs_ % 4 == 0) {
            lower_stratum();
        }
    }
}

void CoreSearch::relax_core() {
    const std::vector<Literal> core = std::exchange(core_, {});
    std::vector<Literal> clause;
    PendingSum sum{largest_value, 1, {}};
    for (const Literal literal : core) {
        clause.push_back(~literal);
        sum.weight = std::min(sum.weight, weights_.at(literal.var ^ 1));
        sum.least -= literal.bound;
        sum.terms.push_back({literal.var ^ 1});
    }
    const Engine& engine = solver_.engine();
    const bool is_old = std::ranges::any_of(core, [&](Literal l) { return engine.is_false(l); });
    solver_.add_clause(std::move(clause), 0);
    if (core.size() == 1) to_exhaust_.push_back(core.front().var ^ 1);
    if (core.size() == 1 || is_old) return;
    for (const View x : sum.terms) {
        weights_[x.var] -= sum.weight;
        if (weights_[x.var] == 0) weights_.erase(x.var);
    }
    std::ranges::sort(sum.terms, {}, &View::var);
    pending_.push_back(std::move(sum));
}

void CoreSearch::add_pending_sums() {
    solver_.engine().charge(solver_.engine().network().memory.bytes() / 8);
    solver_.grow([&](Builder& builder) {
        for (const auto& [weight, least, terms] : std::exchange(pending_, {})) {
            const View total = new_sum(builder, terms);
            builder.require(total >= least);
            weights_[to_exhaust_.emplace_back(total.var)] = weight;
        }
        return std::vector<View>();
    });
}

// Where the weights are many and close, it takes several at once.
void CoreSearch::lower_stratum() {
    Value next = 0;
    for (const auto& [var, weight] : weights_) {
        if (weight < stratum_) next = std::max(next, weight);
    }
    stratum_ = next - next / 3;
}

}  // namespace bt::cp
