// Constraints too large for the random ones to reach. Each is built round a planted solution, with
// a few variables left open, so that a brute force can still list the rest.
#include <gtest/gtest.h>

#include "propagator_check.hpp"

namespace bt::cp::testing {
namespace {

using Values = std::vector<Value>;

class Planted {
public:
    explicit Planted(int seed) : random(static_cast<std::uint64_t>(seed)) {}

    Value between(Value least, Value most) {
        return least + static_cast<Value>(random() % static_cast<std::uint64_t>(most - least + 1));
    }

    Int variable(const std::set<Value>& values, Value margin = 0) {
        model_.domains.emplace_back(values.begin(), values.end());
        model_.margins.push_back(margin);
        return {static_cast<std::uint32_t>(2 * model_.domains.size()), 0};
    }

    Int near(Value value, Value count) {
        Values values(static_cast<std::size_t>(count));
        std::iota(values.begin(), values.end(), value - between(0, count - 1));
        return variable({values.begin(), values.end()});
    }

    Values permutation(Value size) {
        Values values(static_cast<std::size_t>(size));
        std::iota(values.begin(), values.end(), 0);
        std::ranges::shuffle(values, random);
        return values;
    }

    // Some may take one another's values. The others are fixed, but only by the first decision.
    Ints exchangeable(const Values& values, std::size_t open_count) {
        Values open = permutation(std::ssize(values));
        open.resize(open_count);
        Ints variables;
        for (Value place = 0; place < std::ssize(values); ++place) {
            std::set<Value> domain{values.begin()[place]};
            if (std::ranges::count(open, place) == 0) {
                variables.push_back(variable(domain, between(0, 3)));
                continue;
            }
            for (const Value other : open) {
                if (between(0, 2) != 0) domain.insert(values.begin()[other]);
            }
            if (between(0, 1) == 0) domain.insert(place);
            variables.push_back(variable(domain));
        }
        return variables;
    }

    void add(Constraint constraint, std::function<bool(Assignment)> holds) {
        model_.constraints.push_back({{std::move(constraint), std::move(holds)}});
    }

    void keep_whole() { model_.decomposes = false; }

    std::size_t solutions() { return check(model_, random); }

    std::mt19937_64 random;

private:
    Case model_;
};

template <class Build>
void expect_brute_force(int cases, const Build& build) {
    for (int seed = 0; seed < scaled_seeds(cases); ++seed) {
        Planted planted(seed);
        build(planted);
        ASSERT_NO_THROW(EXPECT_GT(planted.solutions(), 0U)) << "seed " << seed;
    }
}

bool all_differ(Values values) {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) == values.end();
}

void add_machine(Planted& planted, Value size, Value open_count) {
    Ints starts;
    Ints durations;
    const bool strict = planted.between(0, 1) == 0;
    const Value first_open = planted.between(0, size - open_count);
    Value time = 0;
    for (Value task = 0; task < size; ++task) {
        const bool is_open = task >= first_open && task < first_open + open_count;
        const Value duration = planted.between(task % 3 == 0 ? 0 : 1, 3);
        starts.push_back(is_open ? planted.near(time, open_count > 4 ? 6 : 9) : time);
        durations.push_back(task == first_open ? planted.variable({duration, duration + 2})
                                               : duration);
        time += duration + planted.between(0, 2) / 2;
    }
    planted.add(disjunctive(starts, durations, strict), [=](Assignment values) {
        const Values s = values_in(values, starts);
        const Values d = values_in(values, durations);
        const auto first = static_cast<std::size_t>(first_open);
        for (std::size_t i = first; i < first + static_cast<std::size_t>(open_count); ++i) {
            for (std::size_t j = 0; j < s.size(); ++j) {
                if (i != j && (strict || d[i] * d[j] > 0) && s[i] + d[i] > s[j] &&
                    s[j] + d[j] > s[i])
                    return false;
            }
        }
        return true;
    });
}

TEST(LargeConstraints, ABusyMachine) {
    expect_brute_force(60, [](Planted& planted) {
        add_machine(planted, planted.between(5, 7), planted.between(4, 5));
    });
}

// A task of size 1 may make a shorter way from one task to another than their own set-up.
TEST(LargeConstraints, AMachineWithOptionalTasksAndSetUps) {
    expect_brute_force(60, [](Planted& planted) {
        const std::size_t count = 5;
        const Value longest = planted.between(0, 1) * 4;
        Matrix minutes(count, Values(count));
        for (Values& row : minutes) {
            for (Value& minute : row) minute = planted.between(0, 1) * planted.between(0, longest);
        }
        std::vector<Interval> tasks;
        Value time = 0;
        for (std::size_t task = 0; task < count; ++task) {
            const Value size = planted.between(1, 3);
            const Bool present = task % 2 == 0 ? Bool(true) : Bool(planted.variable({0, 1}));
            tasks.emplace_back(planted.near(time, 6), size, 0, present);
            time += size + minutes[task][(task + 1) % count];
        }
        planted.add(longest == 0 ? disjunctive(tasks) : disjunctive(tasks, minutes),
                    [=](Assignment values) {
                        std::vector<std::pair<Value, std::size_t>> order;
                        for (std::size_t task = 0; task < count; ++task) {
                            if (value_in(values, tasks[task].present) == 1)
                                order.emplace_back(value_in(values, tasks[task].start), task);
                        }
                        std::ranges::sort(order);
                        return std::ranges::adjacent_find(order, [&](auto one, auto next) {
                                   return one.first + tasks[one.second].size.offset +
                                              minutes[one.second][next.second] >
                                          next.first;
                               }) == order.end();
                    });
    });
}

TEST(LargeConstraints, ArcsThatCanMakeSeveralCycles) {
    expect_brute_force(40, [](Planted& planted) {
        const Values tour = planted.permutation(6);
        const Values other = planted.permutation(6);
        const bool has_depot = planted.between(0, 1) == 0;
        std::vector<Arc> arcs;
        const auto add_arc = [&](Value tail, Value head) {
            arcs.push_back({static_cast<std::uint32_t>(tail), static_cast<std::uint32_t>(head),
                            Bool(planted.variable({0, 1}))});
        };
        for (std::size_t step = 0; step < 6; ++step) {
            add_arc(tour[step], tour[(step + 1) % 6]);
            add_arc(as_value(step), other[step]);
        }
        for (const Value tail : {tour[1], tour[3]}) add_arc(tail, planted.between(0, 1) * tail);
        planted.add(
            (has_depot ? routes_of_arcs : circuit_of_arcs)(6, arcs),
            [=](Assignment values) { return are_connected_cycles(values, 6, arcs, has_depot); });
    });
}

TEST(LargeConstraints, AMachineWithTooManyTasksToOrder) {
    expect_brute_force(4, [](Planted& planted) { add_machine(planted, 220, 3); });
}

TEST(LargeConstraints, AResourceWithLongAndShortTasks) {
    expect_brute_force(60, [](Planted& planted) {
        Ints starts;
        Ints durations;
        Ints demands;
        Values loads(60);
        for (int task = 0; task < 6; ++task) {
            const Value start = planted.between(0, 12);
            const Value duration = planted.between(1, task % 2 == 0 ? 2 : 12);
            const Value demand = planted.between(1, 3);
            for (Value time = start; time < start + duration; ++time) loads.begin()[time] += demand;
            starts.push_back(task == 0 ? planted.near(start, 20)
                                       : planted.near(start, task < 4 ? 3 : 1));
            durations.push_back(task == 1 ? planted.variable({0, duration, duration + 3})
                                          : duration);
            demands.push_back(task == 3 ? planted.variable({demand, demand + 1}) : demand);
        }
        const Int capacity = planted.near(std::ranges::max(loads), 2);
        planted.add(cumulative(starts, durations, demands, capacity), [=](Assignment values) {
            const Values s = values_in(values, starts);
            return std::ranges::all_of(s, [&](Value time) {
                Value load = 0;
                for (std::size_t task = 0; task < s.size(); ++task) {
                    if (s[task] <= time && time < s[task] + value_in(values, durations[task]))
                        load += value_in(values, demands[task]);
                }
                return load <= value_in(values, capacity);
            });
        });
    });
}

TEST(LargeConstraints, AllDifferentOverManyVariables) {
    expect_brute_force(20, [](Planted& planted) {
        const Ints x = planted.exchangeable(planted.permutation(planted.between(60, 70)), 5);
        planted.add(all_different(x),
                    [=](Assignment values) { return all_differ(values_in(values, x)); });
    });
}

TEST(LargeConstraints, AllDifferentOverIntervalsThatAreFarApart) {
    expect_brute_force(60, [](Planted& planted) {
        Ints x{planted.variable({-100, 100})};
        for (const Value value : planted.permutation(6))
            x.push_back(planted.near(value, planted.between(2, 4)));
        planted.add(all_different(x),
                    [=](Assignment values) { return all_differ(values_in(values, x)); });
    });
}

TEST(LargeConstraints, CardinalitiesOverManyValues) {
    expect_brute_force(60, [](Planted& planted) {
        const bool is_long = planted.between(0, 3) == 0;
        Values values = planted.permutation(is_long ? 70 : 7);
        for (Value& value : values) value = value * 2 / 3;
        const Ints x = planted.exchangeable(values, 5);
        Values counted;
        Ints counts;
        for (Value value = 0, open = 0; value <= std::ranges::max(values); ++value) {
            if (planted.between(0, 5) == 0) continue;
            const Value count = std::ranges::count(values, value);
            counted.push_back(value);
            counts.push_back(planted.between(0, 1) == 0 && ++open <= 2 ? planted.near(count, 2)
                                                                       : count);
        }
        if (!is_long || planted.between(0, 1) == 0) planted.keep_whole();
        planted.add(global_cardinality(x, counted, counts), [=](Assignment all) {
            const Values own = values_in(all, x);
            return std::ranges::equal(counted, counts, [&](Value value, Int count) {
                return std::ranges::count(own, value) == value_in(all, count);
            });
        });
    });
}

TEST(LargeConstraints, InversesThatAreKeptWhole) {
    expect_brute_force(40, [](Planted& planted) {
        const Values forward = planted.permutation(planted.between(0, 3) == 0 ? 20 : 4);
        Values backward(forward.size());
        for (Value i = 0; const Value j : forward) backward.begin()[j] = i++;
        const Ints f = planted.exchangeable(forward, 4);
        const Ints g = planted.exchangeable(backward, 4);
        planted.keep_whole();
        planted.add(inverse(f, g), [=](Assignment all) {
            for (Value i = 0; const Value j : values_in(all, f)) {
                if (value_in(all, g.begin()[j]) != i++) return false;
            }
            return true;
        });
    });
}

TEST(LargeConstraints, CliquesOfDifferences) {
    expect_brute_force(40, [](Planted& planted) {
        Ints x;
        for (const Value value : planted.permutation(6))
            x.push_back(planted.near(value, planted.between(2, 4)));
        for (std::size_t i = 0; i < x.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (planted.between(0, 9) == 0) continue;
                planted.add(x[i] != x[j], [=](Assignment values) {
                    return value_in(values, x[i]) != value_in(values, x[j]);
                });
            }
        }
    });
}

TEST(LargeConstraints, CircuitsOfAllSizes) {
    expect_brute_force(60, [](Planted& planted) {
        const Values tour = planted.permutation(planted.between(0, 3) == 0 ? 70 : 7);
        const bool is_partial = planted.between(0, 1) == 0;
        const std::size_t length = tour.size() - (is_partial ? 2 : 0);
        Values next(tour.size());
        for (std::size_t step = 0; step < tour.size(); ++step)
            next.begin()[tour[step]] = tour[step < length ? (step + 1) % length : step];
        const Ints x = planted.exchangeable(next, tour.size() > 7 ? 5 : 6);
        planted.add(is_partial ? subcircuit(x) : circuit(x), [=](Assignment values) {
            const Values own = values_in(values, x);
            if (!all_differ(own)) return false;
            Values moving;
            for (Value node = 0; node < std::ssize(own); ++node) {
                if (own.begin()[node] != node) moving.push_back(node);
            }
            if (moving.empty()) return is_partial;
            std::size_t steps = 1;
            for (Value node = own.begin()[moving[0]]; node != moving[0]; ++steps)
                node = own.begin()[node];
            return steps == (is_partial ? moving.size() : own.size());
        });
    });
}

TEST(LargeConstraints, AnAutomatonWithManyLiveStates) {
    expect_brute_force(10, [](Planted& planted) {
        constexpr Value states = 200;
        Automaton automaton;
        for (Value state = 0; state < states; ++state) {
            automaton.next.push_back(
                {3 * state % states, (3 * state + 1) % states, planted.between(-1, states - 1)});
            if (state == 0 || planted.between(0, 9) == 0) automaton.accepting.push_back(state);
        }
        Ints x;
        while (x.size() < 8) x.push_back(planted.variable({0, 1, 2}));
        x.push_back(x[2]);
        planted.add(regular(x, automaton), [=](Assignment values) {
            Value state = 0;
            for (const Value symbol : values_in(values, x))
                state = state < 0 ? state : automaton.next.begin()[state].begin()[symbol];
            return std::ranges::count(automaton.accepting, state) > 0;
        });
    });
}

TEST(LargeConstraints, ATableAndElementsOverManyValues) {
    expect_brute_force(10, [](Planted& planted) {
        const Int x = planted.near(0, 150);
        const Int y = planted.near(0, 100);
        std::vector<Values> rows{{0, 0}};
        while (rows.size() < 3000)
            rows.push_back({planted.between(-99, 99), planted.between(-99, 99)});
        const std::set allowed(rows.begin(), rows.end());
        planted.add(table({x, y}, rows),
                    [=](Assignment values) { return allowed.contains(values_in(values, {x, y})); });
    });
    expect_brute_force(10, [](Planted& planted) {
        const Int index = planted.near(70, 140);
        const Int result = planted.near(0, 100);
        Ints array;
        while (array.size() < 150) array.emplace_back(planted.between(-90, 90));
        array[70] = planted.between(0, 1) == 0 ? planted.variable({-70, 0, 40}) : 0;
        planted.add(is_element(result, array, index), [=](Assignment values) {
            const Value place = value_in(values, index);
            return place >= 0 && place < 150 &&
                   value_in(values, array.begin()[place]) == value_in(values, result);
        });
    });
}

TEST(LargeConstraints, AnElementOfALongList) {
    expect_brute_force(10, [](Planted& planted) {
        const Int index = planted.near(300, 300);
        const Int result = planted.variable({-400, -3, 0, 7, 500});
        Ints array;
        while (array.size() < 600) array.emplace_back(planted.between(-20, 20));
        array[300] = planted.variable({-400, 0, 40});
        array.begin()[planted.between(250, 299)] = planted.variable({-9, 7, 500});
        planted.add(is_element(result, array, index), [=](Assignment values) {
            return value_in(values, array.begin()[value_in(values, index)]) ==
                   value_in(values, result);
        });
    });
}

TEST(LargeConstraints, SumsThatNeedMoreThan64Bits) {
    expect_brute_force(100, [](Planted& planted) {
        const Relation relation = planted.between(0, 1) == 0 ? Relation::at_most : Relation::equal;
        Ints terms;
        Values weights;
        for (int pair = 0; pair < 2; ++pair) {
            const Value value = planted.between(0, largest_value - 10);
            const Value weight = planted.between(1, Value{1} << 62);
            for (const Value sign : {1, -1}) {
                terms.push_back(planted.near(value, 5));
                weights.push_back(sign * weight);
            }
        }
        planted.add(linear(weights, terms, relation, 0), [=](Assignment values) {
            Exact total = 0;
            for (std::size_t index = 0; index < terms.size(); ++index)
                total += Exact{weights[index]} * value_in(values, terms[index]);
            return relation == Relation::equal ? total == 0 : total <= 0;
        });
    });
}

}  // namespace
}  // namespace bt::cp::testing
