#include "csv.hpp"

#include <algorithm>
#include <array>
#include <bt/stop.hpp>
#include <string>
#include <utility>

#include "totals.hpp"
#include "unscaled_instance.hpp"

namespace knapsack {
namespace {

std::optional<std::size_t> place_of(const CsvHeader& header, Column column) {
    const auto found = std::ranges::find(header.columns, column);
    if (found == header.columns.end()) return std::nullopt;
    return static_cast<std::size_t>(found - header.columns.begin());
}

void refuse_repeated_columns(const bt::Reader& reader, const CsvHeader& header) {
    for (std::size_t place = 0; place < header.columns.size(); ++place) {
        if (header.columns[place] == Column::ignored) continue;
        if (const std::size_t first = *place_of(header, header.columns[place]); first != place)
            reader.fail("the header is ambiguous: it has both " +
                        bt::quote(header.headings[first]) + " and " +
                        bt::quote(header.headings[place]) + "; rename one, or set params.columns");
    }
}

bool heads_identifiers(std::string_view heading) {
    constexpr auto known =
        std::to_array<std::string_view>({"id", "index", "idx", "no", "nr", "num", "number", "item",
                                         "row", "key", "code", "sku", "ref", "itemid"});
    const auto is_known = [&](const std::string& word) {
        return std::ranges::count(known, word) != 0;
    };
    const std::vector<std::string> words = words_in(heading);
    // "Number" alone may also be how many there are.
    if (words.size() == 1 && words[0].starts_with("num")) return false;
    return heading == "#" || heading.ends_with("Id") || heading.ends_with("ID") ||
           (!words.empty() && (words.back() == "id" || words.back() == "code" ||
                               std::ranges::all_of(words, is_known)));
}

bool holds_number(std::string_view cell) {
    std::string with_point(cell);
    std::ranges::replace(with_point, ',', '.');
    return bt::parse_decimal(with_point).has_value();
}

// Whether these could be other words for the columns that params.columns lists.
bool is_header_for(const bt::Row& headings, const Options& options) {
    if (!options.capacity || headings.size() != options.columns.size() ||
        headings.front().starts_with('#'))
        return false;
    for (std::size_t place = 0; place < headings.size(); ++place) {
        if (options.columns[place] != Column::ignored &&
            (headings[place].empty() || holds_number(headings[place])))
            return false;
    }
    return true;
}

// A column that bt does not know, and that the user has not told it to ignore.
struct UnknownColumn {
    std::size_t place;
    std::size_t cells = 0, numbers = 0;
    std::optional<std::int64_t> last{};
    bool counts_up = true;

    void add(const std::string& cell) {
        if (cell.empty()) return;
        ++cells;
        if (!holds_number(cell)) return;
        const std::optional<std::int64_t> number = bt::parse_integer(cell);
        counts_up &= number && (numbers == 0 || (last && *number > *last && *number - 1 == *last));
        last = number;
        ++numbers;
    }
};

class CsvReader {
public:
    CsvReader(bt::Reader& reader, const CsvHeader& header, const Options& options)
        : reader_(reader),
          header_(header),
          options_(options),
          unscaled_(reader, options),
          profit_(*place_of(header, Column::profit)),
          weight_(*place_of(header, Column::weight)),
          quantity_(place_of(header, Column::quantity)),
          name_(place_of(header, Column::name)) {
        for (std::size_t place = 0; place < header.columns.size(); ++place) {
            if (header.columns[place] == Column::ignored && options.columns.empty() &&
                !heads_identifiers(header.headings[place]))
                unknown_.push_back({place});
        }
    }

    Instance read() {
        while (const auto line = reader_.next_line()) {
            const std::uint64_t first_line = reader_.line_number();
            if (first_line % 1024 == 0) bt::throw_if_stopped();
            const bool starts_with_hash = line->starts_with('#');
            bt::Row cells = bt::read_row(reader_, *line, header_.separator);
            while (!cells.empty() && cells.back().empty()) cells.pop_back();
            if (cells.empty() || (cells.size() == 1 && cells.front().starts_with('#'))) continue;
            if (reader_.line_number() != first_line) refuse_quoted_rows(cells, first_line);
            if (starts_with_hash) refuse_comment(cells.front());
            add(cells);
        }
        unscaled_.settle_marks();
        const std::size_t rows = unscaled_.size();
        refuse_unknown_numbers();
        if (options_.skip_totals != false) remove_totals();
        if (quantity_) refuse_empty_quantity();
        Instance instance = unscaled_.scaled();
        note_columns();
        if (rows == 0) reader_.warn("no items follow the header");
        instance.names = std::move(names_);
        instance.is_reinterpreted |= unscaled_.size() != rows;
        return instance;
    }

private:
    std::string title_of(std::size_t place) const {
        const std::string& heading = header_.headings[place];
        return heading.empty() ? std::to_string(place + 1) : bt::quote(heading);
    }

    void note_columns() const {
        std::string text = "read as CSV: column ";
        for (std::size_t place = 0; place < header_.columns.size(); ++place) {
            const Column column = header_.columns[place];
            text.append(place == 0 ? "" : ", ")
                .append(title_of(place))
                .append(column == Column::ignored ? " is " : " is the ")
                .append(name_of(column));
        }
        bt::Reader::note(text);
    }

    // Two stray quotes, such as marks for inches, can make a valid cell of the rows between them.
    void refuse_quoted_rows(const bt::Row& cells, std::uint64_t first_line) const {
        const auto holds_a_row = [&](const std::string& cell) {
            const auto parts =
                bt::fields(cell.substr(0, cell.rfind('\n')), {&header_.separator, 1});
            return cell.find('\n') != std::string::npos &&
                   std::ranges::count(cell, header_.separator) + 1 >= std::ssize(header_.columns) &&
                   std::ranges::count_if(parts, holds_number) >= 2;
        };
        if (std::ranges::any_of(cells, holds_a_row))
            bt::Reader::fail_at(
                first_line, "a quote makes one item of this line and those up to " +
                                std::to_string(reader_.line_number()) +
                                ", which look like several; remove the quotes, or the line breaks");
    }

    // "#12" is a number, and "#tent" may be an item that was struck out.
    void refuse_comment(std::string_view first) const {
        if (first.size() == 1 || first[1] < '0' || first[1] > '9')
            reader_.fail(
                "this row starts with '#', so it could be a comment or an item; remove the row, or "
                "put its first cell in quotes");
    }

    void add(bt::Row& cells) {
        if (cells.size() > header_.columns.size()) {
            reader_.fail("this row has " + std::to_string(cells.size()) +
                         " cells and the header has " + std::to_string(header_.columns.size()) +
                         "; put quotes around a cell that holds the separator");
        }
        cells.resize(header_.columns.size());
        Entry& entry = unscaled_.add(cells[profit_], cells[weight_]);
        if (quantity_ && !cells[*quantity_].empty()) entry.quantity = quantity(cells[*quantity_]);
        for (UnknownColumn& column : unknown_) column.add(cells[column.place]);
        for (std::size_t place = 0; place < cells.size(); ++place) {
            if (place == profit_ || place == weight_ || place == quantity_) continue;
            entry.has_label |= !cells[place].empty();
            entry.is_called_total |= speaks_of_total(cells[place]);
            entry.is_called_average |= names_average(cells[place]);
        }
        if (name_) names_.push_back(std::move(cells[*name_]));
    }

    Number quantity(const std::string& cell) {
        if (!holds_number(cell))
            reader_.fail("the quantity is " + bt::quote(cell) +
                         "; expected a whole number, or leave the column out with 'ignore' in "
                         "params.columns");
        return unscaled_.marks().read(reader_, cell, "the quantity");
    }

    // Such a column may be a quantity, or a second limit.
    void refuse_unknown_numbers() const {
        for (const UnknownColumn& column : unknown_) {
            // A few quantities may well be 1, 2, 3.
            const std::string heading = bt::lower_case(header_.headings[column.place]);
            const bool numbers_rows =
                column.counts_up && (heading.empty() || heading.starts_with("unnamed") ||
                                     (column.place == 0 && column.numbers > 5));
            if (2 * column.numbers <= column.cells || numbers_rows) continue;
            std::string list;
            for (const Column known : header_.columns)
                list.append(list.empty() ? "" : ",") +=
                    known == Column::ignored ? "ignore" : name_of(known);
            bt::Reader::fail_at(header_line_, "column " + title_of(column.place) +
                                                  " holds numbers, and bt does not know what they "
                                                  "mean; to leave it out, set params.columns=" +
                                                  list +
                                                  "; if it is a quantity, write that in its place");
        }
    }

    void refuse_empty_quantity() const {
        const auto empty = std::ranges::find_if(unscaled_.entries(),
                                                [](const Entry& entry) { return !entry.quantity; });
        if (empty != unscaled_.entries().end())
            bt::Reader::fail_at(empty->line,
                                "the quantity is empty, which could mean 0, 1 or no limit; fill it "
                                "in, or leave the column out with 'ignore' in params.columns");
    }

    void remove_totals() {
        const std::vector<bool> totals =
            find_totals(unscaled_.entries(), options_.skip_totals == true);
        unscaled_.remove(totals);
        std::size_t kept = 0;
        for (std::size_t row = 0; row < names_.size(); ++row) {
            if (!totals[row]) names_[kept++].swap(names_[row]);
        }
        names_.resize(kept);
    }

    bt::Reader& reader_;
    const CsvHeader& header_;
    const Options& options_;
    UnscaledInstance unscaled_;
    std::size_t profit_, weight_;
    std::optional<std::size_t> quantity_, name_;
    std::vector<std::string> names_;
    std::vector<UnknownColumn> unknown_;
    std::uint64_t header_line_ = reader_.line_number();
};

}  // namespace

std::string with_wrapped_cells(bt::Reader& reader, std::string_view line) {
    constexpr std::uint64_t most_lines = 10;
    std::string text(line);
    const std::uint64_t first_line = reader.line_number();
    const std::size_t quote = text.rfind('"');
    if (std::ranges::count(text, '"') % 2 == 0 || bt::trimmed(text).starts_with('#') ||
        (quote != 0 && std::string_view(",;\t|").find(text[quote - 1]) == std::string_view::npos))
        return text;
    while (std::ranges::count(text, '"') % 2 != 0) {
        const auto more = reader.next_line();
        const auto fields = bt::fields(more.value_or(""));
        const bool is_data = !fields.empty() && bt::parse_decimal(fields.back());
        if (is_data && reader.line_number() == first_line + 1) {
            reader.put_back();
            break;
        }
        if (!more || is_data || reader.line_number() - first_line > most_lines)
            bt::Reader::fail_at(first_line, "a quote is never closed; close it or remove it");
        text.append(" ").append(*more);
    }
    return text;
}

std::optional<CsvHeader> csv_header(bt::Reader& reader, std::string_view line,
                                    const Options& options) {
    if (std::ranges::count(line, '"') % 2 != 0 ||
        (options.columns.empty() && bt::lower_case(line).find("weight") == std::string::npos))
        return std::nullopt;
    for (const char separator : {',', ';', '\t', '|'}) {
        CsvHeader header{separator, bt::read_row(reader, line, separator), {}};
        for (const std::string& heading : header.headings)
            header.columns.push_back(column_headed(heading));
        // A bare name comes first, so that "weight" is the weight even beside "weight_lb".
        const CsvHeader bare = header;
        for (std::size_t place = 0; place < header.columns.size(); ++place) {
            const Column column = column_with_unit(header.headings[place]);
            if (header.columns[place] == Column::ignored && !place_of(bare, column))
                header.columns[place] = column;
        }
        const bool is_named = place_of(header, Column::profit) && place_of(header, Column::weight);
        if (!is_named && !is_header_for(header.headings, options)) continue;
        if (!options.columns.empty()) header.columns = options.columns;
        if (header.columns.size() != header.headings.size())
            reader.fail("params.columns lists " + std::to_string(header.columns.size()) +
                        " columns and the header has " + std::to_string(header.headings.size()) +
                        "; write ignore for each that is of no use");
        refuse_repeated_columns(reader, header);
        if (const std::string& profit = header.headings[*place_of(header, Column::profit)];
            options.columns.empty() && is_rate_by_weight(profit))
            reader.fail(bt::quote(profit) +
                        " is a value for each unit of weight, and bt needs that of an item; add "
                        "such a column, or name this one in params.columns");
        return header;
    }
    return std::nullopt;
}

Instance read_csv(bt::Reader& reader, const CsvHeader& header, const Options& options) {
    return CsvReader(reader, header, options).read();
}

}  // namespace knapsack
