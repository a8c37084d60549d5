// Matrix Market, and an adjacency matrix with a line for each row.
#include <algorithm>
#include <string>
#include <utility>

#include "layouts.hpp"

namespace clique {
namespace {

// Turns a matrix's entries into edges, and says what it lost.
class Entries {
public:
    Entries(const Lines& lines, GraphBuilder& graph) : lines_(lines), graph_(graph) {}

    bool is_edge(std::string_view field) {
        if (field == "0" || field == "1") return field == "1";
        const std::optional<double> value = real_number(field);
        if (!value) lines_.fail("an entry is " + bt::quote(field) + "; expected a number");
        if (*value != 0 && *value != 1 && !std::exchange(has_other_value_, true)) {
            if (is_unnamed())
                lines_.fail("an entry is " + bt::quote(field) +
                            ", so this may be no adjacency matrix; to read every entry but 0 as an "
                            "edge, set params.layout=matrix");
            bt::Reader::note("every entry but 0 is read as an edge");
        }
        return *value != 0;
    }

    void connect(Vertex row, Vertex column) {
        graph_.connect(row, column);
        if (row == column) return;
        std::uint64_t hash = (std::uint64_t{std::min(row, column)} << 32 | std::max(row, column));
        for (int round = 0; round < 2; ++round) hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15;
        (row < column ? above_ : below_) += hash;
    }

    // One triangle alone is a usual way to write an undirected graph.
    void refuse_if_directed(std::uint64_t first_line) const {
        if (above_ == below_ || above_ == 0 || below_ == 0) return;
        if (graph_.options().layout == "auto")
            bt::Reader::fail_at(first_line,
                                std::string("the matrix is not symmetric; to make an edge of an "
                                            "entry in either direction, set params.layout=") +
                                    (is_unnamed() ? "matrix" : "matrix-market"));
        bt::Reader::note("the matrix is not symmetric; an entry in either direction makes an edge");
    }

private:
    // Neither the file nor the user says that it is a matrix.
    bool is_unnamed() const { return graph_.options().layout == "auto" && lines_.banner().empty(); }

    const Lines& lines_;
    GraphBuilder& graph_;
    std::uint64_t above_ = 0, below_ = 0;  // sums of the hashes of each triangle's edges
    bool has_other_value_ = false;
};

// The values go down each column in turn. A symmetric matrix has only its lower triangle.
void read_array(Lines& lines, Entries& entries, std::size_t size) {
    const bool is_general = lines.banner().find("general") != std::string::npos;
    const Vertex skipped = lines.banner().find("skew") != std::string::npos ? 1 : 0;
    for (Vertex column = 0; column < size; ++column) {
        for (Vertex row = is_general ? 0 : column + skipped; row < size; ++row) {
            if (!lines.next() || lines.fields().size() != 1)
                lines.refuse("the entry of row " + std::to_string(row + 1) + ", column " +
                             std::to_string(column + 1));
            if (entries.is_edge(lines.fields()[0])) entries.connect(row, column);
        }
    }
    if (lines.next()) lines.refuse("the end of the matrix");
}

void read_coordinates(Lines& lines, Entries& entries, GraphBuilder& graph) {
    const Fields& fields = lines.fields();
    const std::int64_t declared = lines.integer(fields[2], "the number of entries", 0, INT64_MAX);
    const std::uint64_t declared_at = lines.number();
    const std::size_t widest = lines.banner().find("complex") != std::string::npos ? 4 : 3;
    std::int64_t count = 0;
    bool warned_of_zero = false;
    for (std::size_t width = 0; lines.next(); ++count) {
        if (count == 0) width = std::clamp<std::size_t>(fields.size(), 2, widest);
        if (fields.size() != width)
            lines.refuse(width == 2 ? "an entry as 'ROW COLUMN'"
                                    : "an entry as 'ROW COLUMN VALUE'");
        if (count == 0 && width == 3) graph.use_lists();
        const Vertex row = graph.numbered(fields[0]);
        const Vertex column = graph.numbered(fields[1]);
        if (width == 2 || entries.is_edge(fields[2]) || entries.is_edge(fields.back())) {
            entries.connect(row, column);
        } else if (!std::exchange(warned_of_zero, true)) {
            lines.warn("an entry of 0 is read as no edge");
        }
    }
    // A file that has lost half of its entries does not count them twice.
    if (count < declared) {
        graph.falls_short(declared_at, " says " + std::to_string(declared) +
                                           " entries, but there are " + std::to_string(count));
    } else {
        graph.compare_edge_counts(declared_at, declared, count);
    }
}

// Whether they go 0, 1, 2 or 1, 2, 3.
bool count_up(const Fields& fields) {
    const std::int64_t first = bt::parse_integer(fields.front()).value_or(-1);
    std::int64_t next = first;
    return (first == 0 || first == 1) && fields.size() > 2 &&
           std::ranges::all_of(fields, [&](auto f) { return bt::parse_integer(f) == next++; });
}

std::optional<MatrixShape> shape_of_rows(std::span<const Fields> rows, bool is_whole) {
    const Fields& first = rows.front();
    const std::size_t width = first.size();
    const auto is_packed = [](const Fields& row) {
        return row.size() == 1 && row[0].size() > 2 &&
               row[0].find_first_not_of("01") == std::string_view::npos;
    };
    if (is_packed(first) && is_packed(rows.back()))
        return MatrixShape{.size = first[0].size(), .is_packed = true};
    if (!real_number(first[0]))
        return MatrixShape{.size = bits_at_end(first), .has_row_labels = true};
    Fields labels;
    bool has_only_bits = true;
    bool has_only_bits_after_label = true;
    for (const Fields& row : rows) {
        labels.push_back(row[0]);
        const std::size_t bits = bits_at_end(row);
        has_only_bits &= bits == row.size();
        has_only_bits_after_label &= bits + 1 >= row.size();
    }
    const auto could_have_rows = [&](std::size_t size) {
        return is_whole ? rows.size() == size : rows.size() < size;
    };
    if (width > 3 && has_only_bits_after_label && count_up(labels) && could_have_rows(width - 1))
        return MatrixShape{.size = width - 1, .has_row_labels = true};
    const bool is_even =
        std::ranges::all_of(rows, [&](const Fields& row) { return row.size() == width; });
    if ((width > 3 && (has_only_bits || (is_even && could_have_rows(width)))) ||
        (width > 1 && has_only_bits && is_even && could_have_rows(width)))
        return MatrixShape{.size = width};
    return std::nullopt;
}

}  // namespace

Instance read_matrix_market(Lines& lines, GraphBuilder& graph) {
    const Fields& fields = lines.fields();
    const bool is_array = lines.banner().find("array") != std::string::npos;
    if (fields.size() != (is_array ? 2 : 3))
        lines.refuse(is_array ? "'ROWS COLUMNS'" : "'ROWS COLUMNS ENTRIES'");
    graph.add_vertices(fields[0]);
    if (bt::parse_integer(fields[0]) != bt::parse_integer(fields[1]))
        lines.fail("the matrix has " + bt::quote(fields[0]) + " rows and " + bt::quote(fields[1]) +
                   " columns; that of a graph is square");
    Entries entries(lines, graph);
    const std::uint64_t first_line = lines.number();
    is_array ? read_array(lines, entries, graph.size()) : read_coordinates(lines, entries, graph);
    if (lines.banner().find("symmetric") == std::string::npos)
        entries.refuse_if_directed(first_line);
    return graph.finish("Matrix Market");
}

std::optional<MatrixShape> matrix_shape(const Sample& sample) {
    const Fields& first = sample.lines.front();
    if (sample.lines.size() > 1) {
        std::optional<MatrixShape> below =
            shape_of_rows(std::span(sample.lines).subspan(1), sample.is_whole);
        const auto size = static_cast<std::int64_t>(below ? below->size : 0);
        const bool gives_size = first.size() <= 2 && bt::parse_integer(first[0]) == size;
        if (below && (gives_size || (std::ssize(first) == size && count_up(first)))) {
            below->header_lines = 1;
            return below;
        }
    }
    return shape_of_rows(sample.lines, sample.is_whole);
}

Instance read_adjacency_matrix(Lines& lines, GraphBuilder& graph, const MatrixShape& shape) {
    const Fields& fields = lines.fields();
    if (shape.header_lines != 0) {
        bt::Reader::note("line " + std::to_string(lines.number()) + " is taken for " +
                         (fields.size() <= 2 ? "the size" : "the numbers of the columns"));
        lines.next();
    }
    const bool starts_at_0 = shape.has_row_labels && fields[0] == "0";
    if (shape.has_row_labels && !real_number(fields[0]))
        bt::Reader::note("the rows' names are ignored, and the vertices are numbered from 1");
    for (std::size_t row = 0; row < shape.size; ++row)
        graph.add_vertex(static_cast<std::int64_t>(starts_at_0 ? row : row + 1));
    Entries entries(lines, graph);
    const std::uint64_t first_line = lines.number();
    const std::string size = std::to_string(shape.size);
    const std::string dimensions = size + " rows of " + size + " entries";
    for (Vertex row = 0; row < shape.size; ++row, lines.next()) {
        const std::size_t count =
            shape.is_packed && fields.size() == 1 ? fields[0].size() : fields.size();
        // A name may be several words.
        if (shape.has_row_labels && count > shape.size && !real_number(fields[0])
                ? bits_at_end(fields) != shape.size
                : count != shape.size + (shape.has_row_labels ? 1 : 0))
            lines.refuse("row " + std::to_string(row + 1) + " of an adjacency matrix with " +
                         dimensions);
        for (Vertex column = 0; column < shape.size; ++column) {
            const std::size_t at = count - shape.size + column;
            if (entries.is_edge(count == fields.size() ? fields[at] : fields[0].substr(at, 1)))
                entries.connect(row, column);
        }
    }
    if (!fields.empty()) lines.refuse("the end of an adjacency matrix after its " + size + " rows");
    entries.refuse_if_directed(first_line);
    return graph.finish("an adjacency matrix");
}

}  // namespace clique
