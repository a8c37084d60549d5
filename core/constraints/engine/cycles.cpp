#include "constraints/engine/cycles.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace bt::cp {
namespace {

// The terms add up to at most the limit.
struct Combination {
    std::map<Var, Wide> terms;  // each is above 0
    Wide limit = 0;
    std::vector<Literal> conditions;

    void add(Var var, Wide coefficient) {
        if (const auto opposite = terms.find(var ^ 1); opposite != terms.end()) {
            const Wide shared = std::min(coefficient, opposite->second);
            coefficient -= shared;
            opposite->second -= shared;
            if (opposite->second == 0) terms.erase(opposite);
        }
        if (coefficient != 0) terms[var] += coefficient;
    }

    // Divides by the common factor. False if the numbers have grown too large to go on safely.
    bool reduce() {
        Wide factor = 0;
        for (auto [var, coefficient] : terms) {
            while (coefficient != 0) factor = std::exchange(coefficient, factor % coefficient);
        }
        Wide total = 0;
        for (auto& [var, coefficient] : terms) total += coefficient /= factor;
        if (factor != 0) limit = floor_quotient(limit, factor);
        return total < Wide{1} << 40 && magnitude(limit) < Wide{1} << 80;
    }
};

std::optional<Combination> inequality_behind(const Store& store, const Change& change) {
    const Network& network = store.network();
    Combination result;
    if (change.cause.kind == Cause::edge) {
        const Edge& edge = network.edges.at_place(change.cause.detail);
        result = {{}, -Wide{edge.gap}, {edge.condition()}};
        result.add(change.cause.index, 1);
        result.add(edge.to ^ 1, 1);
    } else if (change.cause.kind == Cause::propagator) {
        std::optional<Inference> own =
            network.propagators[change.cause.index].propagator->inference_behind(
                store, change.cause.detail);
        if (!own) return std::nullopt;
        result = {{}, own->limit, std::move(own->conditions)};
        for (const Term& term : own->terms) result.add(term.var, term.coefficient);
    }
    if (!result.terms.contains(change.var ^ 1) || !result.reduce()) return std::nullopt;
    return result;
}

struct Step {
    Var raised;
    Combination by;
};

// Each step was set off by the next, and the last by the first.
std::vector<Step> cycle_in(const Store& store, std::span<const Change> changes) {
    std::vector<Step> steps;
    std::map<Var, std::size_t> places;
    for (std::size_t position = changes.size(); position-- > 0;) {
        const Change& change = changes[position];
        // The other bound of the raised variable is among the terms, but is no cause of the rise.
        if (!steps.empty() && (!steps.back().by.terms.contains(change.var) ||
                               change.var == (steps.back().raised ^ 1)))
            continue;
        if (const auto [place, is_new] = places.emplace(change.var, steps.size()); !is_new)
            return {steps.begin() + static_cast<std::ptrdiff_t>(place->second), steps.end()};
        if (std::optional<Combination> by = inequality_behind(store, change)) {
            steps.push_back({change.var, std::move(*by)});
        } else {
            steps.clear();
            places.clear();
        }
    }
    return {};
}

}  // namespace

bool refute_cycle(Store& store, std::span<const Change> changes) {
    const std::vector<Step> steps = cycle_in(store, changes);
    if (steps.empty()) return true;
    Combination sum = steps.front().by;
    for (const Step& step : std::span(steps).subspan(1)) {
        if (!sum.terms.contains(step.raised)) continue;
        const Wide ours = sum.terms.at(step.raised);
        const Wide theirs = step.by.terms.at(step.raised ^ 1);
        for (auto& [var, coefficient] : sum.terms) coefficient *= theirs;
        for (const auto& [var, coefficient] : step.by.terms) sum.add(var, coefficient * ours);
        sum.limit = sum.limit * theirs + step.by.limit * ours;
        sum.conditions.insert(sum.conditions.end(), step.by.conditions.begin(),
                              step.by.conditions.end());
        if (!sum.reduce()) return true;
    }
    Wide slack = sum.limit;
    for (const auto& [var, coefficient] : sum.terms) slack -= coefficient * store.min({var});
    if (slack >= 0) return true;
    // Outside a store that explains, the cause of a step in the cycle names the constraint.
    if (!store.explains()) return store.fail(changes.back().cause);
    return store.fail([&](Explanation& why) {
        for (const Literal condition : sum.conditions) why.add(condition);
        for (const auto& [var, coefficient] : sum.terms) why.add_min({var});
    });
}

}  // namespace bt::cp
