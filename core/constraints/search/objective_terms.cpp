#include "constraints/search/objective_terms.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "constraints/model/statements.hpp"

namespace bt::cp {
namespace {

class Expansion {
public:
    Expansion(const Formulation& model, std::span<const Value> root)
        : root_(root), is_expanded_(model.domains.size()) {
        Lists<const Comparison*>::Entries entries;
        for (const Statement& statement : model.statements) {
            const Comparison* sum = equation_in(statement);
            if (sum == nullptr) continue;
            for (const auto& [coefficient, x] : sum->addends) {
                if (max(x) - min(x) > 1) entries.emplace_back(x.var >> 1, sum);
            }
        }
        equations_ = {is_expanded_.size(), entries};
    }

    ObjectiveTerms of(View gain) {
        add(-1, gain);
        for (std::size_t done = 0; done < open_.size() && !is_too_large_; ++done) {
            const View x{2 * open_[done]};
            // Of several, the one that was stated last is likeliest to define it.
            for (const Comparison* equation : std::views::reverse(equations_[x.var >> 1])) {
                if (expand(x, *equation, done == 0)) break;
            }
        }
        ObjectiveTerms sum{clamped(constant_), {}};
        Wide size = magnitude(constant_);
        for (const auto& [index, weight] : weights_) {
            if (weight == 0 || is_too_large_) continue;
            sum.terms.push_back(
                {static_cast<Value>(magnitude(weight)), 2 * index + (weight < 0 ? 1 : 0)});
            size += magnitude(weight) * 2 * std::max(-min({2 * index}), max({2 * index}));
            is_too_large_ = size > largest_value;
        }
        return is_too_large_ ? ObjectiveTerms{} : sum;
    }

private:
    Value min(View x) const { return root_[x.var] + x.offset; }
    Value max(View x) const { return -min(-x); }

    void add(Wide weight, View x) {
        is_too_large_ |= magnitude(weight) > largest_value || magnitude(constant_) > largest_value;
        if (is_too_large_) return;
        constant_ += weight * (min(x) == max(x) ? min(x) : x.offset);
        if (min(x) == max(x)) return;
        const auto [place, is_new] = weights_.try_emplace(x.var >> 1);
        place->second += (x.var & 1) != 0 ? -weight : weight;
        if (is_new) open_.push_back(x.var >> 1);
    }

    // Below the objective itself, it must not lower the least that the terms can add up to.
    bool expand(View x, const Comparison& equation, bool is_objective) {
        const Wide weight = weights_[x.var >> 1];
        const auto is_own = [&](const auto& addend) { return addend.x.var >> 1 == x.var >> 1; };
        const auto is_expanded = [&](const auto& addend) {
            return is_expanded_[addend.x.var >> 1];
        };
        const auto& addends = equation.addends;
        // To read a long equation again for each of its variables would take quadratic time.
        constexpr std::size_t most_reread = 100'000;
        if (readings_[&equation]++ * addends.size() > most_reread) return false;
        if (weight == 0 || magnitude(weight) > largest_value ||
            std::ranges::count_if(addends, is_own) != 1 ||
            std::ranges::any_of(addends, is_expanded))
            return false;
        const auto [own, view] = *std::ranges::find_if(addends, is_own);
        if (own == 0 || weight % own != 0) return false;
        // The cost gains this multiple of the equation, which is zero.
        const Wide factor = ((view.var & 1) != 0 ? weight : -weight) / own;
        double excess = -static_cast<double>(factor) * static_cast<double>(equation.limit);
        for (const auto& [coefficient, y] : addends) {
            const double rate = static_cast<double>(factor) * static_cast<double>(coefficient);
            excess += rate * static_cast<double>((rate > 0) != (y == view) ? min(y) : max(y));
        }
        if (excess < 0 && !is_objective) return false;
        constant_ -= factor * equation.limit;
        for (const auto& [coefficient, y] : addends) add(factor * coefficient, y);
        return is_expanded_[x.var >> 1] = true;
    }

    std::span<const Value> root_;
    Lists<const Comparison*> equations_;  // by variable
    std::vector<bool> is_expanded_;
    std::map<Var, Wide> weights_;  // by variable
    std::map<const Comparison*, std::size_t> readings_;
    std::vector<Var> open_;
    Wide constant_ = 0;
    bool is_too_large_ = false;
};

}  // namespace

ObjectiveTerms objective_terms(const Formulation& model, std::span<const Value> root) {
    ObjectiveTerms sum = Expansion(model, root).of(*model.gain);
    if (sum.terms.empty()) sum = {-model.gain->offset, {{1, model.gain->var ^ 1}}};
    return sum;
}

}  // namespace bt::cp
