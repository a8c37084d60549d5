#include "item_list.hpp"

#include <algorithm>
#include <bt/reader.hpp>
#include <bt/stop.hpp>

namespace knapsack {
namespace {

using tables::Number;
constexpr std::int64_t too_large = std::int64_t{1} << 62;

int most_places(const std::vector<Number>& column, const char* what) {
    int places = 0;
    for (const Number& number : column) {
        if (!number.exact) bt::Reader::fail_at(number.line, std::string(what) + " is missing");
        places = std::max(places, number.exact->places);
    }
    return places;
}

std::int64_t digits_with(int places, const Number& number) {
    return std::min(number.exact->with_places(places).value_or(too_large), too_large);
}

void refuse_if_too_large(Wide total, const Number& number, int places) {
    if (total < too_large && digits_with(places, number) < too_large) return;
    bt::Reader::fail_at(number.line,
                        "with " + number.text() + " the totals pass 2^62" +
                            (places == 0 ? "; use a larger unit"
                                         : ", once they are scaled for " + std::to_string(places) +
                                               " decimal places; round the numbers"));
}

[[noreturn]] void refuse_quantity(const std::string& text, std::uint64_t line) {
    bt::Reader::fail_at(line,
                        "the quantity is " + text +
                            "; write a whole number, or leave the column out with 'ignore' in "
                            "params.columns");
}

std::int64_t copies_that_fit(const Number& quantity, std::int64_t weight, std::int64_t capacity) {
    if (!quantity.exact || quantity.exact->places != 0)
        refuse_quantity(quantity.exact ? quantity.text() : "empty", quantity.line);
    const std::int64_t copies = quantity.exact->digits;
    return copies <= 1 || weight == 0 ? copies : std::min(copies, capacity / weight);
}

}  // namespace

void ItemList::add(std::string_view profit, std::string_view weight, std::uint64_t line) {
    if (profits.size() == most_items)
        bt::Reader::fail_at(line, "there are more than 1,000,000 items");
    const Number empty{0, std::nullopt, line};
    profits.push_back(profit.empty() ? empty : numbers.read_amount(profit, "the profit", line));
    weights.push_back(weight.empty() ? empty : numbers.read_amount(weight, "the weight", line));
}

void ItemList::add_quantity(std::string_view cell, std::uint64_t line) {
    if (!cell.empty() && !tables::is_number(cell)) refuse_quantity(bt::quote(cell), line);
    quantities.push_back(cell.empty() ? Number{0, std::nullopt, line}
                                      : numbers.read_amount(cell, "the quantity", line));
}

void ItemList::settle_marks() {
    for (auto* column : {&profits, &weights, &quantities}) numbers.settle(*column);
}

Instance ItemList::scaled(bt::Decimal capacity) const {
    bt::throw_if_stopped();
    Instance instance;
    instance.profit_places = most_places(profits, "the profit");
    instance.weight_places = std::max(capacity.places, most_places(weights, "the weight"));
    instance.capacity = digits_with(instance.weight_places, {0, capacity});
    refuse_if_too_large(0, {0, capacity}, instance.weight_places);
    instance.items.reserve(profits.size());
    Wide profit = 0;
    Wide weight = 0;
    Wide copies = 0;
    for (std::size_t index = 0; index < profits.size(); ++index) {
        const Item item{digits_with(instance.profit_places, profits[index]),
                        digits_with(instance.weight_places, weights[index])};
        instance.items.push_back(item);
        if (!quantities.empty())
            instance.quantities.push_back(
                copies_that_fit(quantities[index], item.weight, instance.capacity));
        copies += instance.quantity_of(index);
        if (copies > most_items)
            bt::Reader::fail_at(profits[index].line,
                                "with the copies that fit, there are more than 1,000,000 items");
        profit += Wide{item.profit} * instance.quantity_of(index);
        weight += Wide{item.weight} * instance.quantity_of(index);
        refuse_if_too_large(profit, profits[index], instance.profit_places);
        refuse_if_too_large(weight, weights[index], instance.weight_places);
    }
    if (std::ranges::count(instance.quantities, 1) == std::ssize(profits))
        instance.quantities.clear();
    return instance;
}

}  // namespace knapsack
