#include "unscaled_instance.hpp"

#include <algorithm>
#include <bt/stop.hpp>

namespace knapsack {
namespace {

constexpr std::int64_t too_large = std::int64_t{1} << 62;

[[noreturn]] void refuse_size(bt::Decimal number, int places, std::uint64_t line) {
    bt::Reader::fail_at(line,
                        "with " + number.text() + " the totals pass 2^62" +
                            (places == 0 ? "; use a larger unit"
                                         : ", once they are scaled for " + std::to_string(places) +
                                               " decimal places; round the numbers"));
}

std::int64_t digits_with(int places, bt::Decimal number, std::uint64_t line) {
    const std::int64_t digits = number.with_places(places).value_or(too_large);
    if (digits >= too_large) refuse_size(number, places, line);
    return digits;
}

}  // namespace

Entry& UnscaledInstance::add(std::string_view profit, std::string_view weight) {
    if (entries_.size() == most_items)
        reader_.fail("there are more than " + std::to_string(most_items) + " items");
    if (entries_.size() % 1024 == 1023) bt::throw_if_stopped();
    entries_.push_back({marks_.read(reader_, profit, "the profit"),
                        marks_.read(reader_, weight, "the weight"), std::nullopt,
                        reader_.line_number()});
    return entries_.back();
}

void UnscaledInstance::set_capacity(std::string_view capacity, std::uint64_t line) {
    capacity_ = marks_.read(reader_, capacity, "the capacity");
    capacity_line_ = line;
}

void UnscaledInstance::settle_marks() {
    if (capacity_) marks_.settle(*capacity_, capacity_line_);
    for (Entry& entry : entries_) {
        if (entry.line % 4096 == 0) bt::throw_if_stopped();
        marks_.settle(entry.profit, entry.line);
        marks_.settle(entry.weight, entry.line);
        if (entry.quantity) marks_.settle(*entry.quantity, entry.line);
    }
}

void UnscaledInstance::remove(const std::vector<bool>& unwanted) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (!unwanted[index]) entries_[kept++] = entries_[index];
    }
    entries_.resize(kept);
}

std::vector<std::int64_t> UnscaledInstance::quantities(const Instance& instance) const {
    std::vector<std::int64_t> result;
    std::int64_t total = 0;
    for (const Entry& entry : entries_) {
        const bt::Decimal given = entry.quantity ? entry.quantity->value : bt::Decimal{1, 0};
        if (given.places != 0)
            bt::Reader::fail_at(entry.line, "the quantity is " + given.text() +
                                                "; expected a whole number, or leave the column "
                                                "out with 'ignore' in params.columns");
        const std::int64_t weight = instance.items[result.size()].weight;
        result.push_back(given.digits <= 1 || weight == 0
                             ? given.digits
                             : std::min(given.digits, instance.capacity / weight));
        if (result.back() > most_items - total)
            bt::Reader::fail_at(entry.line, "with the copies that fit, there are more than " +
                                                std::to_string(most_items) + " items");
        total += result.back();
    }
    if (std::ranges::count(result, 1) == std::ssize(result)) return {};
    return result;
}

Instance UnscaledInstance::scaled() const {
    if (options_.capacity && capacity_ && reader_.instances_read() == 0)
        bt::Reader::warn_at(0, "params.capacity replaces the capacity in the file");
    const bt::Decimal capacity = options_.capacity.value_or(capacity_.value_or(Number{}).value);
    Instance instance;
    instance.is_reinterpreted = marks_.guessed_thousands();
    instance.weight_places = capacity.places;
    for (const Entry& entry : entries_) {
        instance.profit_places = std::max(instance.profit_places, entry.profit.value.places);
        instance.weight_places = std::max(instance.weight_places, entry.weight.value.places);
    }
    instance.items.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        instance.items.push_back(
            {digits_with(instance.profit_places, entry.profit.value, entry.line),
             digits_with(instance.weight_places, entry.weight.value, entry.line)});
    }
    instance.capacity = digits_with(instance.weight_places, capacity, 0);
    bt::throw_if_stopped();
    instance.quantities = quantities(instance);
    Wide profit = 0;
    Wide weight = 0;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        profit += Wide{instance.items[index].profit} * instance.quantity_of(index);
        weight += Wide{instance.items[index].weight} * instance.quantity_of(index);
        if (profit >= too_large)
            refuse_size(entries_[index].profit.value, instance.profit_places, entries_[index].line);
        if (weight >= too_large)
            refuse_size(entries_[index].weight.value, instance.weight_places, entries_[index].line);
    }
    return instance;
}

}  // namespace knapsack
