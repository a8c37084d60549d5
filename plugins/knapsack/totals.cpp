#include "totals.hpp"

#include <algorithm>
#include <array>
#include <bt/stop.hpp>
#include <cmath>
#include <utility>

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
    double once = 0, of_copies = 0;

    void add(const Number& number, double copies) {
        once += real_of(number);
        of_copies += real_of(number) * copies;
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
                profit.is(entry.profit, exactly) || weight.is(entry.weight, exactly));
    }
};

bool sums_the_rest(std::span<const Entry> entries) {
    RowSums rest;
    for (const Entry& entry : entries.subspan(1)) rest.add(entry);
    return rest.are(entries.front());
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

std::vector<bool> find_totals(std::span<const Entry> entries, bool has_labels) {
    std::vector<bool> left_out(entries.size());
    RowSums kept;
    RowSums surely_items;  // without the rows that could be subtotals
    RowSums section;       // since the last of those
    bool warned_of_name = false;
    bool is_below_totals = false;
    for (std::size_t row = 0; row < entries.size(); ++row) {
        if (row % 4096 == 4095) bt::throw_if_stopped();
        const Entry& entry = entries[row];
        const bool is_last = row + 1 == entries.size();
        const bool sums_all = kept.are(entry) || surely_items.are(entry) ||
                              (entry.is_called_total && kept.are_after_rounding(entry));
        const bool is_sum = sums_all || section.are(entry) || (row == 0 && sums_the_rest(entries));
        // Among three bare rows, such as 1,1 and 2,2 and 3,3, a sum is likelier to be chance.
        left_out[row] = (is_sum && entry.is_called_total) ||
                        (sums_all && is_last && (has_labels || kept.rows > 2));
        if (left_out[row]) {
            bt::Reader::warn_at(
                entry.line, std::string(is_last ? "the last" : "this") +
                                " row is taken for totals and left out, since it is the sum "
                                "of other rows; if it is an item, set params.skip_totals=false");
        } else if (is_sum || (is_last && surely_items.resemble(entry)) ||
                   (entry.is_called_total && !std::exchange(warned_of_name, true))) {
            bt::Reader::warn_at(entry.line,
                                "this row is read as an item, but looks like totals; remove it if "
                                "it is a sum, or else set params.skip_totals=false");
        } else if (is_last && is_below_totals) {
            bt::Reader::warn_at(
                entry.line,
                "this row is read as an item, though it is below the totals; remove "
                "such rows if they are no items");
        }
        is_below_totals = left_out[row] ? sums_all : is_below_totals;
        if (!left_out[row]) kept.add(entry);
        if (is_sum) {
            section = {};
        } else {
            section.add(entry);
            surely_items.add(entry);
        }
    }
    return left_out;
}

}  // namespace knapsack
