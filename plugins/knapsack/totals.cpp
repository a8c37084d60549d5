#include "totals.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <cmath>

#include "tables/words.hpp"

namespace knapsack {
namespace {

// Shares of a sum: what floating point may lose, and what a spreadsheet's rounding may.
constexpr double exactly = 1e-9;
constexpr double roughly = 0.02;

struct SheetRow {
    const tables::Number &profit, &weight;
    double copies;
    Label label;
};

// A sheet may add up a column as it stands, or times the quantities, or not at all.
struct ColumnSum {
    double once = 0, of_copies = 0, greatest = 0;

    void add(double number, double copies) {
        once += number;
        of_copies += number * copies;
        greatest = std::max(greatest, number);
    }
    bool is(const tables::Number& number, double share) const {
        return !number.exact || std::abs(number.real - once) <= share * once ||
               std::abs(number.real - of_copies) <= share * of_copies;
    }
    // A sheet shows rounded numbers, and adds up the true ones.
    bool is_after_rounding(const tables::Number& number, int rows) const {
        return !number.exact ||
               std::abs(number.real - once) <=
                   std::min((rows + 1) * std::pow(10.0, -number.exact->places) / 2, 0.05 * once);
    }
};

struct RowSums {
    ColumnSum profit, weight;
    int rows = 0;

    void add(const SheetRow& row) {
        profit.add(row.profit.real, row.copies);
        weight.add(row.weight.real, row.copies);
        ++rows;
    }
    // Two like items are no sum, unless the second is called one.
    bool are(const SheetRow& row) const {
        const bool is_called_one =
            row.label == Label::total && row.profit.exact && row.weight.exact;
        return rows >= (is_called_one ? 1 : 2) && profit.once > 0 &&
               profit.is(row.profit, exactly) && weight.is(row.weight, exactly);
    }
    bool are_after_rounding(const SheetRow& row) const {
        return rows >= 2 && profit.once > 0 && profit.is_after_rounding(row.profit, rows) &&
               weight.is_after_rounding(row.weight, rows);
    }
    bool resemble(const SheetRow& row) const {
        return rows >= 3 && row.profit.exact && row.weight.exact && profit.once > 0 &&
               weight.once > 0 &&
               ((profit.is(row.profit, roughly) && weight.is(row.weight, roughly)) ||
                (row.label == Label::none &&
                 (profit.is(row.profit, exactly) || weight.is(row.weight, exactly))));
    }
    // Totals that are out of date still do.
    bool are_each_within(const SheetRow& row) const {
        return profit.greatest <= row.profit.real && weight.greatest <= row.weight.real;
    }
};

}  // namespace

Label label_in(std::string_view cell) {
    if (tables::mentions(cell,
                         "total totals subtotal sum sums summe gesamt totaal totale suma somme"))
        return Label::total;
    if (cell.size() <= 8 &&
        tables::is_among(bt::lower_case(bt::before(cell, ":")), "average avg mean median"))
        return Label::average;
    return cell.empty() ? Label::none : Label::other;
}

std::vector<bool> find_totals(const ItemList& items, std::span<const Label> labels,
                              bool skips_doubtful) {
    const auto row_at = [&](std::size_t at) {
        const bool has_quantity = !items.quantities.empty() && items.quantities[at].exact;
        return SheetRow{items.profits[at], items.weights[at],
                        has_quantity ? items.quantities[at].real : 1, labels[at]};
    };
    const bool has_labels = std::ranges::count(labels, Label::none) != std::ssize(labels);
    RowSums after_first;
    for (std::size_t at = 1; at < labels.size(); ++at) after_first.add(row_at(at));
    RowSums kept;
    RowSums surely_items;  // without the rows that could be subtotals
    RowSums section;       // since the last of those
    bool is_below_totals = false;
    std::vector<bool> left_out(labels.size());
    for (std::size_t at = 0; at < labels.size(); ++at) {
        if (at % 4096 == 4095) bt::throw_if_stopped();
        const SheetRow row = row_at(at);
        const bool is_last = at + 1 == labels.size();
        const bool is_called_total = row.label == Label::total;
        const bool sums_all = kept.are(row) || surely_items.are(row) ||
                              (is_called_total && kept.are_after_rounding(row));
        const RowSums& summed = at == 0 ? after_first : sums_all ? kept : section;
        const bool is_sum = (row.profit.exact || row.weight.exact) && (sums_all || summed.are(row));
        // A sum of two rows, such as 1,1 and 2,2 and 3,3, is likely to be chance.
        const bool is_doubtful =
            (is_sum &&
             (summed.rows > 2 || (has_labels && (is_last || row.label == Label::none)))) ||
            row.label == Label::average || (is_last && surely_items.resemble(row)) ||
            (is_called_total && section.are_each_within(row));
        const bool is_sure = is_sum && is_called_total;
        if (is_doubtful && !is_sure && !skips_doubtful)
            bt::Reader::fail_at(row.profit.line,
                                "this row could be an item, or the totals of other rows; set "
                                "params.skip_totals to false for an item, or to true for totals");
        left_out[at] = is_sure || is_doubtful;
        if (left_out[at]) {
            bt::Reader::note("line " + std::to_string(row.profit.line) +
                             " is totals, and is left out");
            is_below_totals = sums_all;
        } else if (is_last && is_below_totals && !skips_doubtful) {
            bt::Reader::fail_at(row.profit.line,
                                "this row is below the totals, so it may be no item; remove such "
                                "rows, or set params.skip_totals=true to read them as items");
        } else {
            kept.add(row);
        }
        if (is_sum || left_out[at]) {
            section = {};
        } else {
            section.add(row);
            surely_items.add(row);
        }
    }
    return left_out;
}

}  // namespace knapsack
