#include "coordinates.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "distances.hpp"
#include "scaling.hpp"
#include "tables/words.hpp"

namespace tsptw {
namespace {

constexpr std::array column_names{"number", "x", "y", "demand", "ready", "due", "service", "name"};

// The columns that a header's words name, in order and each once.
std::vector<Column> columns_named(std::string_view text) {
    // How a word for each column starts. A full stop stands for the end of the word.
    constexpr std::array starts{"cust no id num",
                                "x. xco",
                                "y. yco",
                                "dem",
                                "ready earl open start",
                                "due late clos end",
                                "serv stay",
                                "name. label. city. address."};
    std::vector<Column> named;
    for (const std::string& word : tables::words_in(text)) {
        const auto* found = std::ranges::find_if(starts, [&](std::string_view list) {
            return std::ranges::any_of(bt::fields(list), [&](std::string_view start) {
                return (word + '.').starts_with(start);
            });
        });
        const auto column = static_cast<Column>(found - starts.begin());
        if (found != starts.end() && std::ranges::count(named, column) == 0)
            named.push_back(column);
    }
    return named;
}

bool has(const std::vector<Column>& columns, Column column) {
    return std::ranges::count(columns, column) != 0;
}

// Its first cell may be a name, or a slip.
bool is_node(const tables::Cells& cells, const std::vector<Column>& columns) {
    return has(columns, Column::name) || tables::is_number(cells[0]) ||
           std::ranges::count_if(cells, tables::is_number) + 1 >= std::ssize(columns);
}

class Nodes {
public:
    Nodes(tables::Table& table, const std::vector<Column>& columns, const Options& options) {
        for (const Column column : columns)
            form_.append(form_.empty() ? "" : " ") +=
                column_names[static_cast<std::size_t>(column)];
        tables::NumberReader numbers(options.decimal_mark);
        const tables::Cells& cells = table.cells();
        for (; !cells.empty() && bt::lower_case(cells[0]) != "eof"; table.next()) {
            if (!is_node(cells, columns)) {
                table.put_back();
                break;
            }
            // The last line of Dumas's files is 999, with nothing or zeros after it.
            has_end_mark_ = cells[0] == "999" && size() != 0 &&
                            std::all_of(cells.begin() + 1, cells.end(), [](std::string_view cell) {
                                return cell.find_first_not_of("0.,") == std::string_view::npos;
                            });
            if (has_end_mark_) break;
            if (cells.size() != columns.size())
                table.refuse("a node as '" + form_ + "'",
                             cells.size() > columns.size() ? "remove any other column" : "");
            if (size() == most_nodes) table.fail("there are more than 256 nodes");
            nodes_.emplace_back().fill({0, bt::Decimal{}, table.line()});
            for (std::size_t at = 0; at < cells.size(); ++at)
                read_cell(table, numbers, cells[at], columns[at]);
        }
        for (auto& node : nodes_) numbers.settle(node);
    }

    std::size_t size() const { return nodes_.size(); }
    bool has_end_mark() const { return has_end_mark_; }
    const std::string& form() const { return form_; }

    // 0 if there is no such column.
    const Number& at(std::size_t node, Column column) const {
        return nodes_[node][static_cast<std::size_t>(column)];
    }

    // The first that is not 0.
    const Number* first_in(Column column) const {
        for (std::size_t node = 0; node < size(); ++node) {
            if (at(node, column).real != 0) return &at(node, column);
        }
        return nullptr;
    }

    // The travel times, and then each node's window.
    std::vector<Number> times(const auto& travel_time) const {
        std::vector<Number> all;
        for (std::size_t from = 0; from < size(); ++from) {
            for (std::size_t to = 0; to < size(); ++to)
                all.push_back(from == to ? Number{0, bt::Decimal{}} : travel_time(from, to));
        }
        for (std::size_t node = 0; node < size(); ++node)
            all.insert(all.end(), {at(node, Column::earliest), at(node, Column::latest)});
        return all;
    }

private:
    void read_cell(const tables::Table& table, tables::NumberReader& numbers, std::string_view cell,
                   Column column) {
        if (column == Column::name) return;
        const auto place = static_cast<std::size_t>(column);
        const std::string what = std::string("the column '") + column_names[place] + "'";
        const double real = (nodes_.back()[place] = numbers.read(cell, what, table.line())).real;
        if (column != Column::latest && std::abs(real) > 1e9)
            table.fail(what + " is " + bt::quote(cell) + "; expected at most 1,000,000,000");
        if (column == Column::service && real < 0)
            table.fail(what + " is " + bt::quote(cell) + "; it cannot be negative");
    }

    std::vector<std::array<Number, column_names.size()>> nodes_;
    std::string form_;  // of a node's line
    bool has_end_mark_ = false;
};

Number sum_of(bt::Decimal distance, const Number& service) {
    Number sum{
        static_cast<double>(distance.digits) / std::pow(10.0, distance.places) + service.real,
        std::nullopt, service.line};
    if (!service.exact || service.exact->places > 8) return sum;
    const int places = std::max(distance.places, service.exact->places);
    sum.exact = bt::parse_decimal(
        bt::Decimal{*distance.with_places(places) + *service.exact->with_places(places), places}
            .text());
    return sum;
}

void check_numbering(const Nodes& nodes) {
    const double first = nodes.at(0, Column::id).real;
    bool is_in_order = true;
    for (std::size_t node = 1; node < nodes.size(); ++node) {
        const Number& id = nodes.at(node, Column::id);
        if (first > 0 && id.real == 0)
            bt::Reader::fail_at(id.line,
                                "the depot could be node 0, on this line, or the node on the first "
                                "line; put the depot first, and give it the lowest number");
        is_in_order &= id.real == first + static_cast<double>(node);
    }
    const std::string renumbered = "results number the nodes from 0, by their place in the file";
    if (!is_in_order && nodes.first_in(Column::id) != nullptr) {
        bt::Reader::warn_at(0, renumbered + ", and the file's own numbers are out of order");
    } else if (first != 0) {
        bt::Reader::note(renumbered);
    }
}

}  // namespace

tables::Role Heading::read(tables::Table& table) {
    using enum Column;
    using tables::Role;
    const tables::Cells& cells = table.cells();
    if (!columns.empty() && is_node(cells, columns)) return Role::data;
    if (tables::is_number(cells[0]))
        return has_fleet && cells.size() == 2 ? Role::heading : Role::data;
    has_dumas_title |= cells[0].starts_with("!!");
    if (cells[0].starts_with("!!")) return Role::heading;
    const std::string text = tables::joined(cells);
    const std::vector<Column> named = columns_named(text);
    if (has(named, x) && has(named, y) && has(named, earliest) && has(named, latest)) {
        // A name may hold blanks, so such a table is read as CSV if it can be.
        const auto accepts = [&](const bt::Row& headings) {
            columns.clear();
            for (const std::string& heading : headings) {
                const std::vector<Column> its = columns_named(heading);
                if (its.empty() || (its.size() > 1 && !has(its, name))) return false;
                if (has(columns, its[0]) && !has(its, name)) return false;
                columns.push_back(has(its, name) ? name : its[0]);
            }
            return has(columns, x) && has(columns, y) && has(columns, earliest) &&
                   has(columns, latest);
        };
        if (!has(named, name) || !table.take_header(accepts)) columns = named;
        return Role::heading;
    }
    const std::vector<std::string> words = tables::words_in(text);
    if (words.empty() || words.size() > 2) return Role::title;
    const bool is_fleet = words[0].starts_with("vehicle") || words.back() == "capacity";
    has_fleet |= is_fleet;
    return is_fleet || words[0] == "customer" ? Role::heading : Role::title;
}

Instance read_coordinates(tables::Table& table, const Heading& heading, const Options& options) {
    using enum Column;
    const std::vector usual_columns{id, x, y, demand, earliest, latest, service};
    const Nodes nodes(table, heading.columns.empty() ? usual_columns : heading.columns, options);
    if (nodes.size() == 0) table.fail("no node follows the header");
    const std::uint64_t first_line = nodes.at(0, x).line;
    const Number* load = nodes.first_in(demand);
    if (!options.ignores_demands && (load != nullptr || heading.has_fleet))
        bt::Reader::fail_at(load != nullptr ? load->line : first_line,
                            "this file has demands or vehicles, and tsptw plans one tour with no "
                            "load; to leave them out, set params.ignore_demands=true");
    check_numbering(nodes);
    std::vector<Place> places;
    places.reserve(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node)
        places.push_back({nodes.at(node, x).real, nodes.at(node, y).real});

    // Dumas's own instances have no service times.
    const bool has_service = nodes.first_in(service) != nullptr;
    const bool looks_like_dumas = heading.has_dumas_title || nodes.has_end_mark();
    const bool is_unsure = looks_like_dumas ? heading.has_fleet || has_service
                                            : !heading.has_fleet && heading.columns.empty();
    if (options.layout == "auto" && options.rounding == "auto" && is_unsure &&
        rounding_matters(places))
        bt::Reader::fail_at(
            first_line,
            "this could be Dumas's layout, whose distances are rounded down, or "
            "Solomon's, whose distances are not; set params.layout to dumas or solomon");
    const bool is_dumas = options.layout == "auto" ? looks_like_dumas && !heading.has_fleet
                                                   : options.layout == "dumas";
    const Rounding& rounding = rounding_named(options.rounding != "auto" ? options.rounding
                                              : is_dumas                 ? "dumas"
                                                                         : "none");
    bt::Reader::note("read with each node as '" + nodes.form() +
                     "', the depot first; distances are " + rounding.description +
                     (has_service ? "; a node's service time is added to each arc from it" : ""));

    const Matrix matrix = distances(places, rounding);
    Instance instance = scaled(nodes.size(), nodes.times([&](std::size_t from, std::size_t to) {
        return sum_of({matrix[from][to], rounding.places}, nodes.at(from, service));
    }));
    if (rounding.name != "none" || options.layout == "solomon" || instance.unrounded)
        return instance;
    const auto true_time = [&](std::size_t from, std::size_t to) {
        return Number{
            places[from].distance_to(places[to]) + nodes.at(from, service).real - negligible,
            std::nullopt};
    };
    instance.unrounded.emplace(nodes.size(), nodes.times(true_time), 0);
    return instance;
}

}  // namespace tsptw
