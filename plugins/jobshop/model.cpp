// The variables are made hidden, and shown as whole arrays with a row for each job.
#include "model.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace jobshop {
namespace {

using namespace bt::cp;

struct Machine {
    std::vector<Interval> tasks;
    Sum work;
    Value planned_work = 0;  // if each operation is done in the way that is tried first
};

class ShopModel {
public:
    ShopModel(Model& model, const Instance& shop)
        : model_(model), shop_(shop), machines_(shop.machines) {
        for (const Job& job : shop.jobs) {
            row_length_ = std::max(row_length_, shop.is_flexible ? job.size() : shop.machines);
            for (const Operation& operation : job)
                horizon_ += std::ranges::max(operation, {}, &Way::duration).duration;
        }
    }

    Schedule add_all() {
        Schedule schedule;
        for (const Job& job : shop_.jobs) schedule.push_back(add_job(job));
        for (std::size_t number = shop_.first_machine; const Machine& machine : machines_)
            model_.add(disjunctive(machine.tasks), 'M' + std::to_string(number++));
        const Int makespan = model_.maximum(job_ends_);
        model_.minimize(makespan);
        for (Constraint& filler : fillers_) model_.add(std::move(filler), "the end of a job");

        model_.show("starts", starts_, {shop_.jobs.size(), row_length_}, false);
        if (shop_.is_flexible) {
            model_.show("machines", chosen_machines_, {shop_.jobs.size(), row_length_}, false);
            for (const Machine& machine : machines_)
                model_.add(machine.work <= makespan, "the work of a machine");
            model_.branch(choices_, Pick::in_order, Try::max);
        }
        model_.branch(starts_, Pick::smallest_min, Try::min);
        return schedule;
    }

private:
    // Operations of no time fill up the row of a short job, each where the job ends.
    std::vector<Task> add_job(const Job& job) {
        std::vector<Task> tasks;
        const std::string name = "job " + std::to_string(job_ends_.size() + 1);
        Int ready = 0;
        for (std::size_t step = 0; step < row_length_; ++step) {
            const bool is_filler = step >= job.size();
            const Task task =
                add_task(is_filler ? Operation{{job.back()[0].machine, 0}} : job[step]);
            model_.add(ready <= task.time.start, "the order of a job");
            if (is_filler) fillers_.push_back(task.time.start == ready);
            if (!is_filler) {
                tasks.push_back(task);
                model_.name_interval(name + ", operation " + std::to_string(step + 1), task.time);
            }
            starts_.push_back(task.time.start);
            chosen_machines_.push_back(is_filler ? -1 : task.machine);
            ready = task.time.end;
        }
        job_ends_.push_back(model_.value_of(ready));
        return tasks;
    }

    Task add_task(Operation ways) {
        const auto [shortest, longest] = std::ranges::minmax(ways, {}, &Way::duration);
        const Int start = model_.hidden(0, horizon_ - shortest.duration, Model::Role::decision);
        // The search first tries the machine that would then have the least to do.
        std::ranges::stable_sort(
            ways, {}, [&](Way way) { return machines_[way.machine].planned_work + way.duration; });
        machines_[ways[0].machine].planned_work += ways[0].duration;
        if (ways.size() == 1) return {add_way(ways[0], start, true), number_of(ways[0])};

        const Interval task(start, model_.hidden(shortest.duration, longest.duration),
                            model_.hidden(shortest.duration, horizon_));
        const Int machine = model_.hidden(0, std::ssize(machines_));
        std::vector<Interval> intervals;
        std::vector<Value> numbers;
        for (const Way way : ways) {
            const Bool is_chosen = model_.whether(machine == number_of(way));
            intervals.push_back(add_way(way, start, is_chosen));
            numbers.push_back(number_of(way));
            choices_.push_back(is_chosen);
        }
        model_.add(member(machine, numbers), "the machines of an operation");
        model_.add(is_interval(task), "the time of an operation");
        model_.add(alternative(task, intervals), "the machines of an operation");
        return {task, machine};
    }

    Interval add_way(Way way, Int start, Bool is_chosen) {
        Machine& machine = machines_[way.machine];
        machine.work.add(way.duration, is_chosen);
        return machine.tasks.emplace_back(start, way.duration, Int(start.id, way.duration),
                                          is_chosen);
    }

    Value number_of(Way way) const { return static_cast<Value>(way.machine + shop_.first_machine); }

    Model& model_;
    const Instance& shop_;
    std::vector<Machine> machines_;
    std::size_t row_length_ = 0;
    Value horizon_ = 0;
    Ints starts_, chosen_machines_, choices_, job_ends_;
    std::vector<Constraint> fillers_;
};

}  // namespace

Schedule add_schedule(Model& model, const Instance& shop) {
    return ShopModel(model, shop).add_all();
}

}  // namespace jobshop
