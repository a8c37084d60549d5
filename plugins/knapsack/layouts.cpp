#include "layouts.hpp"

#include <algorithm>
#include <string>

#include "csv.hpp"
#include "tables/words.hpp"

namespace knapsack {
namespace {

using tables::is_number;
using tables::Role;

constexpr const char* no_known_layout =
    "this is in no known layout: expected 'N CAPACITY', 'N', 'n N', or a CSV header naming profit "
    "or value, and weight; for a header in other words, set params.columns and params.capacity";
constexpr const char* other_layouts =
    "if the file starts with the capacity or with an item, set params.layout to capacity-first or "
    "items";

class LayoutReader {
public:
    LayoutReader(bt::Reader& reader, const Options& options)
        : table_(reader, {.has_decimal_commas = true}),
          options_(options),
          items_{tables::NumberReader(options.decimal_mark)} {}

    std::optional<Instance> read() {
        if (!table_.skip_titles(no_known_layout, [&] { return role_of_row(); }))
            return std::nullopt;
        if (!headings_.empty()) return read_csv(table_, headings_, options_);
        const bool is_first = table_.reader().instances_read() == 0;
        const bool is_pisinger = !is_number(cells_[0]);
        if (cells_.size() > 2 || (!is_first && !is_pisinger)) table_.fail(no_known_layout);
        const std::string layout = is_pisinger                  ? read_pisinger()
                                   : options_.layout == "items" ? read_bare_items()
                                                                : read_counted_items();
        if (is_first) bt::Reader::note("read in " + layout + ", with each item as '" + form_ + "'");
        items_.numbers.settle({&capacity_, 1});
        items_.settle_marks();
        if (is_first && options_.capacity && capacity_.exact)
            bt::Reader::warn_at(0, "params.capacity replaces the capacity in the file");
        return items_.scaled(options_.capacity ? *options_.capacity : *capacity_.exact);
    }

private:
    Role role_of_row() {
        const auto accepts = [&](const bt::Row& headings) {
            if (is_csv_header(headings, options_)) headings_ = headings;
            return !headings_.empty();
        };
        if (table_.take_header(accepts)) return Role::header;
        const bool names_columns = look_for_order();
        if (cells_.size() == 2 && bt::lower_case(cells_[0]) == "n" && is_number(cells_[1]))
            return Role::header;
        if (!cells_.empty() && std::ranges::all_of(cells_, is_number)) return Role::data;
        return names_columns ? Role::heading : Role::title;
    }

    // True if the line names the columns and nothing else.
    bool look_for_order() {
        const std::optional<NamedOrder> order = order_named(table_.row().text);
        if (order && (order->is_certain || !named_order_ || !named_order_->is_certain)) {
            named_order_ = order;
            order_line_ = table_.line();
        }
        return order && order->is_certain;
    }

    // Comments may name the columns right above the first item.
    void next_below_comments() {
        while (table_.next_line() && cells_.empty()) look_for_order();
    }

    bool is_weight_first() const {
        if (options_.columns.size() > 2)
            bt::Reader::fail_at(0,
                                "in a file with no CSV header, params.columns must be "
                                "profit,weight or weight,profit");
        if (!options_.columns.empty()) return options_.columns.front() == Column::weight;
        if (!named_order_ || named_order_->first == Column::profit) return false;
        if (named_order_->is_certain) return true;
        bt::Reader::fail_at(order_line_,
                            "this line names the weight first, and the usual order has the profit "
                            "first; set params.columns to weight,profit or profit,weight");
    }

    // From the current row, and with no count to the end. With more than two columns, the first
    // is an index that rises by one.
    void read_items(std::optional<std::int64_t> count, std::size_t columns) {
        const bool is_swapped = is_weight_first();
        const std::size_t first = columns > 2 ? 1 : 0;
        form_ = std::string(columns > 2 ? "index " : "") +
                (is_swapped ? "weight profit" : "profit weight") + (columns > 3 ? " packed" : "");
        std::int64_t first_index = 0;
        for (std::int64_t item = 0; count ? item < *count : !cells_.empty();
             ++item, table_.next()) {
            if (cells_.size() != columns)
                table_.refuse(
                    (count ? std::to_string(*count) + ' ' : "") + "items, each as '" + form_ + "'",
                    cells_.empty() && columns == 2 ? other_layouts : "");
            if (first == 1 && item == 0)
                first_index = table_.integer(cells_[0], "the first item's index", 0, 1);
            if (first == 1 && bt::parse_integer(cells_[0]) != first_index + item)
                table_.refuse("item " + std::to_string(first_index + item) + " as '" + form_ + "'");
            items_.add(cells_[is_swapped ? first + 1 : first],
                       cells_[is_swapped ? first : first + 1], table_.line());
        }
    }

    std::int64_t read_count(std::string_view cell) const {
        if (bt::parse_integer(cell) > most_items)
            table_.fail("the number of items is " + bt::quote(cell) +
                        ", and the most is 1,000,000; " + other_layouts);
        return table_.integer(cell, "the number of items", 0, most_items);
    }

    void read_capacity(std::string_view cell) {
        capacity_ = items_.numbers.read_amount(cell, "the capacity", table_.line());
    }

    // Each of these returns the layout's name.
    const char* read_bare_items() {
        if (!options_.capacity)
            table_.fail(
                "the layout 'items' has no capacity; give one with --set params.capacity=N");
        read_items(std::nullopt, 2);
        return "the layout of items alone";
    }

    // The capacity is beside the count, or below it (kplib), or last (Jooken).
    const char* read_counted_items() {
        std::int64_t count = 0;
        const auto read_size = [&](std::string_view cell, bool comes_first) {
            if (comes_first == (options_.layout == "capacity-first")) return read_capacity(cell);
            count = read_count(cell);
        };
        const bool is_plain = cells_.size() == 2;
        read_size(cells_[0], true);
        if (!is_plain) {
            next_below_comments();
            table_.join_decimal_comma();
        }
        const bool is_jooken = !is_plain && cells_.size() != 1 && !capacity_.exact;
        if (is_jooken) {
            read_items(count, 3);
            table_.join_decimal_comma();
            if (cells_.size() != 1) table_.refuse("the capacity");
            read_capacity(cells_[0]);
            table_.next();
        } else {
            if (!is_plain && cells_.size() != 1) table_.refuse("the number of items");
            read_size(cells_.back(), false);
            next_below_comments();
            read_items(count, 2);
            skip_known_solution();
        }
        if (!cells_.empty())
            table_.fail("the first line says " + std::to_string(count) +
                        " items, but the file goes on; " + other_layouts);
        return is_plain ? "the plain layout" : is_jooken ? "Jooken's layout" : "the kplib layout";
    }

    void skip_known_solution() {
        const auto is_flag = [](std::string_view cell) { return cell == "0" || cell == "1"; };
        if (cells_.empty() || cells_.size() != items_.profits.size() ||
            !std::ranges::all_of(cells_, is_flag))
            return;
        bt::Reader::note("line " + std::to_string(table_.line()) +
                         " is taken for a known solution, and is ignored");
        table_.next();
    }

    const char* read_pisinger() {
        const std::int64_t count = read_count(cells_[1]);
        if (!table_.next() || cells_.size() != 2 || bt::lower_case(cells_[0]) != "c")
            table_.refuse("'c CAPACITY'");
        read_capacity(cells_[1]);
        while (table_.next() && !is_number(cells_[0]) && !cells_[0].starts_with("--")) {
            if (!look_for_order() && !tables::is_among(bt::lower_case(cells_[0]), "z time"))
                table_.warn("the line labelled " + bt::quote(cells_[0]) + " is ignored");
        }
        read_items(count, 4);
        if (!cells_.empty() && table_.row().text.find("--") == std::string_view::npos)
            table_.refuse("'-----' after " + std::to_string(count) + " items");
        return "Pisinger's layout (z, time and packed are ignored)";
    }

    tables::Table table_;
    const tables::Cells& cells_ = table_.cells();
    const Options& options_;
    bt::Row headings_;  // of a CSV file
    std::optional<NamedOrder> named_order_;
    std::uint64_t order_line_ = 0;
    std::string form_;  // of an item's line
    ItemList items_;
    tables::Number capacity_;
};

}  // namespace

std::optional<Instance> read_layout(bt::Reader& reader, const Options& options) {
    return LayoutReader(reader, options).read();
}

}  // namespace knapsack
