// Holds an engine's solutions and reasons against a brute force.
#pragma once

#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "constraints/engine/engine.hpp"
#include "constraints/propagators/posting.hpp"
#include "random_constraints.hpp"

namespace bt::cp::testing {

struct Conditional {
    RandomConstraint random;
    Bool condition = true;
    bool is_reified = false;
};

struct Case {
    std::vector<std::vector<Value>> domains;  // each in order
    // How far past its domain each variable is built. A decision then narrows it to its bounds.
    std::vector<Value> margins;
    std::vector<Conditional> constraints;
    bool decomposes = true;  // or else each global is posted as a large one would be
};

using Solutions = std::set<std::vector<Value>>;

inline Solutions brute_force(const Case& model) {
    Solutions solutions;
    std::vector<Value> values(model.domains.size());
    const auto holds = [&](const Conditional& one) {
        if (value_in(values, one.condition) == 1) return one.random.holds(values);
        return !one.is_reified || !one.random.holds(values);
    };
    const auto extend = [&](const auto& self, std::size_t index) -> void {
        if (index == values.size()) {
            if (std::ranges::all_of(model.constraints, holds)) solutions.insert(values);
            return;
        }
        for (const Value value : model.domains[index]) {
            values[index] = value;
            self(self, index + 1);
        }
    };
    extend(extend, 0);
    return solutions;
}

inline Network network_of(const Case& model, bool learns) {
    Builder builder = model.decomposes ? Builder(learns) : Builder(learns, nullptr, 0);
    try {
        for (std::size_t index = 0; index < model.domains.size(); ++index) {
            const std::vector<Value>& domain = model.domains[index];
            const Value margin = model.margins[index];
            const View x = builder.new_integer(domain.front() - margin, domain.back() + margin);
            std::vector<Range> gaps;
            for (std::size_t place = 1; place < domain.size(); ++place)
                gaps.emplace_back(domain[place - 1] + 1, domain[place] - 1);
            builder.exclude(x, gaps);
        }
        for (const auto& [random, condition, is_reified] : model.constraints) {
            post(builder, {random.constraint.body().kind,
                           {view_of(condition) >= 1, is_reified, random.constraint.by_values},
                           0});
        }
        post_implied(builder);
        return builder.finish();
    } catch (const Contradiction&) {
        return builder.failed();
    }
}

// Searches with random decisions. It throws std::logic_error at the first fault.
class ExhaustiveSearch {
public:
    ExhaustiveSearch(const Case& model, const Network& network, std::mt19937_64& random)
        : model_(model), network_(network), random_(random) {}

    // A second run also judges each reason, by the complete solutions of the first.
    Solutions run() {
        Engine engine(network_, random_() % 2 == 0);
        engine_ = &engine;
        solutions_.clear();
        if (engine.start() && decide([&] { return enter_domains(); })) search();
        judges_reasons_ = network_.learns;
        return solutions_;
    }

private:
    static void expect(bool holds, const std::string& fault) {
        if (!holds) throw std::logic_error(fault);
    }
    static View variable(std::size_t index) { return {static_cast<Var>(2 * (index + 1))}; }

    bool enter_domains() {
        for (std::size_t index = 0; index < model_.domains.size(); ++index) {
            if (!engine_->set(variable(index) >= model_.domains[index].front(), Cause{}) ||
                !engine_->set(variable(index) <= model_.domains[index].back(), Cause{}))
                return false;
        }
        return true;
    }

    template <class Decision>
    bool decide(const Decision& decision) {
        engine_->open_level();
        const std::size_t first = engine_->trail().size();
        if (!decision()) return false;
        const bool holds = engine_->propagate();
        if (judges_reasons_) judge_reasons(first, holds);
        return holds;
    }

    std::optional<View> open_variable(std::size_t count) {
        const std::size_t first = random_() % count;
        for (std::size_t step = 0; step < count; ++step) {
            const View x = variable((first + step) % count);
            if (!engine_->is_fixed(x)) return random_() % 2 == 0 ? x : -x;
        }
        return std::nullopt;
    }

    // It stops when a visit returns true.
    template <class Visit>
    bool branch(View x, const Visit& visit) {
        Engine& engine = *engine_;
        const auto span = static_cast<std::uint64_t>(engine.max(x) - engine.min(x));
        const Value cut = engine.min(x) + static_cast<Value>(random_() % span);
        const Value value = engine.next(x, cut);
        const bool by_value = random_() % 2 == 0 && engine.is_removable(x, value);
        const Var equality = by_value ? engine.make_equality(x, value) : 0;
        const auto narrow = [&](bool is_first) {
            if (!by_value) return engine.set(is_first ? x <= cut : x >= cut + 1, Cause{});
            if (network_.learns)
                return engine.set(truth_of(equality ^ (is_first ? 0 : 1)), Cause{});
            if (!is_first) return engine.remove(x, value, Cause{});
            return engine.set(x >= value, Cause{}) && engine.set(x <= value, Cause{});
        };
        const std::size_t level = engine.level();
        return std::ranges::any_of(std::array{true, false}, [&](bool is_first) {
            const bool is_done = decide([&] { return narrow(is_first); }) && visit();
            engine.backtrack(level);
            return is_done;
        });
    }

    bool search() {
        if (const auto x = open_variable(model_.domains.size()))
            return branch(*x, [&] { return search(); });
        std::vector<Value> values(model_.domains.size());
        for (std::size_t index = 0; index < values.size(); ++index)
            values[index] = engine_->min(variable(index));
        expect(solutions_.insert(values).second, "a solution came twice");
        if (!judges_reasons_) expect(complete(), "the auxiliary variables have no values");
        return false;
    }

    bool complete() {
        if (const auto x = open_variable(network_.variables - 1))
            return branch(*x, [&] { return complete(); });
        const std::span<const Value> bounds = engine_->bounds();
        if (network_.learns) expect_rows();
        // A sample keeps a loose constraint quick to judge.
        constexpr std::size_t most_kept = 400;
        if (completions_.size() < most_kept) {
            completions_.emplace_back(bounds.begin(), bounds.end());
        } else if (const std::size_t place = random_() % solutions_.size(); place < most_kept) {
            completions_[place].assign(bounds.begin(), bounds.end());
        }
        return true;
    }

    void expect_rows() const {
        for (const Row& row : network_.rows) {
            Value sum = 0;
            for (const Term& term : row.terms) sum += term.coefficient * engine_->min({term.var});
            expect(row.least.value_or(sum) <= sum && sum <= row.most.value_or(sum),
                   "a row of the relaxation excludes a solution");
        }
    }

    void judge_reasons(std::size_t first, bool holds) {
        const std::size_t end = engine_->trail().size();
        for (std::size_t position = first; position < end; ++position) {
            const Change change = engine_->trail()[position];
            if (change.cause.kind == Cause::decision) continue;
            const auto rise = static_cast<std::uint64_t>(change.bound - change.old_bound);
            const Value weaker = change.old_bound + 1 + static_cast<Value>(random_() % rise);
            for (const Value bound : std::set{change.bound, weaker}) {
                reason_.clear();
                engine_->explain(position, bound, reason_);
                judge(position, {change.var, bound}, change.cause.kind);
            }
        }
        if (holds) return;
        reason_.clear();
        engine_->explain_conflict(reason_);
        judge(end, never, Cause::decision);
    }

    void judge(std::size_t position, Literal conclusion, Cause::Kind kind) const {
        const auto fault = [&](const char* what) {
            std::string text = std::string(what) + " (Cause::Kind " + std::to_string(kind) + "):";
            for (const Literal literal : reason_) text += " " + text_of(literal) + ",";
            throw std::logic_error(text + " so " + text_of(conclusion));
        };
        for (const Literal literal : reason_) {
            if (engine_->bound_before(literal.var, position) < literal.bound)
                fault("a reason was not yet true");
        }
        for (const std::vector<Value>& bounds : completions_) {
            const auto is_true = [&](Literal literal) {
                const LazyEquality* lazy = engine_->lazy_equality(literal.var);
                if (lazy == nullptr) return bounds[literal.var] >= literal.bound;
                const Value truth = bounds[lazy->var] == lazy->value ? 1 : 0;
                return (literal.var % 2 == 0 ? truth : -truth) >= literal.bound;
            };
            if (!is_true(conclusion) && std::ranges::all_of(reason_, is_true))
                fault("a reason excludes a solution");
        }
    }

    const Case& model_;
    const Network& network_;
    std::mt19937_64& random_;
    Engine* engine_ = nullptr;
    bool judges_reasons_ = false;
    Solutions solutions_;
    std::vector<std::vector<Value>> completions_;  // the bound of each signed variable
    std::vector<Literal> reason_;
};

inline std::string text_of(const Case& model) {
    std::string text;
    for (std::size_t index = 0; index < model.domains.size(); ++index) {
        text += "\n  x" + std::to_string(index + 1) + " in";
        for (const Value value : model.domains[index]) text += " " + std::to_string(value);
        if (model.margins[index] != 0) text += ", margin " + std::to_string(model.margins[index]);
    }
    for (const auto& [random, condition, is_reified] : model.constraints) {
        text += "\n  " + text_of(Statement{
                             random.constraint.body().kind,
                             {view_of(condition) >= 1, is_reified, random.constraint.by_values}});
    }
    return text;
}

// It returns the number of solutions, and throws std::logic_error at a fault.
inline std::size_t check(const Case& model, std::mt19937_64& random) {
    const Solutions expected = brute_force(model);
    for (const bool learns : {false, true}) {
        try {
            const Network network = network_of(model, learns);
            ExhaustiveSearch search(model, network, random);
            for (int run = 0; run < (learns ? 2 : 1); ++run) {
                const Solutions found = search.run();
                if (found != expected) {
                    throw std::logic_error("found " + std::to_string(found.size()) + " of " +
                                           std::to_string(expected.size()) + " solutions");
                }
            }
        } catch (const std::exception& error) {
            throw std::logic_error((learns ? "learning: " : "plain: ") + std::string(error.what()) +
                                   text_of(model));
        }
    }
    return expected.size();
}

}  // namespace bt::cp::testing
