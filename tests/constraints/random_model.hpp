// A seeded model that mixes every kind of constraint, with its solutions by plain backtracking over
// the constraints' definitions.
#pragma once

#include <bt/constraints.hpp>
#include <optional>

#include "constraints/random_constraints.hpp"

namespace bt::cp::testing {

class RandomModel {
public:
    using Values = std::vector<Value>;

    Model model;
    std::vector<Int> variables;
    std::vector<Values> solutions;  // in rising order
    bool minimizes = false;

    explicit RandomModel(std::uint64_t seed) : random_(seed) {
        const std::size_t count = 3 + below(seed % 4 == 0 ? 18 : 7);
        for (std::size_t index = 0; index < count; ++index) add_variable(index);
        for (std::size_t left = 1 + below(count); left != 0; --left) add_constraint();
        Values values;
        // Constraints are added until there are few enough solutions to list quickly.
        while (!list_solutions(values)) {
            for (std::size_t left = 1 + count / 3; left != 0; --left) add_constraint();
            values.clear();
            solutions.clear();
            steps_ = 0;
        }
        add_objective();
        add_search();
    }

    Value objective_of(const Values& values) const {
        return std::inner_product(weights_.begin(), weights_.end(), values.begin(), Value{0});
    }

    // The best first.
    Values objectives() const {
        Values result;
        for (const Values& solution : solutions) result.push_back(objective_of(solution));
        std::ranges::sort(result);
        if (!minimizes) std::ranges::reverse(result);
        return result;
    }

    Values values_of(const Solution& solution) const {
        Values values;
        for (const Int x : variables) values.push_back(solution[x]);
        return values;
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }

    void add_variable(std::size_t index) {
        Values domain{0, 1};
        if (index % 3 != 1) {
            domain.clear();
            const auto least = static_cast<Value>(below(4)) - 2;
            for (Value value = least; value <= least + 5; ++value) {
                if (value == least || below(5) != 0) domain.push_back(value);
            }
        }
        variables.push_back(model.integer_from(domain));
        planted_.push_back(domain[below(domain.size())]);
        domains_.push_back(domain);
        checks_.emplace_back();
    }

    // Most hold for the planted values, so that most models have a solution.
    void add_constraint() {
        const std::size_t end = 3 + below(variables.size() - 2);
        std::vector<Int> integers;
        std::vector<Int> booleans;
        for (std::size_t index = 0; index < end; ++index) {
            if (integers.empty() || index + 1 == end || below(end) < 5)
                (index % 3 == 1 ? booleans : integers).push_back(variables[index]);
        }
        if (end > 6 && integers.size() > 2) integers.erase(integers.begin());
        RandomConstraints source(random_, integers, booleans);
        const bool is_planted = below(30) != 0;
        for (int tries = 0; tries < 50; ++tries) {
            // More are of the first kinds, which may be conditional and so tie the model together.
            const RandomConstraint next = below(4) == 0 ? source.next(below(4)) : source.next();
            const std::size_t form = next.constraint.has_negation() ? below(4) : below(9) / 4;
            const Bool condition = source.boolean();
            const auto holds = [=](Assignment values) {
                const bool is_on = value_in(values, condition) != 0;
                return form < 2    ? next.holds(values)
                       : form == 2 ? !is_on || next.holds(values)
                                   : is_on == next.holds(values);
            };
            if (is_planted && !holds(planted_)) continue;
            if (form < 2) {
                model.add(next.constraint);
            } else if (form == 2) {
                model.add_if(condition, next.constraint);
            } else {
                model.add_iff(condition, next.constraint);
            }
            checks_[end - 1].emplace_back(holds);
            return;
        }
    }

    // False if it takes too long.
    bool list_solutions(Values& values) {
        if (++steps_ > 4000) return false;
        const std::size_t index = values.size();
        if (index == variables.size()) solutions.push_back(values);
        if (index == variables.size()) return solutions.size() <= 300;
        for (const Value value : domains_[index]) {
            values.push_back(value);
            if (std::ranges::all_of(checks_[index],
                                    [&](const auto& holds) { return holds(values); }) &&
                !list_solutions(values))
                return false;
            values.pop_back();
        }
        return true;
    }

    void add_objective() {
        Sum objective;
        for (const Int x : variables) {
            weights_.push_back(static_cast<Value>(below(9)) - 4);
            objective += weights_.back() * x;
        }
        minimizes = below(2) == 0;
        minimizes ? model.minimize(objective) : model.maximize(objective);
    }

    void add_search() {
        if (below(3) == 0) return;
        std::vector<Int> some = variables;
        std::ranges::shuffle(some, random_);
        some.resize(1 + below(some.size()));
        model.branch(some, static_cast<Pick>(below(10)), static_cast<Try>(below(10)));
        if (below(4) == 0) model.hint(some.front(), static_cast<Value>(below(3)));
        if (below(3) == 0)
            model.follow_branching({static_cast<Restarts::Growth>(below(5)), 1 + below(3)});
    }

    std::mt19937_64 random_;
    std::vector<Values> domains_;
    Values planted_, weights_;
    // By the last variable that they may read.
    std::vector<std::vector<std::function<bool(Assignment)>>> checks_;
    std::size_t steps_ = 0;
};

}  // namespace bt::cp::testing
