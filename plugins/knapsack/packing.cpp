#include "packing.hpp"

#include <algorithm>
#include <bt/table.hpp>

namespace knapsack {

Packing::Packing(const Instance& instance, std::span<const std::size_t> order,
                 std::span<const bool> choices)
    : profit{0, instance.profit_places}, weight{0, instance.weight_places} {
    for (std::size_t step = 0; step < choices.size(); ++step) {
        if (!choices[step]) continue;
        const std::size_t index = order[step];
        items.push_back(index + 1);
        profit.digits += instance.items[index].profit;
        weight.digits += instance.items[index].weight;
    }
    std::ranges::sort(items);
}

std::string packing_text(const Instance& instance, const Packing& packing) {
    const bool named = !instance.names.empty();
    std::vector<bt::Row> rows{{"item", "profit", "weight", named ? "name" : ""}};
    for (const std::size_t number : packing.items) {
        const Item& item = instance.items[number - 1];
        rows.push_back({std::to_string(number),
                        bt::Decimal{item.profit, instance.profit_places}.text(),
                        bt::Decimal{item.weight, instance.weight_places}.text(),
                        named ? instance.names[number - 1] : ""});
    }
    rows.push_back({"total", packing.profit.text(), packing.weight.text(),
                    "of " + bt::Decimal{instance.capacity, instance.weight_places}.text()});
    return bt::columns(rows, 0b1000);
}

}  // namespace knapsack
