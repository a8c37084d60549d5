// Matrix Market, and an adjacency matrix with a line for each row.
#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "layouts.hpp"

namespace clique {
namespace {

// Turns a matrix's entries into edges.
class Entries {
public:
    Entries(const Table& table, GraphBuilder& graph)
        : table_(table), graph_(graph), symmetry_(graph.size()), first_line_(table.line()) {}

    // Returns its value. Any but 0 is an edge.
    double add(Vertex row, Vertex column, std::string_view cell) {
        const std::optional<double> value = cell == "0"   ? 0
                                            : cell == "1" ? 1
                                                          : tables::real_in(cell);
        if (!value) table_.fail("an entry is " + bt::quote(cell) + "; expected a number");
        if (*value == 0) return 0;
        graph_.connect(row, column);
        symmetry_.add_arc(row, column);
        has_upper_ |= row < column;
        has_lower_ |= row > column;
        return *value;
    }

    // One triangle alone is a usual way to write an undirected graph.
    void refuse_if_directed(const std::string& layout) const {
        if (has_upper_ && has_lower_ && !symmetry_.holds() && graph_.options().layout == "auto")
            bt::Reader::fail_at(first_line_,
                                "the matrix is not symmetric; to make an edge of an entry in "
                                "either direction, set params.layout=" +
                                    layout);
    }

private:
    const Table& table_;
    GraphBuilder& graph_;
    Symmetry symmetry_;
    std::uint64_t first_line_;
    bool has_upper_ = false, has_lower_ = false;
};

// The values go down each column in turn. A symmetric matrix has only its lower triangle.
void read_array(Table& table, Entries& entries, std::size_t size, const std::string& banner) {
    const bool is_general = banner.find("general") != std::string::npos;
    const Vertex skipped = banner.find("skew") != std::string::npos ? 1 : 0;
    for (Vertex column = 0; column < size; ++column) {
        for (Vertex row = is_general ? 0 : column + skipped; row < size; ++row) {
            if (!table.next() || table.cells().size() != 1)
                table.refuse("the entry of row " + std::to_string(row + 1) + ", column " +
                             std::to_string(column + 1));
            entries.add(row, column, table.cells()[0]);
        }
    }
    if (table.next()) table.refuse("the end of the matrix");
}

void read_coordinates(Table& table, Entries& entries, GraphBuilder& graph) {
    const Cells& cells = table.cells();
    const std::int64_t declared = table.integer(cells[2], "the number of entries", 0, INT64_MAX);
    const std::uint64_t declared_at = table.line();
    std::int64_t count = 0;
    bool warned_of_zero = false;
    for (std::size_t width = 0; table.next(); ++count) {
        if (count == 0) width = std::clamp<std::size_t>(cells.size(), 2, 3);
        if (cells.size() != width)
            table.refuse(width == 2 ? "an entry as 'ROW COLUMN'"
                                    : "an entry as 'ROW COLUMN VALUE'");
        if (count == 0 && width == 3) graph.use_lists();
        const Vertex row = graph.numbered(cells[0]);
        const Vertex column = graph.numbered(cells[1]);
        if (entries.add(row, column, width == 2 ? "1" : cells[2]) == 0 &&
            !std::exchange(warned_of_zero, true))
            table.warn("an entry of 0 is read as no edge");
    }
    graph.compare_counts(declared_at, declared, count, "entries");
}

// A row may be one word, such as 01101.
bool is_packed(const Cells& row) {
    return row.size() == 1 && row[0].size() > 2 &&
           row[0].find_first_not_of("01") == std::string_view::npos;
}

std::optional<MatrixShape> shape_of_rows(std::span<const tables::Row> rows, bool is_whole) {
    const Cells& first = rows.front().cells;
    const std::size_t width = first.size();
    if (is_packed(first) && is_packed(rows.back().cells)) return MatrixShape{first[0].size()};
    if (!tables::real_in(first[0]))
        return MatrixShape{.size = bits_at_end(first), .has_row_labels = true};
    Cells labels;
    std::size_t most_before_bits = 0;
    bool is_even = true;
    for (const tables::Row& row : rows) {
        labels.push_back(row.cells[0]);
        most_before_bits = std::max(most_before_bits, row.cells.size() - bits_at_end(row.cells));
        is_even &= row.cells.size() == width;
    }
    const auto could_have_rows = [&](std::size_t size) {
        return is_whole ? rows.size() == size : rows.size() < size;
    };
    if (width > 3 && most_before_bits <= 1 && tables::count_up(labels) &&
        could_have_rows(width - 1))
        return MatrixShape{.size = width - 1, .has_row_labels = true};
    // A narrow one must have both signs, since a list of edges may have either.
    const bool has_only_bits = most_before_bits == 0;
    const bool is_square = is_even && could_have_rows(width);
    if (width > 3 ? has_only_bits || is_square : width > 1 && has_only_bits && is_square)
        return MatrixShape{width};
    return std::nullopt;
}

}  // namespace

std::size_t bits_at_end(const Cells& cells) {
    return static_cast<std::size_t>(std::find_if_not(cells.rbegin(), cells.rend(), tables::bit_in) -
                                    cells.rbegin());
}

Instance read_matrix_market(Table& table, GraphBuilder& graph, const std::string& banner) {
    const Cells& cells = table.cells();
    const bool is_array = banner.find("array") != std::string::npos;
    if (cells.size() != (is_array ? 2 : 3))
        table.refuse(is_array ? "'ROWS COLUMNS'" : "'ROWS COLUMNS ENTRIES'");
    graph.add_vertices(cells[0]);
    if (bt::parse_integer(cells[0]) != bt::parse_integer(cells[1]))
        table.fail("the matrix has " + bt::quote(cells[0]) + " rows and " + bt::quote(cells[1]) +
                   " columns; that of a graph is square");
    Entries entries(table, graph);
    is_array ? read_array(table, entries, graph.size(), banner)
             : read_coordinates(table, entries, graph);
    if (banner.find("symmetric") == std::string::npos) entries.refuse_if_directed("matrix-market");
    return graph.finish("Matrix Market");
}

std::optional<MatrixShape> matrix_shape(const tables::Sample& sample) {
    const Cells& first = sample.rows.front().cells;
    if (sample.rows.size() > 1) {
        const auto below = shape_of_rows(std::span(sample.rows).subspan(1), sample.is_whole);
        if (below && (first.size() <= 2
                          ? bt::parse_integer(first[0]) == static_cast<std::int64_t>(below->size)
                          : first.size() == below->size && tables::count_up(first)))
            return MatrixShape{below->size, true, below->has_row_labels};
    }
    return shape_of_rows(sample.rows, sample.is_whole);
}

Instance read_adjacency_matrix(Table& table, GraphBuilder& graph, const MatrixShape& shape) {
    const Cells& cells = table.cells();
    if (shape.has_header) table.next();
    const bool starts_at_0 = shape.has_row_labels && cells[0] == "0";
    const bool has_names = shape.has_row_labels && !tables::real_in(cells[0]);
    if (has_names)
        bt::Reader::note("the rows' names are ignored, and the vertices are numbered from 1");
    for (std::size_t row = 0; row < shape.size; ++row)
        graph.add_vertex(static_cast<std::int64_t>(starts_at_0 ? row : row + 1));
    Entries entries(table, graph);
    const std::string size = std::to_string(shape.size);
    const std::string matrix =
        " of an adjacency matrix with " + size + " rows of " + size + " entries";
    for (Vertex row = 0; row < shape.size; ++row, table.next()) {
        const bool has_packed_row = is_packed(cells);
        const std::size_t count = has_packed_row ? cells[0].size() : cells.size();
        // A name may be several words.
        const bool has_long_name =
            has_names && count > shape.size && bits_at_end(cells) == shape.size;
        if (count != shape.size + (shape.has_row_labels ? 1 : 0) && !has_long_name)
            table.refuse("row " + std::to_string(row + 1) + matrix);
        for (Vertex column = 0; column < shape.size; ++column) {
            const std::size_t at = count - shape.size + column;
            const std::string_view cell = has_packed_row ? cells[0].substr(at, 1) : cells[at];
            const double value = entries.add(row, column, cell);
            if (value != 0 && value != 1 && graph.options().layout == "auto")
                table.fail("an entry is " + bt::quote(cell) +
                           ", so this may be no adjacency matrix; set params.layout to edges, or "
                           "to matrix to read every entry but 0 as an edge");
        }
    }
    if (!cells.empty()) table.refuse("the end" + matrix);
    entries.refuse_if_directed("matrix");
    return graph.finish("an adjacency matrix");
}

}  // namespace clique
