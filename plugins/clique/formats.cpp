#include "formats.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <string>
#include <unordered_map>
#include <utility>

namespace clique {
namespace {

using Fields = std::vector<std::string_view>;

bool is_letter(std::string_view field, char letter) {
    return field.size() == 1 && (field[0] | 32) == letter;
}

// The fields of the next line that is not a comment, in any of the formats; none at the end.
Fields next_fields(bt::Reader& reader) {
    while (const auto line = reader.next_line()) {
        if (reader.line_number() % 4096 == 0) bt::throw_if_stopped();
        Fields fields = bt::fields(bt::before(*line, "#"));
        if (!fields.empty() && !is_letter(fields[0], 'c') && !fields[0].starts_with('%'))
            return fields;
    }
    return {};
}

void note_format(const char* format, const Graph& graph) {
    std::size_t ends = 0;
    for (const AnyVertices& neighbours : graph.neighbours) ends += neighbours.size();
    bt::Reader::note(std::string("read as ") + format + ": vertices " +
                     std::to_string(graph.size()) + ", undirected edges " +
                     std::to_string(ends / 2) +
                     (graph.loops == 0 ? "" : ", loops ignored " + std::to_string(graph.loops)));
}

Graph from_problem_line(const bt::Reader& reader, const Fields& fields) {
    if (fields.size() < 3) reader.fail("expected 'p edge VERTICES EDGES'");
    const std::string format = bt::lower_case(fields[1]);
    if (format != "edge" && format != "edges" && format != "col" && format != "clq")
        reader.fail("this is a DIMACS " + bt::quote(fields[1]) +
                    " file; expected 'p edge VERTICES EDGES'");
    Graph graph;
    const std::int64_t size = reader.integer(fields[2], "the number of vertices", 0, most_vertices);
    for (std::int64_t label = 1; label <= size; ++label) graph.add_vertex(label);
    return graph;
}

Graph read_dimacs_text(bt::Reader& reader, const Fields& problem_line) {
    Graph graph = from_problem_line(reader, problem_line);
    const std::int64_t declared =
        problem_line.size() > 3 ? bt::parse_integer(problem_line[3]).value_or(0) : 0;
    const std::uint64_t declared_at = reader.line_number();
    const auto vertex = [&](std::string_view field) {
        return static_cast<std::size_t>(
            reader.integer(field, "a vertex", 1, static_cast<std::int64_t>(graph.size())) - 1);
    };
    std::int64_t edges = 0;
    bool weights_seen = false;
    for (Fields fields; !(fields = next_fields(reader)).empty();) {
        const bool is_edge =
            is_letter(fields[0], 'e') && (fields.size() == 3 || fields.size() == 4);
        if (!is_edge && !is_letter(fields[0], 'n')) reader.fail("expected an edge as 'e U V'");
        if ((!is_edge || fields.size() == 4) && !std::exchange(weights_seen, true))
            reader.warn("weights are ignored");
        if (!is_edge) continue;
        graph.connect(vertex(fields[1]), vertex(fields[2]));
        ++edges;
    }
    const std::string mismatch =
        " says " + std::to_string(declared) + " edges, but there are " + std::to_string(edges);
    // Some published files count each edge twice, or list it twice.
    if (edges != declared && (2 * edges == declared || edges == 2 * declared)) {
        bt::Reader::note("line " + std::to_string(declared_at) + mismatch +
                         "; one of the two is taken to count each edge in both directions");
    } else if (edges < declared) {
        bt::Reader::warn_at(declared_at, "this" + mismatch + "; is the file cut short?");
    } else if (edges > declared && declared != 0) {
        bt::Reader::warn_at(declared_at, "this" + mismatch + "; all of them are read");
    }
    note_format("DIMACS text", graph);
    return graph;
}

// A length, that much text with the problem line in it, then the lower triangle, high bit first.
Graph read_dimacs_binary(bt::Reader& reader, std::string_view length) {
    const auto size = static_cast<std::size_t>(
        reader.integer(length, "the length of a binary DIMACS preamble", 0, 1 << 20));
    std::optional<Graph> graph;
    for (std::string_view preamble = reader.next_bytes(size); !preamble.empty() && !graph;) {
        const std::string_view line = bt::before(preamble, "\n");
        preamble.remove_prefix(std::min(preamble.size(), line.size() + 1));
        if (const Fields fields = bt::fields(line); !fields.empty() && is_letter(fields[0], 'p'))
            graph = from_problem_line(reader, fields);
    }
    if (!graph)
        reader.fail(
            "a lone number starts a binary DIMACS file, but no 'p edge' line follows; if this is "
            "an edge list, remove this line");
    for (std::size_t row = 0; row < graph->size(); ++row) {
        if (row % 256 == 255) bt::throw_if_stopped();
        const std::string_view bytes = reader.next_bytes(row / 8 + 1);
        if (bytes.size() <= row / 8)
            bt::Reader::fail_at(
                0, "the binary matrix is cut short at vertex " + std::to_string(row + 1));
        for (std::size_t column = 0; column < row; ++column) {
            if ((bytes[column / 8] >> (7 - column % 8) & 1) != 0) graph->connect(row, column);
        }
    }
    if (!reader.next_bytes(1).empty())
        bt::Reader::fail_at(0, "bytes follow the binary matrix; were its line endings converted?");
    note_format("DIMACS binary", *graph);
    return std::move(*graph);
}

Graph read_edge_list(bt::Reader& reader, Fields fields) {
    Graph graph;
    std::unordered_map<std::int64_t, std::size_t> index_of;
    bool warned_of_point = false;
    const auto vertex = [&](std::string_view field) {
        const auto [entry, is_new] =
            index_of.try_emplace(reader.integer(field, "a vertex", 0, INT64_MAX), graph.size());
        if (bt::could_mark_thousands(field) && !std::exchange(warned_of_point, true))
            reader.warn(bt::quote(field) + " is read as vertex " + std::to_string(entry->first) +
                        "; if its point marks thousands, remove it");
        if (is_new && graph.size() == most_vertices)
            reader.fail("there are more than " + std::to_string(most_vertices) + " vertices");
        if (is_new) graph.add_vertex(entry->first);
        return entry->second;
    };
    const std::uint64_t first_line = reader.line_number();
    const std::size_t columns = fields.size();
    const std::int64_t first = bt::parse_integer(fields.front()).value_or(0);
    const std::int64_t second = bt::parse_integer(fields.back()).value_or(0);
    std::int64_t later_lines = -1;
    std::int64_t greatest_later = 0;
    for (; !fields.empty(); fields = next_fields(reader)) {
        if (fields.size() != columns || columns > 3)
            reader.fail("expected an edge as 'U V', but this line has " +
                        std::to_string(fields.size()) + " fields");
        const std::size_t a = vertex(fields[0]);
        const std::size_t b = vertex(fields[1]);
        graph.connect(a, b);
        if (++later_lines > 0)
            greatest_later = std::max({greatest_later, graph.labels[a], graph.labels[b]});
    }
    if (columns == 3)
        bt::Reader::warn_at(first_line,
                            "each line is read as 'U V WEIGHT', and weights are ignored");
    // A list may give each edge in both directions.
    const auto could_count = [&](std::int64_t vertices, std::int64_t edges) {
        return greatest_later <= vertices &&
               (later_lines == edges || (later_lines % 2 == 0 && later_lines / 2 == edges));
    };
    if (columns == 2 && later_lines > 0 &&
        (could_count(first, second) || could_count(second, first))) {
        bt::Reader::warn_at(first_line,
                            "this line is ambiguous, and is read as an edge; if it gives the "
                            "numbers of vertices and edges, remove it");
    }
    note_format("a list of edges, from its first line of numbers", graph);
    return graph;
}

}  // namespace

std::optional<Graph> read_graph(bt::Reader& reader) {
    bt::Titles titles(reader, "expected 'p edge VERTICES EDGES', or an edge as two numbers");
    for (Fields fields; !(fields = next_fields(reader)).empty();) {
        if (is_letter(fields[0], 'e'))
            reader.fail("an edge comes before the line 'p edge VERTICES EDGES'");
        const bool is_dimacs = is_letter(fields[0], 'p');
        if (!is_dimacs && !bt::parse_decimal(fields[0])) {
            titles.skip();
            continue;
        }
        titles.data_follows();
        if (is_dimacs) return read_dimacs_text(reader, fields);
        return fields.size() == 1 ? read_dimacs_binary(reader, fields[0])
                                  : read_edge_list(reader, fields);
    }
    titles.input_ends();
    return std::nullopt;
}

}  // namespace clique
