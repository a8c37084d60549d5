#include "coordinates.hpp"

#include <algorithm>
#include <array>
#include <bt/stop.hpp>
#include <cmath>
#include <string>
#include <utility>

#include "numbers.hpp"
#include "scaling.hpp"

namespace tsptw {
namespace {

constexpr std::array column_names{"number", "x", "y", "demand", "ready", "due", "service"};

std::optional<Column> column_named(std::string_view word) {
    using enum Column;
    constexpr std::array<std::pair<std::string_view, Column>, 17> starts{{{"cust", id},
                                                                          {"no", id},
                                                                          {"id", id},
                                                                          {"num", id},
                                                                          {"xco", x},
                                                                          {"yco", y},
                                                                          {"dem", demand},
                                                                          {"ready", earliest},
                                                                          {"earl", earliest},
                                                                          {"open", earliest},
                                                                          {"start", earliest},
                                                                          {"due", latest},
                                                                          {"late", latest},
                                                                          {"clos", latest},
                                                                          {"end", latest},
                                                                          {"serv", service},
                                                                          {"stay", service}}};
    if (word == "x" || word == "y") return word == "x" ? x : y;
    for (const auto& [start, column] : starts) {
        if (word.starts_with(start)) return column;
    }
    return std::nullopt;
}

class Nodes {
public:
    Nodes(bt::Reader& reader, const Heading& heading, const Options& options)
        : columns_(heading.columns) {
        NumberReader numbers(reader, options.decimal_mark);
        while (const auto line = next_row(reader)) {
            const auto fields = numbers.split(*line, columns_.size());
            if (size() != 0 && !starts_with_number(*line) && !heading.is_node(*line)) {
                if (bt::lower_case(fields[0]) != "eof") reader.put_back();
                break;
            }
            // The last line of Dumas's files is 999, with nothing or zeros after it.
            const auto is_zero = [](std::string_view field) {
                return field.find_first_not_of("0.,") == std::string_view::npos;
            };
            has_end_mark_ = fields[0] == "999" && size() != 0 &&
                            std::all_of(fields.begin() + 1, fields.end(), is_zero);
            if (has_end_mark_) break;
            if (fields.size() != columns_.size())
                reader.fail("expected a node as '" + form() + "', but this line has " +
                            std::to_string(fields.size()) + " fields" +
                            (fields.size() > columns_.size() ? "; remove any other column" : ""));
            if (size() == most_nodes) reader.fail("there are more than 256 nodes");
            for (std::size_t at = 0; at < fields.size(); ++at)
                cells_.push_back(read_cell(reader, numbers, fields[at], columns_[at]));
        }
        numbers.settle(cells_);
    }

    std::size_t size() const { return cells_.size() / columns_.size(); }
    bool has_end_mark() const { return has_end_mark_; }

    // 0 if there is no such column.
    Number at(std::size_t node, Column column) const {
        const auto place =
            static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
        if (place == columns_.size()) return {0, bt::Decimal{}, cells_[node * place].line};
        return cells_[node * columns_.size() + place];
    }

    double distance(std::size_t from, std::size_t to) const {
        return std::hypot(at(from, Column::x).real - at(to, Column::x).real,
                          at(from, Column::y).real - at(to, Column::y).real);
    }

    bool has_any(Column column) const {
        for (std::size_t node = 0; node < size(); ++node) {
            if (at(node, column).real != 0) return true;
        }
        return false;
    }

    std::string form() const {
        std::string text;
        for (const Column column : columns_)
            text.append(text.empty() ? "" : " ") += column_names[static_cast<std::size_t>(column)];
        return text;
    }

private:
    static Number read_cell(const bt::Reader& reader, NumberReader& numbers, std::string_view field,
                            Column column) {
        const std::string what =
            std::string("the column '") + column_names[static_cast<std::size_t>(column)] + "'";
        const Number number = numbers.read(field, what.c_str());
        if (column != Column::latest && std::abs(number.real) > 1e9)
            reader.fail(what + " is " + bt::quote(field) + "; expected at most 1,000,000,000");
        if (column == Column::service && number.real < 0)
            reader.fail(what + " is " + bt::quote(field) + "; it cannot be negative");
        return number;
    }

    std::vector<Column> columns_;
    std::vector<Number> cells_;  // node by node
    bool has_end_mark_ = false;
};

struct Rounding {
    std::string_view name;
    int places;
    double added;  // before the rest is cut off
    const char* description;
};

// A distance that is whole must not fall short by the error of a double.
constexpr double nothing = 1e-9;
constexpr std::array roundings{
    Rounding{"dumas", 0, nothing,
             "rounded down to whole numbers, and shortened where a way through a third node is "
             "then shorter, as in Dumas's instances"},
    Rounding{"down", 0, nothing, "rounded down to whole numbers"},
    Rounding{"nearest", 0, 0.5, "rounded to the nearest whole number"},
    Rounding{"tenths", 1, nothing, "rounded down to one decimal place"},
    Rounding{"none", 4, 0.5, "rounded to four decimal places"}};

Matrix distances(const Nodes& nodes, const Rounding& rounding) {
    const std::size_t size = nodes.size();
    Matrix matrix(size, std::vector<Time>(size));
    const double unit = std::pow(10.0, rounding.places);
    for (std::size_t from = 0; from < size; ++from) {
        for (std::size_t to = 0; to < size; ++to) {
            matrix[from][to] = static_cast<Time>(nodes.distance(from, to) * unit + rounding.added);
        }
    }
    // One pass in this order gives the published matrices; shortest paths would not.
    for (std::size_t from = 0; from < size && rounding.name == "dumas"; ++from) {
        bt::throw_if_stopped();
        for (std::size_t to = 0; to < size; ++to) {
            for (std::size_t via = 0; via < size; ++via)
                matrix[from][to] = std::min(matrix[from][to], matrix[from][via] + matrix[via][to]);
        }
    }
    return matrix;
}

bool rounding_matters(const Nodes& nodes) {
    Matrix whole = distances(nodes, roundings.front());
    for (std::vector<Time>& row : whole) {
        for (Time& distance : row) distance *= 10'000;
    }
    return whole != distances(nodes, roundings.back());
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

void say_what_is_ignored(const Nodes& nodes) {
    const double first = nodes.at(0, Column::id).real;
    for (std::size_t node = 1; node < nodes.size() && first > 0; ++node) {
        if (const Number id = nodes.at(node, Column::id); id.real == 0)
            bt::Reader::fail_at(id.line,
                                "the depot could be node 0, on this line, or the node on the first "
                                "line; put the depot first, and give it the lowest number");
    }
    for (std::size_t node = 1; node < nodes.size() && nodes.has_any(Column::id); ++node) {
        const Number id = nodes.at(node, Column::id);
        if (id.real == first + static_cast<double>(node)) continue;
        bt::Reader::warn_at(id.line, "the number " + id.text() +
                                         " does not follow the one above; results call this node " +
                                         std::to_string(node) + ", by its place in the file");
        break;
    }
    if (first != 0)
        bt::Reader::note("results number the nodes from 0, so the file's " +
                         nodes.at(0, Column::id).text() + " is node 0");
    if (nodes.has_any(Column::service))
        bt::Reader::note(
            "a node's service time is added to each arc from it, and counts as travel time");
}

void refuse_demands(const Nodes& nodes, const Heading& heading) {
    std::size_t node = 0;
    while (node < nodes.size() && nodes.at(node, Column::demand).real == 0) ++node;
    if (node == nodes.size() && !heading.has_fleet) return;
    bt::Reader::fail_at(nodes.at(node % nodes.size(), Column::demand).line,
                        "this file has demands or vehicles, and tsptw plans one tour with no load; "
                        "to leave them out, set params.ignore_demands=true");
}

// The travel times, and then each node's window.
std::vector<Number> times_of(const Nodes& nodes, const auto& travel_time) {
    std::vector<Number> times;
    for (std::size_t from = 0; from < nodes.size(); ++from) {
        for (std::size_t to = 0; to < nodes.size(); ++to)
            times.push_back(from == to ? Number{0, bt::Decimal{}} : travel_time(from, to));
    }
    for (std::size_t node = 0; node < nodes.size(); ++node)
        times.insert(times.end(),
                     {nodes.at(node, Column::earliest), nodes.at(node, Column::latest)});
    return times;
}

}  // namespace

bool Heading::read(std::string_view line) {
    const std::vector<std::string_view> fields = bt::fields(line);
    if (fields[0].starts_with("!!")) {
        has_dumas_title = true;
        return true;
    }
    std::string letters = bt::lower_case(line);
    std::ranges::replace_if(letters, [](char c) { return c < 'a' || c > 'z'; }, ' ');
    const std::vector<std::string_view> words = bt::fields(letters);
    std::vector<Column> named;
    for (const std::string_view word : words) {
        const std::optional<Column> column = column_named(word);
        if (column && std::ranges::count(named, *column) == 0) named.push_back(*column);
    }
    const auto names = [&](Column column) { return std::ranges::count(named, column) != 0; };
    if (names(Column::x) && names(Column::y) && names(Column::earliest) && names(Column::latest)) {
        columns = named;
        return true;
    }
    if (words.empty() || words.size() > 2) return false;
    const bool is_fleet = words[0].starts_with("vehicle") || words.back() == "capacity";
    has_fleet |= is_fleet;
    return is_fleet || words[0] == "customer";
}

bool Heading::is_node(std::string_view line) const {
    const auto numbers = std::ranges::count_if(bt::fields(line), starts_with_number);
    return std::cmp_greater_equal(numbers + 1,
                                  columns.empty() ? column_names.size() : columns.size());
}

Instance read_coordinates(bt::Reader& reader, Heading heading, const Options& options) {
    using enum Column;
    const bool names_columns = !heading.columns.empty();
    if (!names_columns) heading.columns = {id, x, y, demand, earliest, latest, service};
    const Nodes nodes(reader, heading, options);
    if (!options.ignores_demands) refuse_demands(nodes, heading);
    const bool looks_like_dumas = heading.has_dumas_title || nodes.has_end_mark();
    const bool is_dumas = options.layout == "auto" ? looks_like_dumas && !heading.has_fleet
                                                   : options.layout == "dumas";
    const std::string_view usual = is_dumas ? "dumas" : "none";
    const Rounding& rounding = *std::ranges::find(
        roundings, options.rounding == "auto" ? usual : options.rounding, &Rounding::name);
    const std::string how = std::string("distances are ") + rounding.description;
    const Matrix matrix = distances(nodes, rounding);
    // Dumas's own instances have no service times.
    const bool is_unsure = looks_like_dumas ? heading.has_fleet || nodes.has_any(service)
                                            : !heading.has_fleet && !names_columns;
    if (options.layout == "auto" && options.rounding == "auto" && is_unsure &&
        rounding_matters(nodes))
        bt::Reader::fail_at(
            nodes.at(0, x).line,
            "this could be Dumas's layout, whose distances are rounded down, or "
            "Solomon's, whose distances are not; set params.layout to dumas or solomon");
    bt::Reader::note("read with each node as '" + nodes.form() + "', the depot first; " + how);
    say_what_is_ignored(nodes);

    Instance instance =
        scaled(nodes.size(), times_of(nodes, [&](std::size_t from, std::size_t to) {
                   return sum_of({matrix[from][to], rounding.places}, nodes.at(from, service));
               }));
    if (rounding.name != "none" || options.layout == "solomon" || instance.unrounded)
        return instance;
    // The error of a double must not make a tour late.
    const auto true_time = [&](std::size_t from, std::size_t to) {
        return Number{nodes.distance(from, to) + nodes.at(from, service).real - nothing,
                      std::nullopt};
    };
    instance.unrounded.emplace(nodes.size(), times_of(nodes, true_time), 0);
    return instance;
}

}  // namespace tsptw
