#include "constraints/search/learning/cost_tables.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace bt::cp {

Value CostTable::post_steps(Builder& builder, std::vector<Term>& steps) const {
    std::vector<Value> levels = costs;
    std::ranges::sort(levels);
    levels.erase(std::ranges::unique(levels).begin(), levels.end());
    Element rank{builder.new_integer(0, std::ssize(levels) - 1), index, {}};
    for (const Value cost : costs)
        rank.items.push_back(constant(std::ranges::lower_bound(levels, cost) - levels.begin()));
    rank.post(builder, {});
    Value least = levels.front();
    for (std::size_t level = 1; level < levels.size(); ++level) {
        const View is_reached = builder.indicator(rank.result >= as_value(level));
        const Value step = levels[level] - levels[level - 1];
        least += step * is_reached.offset;
        if (is_reached.var > 1) steps.push_back({step, is_reached.var});
    }
    return least;
}

std::vector<CostTable> cost_tables(const Formulation& model, const std::map<Var, Value>& weights) {
    constexpr std::size_t most_costs = 20'000;
    constexpr Value largest = Value{1} << 40;
    std::map<std::tuple<Var, Value, std::size_t>, CostTable> by_index;
    std::set<Var> taken;
    std::size_t costs = 0;
    for (const Statement& statement : model.statements) {
        const auto* element = std::get_if<Element>(&statement.kind);
        if (element == nullptr || !statement.enforcement.is_unconditional() ||
            costs + element->items.size() > most_costs)
            continue;
        const auto& [result, index, items] = *element;
        const Var var = weights.contains(result.var) ? result.var : result.var ^ 1;
        if (!weights.contains(var)) continue;
        const Wide weight = var == result.var ? weights.at(var) : -weights.at(var);
        const auto is_small_constant = [&](View item) {
            return item.var <= 1 &&
                   magnitude(weight * (Wide{item.offset} - element->result.offset)) < largest;
        };
        if (!std::ranges::all_of(items, is_small_constant) || !taken.insert(var).second) continue;
        CostTable& table = by_index
                               .try_emplace({index.var, index.offset, items.size()},
                                            CostTable{index, std::vector<Value>(items.size()), {}})
                               .first->second;
        for (std::size_t place = 0; place < items.size(); ++place)
            table.costs[place] +=
                static_cast<Value>(weight * (items[place].offset - result.offset));
        table.terms.push_back(var);
        costs += items.size();
    }
    std::vector<CostTable> tables;
    tables.reserve(by_index.size());
    for (auto& [key, table] : by_index) tables.push_back(std::move(table));
    return tables;
}

}  // namespace bt::cp
