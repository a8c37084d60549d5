#include "unscaled_instance.hpp"

#include <algorithm>

namespace knapsack {
namespace {

constexpr std::int64_t too_large = std::int64_t{1} << 62;

}  // namespace

bt::Decimal UnscaledInstance::amount(std::string_view field, const std::string& what) const {
    const bt::Decimal number = reader_.decimal(field, what);
    if (number.digits < 0)
        reader_.fail(what + " is " + bt::quote(field) + "; it cannot be negative");
    return number;
}

void UnscaledInstance::add(std::string_view profit, std::string_view weight) {
    if (entries_.size() == most_items)
        reader_.fail("there are more than " + std::to_string(most_items) + " items");
    entries_.push_back(
        {amount(profit, "the profit"), amount(weight, "the weight"), reader_.line_number()});
}

Instance UnscaledInstance::finish(std::optional<bt::Decimal> given) const {
    if (given && capacity_ && reader_.instances_read() == 0)
        bt::Reader::warn_at(0, "params.capacity replaces the capacity in the file");
    const bt::Decimal capacity = given.value_or(capacity_.value_or(bt::Decimal{}));
    Instance instance;
    instance.weight_places = capacity.places;
    for (const Entry& entry : entries_) {
        instance.profit_places = std::max(instance.profit_places, entry.profit.places);
        instance.weight_places = std::max(instance.weight_places, entry.weight.places);
    }
    const auto scaled = [](bt::Decimal number, int places, std::int64_t& total,
                           std::uint64_t line) {
        const std::int64_t digits =
            std::min(number.with_places(places).value_or(too_large), too_large);
        total += digits;
        if (total >= too_large)
            bt::Reader::fail_at(line,
                                "with " + std::to_string(places) +
                                    " decimal places the totals pass 2^62; round the numbers");
        return digits;
    };
    Item total{0, 0};
    for (const Entry& entry : entries_) {
        instance.items.push_back(
            {scaled(entry.profit, instance.profit_places, total.profit, entry.line),
             scaled(entry.weight, instance.weight_places, total.weight, entry.line)});
    }
    scaled(capacity, instance.weight_places, instance.capacity, 0);
    return instance;
}

}  // namespace knapsack
