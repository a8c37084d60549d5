#include "coordinates.hpp"

#include <algorithm>
#include <array>
#include <ranges>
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

// A line of the table. A column that the table lacks is 0.
struct Site {
    std::array<Number, column_names.size()> cells;

    const Number& operator[](Column column) const {
        return cells[static_cast<std::size_t>(column)];
    }
};

std::string form_of(const std::vector<Column>& columns) {
    const auto name_of = [](Column column) {
        return column_names[static_cast<std::size_t>(column)];
    };
    return bt::quote(tables::joined(columns | std::views::transform(name_of)));
}

Site read_site(const tables::Table& table, const std::vector<Column>& columns,
               tables::NumberReader& numbers) {
    if (table.cells().size() != columns.size())
        table.refuse("a node as " + form_of(columns) + ", with no other column");
    Site site;
    site.cells.fill({0, bt::Decimal{}, table.line()});
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (columns[at] == Column::name) continue;
        const auto place = static_cast<std::size_t>(columns[at]);
        const std::string what = std::string("the column '") + column_names[place] + "'";
        const Number& number = site.cells[place] =
            numbers.read(table.cells()[at], what, table.line());
        if (columns[at] != Column::latest && std::abs(number.real) > 1e9)
            table.fail(what + " is " + number.text() + "; expected at most 1,000,000,000");
    }
    if (site[Column::service].real < 0) table.fail("a service time cannot be negative");
    return site;
}

// The last line of Dumas's files is 999, with nothing or zeros after it.
bool is_end_mark(const tables::Cells& cells) {
    const std::string rest = tables::joined(std::span(cells).subspan(1), "");
    return cells[0] == "999" && rest.find_first_not_of("0.,") == std::string::npos;
}

// Stops at the end of the input, or at a line that marks the end.
std::vector<Site> read_sites(tables::Table& table, const std::vector<Column>& columns,
                             tables::NumberReader numbers) {
    const tables::Cells& cells = table.cells();
    std::vector<Site> sites{read_site(table, columns, numbers)};
    while (table.next() && !is_end_mark(cells) && bt::lower_case(cells[0]) != "eof") {
        if (sites.size() == most_nodes) table.fail("there are more than 256 nodes");
        sites.push_back(read_site(table, columns, numbers));
    }
    for (Site& site : sites) numbers.settle(site.cells);
    return sites;
}

// The travel times, and then each node's window.
std::vector<Number> times_of(const std::vector<Site>& sites, const auto& travel_time) {
    std::vector<Number> times;
    for (std::size_t from = 0; from < sites.size(); ++from) {
        for (std::size_t to = 0; to < sites.size(); ++to)
            times.push_back(from == to ? Number{0, bt::Decimal{}} : travel_time(from, to));
    }
    for (const Site& site : sites)
        times.insert(times.end(), {site[Column::earliest], site[Column::latest]});
    return times;
}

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

}  // namespace

tables::Role Heading::read(tables::Table& table) {
    using enum Column;
    using tables::Role;
    const tables::Cells& cells = table.cells();
    // A node's first cell may be a name, or a slip.
    if (!columns.empty() &&
        (has(columns, name) ||
         std::ranges::count_if(cells, tables::is_number) + 1 >= std::ssize(columns)))
        return Role::data;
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
    std::vector columns{id, x, y, demand, earliest, latest, service};
    if (!heading.columns.empty()) columns = heading.columns;
    const std::vector<Site> sites =
        read_sites(table, columns, tables::NumberReader(options.decimal_mark));
    std::vector<Place> places;
    bool has_service = false;
    for (const Site& site : sites) {
        if (!options.ignores_demands && (site[demand].real != 0 || heading.has_fleet))
            bt::Reader::fail_at(
                site[x].line,
                "this file has demands or vehicles, and tsptw plans one tour with no "
                "load; to leave them out, set params.ignore_demands=true");
        if (site[id].real == 0 && sites[0][id].real > 0)
            bt::Reader::fail_at(site[x].line,
                                "the depot could be node 0, on this line, or the node on the first "
                                "line; put the depot first, and give it the lowest number");
        if (has(columns, id) && site[id].real != static_cast<double>(places.size()))
            bt::Reader::note("results number the nodes from 0, by their place in the file");
        places.push_back({site[x].real, site[y].real});
        has_service |= site[service].real != 0;
    }

    // Dumas's own instances have no service times.
    const bool looks_like_dumas =
        heading.has_dumas_title || (!table.cells().empty() && is_end_mark(table.cells()));
    const bool is_unsure = looks_like_dumas ? heading.has_fleet || has_service
                                            : !heading.has_fleet && heading.columns.empty();
    if (options.layout == "auto" && options.rounding == "auto" && is_unsure)
        bt::Reader::fail_at(
            sites[0][x].line,
            "this could be Dumas's layout, whose distances are rounded down, or "
            "Solomon's, whose distances are not; set params.layout to dumas or solomon");
    const bool is_dumas = options.layout == "auto" ? looks_like_dumas && !heading.has_fleet
                                                   : options.layout == "dumas";
    const Rounding& rounding = rounding_named(options.rounding != "auto" ? options.rounding
                                              : is_dumas                 ? "dumas"
                                                                         : "none");
    bt::Reader::note("read with each node as " + form_of(columns) +
                     ", the depot first; distances are " + rounding.description +
                     (has_service ? "; a node's service time is added to each arc from it" : ""));

    const Matrix matrix = distances(places, rounding);
    Instance instance =
        scaled(sites.size(), times_of(sites, [&](std::size_t from, std::size_t to) {
                   return sum_of({matrix[from][to], rounding.places}, sites[from][service]);
               }));
    if (rounding.name != "none" || options.layout == "solomon" || instance.unrounded)
        return instance;
    const auto true_time = [&](std::size_t from, std::size_t to) {
        return Number{places[from].distance_to(places[to]) + sites[from][service].real - negligible,
                      std::nullopt};
    };
    instance.unrounded.emplace(sites.size(), times_of(sites, true_time), 0);
    return instance;
}

}  // namespace tsptw
