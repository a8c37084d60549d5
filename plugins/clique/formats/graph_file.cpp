#include "graph_file.hpp"

#include <algorithm>
#include <string>

#include "layouts.hpp"

namespace clique {
namespace {

// How many names a header has from that of an edge's first end on; 0 if it has none such.
std::size_t names_from_source(const Fields& header) {
    const auto source = std::ranges::find_if(header, [](std::string_view name) {
        const std::string word = bt::lower_case(name);
        return word == "source" || word == "src" || word == "from" || word == "u";
    });
    return header.size() > 5 ? 0 : static_cast<std::size_t>(header.end() - source);
}

// Spreadsheets and data frames number their rows.
bool may_number_rows(const Sample& sample, std::size_t named) {
    const Fields& first = sample.lines.front();
    if (first.size() < 3) return false;
    if (named >= 2) return named < first.size();
    std::int64_t next = bt::parse_integer(first[0]) == 0 ? 0 : 1;
    return sample.lines.size() > 2 && std::ranges::all_of(sample.lines, [&](const Fields& line) {
               return bt::parse_integer(line[0]) == next++;
           });
}

Instance read_numbers(Lines& lines, GraphBuilder& graph, std::string_view layout,
                      std::size_t named) {
    const Sample sample = lines.sample();
    const std::size_t width = sample.lines.front().size();
    const std::span below = std::span(sample.lines).subspan(1);
    const auto lines_of_width = [&](std::size_t fields) {
        return static_cast<std::size_t>(std::ranges::count_if(
            below, [&](const Fields& line) { return line.size() == fields; }));
    };
    const bool is_even = lines_of_width(width) == below.size();
    const std::optional<MatrixShape> shape = matrix_shape(sample);
    if (layout == "matrix")
        return read_adjacency_matrix(lines, graph, shape.value_or(MatrixShape{.size = width}));

    const bool could_be_edges = is_even && width > 1 && width < 4;
    const auto refuse_edges_or = [&](const char* other, const char* name) {
        lines.fail(std::string("the layout is ambiguous: this could be a list of edges, or ") +
                   other + "; set params.layout to edges or " + name);
    };
    if ((!is_even || (sample.is_whole && !below.empty())) && could_be_metis(sample) &&
        (sample.is_whole || width == 2 || lines_of_width(2) != below.size())) {
        if (could_be_edges) refuse_edges_or("METIS", "metis");
        return read_metis(lines, graph);
    }
    if (shape) {
        if ((could_be_edges && width == 2) ||
            (width == 4 && shape->header_lines == 0 && !shape->has_row_labels &&
             bits_at_end(sample.lines.front()) != 4))
            refuse_edges_or("an adjacency matrix", "matrix");
        // Three rows of three bits, as weighted edges, would have only the vertices 0 and 1.
        if (could_be_edges && !shape->has_row_labels) graph.use_lists();
        return read_adjacency_matrix(lines, graph, *shape);
    }
    if (width > 4) return read_adjacency_matrix(lines, graph, {.size = width});

    // A line with a slip in it is best reported by the reader for the lines around it.
    const auto is_usual = [&](std::size_t fields) {
        return 4 * (lines_of_width(fields) + (fields == width ? 1 : 0)) >= 3 * below.size();
    };
    if (width > 1 && is_usual(width)) {
        if (may_number_rows(sample, named))
            lines.fail(
                "the first column could number the rows, or be an end of each edge; remove it, or "
                "set params.layout=edges");
        return read_edge_list(lines, graph, FirstLine::likely_edge);
    }
    if (width == 1 && below.empty())
        lines.refuse("a graph", "a lone number is no more than a count");
    if (width == 1 || is_usual(2) || is_usual(3))
        return read_edge_list(lines, graph, FirstLine::likely_counts);
    bt::Reader::note("the lines differ in length, so they are read as METIS");
    return read_metis(lines, graph);
}

}  // namespace

std::optional<Instance> read_graph(bt::Reader& reader, const Options& options) {
    Lines lines(reader);
    GraphBuilder graph(lines, options);
    const std::string_view layout = options.layout;
    const Fields& fields = lines.fields();
    const bool may_be_dimacs = layout == "auto" || layout == "dimacs";
    const bool may_be_matrix = layout == "auto" || layout == "matrix";
    bt::Titles titles(reader,
                      "expected 'p edge VERTICES EDGES', or a graph in numbers: its edges, its "
                      "matrix, or the lists of METIS");
    std::size_t named = 0;  // in the latest title
    while (lines.next()) {
        const bool is_named_row = may_be_matrix && bits_at_end(fields) > 2;
        if (is_letter(fields[0], 'p') && may_be_dimacs && !is_named_row) {
            titles.data_follows();
            return read_dimacs_text(lines, graph);
        }
        const bool is_numbered = fields.size() > 2 && bt::parse_integer(fields[1]).has_value();
        if (may_be_dimacs && !is_named_row && is_numbered &&
            (is_letter(fields[0], 'e') || is_letter(fields[0], 'n')))
            lines.fail(std::string(is_letter(fields[0], 'e') ? "an edge" : "a weight") +
                       " comes before the line 'p edge VERTICES EDGES'");
        if (!real_number(fields[0]) && !is_named_row) {
            titles.skip();
            named = names_from_source(fields);
            continue;
        }
        titles.data_follows();
        if (layout == "matrix-market" || (layout == "auto" && !lines.banner().empty()))
            return read_matrix_market(lines, graph);
        if (layout == "metis") return read_metis(lines, graph);
        if (layout == "edges") return read_edge_list(lines, graph, FirstLine::edge);
        if (layout == "counted-edges") return read_edge_list(lines, graph, FirstLine::counts);
        if (layout == "dimacs" && fields.size() != 1) lines.refuse("'p edge VERTICES EDGES'");
        // The lone number of a binary file is followed by a comment or the problem line.
        if (may_be_dimacs && fields.size() == 1 &&
            (layout == "dimacs" || lines.next_starts_with("cp")))
            return read_dimacs_binary(lines, graph);
        return read_numbers(lines, graph, layout, named);
    }
    titles.input_ends();
    return std::nullopt;
}

}  // namespace clique
