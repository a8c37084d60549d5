#include "csv.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "tables/words.hpp"
#include "totals.hpp"

namespace knapsack {
namespace {

// What the cells of an ignored column are like.
struct Tally {
    std::int64_t words = 0, numbers = 0, first = 0;
    bool counts_up = true;

    void add(std::string_view cell) {
        const bool is_number = tables::is_number(cell);
        words += is_number ? 0 : 1;
        if (!is_number) return;
        const std::optional<std::int64_t> number = bt::parse_integer(cell);
        if (numbers == 0) first = number.value_or(0);
        counts_up &= number && *number == Wide{first} + numbers;
        ++numbers;
    }
    // A few quantities may well be 1, 2, 3, so counting up is not enough for an id.
    bool could_be_amounts(std::string_view heading, bool is_first) const {
        const bool could_be_ids =
            heading.empty() || tables::mentions(heading, "unnamed") || (is_first && numbers > 5);
        return numbers > words && !heads_identifiers(heading) && !(counts_up && could_be_ids);
    }
};

struct Header {
    const bt::Row& headings;
    std::vector<Column> columns;
    std::uint64_t line;

    std::optional<std::size_t> place_of(Column column) const {
        const auto found = std::ranges::find(columns, column);
        if (found == columns.end()) return std::nullopt;
        return static_cast<std::size_t>(found - columns.begin());
    }

    std::string title_of(std::size_t place) const {
        return headings[place].empty() ? std::to_string(place + 1) : bt::quote(headings[place]);
    }

    // For when the user has not listed the columns. Unknown numbers may be a quantity, or a limit.
    void refuse_doubts(const std::vector<Tally>& tallies) const {
        for (std::size_t place = 0; place < columns.size(); ++place) {
            const Column column = columns[place];
            if (column != Column::ignored && place_of(column) != place)
                bt::Reader::fail_at(
                    line, "the header is ambiguous: it has both " + title_of(*place_of(column)) +
                              " and " + title_of(place) + "; rename one, or set params.columns");
            if (column == Column::profit && heads_rate_by_weight(headings[place]))
                bt::Reader::fail_at(
                    line,
                    title_of(place) +
                        " is a value for each unit of weight, and bt needs that of an item; add "
                        "such a column, or name this one in params.columns");
            if (column == Column::ignored &&
                tallies[place].could_be_amounts(headings[place], place == 0))
                bt::Reader::fail_at(
                    line, "column " + title_of(place) +
                              " holds numbers, and bt does not know what they mean; to leave "
                              "it out, set params.columns=" +
                              tables::joined(columns | std::views::transform(name_of), ",") +
                              "; if it is a quantity, write that in its place");
        }
    }

    void note_columns() const {
        bt::Row parts;
        for (const Column column : columns)
            parts.push_back(title_of(parts.size()) +
                            (column == Column::ignored
                                 ? " is ignored"
                                 : std::string(" is the ") + name_of(column)));
        bt::Reader::note("read as CSV: column " + tables::joined(parts, ", "));
    }
};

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
    const Header header{headings,
                        options.columns.empty() ? columns_headed(headings) : options.columns,
                        table.line()};
    if (header.columns.size() != headings.size())
        table.fail("params.columns lists " + std::to_string(header.columns.size()) +
                   " columns and the header has " + std::to_string(headings.size()) +
                   "; write ignore for each that is of no use");
    if (!options.capacity)
        table.fail("a CSV file has no capacity; give one with --set params.capacity=N");
    const std::size_t profit = *header.place_of(Column::profit);
    const std::size_t weight = *header.place_of(Column::weight);
    const std::optional<std::size_t> quantity = header.place_of(Column::quantity);
    const std::optional<std::size_t> name = header.place_of(Column::name);
    ItemList items{tables::NumberReader(options.decimal_mark)};
    std::vector<std::string> names;
    std::vector<Label> labels;
    std::vector<Tally> tallies(headings.size());
    for (const tables::Cells& cells = table.cells(); table.next();) {
        items.add(cells[profit], cells[weight], table.line());
        if (quantity) items.add_quantity(cells[*quantity], table.line());
        if (name) names.emplace_back(cells[*name]);
        Label& label = labels.emplace_back();
        for (std::size_t place = 0; place < cells.size(); ++place) {
            if (header.columns[place] < Column::name || cells[place].empty()) continue;
            label = std::max(label, label_in(cells[place]));
            if (header.columns[place] == Column::ignored) tallies[place].add(cells[place]);
        }
    }
    if (options.columns.empty()) header.refuse_doubts(tallies);
    items.settle_marks();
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
