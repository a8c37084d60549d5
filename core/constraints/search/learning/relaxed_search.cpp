#include "constraints/search/learning/relaxed_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "constraints/search/cdcl/restart_schedule.hpp"

namespace bt::cp {

// The relaxation says little of a makespan or another single cost.
double RelaxedSearch::weight_for(const CompiledModel& model) {
    constexpr std::size_t most_statements = 400'000;
    if (!model.gain() || model.presolved().statements.size() > most_statements) return 0;
    return model.objective_terms().terms.size() >= 2 ? 2 : model.tasks().tasks.empty() ? 0.5 : 0;
}

LearningSearch::Event RelaxedSearch::search(const Effort& limit, Gain& ceiling) {
    using Order = BranchingMode::Order;
    while (true) {
        const bool is_due = task_ == Task::none || level() > root_level_ ||
                            solver_.effort().conflicts >= last_conflict_;
        if (is_due && !solver_.is_refuted() && !begin_task()) return Event::refuted;
        if (solver_.is_refuted()) {
            ceiling = no_gain;
            return Event::refuted;
        }
        const Effort start = solver_.effort();
        const Event event = solver_.run(
            {task_ == Task::dive ? Order::rounding : Order::pseudo_costs,
             BranchingMode::Values::best},
            {limit.work, task_ == Task::root ? start.nodes : limit.nodes, last_conflict_});
        if (event == Event::refuted) continue;
        const auto work = static_cast<double>(solver_.effort().work - start.work);
        dive_credit_ += task_ == Task::dive ? -work : dive_share_ * work;
        ceiling = std::min(ceiling, gain_->offset - solver_.engine().root_bound(gain_->var ^ 1));
        if (task_ == Task::root && solver_.relaxation()->is_solved()) {
            publish_root();
            last_conflict_ = 0;
        }
        if (event == Event::solution) {
            if (task_ == Task::dive) dive_share_ = 1;
            return event;
        }
        if (is_out_of(limit)) return Event::paused;
    }
}

// A tight relaxation with cheap nodes may well end in a proof. Until the root is solved there is no
// telling.
double RelaxedSearch::promise() const {
    constexpr double work_of_a_cheap_node = 500'000, work_of_a_usual_root = 100'000'000;
    const Effort now = solver_.effort();
    const auto work = static_cast<double>(now.work - at_root_.work);
    if (!bounds_) return 0.15 * std::min(1.0, work_of_a_usual_root / (work + 1));
    const auto nodes = static_cast<double>(now.conflicts - at_root_.conflicts + 10);
    return std::pow(bounds_->tightness(level()), 8) *
           std::min(1.0, work_of_a_cheap_node * nodes / (work + 1));
}

// False if the model has no relaxation that bounds its gain.
bool RelaxedSearch::begin_task() {
    constexpr int first_rounds = 50, later_rounds = 5;
    constexpr double most_dive_credit = 3e7;
    const bool has_run_out = solver_.effort().conflicts >= last_conflict_;
    solver_.restart();
    root_level_ = level();
    solver_.require(beating(root_level_));
    if (solver_.is_refuted()) return true;
    const Task last = task_ == Task::none || solver_.relaxation()->is_mostly_fixed(solver_.engine())
                          ? Task::none
                          : task_;
    if (last == Task::none) solver_.use_relaxation();
    Relaxation* relaxation = solver_.relaxation();
    if (relaxation == nullptr || !relaxation->has_gain()) return false;
    if (last == Task::root && !has_run_out) return true;
    if (last == Task::none || last == Task::tree) {
        if (last == Task::tree && has_run_out) ++trees_;
        if (last == Task::none || std::has_single_bit(trees_))
            relaxation->allow_cuts(last == Task::none ? first_rounds : later_rounds);
        task_ = Task::root;
        last_conflict_ = UINT64_MAX;
    } else if (dive_credit_ > 0) {
        task_ = Task::dive;
        dive_share_ *= 0.8;
        dive_credit_ = std::min(dive_credit_, most_dive_credit);
        last_conflict_ = solver_.effort().conflicts + 10;
    } else {
        task_ = Task::tree;
        const Restarts restarts{
            setup_.stream % 2 == 0 ? Restarts::Growth::geometric : Restarts::Growth::luby, 100};
        last_conflict_ = solver_.effort().conflicts + length_of_run(restarts, trees_);
    }
    return true;
}

void RelaxedSearch::publish_root() {
    const Relaxation& relaxation = *solver_.relaxation();
    if (!relaxation.has_optimum()) return;
    if (!bounds_) at_root_ = solver_.effort();
    bounds_ = {static_cast<double>(gain_->offset - model_.plain().root[gain_->var ^ 1]),
               static_cast<double>(gain_->offset) + relaxation.gain()};
    if (setup_.stream != 0) return;
    std::vector<RelaxedSolution::Column> columns(solver_.engine().network().variables);
    for (Index column = 0; const View x : relaxation.program().variables) {
        columns[x.var >> 1] = {relaxation.value(column), relaxation.reduced_cost(column)};
        ++column;
    }
    solver_.engine().charge(columns.size());
    model_.relaxed_solution().set({*bounds_, std::move(columns)});
}

}  // namespace bt::cp
