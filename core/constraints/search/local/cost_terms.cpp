#include "constraints/search/local/cost_terms.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace bt::cp {

CostTerms::CostTerms(const Formulation& model, const Store& root,
                     const std::function<bool(Var)>& is_understood)
    : costs_(model.domains.size()) {
    if (!model.gain || root.is_fixed(*model.gain)) return;
    add(-1, model.gain->var);
    std::multimap<Var, const Statement*> equations;
    for (const Statement& statement : model.statements) {
        const auto* sum = std::get_if<Comparison>(&statement.kind);
        if (sum == nullptr || sum->relation != Relation::equal ||
            !statement.enforcement.is_unconditional())
            continue;
        for (const auto& [coefficient, x] : sum->addends) {
            if (coefficient != 0 && !root.is_fixed(x) && !is_understood(x.var))
                equations.emplace(x.var >> 1, &statement);
        }
    }
    std::set<const Statement*> used;
    for (std::vector<Var> open{model.gain->var >> 1}; !open.empty();) {
        const Var index = open.back();
        open.pop_back();
        // Of several, the one that was stated last is likeliest to define it.
        const Statement* definition = nullptr;
        for (auto [each, end] = equations.equal_range(index); each != end; ++each)
            definition = used.contains(each->second) ? definition : each->second;
        if (definition == nullptr || costs_[index] == 0) continue;
        const auto& addends = std::get<Comparison>(definition->kind).addends;
        const auto is_own = [&](const auto& addend) { return addend.x.var >> 1 == index; };
        if (std::ranges::count_if(addends, is_own) != 1) continue;
        used.insert(definitions_.emplace_back(definition));
        const auto [own, defined] = *std::ranges::find_if(addends, is_own);
        const double factor = -take(defined) / static_cast<double>(own);
        for (const auto& [coefficient, x] : addends) {
            if (x.var >> 1 == index || root.is_fixed(x)) continue;
            add(factor * static_cast<double>(coefficient), x.var);
            open.push_back(x.var >> 1);
        }
    }
}

double CostTerms::take(View x) {
    const double cost = cost_of(x);
    costs_[x.var >> 1] = 0;
    return cost;
}

bool CostTerms::empty() const {
    return std::ranges::all_of(costs_, [](double cost) { return cost == 0; });
}

}  // namespace bt::cp
