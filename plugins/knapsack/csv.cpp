#include "csv.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "tables/words.hpp"
#include "totals.hpp"

namespace knapsack {
namespace {

// A column that bt does not know, and that the user has not told it to ignore.
struct UnknownColumn {
    std::size_t place;
    std::int64_t cells = 0, numbers = 0, first = 0;
    bool counts_up = true;

    void add(std::string_view cell) {
        cells += cell.empty() ? 0 : 1;
        if (!tables::is_number(cell)) return;
        const std::optional<std::int64_t> number = bt::parse_integer(cell);
        if (numbers == 0) first = number.value_or(0);
        counts_up &= number && *number == Wide{first} + numbers;
        ++numbers;
    }
    // A few quantities may well be 1, 2, 3, so counting up is not enough for an id.
    bool could_hold_amounts(std::string_view heading) const {
        const bool could_be_ids =
            heading.empty() || tables::mentions(heading, "unnamed") || (place == 0 && numbers > 5);
        return 2 * numbers > cells && !(counts_up && could_be_ids);
    }
};

class Header {
public:
    Header(const tables::Table& table, const bt::Row& headings, const Options& options)
        : headings_(headings),
          columns_(options.columns.empty() ? columns_headed(headings) : options.columns),
          line_(table.line()) {
        if (columns_.size() != headings.size())
            table.fail("params.columns lists " + std::to_string(columns_.size()) +
                       " columns and the header has " + std::to_string(headings.size()) +
                       "; write ignore for each that is of no use");
        if (!options.columns.empty()) return;
        for (std::size_t place = 0; place < columns_.size(); ++place) {
            const Column column = columns_[place];
            if (column != Column::ignored && place_of(column) != place)
                table.fail("the header is ambiguous: it has both " + title_of(*place_of(column)) +
                           " and " + title_of(place) + "; rename one, or set params.columns");
            if (column == Column::profit && heads_rate_by_weight(headings[place]))
                table.fail(title_of(place) +
                           " is a value for each unit of weight, and bt needs that of an item; add "
                           "such a column, or name this one in params.columns");
            if (column == Column::ignored && !heads_identifiers(headings[place]))
                unknown_.push_back({place});
        }
    }

    std::optional<std::size_t> place_of(Column column) const {
        const auto found = std::ranges::find(columns_, column);
        if (found == columns_.end()) return std::nullopt;
        return static_cast<std::size_t>(found - columns_.begin());
    }

    // Reads the cells that are no amounts.
    Label read_label(const tables::Cells& cells) {
        for (UnknownColumn& column : unknown_) column.add(cells[column.place]);
        Label label = Label::none;
        for (std::size_t place = 0; place < cells.size(); ++place) {
            if (columns_[place] >= Column::name) label = std::max(label, label_in(cells[place]));
        }
        return label;
    }

    // Such a column may be a quantity, or a second limit.
    void refuse_unknown_numbers() const {
        for (const UnknownColumn& column : unknown_) {
            if (!column.could_hold_amounts(headings_[column.place])) continue;
            bt::Reader::fail_at(line_,
                                "column " + title_of(column.place) +
                                    " holds numbers, and bt does not know what they mean; to leave "
                                    "it out, set params.columns=" +
                                    tables::joined(columns_ | std::views::transform(name_of), ",") +
                                    "; if it is a quantity, write that in its place");
        }
    }

    void note_columns() const {
        bt::Row parts;
        for (const Column column : columns_)
            parts.push_back(title_of(parts.size()) +
                            (column == Column::ignored
                                 ? " is ignored"
                                 : std::string(" is the ") + name_of(column)));
        bt::Reader::note("read as CSV: column " + tables::joined(parts, ", "));
    }

private:
    std::string title_of(std::size_t place) const {
        return headings_[place].empty() ? std::to_string(place + 1) : bt::quote(headings_[place]);
    }

    const bt::Row& headings_;
    std::vector<Column> columns_;
    std::uint64_t line_;
    std::vector<UnknownColumn> unknown_;
};

tables::Number quantity_in(std::string_view cell, const tables::Table& table, ItemList& items) {
    if (cell.empty()) return {0, std::nullopt, table.line()};
    if (!tables::is_number(cell))
        table.fail(
            "the quantity is " + bt::quote(cell) +
            "; write a whole number, or leave the column out with 'ignore' in params.columns");
    return items.numbers.read_amount(cell, "the quantity", table.line());
}

void remove_rows(auto& column, const std::vector<bool>& is_unwanted) {
    std::size_t kept = 0;
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (!is_unwanted[row]) std::swap(column[kept++], column[row]);
    }
    column.resize(kept);
}

}  // namespace

bool is_csv_header(const bt::Row& headings, const Options& options) {
    const std::vector<Column> named = columns_headed(headings);
    if (std::ranges::count(named, Column::profit) != 0 &&
        std::ranges::count(named, Column::weight) != 0)
        return true;
    const auto could_name = [](const std::string& heading, Column column) {
        return column == Column::ignored || (!heading.empty() && !tables::is_number(heading));
    };
    return options.capacity && !headings.front().starts_with('#') &&
           std::ranges::equal(headings, options.columns, could_name);
}

Instance read_csv(tables::Table& table, const bt::Row& headings, const Options& options) {
    Header header(table, headings, options);
    if (!options.capacity)
        table.fail("a CSV file has no capacity; give one with --set params.capacity=N");
    const std::size_t profit = *header.place_of(Column::profit);
    const std::size_t weight = *header.place_of(Column::weight);
    const std::optional<std::size_t> quantity = header.place_of(Column::quantity);
    const std::optional<std::size_t> name = header.place_of(Column::name);
    ItemList items{tables::NumberReader(options.decimal_mark)};
    std::vector<std::string> names;
    std::vector<Label> labels;
    for (const tables::Cells& cells = table.cells(); table.next();) {
        items.add(cells[profit], cells[weight], table.line());
        if (quantity) items.quantities.push_back(quantity_in(cells[*quantity], table, items));
        if (name) names.emplace_back(cells[*name]);
        labels.push_back(header.read_label(cells));
    }
    items.settle_marks();
    header.refuse_unknown_numbers();
    if (options.skip_totals != false) {
        const std::vector<bool> totals = find_totals(items, labels, options.skip_totals == true);
        for (auto* column : {&items.profits, &items.weights, &items.quantities})
            remove_rows(*column, totals);
        remove_rows(names, totals);
    }
    Instance instance = items.scaled(*options.capacity);
    instance.names = std::move(names);
    header.note_columns();
    if (labels.empty()) table.warn("no items follow the header");
    return instance;
}

}  // namespace knapsack
