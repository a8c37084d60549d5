#include "totals.hpp"

#include <algorithm>
#include <array>
#include <bt/stop.hpp>
#include <cmath>
#include <ranges>
#include <string>

#include "columns.hpp"

namespace knapsack {
namespace {

// Shares of a sum: what floating point may lose, and what a spreadsheet's rounding may.
constexpr double exactly = 1e-9;
constexpr double roughly = 0.02;

double real_of(const Number& number) {
    double unit = 1;
    for (int place = 0; place < number.value.places; ++place) unit *= 10;
    return static_cast<double>(number.value.digits) / unit;
}

// A sheet may add up a column as it stands, or times the quantities.
struct ColumnSum {
    double once = 0, of_copies = 0, greatest = 0;

    void add(const Number& number, double copies) {
        once += real_of(number);
        of_copies += real_of(number) * copies;
        greatest = std::max(greatest, real_of(number));
    }
    bool is(const Number& number, double share) const {
        const auto is_near = [&](double sum) {
            return std::abs(real_of(number) - sum) <= share * sum;
        };
        return is_near(once) || is_near(of_copies);
    }
    bool is_after_rounding(const Number& number, std::size_t rows) const {
        const double last_digit = real_of({{1, number.value.places}});
        return std::abs(real_of(number) - once) <=
               std::min(static_cast<double>(rows + 1) * last_digit / 2, 0.05 * once);
    }
};

struct RowSums {
    ColumnSum profit, weight;
    std::size_t rows = 0;

    void add(const Entry& entry) {
        const double copies = entry.quantity ? real_of(*entry.quantity) : 1;
        profit.add(entry.profit, copies);
        weight.add(entry.weight, copies);
        ++rows;
    }
    // Two like items are no sum, unless the second is called one.
    bool are(const Entry& entry) const {
        return rows >= (entry.is_called_total ? 1U : 2U) && profit.once > 0 &&
               profit.is(entry.profit, exactly) && weight.is(entry.weight, exactly);
    }
    // A sheet shows rounded numbers, and adds up the true ones.
    bool are_after_rounding(const Entry& entry) const {
        return rows >= 2 && profit.once > 0 && profit.is_after_rounding(entry.profit, rows) &&
               weight.is_after_rounding(entry.weight, rows);
    }
    bool resemble(const Entry& entry) const {
        return rows >= 3 && profit.once > 0 && weight.once > 0 &&
               ((profit.is(entry.profit, roughly) && weight.is(entry.weight, roughly)) ||
                (!entry.has_label &&
                 (profit.is(entry.profit, exactly) || weight.is(entry.weight, exactly))));
    }
    // Totals that are out of date still do.
    bool are_each_within(const Entry& entry) const {
        return profit.greatest <= real_of(entry.profit) && weight.greatest <= real_of(entry.weight);
    }
};

bool sums_the_rest(std::span<const Entry> entries) {
    RowSums rest;
    for (const Entry& entry : entries.subspan(1)) rest.add(entry);
    return rest.are(entries.front());
}

[[noreturn]] void refuse_rows(const std::vector<std::uint64_t>& lines) {
    std::string others;
    for (const std::uint64_t line : lines | std::views::drop(1) | std::views::take(10))
        others.append(others.empty() ? "" : ", ") += std::to_string(line);
    if (lines.size() > 11) others += " and more";
    bt::Reader::fail_at(lines.front(),
                        "this row could be an item, or the totals of other rows" +
                            (others.empty() ? "" : ", and so could line " + others) +
                            "; set params.skip_totals to false for an item, or to true for totals");
}

}  // namespace

bool speaks_of_total(std::string_view cell) {
    constexpr std::array<std::string_view, 11> known{"total",  "totals", "subtotal", "sum",
                                                     "sums",   "summe",  "gesamt",   "totaal",
                                                     "totale", "suma",   "somme"};
    return std::ranges::any_of(words_in(cell), [&](const std::string& word) {
        return std::ranges::find(known, word) != known.end();
    });
}

bool names_average(std::string_view cell) {
    if (cell.size() > 8) return false;
    const std::string word = bt::lower_case(bt::before(cell, ":"));
    return word == "average" || word == "avg" || word == "mean" || word == "median";
}

std::vector<bool> find_totals(std::span<const Entry> entries, bool skips_doubtful) {
    const bool has_labels = std::ranges::any_of(entries, &Entry::has_label);
    std::vector<bool> left_out(entries.size());
    std::vector<std::uint64_t> doubtful_lines;
    RowSums kept;
    RowSums surely_items;  // without the rows that could be subtotals
    RowSums section;       // since the last of those
    bool is_below_totals = false;
    for (std::size_t row = 0; row < entries.size(); ++row) {
        if (row % 4096 == 4095) bt::throw_if_stopped();
        const Entry& entry = entries[row];
        const bool is_last = row + 1 == entries.size();
        const bool sums_all = kept.are(entry) || surely_items.are(entry) ||
                              (entry.is_called_total && kept.are_after_rounding(entry));
        const bool is_sum = sums_all || section.are(entry) || (row == 0 && sums_the_rest(entries));
        const bool is_plain = is_sum && entry.is_called_total;
        // A sum of two rows, such as 1,1 and 2,2 and 3,3, is likely to be chance.
        const bool is_unlikely_sum =
            is_sum &&
            (row == 0 ? entries.size() > 3 : section.rows > 2 || (sums_all && kept.rows > 2));
        const bool is_doubtful = is_unlikely_sum || entry.is_called_average ||
                                 (is_sum && has_labels && (is_last || !entry.has_label)) ||
                                 (is_last && surely_items.resemble(entry)) ||
                                 (entry.is_called_total && section.are_each_within(entry));
        left_out[row] = is_plain || is_doubtful;
        if (is_doubtful && !is_plain) doubtful_lines.push_back(entry.line);
        if (left_out[row] && (is_plain || skips_doubtful))
            bt::Reader::note("line " + std::to_string(entry.line) + " is totals, and is left out");
        if (is_last && is_below_totals && !left_out[row] && !skips_doubtful &&
            doubtful_lines.empty())
            bt::Reader::fail_at(entry.line,
                                "this row is below the totals, so it may be no item; remove such "
                                "rows, or set params.skip_totals=true to read them as items");
        is_below_totals = left_out[row] ? sums_all : is_below_totals;
        if (!left_out[row]) kept.add(entry);
        if (is_sum || left_out[row]) {
            section = {};
        } else {
            section.add(entry);
            surely_items.add(entry);
        }
    }
    if (!doubtful_lines.empty() && !skips_doubtful) refuse_rows(doubtful_lines);
    return left_out;
}

}  // namespace knapsack
