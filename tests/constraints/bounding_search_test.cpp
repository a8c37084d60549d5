// The search by cores, and branch and cut, each alone against a brute force.
#include <gtest/gtest.h>

#include <iostream>
#include <numeric>

#include "constraints/random_model.hpp"
#include "constraints/run_alone.hpp"
#include "constraints/search/learning/core_search.hpp"
#include "constraints/search/learning/relaxed_search.hpp"

namespace bt::cp::testing {
namespace {

using Values = RandomModel::Values;

struct Case {
    Model model;
    Gain optimum = no_gain;
    std::vector<Int> variables = {};
    std::vector<Values> optima = {};
};

// Nothing that it says is false. The models must lead it to find these, which are cores or the
// names of families of cuts.
template <class Search, class Make>
void expect_proofs(int usual_seeds, double least_share, const Make& make,
                   const std::vector<std::string_view>& reached) {
    const int seeds = std::max(20, scaled_seeds(usual_seeds));
    int proofs = 0;
    std::map<std::string_view, std::size_t> found;
    for (int seed = 1; seed <= seeds && !::testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const std::uint64_t own_seed = first_seed() + static_cast<std::uint64_t>(seed);
        const Case each = make(own_seed);
        const Outcome outcome =
            run_alone<Search>(each.model, 300'000'000, unlimited, nullptr, own_seed / 8 % 2);
        EXPECT_LE(outcome.best, each.optimum);
        EXPECT_GE(outcome.ceiling, each.optimum);
        proofs += outcome.ceiling == outcome.best ? 1 : 0;
        for (const auto& [name, count] : outcome.found) found[name] += count;
    }
    EXPECT_GE(proofs, least_share * seeds);
    for (const std::string_view name : reached) {
        std::cout << name << " fired " << found[name] << " times in " << seeds << " models\n";
        EXPECT_GT(found[name], 0) << name;
    }
}

Case any_model(std::uint64_t seed) {
    RandomModel random(seed);
    const Gain optimum = random.solutions.empty()
                             ? no_gain
                             : random.objectives().front() * (random.minimizes ? -1 : 1);
    return {std::move(random.model), optimum};
}

// Knapsacks, covers and pairs that exclude each other. Part of the cost may be a sum of its own.
Case linear_model(std::uint64_t seed, bool has_inner_sum) {
    Random random(seed);
    const auto below = [&](Value end) {
        return static_cast<Value>(random.below(static_cast<std::uint64_t>(end)));
    };
    const Value most = seed % 4 == 0 ? 3 : 1, largest = seed % 3 == 0 ? 3 : 60;
    const std::size_t size = most == 1 ? 14 : 7;
    Case made;
    const std::vector<Int>& x = made.variables = made.model.integers(size, 0, most);
    const auto sum_of = [&](const Values& weights) {
        Sum sum;
        for (std::size_t index = 0; index < size; ++index) sum += weights[index] * x[index];
        return sum;
    };
    std::vector<std::pair<Values, Value>> rows;
    for (Value left = 2 + below(4); left != 0; --left) {
        Values weights(size);
        const Value sign = below(3) == 0 ? -1 : 1;
        for (Value& weight : weights) weight = sign * below(largest) * below(2);
        rows.emplace_back(weights,
                          most * std::reduce(weights.begin(), weights.end()) / (sign > 0 ? 2 : 4));
    }
    for (Value left = below(2) * 25 / most / most; left != 0; --left) {
        Values& weights = rows.emplace_back(Values(size), most).first;
        weights[random.below(size)] = weights[random.below(size)] = 1;
    }
    for (const auto& [weights, limit] : rows) made.model.add(sum_of(weights) <= limit);
    Values prices(size), bonuses(size), values(size);
    for (Value& price : prices) price = below(largest) - largest / 4;
    for (Value& bonus : bonuses) bonus = has_inner_sum ? below(2) : 0;
    made.model.maximize(sum_of(prices) + 2 * made.model.value_of(sum_of(bonuses) - 5));

    const auto total = [&](const Values& weights) {
        return std::inner_product(weights.begin(), weights.end(), values.begin(), Value{0});
    };
    for (std::size_t place = 0; place < size;) {
        const Gain gain = total(prices) + 2 * (total(bonuses) - 5);
        if (gain >= made.optimum && std::ranges::all_of(rows, [&](const auto& row) {
                return total(row.first) <= row.second;
            })) {
            if (std::exchange(made.optimum, gain) < gain) made.optima.clear();
            made.optima.push_back(values);
        }
        for (place = 0; place < size && ++values[place] > most; ++place) values[place] = 0;
    }
    return made;
}

Case nested_model(std::uint64_t seed) { return linear_model(seed, true); }

// Places lie in clusters, which tempts the relaxation into subtours. A loop leaves a place out.
Case tour_model(std::uint64_t seed) {
    constexpr std::size_t nodes = 8;
    Random random(seed);
    const bool may_leave_out = seed % 2 == 0, has_depot = seed % 8 >= 6, by_arcs = seed % 8 >= 4;
    std::vector<Values> costs(nodes, Values(nodes));
    for (std::size_t arc = 0; arc < nodes * nodes; ++arc) {
        const std::size_t tail = arc / nodes, head = arc % nodes;
        costs[tail][head] = static_cast<Value>(
            tail == head ? random.below(60) : random.below(20) + (tail % 3 == head % 3 ? 0 : 40));
    }
    Case made;
    Sum cost;
    const std::vector<Int> next = made.model.integers(by_arcs ? 0 : nodes, 0, nodes - 1);
    std::vector<Arc> arcs;
    for (std::size_t tail = 0; tail < nodes; ++tail) {
        if (!by_arcs) cost += made.model.element(costs[tail], next[tail]);
        for (std::size_t head = 0; by_arcs && head < nodes; ++head) {
            if (tail != head || (may_leave_out && (tail != 0 || !has_depot)))
                cost += costs[tail][head] *
                        arcs.emplace_back(tail, head, made.model.boolean()).is_taken;
        }
    }
    made.model.add(has_depot       ? routes_of_arcs(nodes, arcs)
                   : by_arcs       ? circuit_of_arcs(nodes, arcs)
                   : may_leave_out ? subcircuit(next, 0)
                                   : circuit(next, 0));
    made.model.minimize(cost);

    // With a depot, a step may also end one route and begin the next.
    const auto cost_of = [&](std::size_t tail, std::size_t head) {
        return has_depot && tail != 0 && head != 0
                   ? std::min(costs[tail][head], costs[tail][0] + costs[0][head])
                   : costs[tail][head];
    };
    std::vector<std::size_t> order(nodes);
    std::iota(order.begin(), order.end(), 0);
    do {
        if (has_depot && order[0] != 0) break;
        for (std::size_t visited = may_leave_out ? 1 : nodes; visited <= nodes; ++visited) {
            Value total = has_depot && visited == 1 ? -costs[0][0] : 0;
            for (std::size_t place = 0; place < nodes; ++place)
                total += place < visited ? cost_of(order[place], order[(place + 1) % visited])
                                         : costs[order[place]][order[place]];
            made.optimum = std::max(made.optimum, -total);
        }
    } while (std::ranges::next_permutation(order).found);
    return made;
}

// Vans of one capacity serve places that lie far from their depot. The loads are stated on the
// arcs, as they leave or reach a place, or else by a fleet.
Case loads_model(std::uint64_t seed) {
    constexpr std::size_t nodes = 8;
    constexpr Value capacity = 20;
    Random random(seed);
    Matrix costs(nodes, Values(nodes));
    Values demands(nodes);
    for (std::size_t tail = 0; tail < nodes; ++tail) {
        demands[tail] = tail == 0 ? 0 : 1 + static_cast<Value>(random.below(12));
        for (std::size_t head = 0; head < nodes; ++head)
            costs[tail][head] = static_cast<Value>(random.below(20)) + (tail * head == 0 ? 30 : 0);
    }
    Case made;
    if (seed % 3 == 0) {
        Routes vans = made.model.routes(nodes, nodes - 1);
        vans.load(demands, capacity);
        made.model.minimize(vans.total(costs));
    } else {
        const bool counts_own = seed % 3 == 1;
        std::vector<Int> loads;
        for (const Value own : demands)
            loads.push_back(
                made.model.integer(counts_own ? own : 0, capacity - (counts_own ? 0 : own)));
        Sum cost;
        std::vector<Arc> arcs;
        for (std::size_t arc = 0; arc < nodes * nodes; ++arc) {
            const std::size_t tail = arc / nodes, head = arc % nodes;
            if (tail == head) continue;
            const Bool is_taken = arcs.emplace_back(tail, head, made.model.boolean()).is_taken;
            cost += costs[tail][head] * is_taken;
            if (tail * head != 0)
                made.model.add_if(is_taken,
                                  loads[head] >= loads[tail] + demands[counts_own ? head : tail]);
        }
        made.model.add(routes_of_arcs(nodes, arcs));
        made.model.minimize(cost);
    }
    // Each order of the places is cut into routes in the best way.
    std::vector<std::size_t> order(nodes - 1);
    std::iota(order.begin(), order.end(), 1);
    do {
        Values least(nodes, largest_value);
        least[0] = 0;
        for (std::size_t first = 0; first < order.size(); ++first) {
            Value total = least[first], load = 0;
            for (std::size_t last = first; last < order.size(); ++last) {
                total += costs[last == first ? 0 : order[last - 1]][order[last]];
                load += demands[order[last]];
                if (load <= capacity)
                    least[last + 1] = std::min(least[last + 1], total + costs[order[last]][0]);
            }
        }
        made.optimum = std::max(made.optimum, -least.back());
    } while (std::ranges::next_permutation(order).found);
    return made;
}

// One product is made, or bought in, to meet the demand of each period. To make any costs a set-up.
// The optimum is by a dynamic program over the stock.
Case stock_model(std::uint64_t seed) {
    constexpr Value periods = 7, most_stock = 24;
    Random random(seed);
    const auto below = [&](Value end) {
        return static_cast<Value>(random.below(static_cast<std::uint64_t>(end)));
    };
    Case made;
    Values least(most_stock + 1, largest_value);
    const Value first_stock = below(3);
    least[as_index(first_stock)] = 0;
    Sum cost, earlier = first_stock;
    for (Value period = 0; period < periods; ++period) {
        const Value demand = below(9), capacity = seed % 2 == 0 ? 30 : 5 + below(9),
                    safety = below(4) / 3;
        const Value set_up = 5 + below(30), price = below(3), holding = 1 + below(3),
                    scale = 1 + below(5) / 4;
        const Int batch = made.model.integer(0, capacity), bought = made.model.integer(0, 9),
                  stock = made.model.integer(safety, most_stock);
        const Bool flag = made.model.boolean(), is_set_up = below(3) == 0 ? !flag : flag;
        if (below(2) == 0) {
            made.model.add(batch <= capacity * is_set_up);
        } else {
            made.model.add_if(!is_set_up, batch == 0);
        }
        made.model.add(earlier + scale * batch + bought - stock == demand);
        cost += set_up * is_set_up + price * batch + 12 * bought + holding * stock;
        earlier = stock;
        Values next(least.size(), largest_value);
        for (Value before = 0; before <= most_stock; ++before) {
            for (Value size = 0; size <= capacity; ++size) {
                for (Value after = safety; after <= most_stock; ++after) {
                    const Value rest = demand + after - before - scale * size;
                    if (rest < 0 || rest > 9) continue;
                    next[as_index(after)] = std::min(
                        next[as_index(after)], least[as_index(before)] + (size > 0 ? set_up : 0) +
                                                   price * size + 12 * rest + holding * after);
                }
            }
        }
        least = next;
    }
    made.model.minimize(cost);
    made.optimum = -std::ranges::min(least);
    return made;
}

// Each of a few choices has two tables of costs, and some pairs of options exclude each other.
Case tables_model(std::uint64_t seed) {
    constexpr std::size_t choices = 5, options = 4;
    Random random(seed);
    Case made;
    const std::vector<Int> x = made.model.integers(choices, 0, options - 1);
    Matrix totals(choices, Values(options));
    Sum gain;
    for (std::size_t table = 0; table < 2 * choices; ++table) {
        const Value weight = static_cast<Value>(random.below(7)) - 3;
        Values entries(options);
        for (std::size_t option = 0; option < options; ++option)
            totals[table / 2][option] +=
                weight * (entries[option] = static_cast<Value>(random.below(30)) - 9);
        gain += weight * made.model.element(entries, x[table / 2]);
    }
    made.model.maximize(gain);
    std::vector<std::array<std::size_t, 3>> gaps(8);
    for (auto& [one, other, gap] : gaps) {
        one = random.below(choices - 1), other = one + 1 + random.below(choices - 1 - one),
        gap = random.below(2);
        made.model.add(x[one] != x[other] + as_value(gap));
    }
    for (std::size_t code = 0; code < std::size_t{1} << 2 * choices; ++code) {
        const auto option = [&](std::size_t choice) { return code >> 2 * choice & 3; };
        Gain total = 0;
        for (std::size_t choice = 0; choice < choices; ++choice)
            total += totals[choice][option(choice)];
        if (std::ranges::none_of(gaps, [&](const auto& each) {
                return option(each[0]) == option(each[1]) + each[2];
            }))
            made.optimum = std::max(made.optimum, total);
    }
    return made;
}

// The result is how many clauses have two literals.
int expect_an_optimum_is_left(const Model& stated, const std::vector<Int>& variables,
                              const std::vector<Values>& optima, int& fixed) {
    MemoryAccount memory;
    const Description& description = stated.description();
    const CompiledModel model(description, false, std::vector(description.statements.size(), true),
                              memory);
    const Lists<Literal>& clauses = model.dominance();
    const auto is_kept = [&](const Values& solution) {
        Engine engine(model.plain().network, false);
        engine.start_from(model.plain().root);
        bool holds = true;
        for (std::size_t index = 0; const Value value : solution)
            holds &= engine.assign(model.presolved().image_of(view_of(variables[index++])), value,
                                   [](Explanation&) {});
        holds = holds && engine.propagate();
        for (std::size_t index = 0; index < clauses.size(); ++index)
            holds &=
                !std::ranges::all_of(clauses[index], [&](Literal l) { return engine.is_false(l); });
        return holds;
    };
    EXPECT_TRUE(optima.empty() || std::ranges::any_of(optima, is_kept));
    int pairs = 0;
    for (std::size_t index = 0; index < clauses.size(); ++index)
        ++(clauses[index].size() == 1 ? fixed : pairs);
    return pairs;
}

TEST(Dominance, LeavesAnOptimalSolution) {
    int fixed = 0, pairs = 0;
    for (int seed = 1; seed <= scaled_seeds(1000) && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const std::uint64_t own_seed = first_seed() + static_cast<std::uint64_t>(seed);
        const RandomModel random(own_seed);
        std::vector<Values> optima = random.solutions;
        if (optima.empty()) continue;
        const Value best = random.objectives().front();
        std::erase_if(optima,
                      [&](const Values& each) { return random.objective_of(each) != best; });
        pairs += expect_an_optimum_is_left(random.model, random.variables, optima, fixed);
        const Case linear = linear_model(own_seed, seed % 2 == 0);
        pairs += expect_an_optimum_is_left(linear.model, linear.variables, linear.optima, fixed);
    }
    EXPECT_GT(fixed, 0);
    EXPECT_GT(pairs, 0);
}

// Each gives up a model that does not suit it.
TEST(Cores, ProveTheOptimumOfAnyModel) {
    expect_proofs<CoreSearch>(1000, 0.5, any_model, {"core"});
}
TEST(Cores, ProveTheOptimumOfLinearModels) {
    expect_proofs<CoreSearch>(200, 0.8, nested_model, {"core"});
}
TEST(BranchAndCut, ProvesTheOptimumOfAnyModel) {
    expect_proofs<RelaxedSearch>(1000, 0.3, any_model, {});
}
TEST(BranchAndCut, ProvesTheOptimumOfLinearModels) {
    expect_proofs<RelaxedSearch>(400, 0.8, nested_model, {"clique", "rounding"});
}
TEST(Cores, ProveTheOptimumOfTablesOfCosts) {
    expect_proofs<CoreSearch>(300, 0.95, tables_model, {"core"});
}
TEST(BranchAndCut, ProvesTheOptimumOfStocks) {
    expect_proofs<RelaxedSearch>(300, 1, stock_model, {"implied bound", "path", "fixed charge"});
}
TEST(BranchAndCut, ProvesTheOptimumOfTours) {
    expect_proofs<RelaxedSearch>(80, 1, tour_model, {"subtour"});
}
TEST(BranchAndCut, ProvesTheOptimumOfRoutesWithLoads) {
    expect_proofs<RelaxedSearch>(60, 1, loads_model, {"capacity"});
}

// To learn that by clauses alone would take a conflict for each way to choose.
TEST(Cores, CountTheGroupsThatEachNeedOne) {
    constexpr Value groups = 60;
    Model model;
    Sum cost;
    for (Value group = 0; group < groups; ++group) {
        const std::vector<Bool> members = model.booleans(4);
        model.add(any_of(members));
        for (const Bool member : members) cost += (1 + group % 3) * member;
    }
    model.minimize(cost);
    const Outcome outcome = run_alone<CoreSearch>(model, 50'000'000);
    EXPECT_EQ(outcome.best, -2 * groups);
    EXPECT_EQ(outcome.ceiling, -2 * groups);
}

// Ten sites of three places lie along a line, 100 apart. A tour crosses each gap twice.
TEST(BranchAndCut, CutsSubtours) {
    constexpr std::size_t nodes = 30;
    Model model;
    Sum cost;
    std::vector<Arc> arcs;
    for (Value arc = 0; arc < Value{nodes * nodes}; ++arc) {
        const Value tail = arc / Value{nodes}, head = arc % Value{nodes};
        if (tail != head)
            cost += 100 * std::abs(tail / 3 - head / 3) *
                    arcs.emplace_back(tail, head, model.boolean()).is_taken;
    }
    model.add(circuit_of_arcs(nodes, arcs));
    model.minimize(cost);
    const Outcome outcome = run_alone<RelaxedSearch>(model, 300'000'000);
    EXPECT_EQ(outcome.best, -1800);
    EXPECT_EQ(outcome.ceiling, -1800);
}

// Eighteen places lie at one site, 100 from the depot. A van has room for five, so four must go.
TEST(BranchAndCut, CountsTheVansThatALoadNeeds) {
    constexpr std::size_t nodes = 19;
    Model model;
    const std::vector<Int> loads = model.integers(nodes, 4, 22);
    Sum cost;
    std::vector<Arc> arcs;
    for (std::size_t arc = 0; arc < nodes * nodes; ++arc) {
        const std::size_t tail = arc / nodes, head = arc % nodes;
        if (tail == head) continue;
        const Bool is_taken = arcs.emplace_back(tail, head, model.boolean()).is_taken;
        cost += (tail * head == 0 ? 101 : 1) * is_taken;
        if (tail * head != 0) model.add_if(is_taken, loads[head] >= loads[tail] + 4);
    }
    model.add(routes_of_arcs(nodes, arcs));
    model.minimize(cost);
    const Outcome outcome = run_alone<RelaxedSearch>(model, 300'000'000);
    EXPECT_EQ(outcome.best, -(4 * 201 + 18));
    EXPECT_EQ(outcome.ceiling, outcome.best);
}

}  // namespace
}  // namespace bt::cp::testing
