#include "packing.hpp"

#include <algorithm>
#include <bt/table.hpp>

#include "tables/words.hpp"

namespace knapsack {

Packing::Packing(const Instance& instance, std::span<const std::size_t> order,
                 std::span<const bool> choices)
    : profit{0, instance.profit_places}, weight{0, instance.weight_places} {
    std::size_t step = 0;
    for (const bool pack : choices) {
        const std::size_t index = order[step++];
        if (!pack) {
            while (step < order.size() && order[step] == index) ++step;  // its other copies
            continue;
        }
        items.push_back(index + 1);
        profit.digits += instance.items[index].profit;
        weight.digits += instance.items[index].weight;
    }
    std::ranges::sort(items);
}

std::string packing_text(const Instance& instance, const Packing& packing) {
    const bool named = !instance.names.empty();
    std::vector<bt::Row> rows{{"item no.", "profit", "weight", named ? "name" : ""}};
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

void draw_packing(const Instance& instance, const Packing& packing, bt::Picture& picture) {
    constexpr double width = 200;
    constexpr std::size_t most_named = 12;
    const auto weight_text = [&](std::int64_t weight) {
        return bt::Decimal{weight, instance.weight_places}.text();
    };
    picture.text({0, 0}, "profit " + packing.profit.text(), 7, bt::Tone::ink, bt::Align::start);
    picture.text({width, 0},
                 "weight " + packing.weight.text() + " of " + weight_text(instance.capacity), 7,
                 bt::Tone::ink, bt::Align::end);
    picture.box({-1, 7}, {width + 2, 26}, bt::Tone::faint);
    picture.box({0, 8}, {width, 24}, bt::Tone::paper);
    const double scale = width / static_cast<double>(std::max<std::int64_t>(1, instance.capacity));
    const auto row = [&](std::size_t y, const bt::Row& cells, bt::Tone tone) {
        picture.text({9, y}, cells[0], 6, tone, bt::Align::start);
        picture.text({36, y}, cells[1], 6, tone, bt::Align::start);
        picture.text({width - 36, y}, cells[2], 6, tone, bt::Align::end);
        picture.text({width, y}, cells[3], 6, tone, bt::Align::end);
    };
    const bool named = !instance.names.empty();
    row(43, {"item", named ? "name" : "", "profit", "weight"}, bt::Tone::faint);
    double drawn = 0;
    double filled = 0;
    for (std::size_t at = 0; at < packing.items.size(); ++at) {
        const std::size_t number = packing.items[at];
        const Item& item = instance.items[number - 1];
        filled += scale * static_cast<double>(item.weight);
        // Items that are too thin to see share a block.
        if (filled - drawn >= 0.5 || at + 1 == packing.items.size()) {
            picture.box({drawn, 8}, {filled - drawn, 24}, bt::series(at));
            if (filled - drawn > 7 + 3.5 * static_cast<double>(std::to_string(number).size()))
                picture.text({(drawn + filled) / 2, 20}, '#' + std::to_string(number), 6);
            drawn = filled;
        }
        if (at >= most_named) continue;
        const std::size_t y = 53 + 10 * at;
        picture.box({0, y - 3}, {6, 6}, bt::series(at));
        row(y,
            {'#' + std::to_string(number),
             named ? tables::shortened(instance.names[number - 1], 26) : "",
             bt::Decimal{item.profit, instance.profit_places}.text(), weight_text(item.weight)},
            bt::Tone::ink);
    }
    if (packing.items.size() > most_named)
        picture.text({9, 53 + 10 * most_named},
                     "and " + std::to_string(packing.items.size() - most_named) + " more", 6,
                     bt::Tone::faint, bt::Align::start);
}

}  // namespace knapsack
