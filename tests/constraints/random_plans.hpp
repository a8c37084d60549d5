// Small seeded schedules, routes and allocations, in the several ways that people state them.
#pragma once

#include <bt/constraints.hpp>
#include <bt/random.hpp>
#include <numeric>

namespace bt::cp::testing {

enum class Shop : std::uint8_t {
    job,
    open,
    one_order,
    no_wait,
    no_wait_ends,
    set_ups,
    set_ups_on_arcs,
    alternatives,
    copied_starts,
    same_machine,
    resources,
    budget,
    breaks,
    closed_times,
    lateness,
    late_jobs,
    deadlines,
    longest_waits,
    optional_jobs,
    optional_flexible_jobs,
    count
};

inline Model random_shop(Shop shape, std::uint64_t seed) {
    constexpr std::size_t jobs = 5, machines = 3;
    const Range day{0, 400};
    Random random(seed);
    const auto up_to = [&](std::uint64_t most) {
        return static_cast<Value>(1 + random.below(most));
    };
    const auto is = [&](auto... shapes) { return ((shape == shapes) || ...); };
    Model model;
    std::vector<std::vector<Interval>> on(machines), steps(jobs);
    std::vector<Bool> first_ways;
    Ints ends;
    Sum cost, spent;
    for (std::size_t job = 0; job < jobs; ++job) {
        const Bool is_done =
            is(Shop::optional_jobs, Shop::optional_flexible_jobs) ? model.boolean() : Bool(true);
        const std::size_t turn =
            is(Shop::one_order, Shop::no_wait, Shop::no_wait_ends, Shop::same_machine)
                ? 0
                : random.below(machines);
        for (std::size_t step = 0; step < machines; ++step) {
            const std::size_t machine = (turn + step) % machines;
            const Value size = up_to(20), other_size = up_to(20);
            if (!is(Shop::alternatives, Shop::copied_starts, Shop::same_machine, Shop::budget,
                    Shop::optional_flexible_jobs)) {
                const Int start = model.integer(0, day.second);
                const Int end =
                    is(Shop::no_wait_ends) ? model.integer(0, day.second) : Int(start.id, size);
                on[machine].push_back(steps[job].emplace_back(start, size, end, is_done));
                if (is(Shop::no_wait_ends)) model.add(is_interval(steps[job].back()));
                continue;
            }
            const Interval task = steps[job].emplace_back(
                model.interval({1, 20}, day, is(Shop::optional_flexible_jobs)));
            model.add(Sum(task.present) == is_done);
            std::vector<Interval> ways;
            for (const Value time : {size, other_size}) {
                const Int start = model.integer(0, day.second);
                const Interval way =
                    ways.emplace_back(start, time, Int(start.id, time), model.boolean());
                on[(machine + ways.size()) % machines].push_back(way);
                spent += (20 - time) * way.present;
                if (!is(Shop::copied_starts)) continue;
                model.add_if(way.present, way.start == task.start);
                model.add_if(way.present, task.size == time);
            }
            model.add(is(Shop::copied_starts) ? Constraint(ways[0].present + ways[1].present == 1)
                                              : alternative(task, ways));
            if (step == 0) first_ways.push_back(ways[0].present);
        }
        for (std::size_t step = 1; step < machines && !is(Shop::open); ++step) {
            const Sum wait = steps[job][step].start - steps[job][step - 1].end;
            model.add_if(is_done, is(Shop::no_wait, Shop::no_wait_ends) ? wait == 0 : wait >= 0);
            if (is(Shop::longest_waits) && step == 1 && job < 2) model.add(wait <= 3);
        }
        if (is(Shop::open)) model.add(disjunctive(steps[job]));
        for (const Interval& step : steps[job]) ends.push_back(step.end);
        const Int end = steps[job].back().end;
        const Value due = 30 + up_to(40);
        if (is(Shop::deadlines) && job < 2) model.add(end <= due + 10);
        if (is(Shop::optional_jobs, Shop::optional_flexible_jobs)) model.add_if(is_done, end <= 45);
        if (is(Shop::optional_jobs, Shop::optional_flexible_jobs)) cost -= up_to(9) * is_done;
        if (is(Shop::late_jobs)) cost += up_to(9) * model.whether(end > due);
        if (is(Shop::closed_times))
            model.restrict_domain(steps[job][1].start, {{0, 20}, {35, 400}});
        if (!is(Shop::lateness)) continue;
        const Int late = model.integer(0, 400);
        model.add(late >= end - due);
        cost += up_to(3) * late;
    }
    for (std::vector<Interval>& tasks : on) {
        Matrix minutes(jobs, std::vector<Value>(jobs));
        for (std::vector<Value>& row : minutes)
            std::ranges::generate(row, [&] { return up_to(15); });
        if (is(Shop::breaks)) tasks.push_back(model.interval({10, 10}, {25, 35}));
        Ints demands;
        for (std::size_t task = 0; task < tasks.size(); ++task) demands.push_back(up_to(4));
        model.add(is(Shop::set_ups)                   ? disjunctive(tasks, minutes)
                  : is(Shop::resources, Shop::budget) ? cumulative(tasks, demands, 4)
                                                      : disjunctive(tasks));
        if (!is(Shop::set_ups_on_arcs)) continue;
        std::vector<Arc> arcs;
        for (std::size_t tail = 0; tail <= jobs; ++tail) {
            for (std::size_t head = 0; head <= jobs; ++head) {
                if (head == tail) continue;
                const Bool is_next = arcs.emplace_back(tail, head, model.boolean()).is_taken;
                if (head == jobs) continue;
                model.add_if(is_next, tasks[head].start >=
                                          (tail == jobs ? Sum(up_to(15))
                                                        : tasks[tail].end + minutes[tail][head]));
            }
        }
        model.add(circuit_of_arcs(jobs + 1, arcs));
    }
    for (std::size_t one = 0; one < jobs && is(Shop::one_order); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            const Bool is_first = model.boolean();
            for (const std::vector<Interval>& tasks : on) {
                model.add_if(is_first, tasks[one].end <= tasks[other].start);
                model.add_if(!is_first, tasks[other].end <= tasks[one].start);
            }
        }
    }
    if (is(Shop::same_machine)) model.add(Sum(first_ways[0]) == first_ways[1]);
    if (is(Shop::budget)) model.add(spent <= 150);
    model.minimize(
        is(Shop::lateness, Shop::late_jobs, Shop::optional_jobs, Shop::optional_flexible_jobs)
            ? cost
            : Sum(model.maximum(ends)));
    return model;
}

enum class Deliveries : std::uint8_t {
    fleet,
    late_fleet,
    small_fleet,
    few_stops,
    short_rides,
    unknown_rule,
    returns,
    successors,
    arcs,
    arcs_with_windows,
    late_arcs,
    optional_arcs,
    few_vehicles,
    labelled_arcs,
    circuit_each,
    count
};

inline Model random_deliveries(Deliveries shape, std::uint64_t seed) {
    constexpr std::size_t places = 7;
    constexpr Value capacity = 16;
    Random random(seed);
    const auto up_to = [&](std::uint64_t most) {
        return static_cast<Value>(1 + random.below(most));
    };
    const auto is = [&](auto... shapes) { return ((shape == shapes) || ...); };
    Matrix to(places, std::vector<Value>(places));
    std::vector<Value> demands{0};
    std::vector<Range> windows{{0, 300}};
    for (std::vector<Value>& row : to) std::ranges::generate(row, [&] { return up_to(30); });
    while (demands.size() < places) {
        demands.push_back(up_to(7));
        const Value opens = up_to(50);
        windows.emplace_back(
            opens, is(Deliveries::arcs_with_windows, Deliveries::fleet) ? opens + 30 : 200);
    }
    Model model;
    Sum cost;
    Ints begins;
    if (is(Deliveries::successors)) {
        const std::vector<Int> next = model.integers(places, 0, places - 1);
        model.add(circuit(next, 0));
        for (std::size_t place = 0; place < places; ++place)
            cost += model.element(to[place], next[place]);
    } else if (is(Deliveries::fleet, Deliveries::late_fleet, Deliveries::small_fleet,
                  Deliveries::few_stops, Deliveries::short_rides, Deliveries::unknown_rule,
                  Deliveries::returns)) {
        Routes vans = model.routes(places, 3);
        vans.load(demands, capacity);
        begins = vans.time(to, windows);
        cost = vans.total(to);
        if (is(Deliveries::small_fleet)) model.add(sum(vans.used) <= 2);
        for (Value vehicle = 0; vehicle < 3 && is(Deliveries::few_stops); ++vehicle) {
            Sum stops;
            for (const Int on : vans.vehicle) stops += model.whether(on == vehicle);
            model.add(stops <= 2);
        }
        for (std::size_t place = 1; place < 5 && is(Deliveries::short_rides); place += 2) {
            model.add(vans.vehicle[place] == vans.vehicle[place + 1]);
            model.add(begins[place] <= begins[place + 1]);
            model.add(begins[place + 1] <= begins[place] + to[place][place + 1] + 5);
        }
        if (is(Deliveries::unknown_rule))
            model.add(all_different({vans.vehicle[1], vans.vehicle[2], vans.vehicle[3]}));
        if (is(Deliveries::returns)) cost = 3 * model.maximum(vans.returns) + sum(vans.returns);
    } else {
        Ints loads;
        std::vector<Sum> visits(places);
        for (std::size_t place = 0; place < places; ++place) {
            loads.push_back(model.integer(demands[place], capacity));
            begins.push_back(model.integer(windows[place].first, windows[place].second));
        }
        const std::vector<Int> labels = model.integers(places, 0, places);
        const bool has_loops = is(Deliveries::optional_arcs, Deliveries::circuit_each);
        for (int vehicle = 0; vehicle < (is(Deliveries::circuit_each) ? 3 : 1); ++vehicle) {
            std::vector<Arc> arcs;
            Sum load, leaving;
            for (std::size_t tail = 0; tail < places; ++tail) {
                for (std::size_t head = 0; head < places; ++head) {
                    if (tail == head &&
                        (!has_loops || (tail == 0 && !is(Deliveries::circuit_each))))
                        continue;
                    const Bool arc = arcs.emplace_back(tail, head, model.boolean()).is_taken;
                    cost +=
                        (tail != head || is(Deliveries::optional_arcs) ? to[tail][head] : 0) * arc;
                    if (tail == head) visits[head] += !arc;
                    if (tail == head && is(Deliveries::circuit_each))
                        model.add(any_of({!arcs[0].is_taken, arc}));
                    if (tail == head) load += demands[head] * !arc;
                    if (tail == head || head == 0 || is(Deliveries::circuit_each)) continue;
                    if (tail == 0) leaving += arc;
                    if (tail != 0) model.add_if(arc, loads[head] >= loads[tail] + demands[head]);
                    if (is(Deliveries::arcs_with_windows, Deliveries::late_arcs))
                        model.add_if(arc, begins[head] >=
                                              (tail == 0 ? Int(0) : begins[tail]) + to[tail][head]);
                    if (is(Deliveries::labelled_arcs))
                        model.add_if(arc, labels[head] == (tail == 0 ? Int(static_cast<Value>(head))
                                                                     : labels[tail]));
                }
            }
            model.add(is(Deliveries::circuit_each) ? circuit_of_arcs(places, arcs)
                                                   : routes_of_arcs(places, arcs));
            if (is(Deliveries::circuit_each)) model.add(load <= capacity - vehicle);
            if (is(Deliveries::few_vehicles)) model.add(leaving <= 2);
        }
        for (std::size_t place = 1; place < places && is(Deliveries::circuit_each); ++place)
            model.add(visits[place] == 1);
        if (is(Deliveries::labelled_arcs)) model.add(labels[1] == labels[2]);
    }
    for (std::size_t place = 1; place < places && is(Deliveries::late_fleet, Deliveries::late_arcs);
         ++place)
        cost += 2 * model.maximum({0, Int(begins[place].id,
                                          begins[place].offset - windows[place].first - 5)});
    model.minimize(cost);
    return model;
}

enum class Allocation : std::uint8_t { booleans, integers, conditions, slack, largest_load, count };

inline Model random_allocation(Allocation shape, std::uint64_t seed) {
    constexpr std::size_t items = 8, bins = 3;
    Random random(seed);
    const auto up_to = [&](std::uint64_t most) {
        return static_cast<Value>(1 + random.below(most));
    };
    Model model;
    Sum cost;
    std::vector<Sum> loads(bins);
    const std::vector<Bool> is_open = model.booleans(bins);
    for (std::size_t item = 0; item < items; ++item) {
        const Int bin = shape == Allocation::integers ? model.integer(0, bins - 1) : Int(0);
        Sum taken;
        for (std::size_t index = 0; index < bins; ++index) {
            const Bool is_in = shape == Allocation::integers
                                   ? model.whether(bin == static_cast<Value>(index))
                                   : model.boolean();
            taken += is_in;
            loads[index] += up_to(30) * is_in;
            cost += up_to(20) * is_in;
            if (shape == Allocation::conditions) model.add_if(is_in, Sum(is_open[index]) == 1);
        }
        if (shape == Allocation::integers)
            cost += model.element(std::vector<Value>{up_to(9), up_to(9), up_to(9)}, bin);
        if (shape != Allocation::integers) model.add(taken == 1);
    }
    const Int largest = model.integer(0, 300);
    for (std::size_t index = 0; index < bins; ++index) {
        if (shape == Allocation::slack) {
            const Int under = model.integer(0, 40), over = model.integer(0, 200);
            model.add(loads[index] + under - over == 40);
            cost += 2 * under + over;
        } else {
            model.add(loads[index] <= (shape == Allocation::largest_load ? largest : Int(50)));
        }
        if (shape == Allocation::conditions) cost += up_to(40) * is_open[index];
    }
    model.minimize(shape == Allocation::largest_load ? Sum(largest) : cost);
    return model;
}

}  // namespace bt::cp::testing
