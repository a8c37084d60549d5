#include "constraints/search/learning/neighbourhoods.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

namespace bt::cp {
namespace {

template <class Item>
void shuffle_items(std::vector<Item>& items, Random& random) {
    for (std::size_t size = items.size(); size > 1; --size)
        std::swap(items[size - 1], items[random.below(size)]);
}

}  // namespace

Neighbourhoods::Neighbourhoods(const CompiledModel& model, const Network& network, bool by_tasks,
                               std::span<const Phase> phases, std::span<const Term> costs)
    : model_(model),
      network_(network),
      by_tasks_(by_tasks),
      costs_(costs),
      kinds_{Kind::scattered, Kind::segment, Kind::connected},
      uses_(network.variables) {
    if (network.failure) return;
    const Formulation& presolved = model_.presolved();
    const auto add = [&](View x, Use use) {
        if (x.var >= model_.model_vars() || x.var >> 1 == model_.gain().value_or(View{}).var >> 1 ||
            network.initial[x.var] == -network.initial[x.var ^ 1])
            return;
        if (uses_[x.var >> 1] == Use::other) variables_.push_back(x);
        uses_[x.var >> 1] = std::max(uses_[x.var >> 1], use);
    };
    if (by_tasks) {
        for (const TaskList::Entry& task : model.tasks().tasks)
            add(task.start, Use::cumulative_start);
    }
    for (const Phase& phase : phases) {
        for (const View x : phase.variables) add(x, Use::plain);
    }
    for (const std::vector<View>* variables : {&presolved.decisions, &presolved.auxiliaries}) {
        if (!variables_.empty()) break;
        for (const View x : *variables) add(x, Use::plain);
    }
    for (const View start : network.cumulative_starts) {
        if (uses_[start.var >> 1] != Use::other) add(start, Use::cumulative_start);
    }
    for (const Machine& machine : network.machines) {
        for (std::size_t task = 0; task < machine.starts.size(); ++task) {
            if (by_tasks || machine.is_sure[task]) add(machine.starts[task], Use::machine_start);
        }
    }
    const auto is_wide = [&](View x) {
        return network.initial[x.var] + network.initial[x.var ^ 1] < -1;
    };
    if (2 * std::ranges::count_if(variables_, is_wide) > std::ssize(variables_)) {
        kinds_.push_back(Kind::value_range);
        kinds_.push_back(network.machines.size() > 1 ? Kind::machines : Kind::same_values);
    }
    if (costs_.size() > 3) kinds_.push_back(Kind::costly);

    constexpr std::size_t most_terms = 300;  // a larger constraint says little of what is related
    Lists<std::uint32_t>::Entries entries;
    std::vector<Var> scope;
    for (const Statement& statement : presolved.statements) {
        scope.assign(1, statement.enforcement.condition.var);
        for_each_term(statement.kind, [&](View x) { scope.push_back(x.var); });
        if (scope.size() > 1 + most_terms) continue;
        for (const Var var : scope) {
            if (var > 1) entries.emplace_back(var >> 1, static_cast<std::uint32_t>(scopes_.size()));
        }
        scopes_.push_back(scope);
    }
    statements_ = {network.variables, entries};
}

bool Neighbourhoods::free(Var var) {
    const bool counts = !is_free_[var >> 1] && uses_[var >> 1] != Use::other;
    is_free_[var >> 1] = true;
    return counts;
}

std::vector<Literal> Neighbourhoods::kept(Kind kind, double part, const SavedPhases& phases,
                                          Random& random) {
    const std::size_t size = variables_.size();
    if (size == 0) return {};
    if (kind == Kind::relaxed) return agreeing(part, phases, random);
    const std::size_t count = std::clamp<std::size_t>(
        static_cast<std::size_t>(std::ceil(part * static_cast<double>(size))), 1, size);
    is_free_.assign(network_.variables, false);
    std::vector<View> order = variables_;
    shuffle_items(order, random);
    if (kind == Kind::scattered) {
        for (const View x : std::span(order).first(count)) free(x.var);
    } else if (kind == Kind::segment) {
        const std::size_t first = random.below(size);
        for (std::size_t step = 0; step < count; ++step)
            free(variables_[(first + step) % size].var);
    } else if (kind == Kind::connected) {
        free_connected(count, 0, random);
    } else if (kind == Kind::costly) {
        free_connected(count, costly_variable(phases, random), random);
    } else if (kind == Kind::machines) {
        free_machines(count, phases, random);
    } else {
        free_by_value(kind, count, phases, random);
    }

    std::vector<Literal> literals;
    keep_orders(phases, literals);
    shuffle_items(literals, random);
    if (by_tasks_) keep_ways(phases, literals);
    for (const View x : order) {
        const Use use = uses_[x.var >> 1];
        if (is_free_[x.var >> 1] || use == Use::machine_start) continue;
        literals.push_back(x <= phases.best(x));
        // A task may move up into the room that the free ones leave.
        if (use == Use::plain) literals.push_back(x >= phases.best(x));
    }
    return literals;
}

// Only Booleans are kept. The best solution is known for those of the model, and for their values.
std::vector<Literal> Neighbourhoods::agreeing(double part, const SavedPhases& phases,
                                              Random& random) const {
    const auto relaxed = model_.relaxed_solution().get();
    std::vector<std::pair<double, Var>> ranked;
    const auto rank = [&](Var var) {
        const auto [value, reduced_cost] = relaxed->columns[var >> 1];
        if (reduced_cost < 0 || network_.initial[var] + network_.initial[var ^ 1] != -1) return;
        const double distance = std::abs(value - static_cast<double>(phases.best({var})));
        ranked.emplace_back(distance > 0.01 ? -distance * random.fraction()
                                            : (reduced_cost + 1e-6) * random.fraction(),
                            var & ~1U);
    };
    for (Var var = 2; var < model_.model_vars(); var += 2) {
        rank(var);
        const ValueSet& values = network_.value_sets[var >> 1];
        for (std::uint32_t place = 0; values.first_equality != 0 && place < values.width; ++place) {
            const Var equality = network_.equalities[values.first_equality + place];
            if (equality >= model_.model_vars()) rank(equality & ~1U);
        }
    }
    std::ranges::sort(ranked, std::greater{});
    ranked.resize(static_cast<std::size_t>((1 - part) * static_cast<double>(ranked.size())));
    std::vector<Literal> literals;
    literals.reserve(ranked.size());
    for (const auto& [key, var] : ranked) {
        const Value best = phases.best({var});
        literals.push_back(best == network_.initial[var] ? View{var} <= best : View{var} >= best);
    }
    return literals;
}

// Each is as likely as it is costly. It is 0 if none costs more than it must.
Var Neighbourhoods::costly_variable(const SavedPhases& phases, Random& random) const {
    Var chosen = 0;
    double total = 0;
    for (const auto [weight, var] : costs_) {
        const auto cost =
            static_cast<double>(weight * (phases.best({var}) - network_.initial[var]));
        total += cost;
        if (cost > 0 && total * random.fraction() <= cost) chosen = var;
    }
    return chosen;
}

void Neighbourhoods::free_connected(std::size_t count, Var first, Random& random) {
    std::vector<Var> reached;
    const auto reach = [&](Var var) {
        if (is_free_[var >> 1] || count == 0 || network_.initial[var] == -network_.initial[var ^ 1])
            return;
        count -= free(var) ? 1U : 0U;
        reached.push_back(var);
    };
    reach(first);
    for (std::size_t steps = 20 * model_.model_vars(); count != 0 && steps != 0; --steps) {
        if (reached.empty() || random.below(4 * reached.size() + 50) == 0) {
            reach(variables_[random.below(variables_.size())].var);
            continue;
        }
        const std::span<const std::uint32_t> its =
            statements_[reached[random.below(reached.size())] >> 1];
        if (its.empty()) continue;
        const std::span<const Var> scope = scopes_[its[random.below(its.size())]];
        const std::span<const Var> terms = scope.subspan(1);
        reach(scope.front());
        for (std::size_t tries = std::min<std::size_t>(terms.size(), 4); tries != 0; --tries)
            reach(terms[random.below(terms.size())]);
    }
}

void Neighbourhoods::free_by_value(Kind kind, std::size_t count, const SavedPhases& phases,
                                   Random& random) {
    const std::uint64_t salt = random.next();
    std::vector<std::pair<Value, Var>> ranked;
    ranked.reserve(variables_.size());
    for (const View x : variables_) {
        const Value value = phases.best(x);
        ranked.emplace_back(
            kind == Kind::value_range
                ? value
                : static_cast<Value>(Random(salt ^ static_cast<std::uint64_t>(value)).next()),
            x.var);
    }
    std::ranges::sort(ranked);
    // The ends get their turn as often as the middle does.
    const std::size_t middle = random.below(ranked.size());
    const std::size_t first = std::min(middle - std::min(middle, count / 2), ranked.size() - count);
    for (const auto& [rank, var] : std::span(ranked).subspan(first, count)) free(var);
}

void Neighbourhoods::free_machines(std::size_t count, const SavedPhases& phases, Random& random) {
    for (std::size_t tries = 2 * network_.machines.size(); tries != 0 && count != 0; --tries) {
        const Machine& machine = network_.machines[random.below(network_.machines.size())];
        for (std::size_t task = 0; task < machine.starts.size() && count != 0; ++task) {
            if (is_in_order(machine, task, phases))
                count -= free(machine.starts[task].var) ? 1U : 0U;
        }
    }
}

bool Neighbourhoods::is_in_order(const Machine& machine, std::size_t task,
                                 const SavedPhases& phases) const {
    const Literal present = machine.present[task];
    return machine.is_sure[task] || (by_tasks_ && phases.best({present.var}) >= present.bound);
}

// These go in front, since they settle most of the literals of the orders.
void Neighbourhoods::keep_ways(const SavedPhases& phases, std::vector<Literal>& literals) const {
    std::vector<Literal> ways;
    for (const TaskList::Entry& task : model_.tasks().tasks) {
        if (is_free_[task.start.var >> 1]) continue;
        const auto keep = [&](View x) {
            ways.insert(ways.end(), {x >= phases.best(x), x <= phases.best(x)});
        };
        for (const TaskList::Way& way : task.ways) keep(way.present);
        std::ranges::for_each(task.amounts, keep);
    }
    literals.insert(literals.begin(), ways.begin(), ways.end());
}

void Neighbourhoods::keep_orders(const SavedPhases& phases, std::vector<Literal>& literals) const {
    std::vector<std::size_t> tasks;
    for (const Machine& machine : network_.machines) {
        const std::vector<View>& starts = machine.starts;
        tasks.resize(starts.size());
        std::iota(tasks.begin(), tasks.end(), 0);
        std::erase_if(tasks, [&](std::size_t task) {
            return is_free_[starts[task].var >> 1] || !is_in_order(machine, task, phases);
        });
        std::ranges::sort(tasks, {}, [&](std::size_t task) {
            return std::pair(phases.best(starts[task]), task);
        });
        for (std::size_t next = 1; next < tasks.size(); ++next) {
            const Literal order = machine.before[tasks[next - 1] * starts.size() + tasks[next]];
            if (by_tasks_ || phases.best({order.var}) >= order.bound) literals.push_back(order);
        }
    }
}

}  // namespace bt::cp
