#include "graph_file.hpp"

#include <algorithm>
#include <string>

#include "layouts.hpp"
#include "tables/words.hpp"

namespace clique {
namespace {

// The third row of a matrix may well be named c.
bool is_comment(const tables::Row& row) {
    const Cells& cells = row.cells;
    return cells[0].starts_with('%') ||
           (is_letter(cells[0], 'c') &&
            (cells.size() < 4 || bits_at_end(cells) + 1 < cells.size()));
}

// How many names a header has from that of an edge's first end on; 0 if it has none such.
std::size_t names_from_source(const Cells& header) {
    const auto source = std::ranges::find_if(header, [](std::string_view name) {
        return tables::is_among(bt::lower_case(name), "source src from u");
    });
    return header.size() > 5 ? 0 : static_cast<std::size_t>(header.end() - source);
}

// Spreadsheets and data frames number their rows.
bool may_number_rows(const std::vector<tables::Row>& rows, std::size_t named) {
    Cells first_column;
    for (const tables::Row& row : rows) first_column.push_back(row.cells[0]);
    const std::size_t width = rows[0].cells.size();
    return width > 2 && (named >= 2 ? named < width : tables::count_up(first_column));
}

// The layouts that are numbers alone differ in the shape of their first rows.
Instance read_numbers(Table& table, GraphBuilder& graph, std::size_t named) {
    tables::Sample sample = table.look_ahead();
    std::erase_if(sample.rows, [](const tables::Row& row) { return row.cells.empty(); });
    const std::size_t width = table.cells().size();
    const std::optional<MatrixShape> shape = matrix_shape(sample);
    if (graph.options().layout == "matrix")
        return read_adjacency_matrix(table, graph, shape.value_or(MatrixShape{width}));

    const std::ptrdiff_t below = std::ssize(sample.rows) - 1;
    const auto rows_of_width = [&](std::size_t cells) {
        return std::ranges::count(sample.rows, cells, [](auto& row) { return row.cells.size(); });
    };
    const bool is_even = rows_of_width(width) > below;
    if (could_be_metis(sample)) {
        if (is_even) refuse_edge_or_counts(table.line());
        return read_metis(table, graph);
    }
    if (shape && is_even && width == 2)
        table.fail(
            "this could be a list of edges, or an adjacency matrix; set params.layout to edges or "
            "matrix");
    if (shape && is_even && width == 3 && !shape->has_row_labels) graph.use_lists();
    if (shape) return read_adjacency_matrix(table, graph, *shape);
    if (width > 4) return read_adjacency_matrix(table, graph, {width});
    if (width == 1 && below == 0) table.refuse("a graph", "a lone number is no more than a count");

    // A line with a slip in it is best reported by the reader for the lines around it.
    const auto is_usual = [&](std::size_t cells) { return 4 * rows_of_width(cells) >= 3 * below; };
    if (width > 1 && is_usual(width)) {
        if (may_number_rows(sample.rows, named))
            table.fail(
                "the first column could number the rows, or be an end of each edge; remove it, or "
                "set params.layout=edges");
        return read_edges(table, graph);
    }
    if (width == 1 || is_usual(2) || is_usual(3)) return read_counted_edges(table, graph);
    return read_metis(table, graph);
}

}  // namespace

std::optional<Instance> read_graph(bt::Reader& reader, const Options& options) {
    Table table(reader, {.separators = ",;[]", .is_comment = is_comment});
    GraphBuilder graph(table, options);
    const Cells& cells = table.cells();
    const std::string_view layout = options.layout;
    const bool may_be_dimacs = tables::is_among(layout, "auto dimacs");
    const bool may_be_matrix = tables::is_among(layout, "auto matrix");
    std::string banner;
    std::size_t named = 0;  // in the latest title
    bool is_dimacs = false;
    const auto role_of_row = [&] {
        if (const std::string text = bt::lower_case(table.row().text.substr(0, 200));
            banner.empty() && text.find("%matrixmarket") != std::string::npos)
            banner = text;
        if (cells.empty() || is_letter(cells[0], 'c')) return tables::Role::title;
        if (tables::real_in(cells[0]) || (may_be_matrix && bits_at_end(cells) > 2))
            return tables::Role::data;
        if (may_be_dimacs && cells.size() > 2 && bt::parse_integer(cells[1]) &&
            (is_letter(cells[0], 'e') || is_letter(cells[0], 'n')))
            table.refuse("'p edge VERTICES EDGES' first");
        is_dimacs = may_be_dimacs && is_letter(cells[0], 'p');
        named = names_from_source(cells);
        return is_dimacs ? tables::Role::data : tables::Role::title;
    };
    if (!table.skip_titles(
            "expected 'p edge VERTICES EDGES', or a graph in numbers: its edges, its "
            "matrix, or the lists of METIS",
            role_of_row))
        return std::nullopt;
    if (is_dimacs) return read_dimacs_text(table, graph);
    if (layout == "matrix-market" || (layout == "auto" && !banner.empty()))
        return read_matrix_market(table, graph, banner);
    if (layout == "metis") return read_metis(table, graph);
    if (layout == "edges") return read_edges(table, graph);
    if (layout == "counted-edges") return read_counted_edges(table, graph);
    // The lone number of a binary file is followed by a comment or the problem line.
    if (may_be_dimacs && cells.size() == 1 && table.next_line_starts_with("cp"))
        return read_dimacs_binary(table, graph);
    if (layout == "dimacs") table.refuse("'p edge VERTICES EDGES'");
    return read_numbers(table, graph, named);
}

}  // namespace clique
