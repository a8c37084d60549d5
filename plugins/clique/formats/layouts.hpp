// A reader for each layout. Each starts at the first line of data, and reads to the end.
#pragma once

#include <cstdint>
#include <optional>

#include "graph_builder.hpp"
#include "lines.hpp"

namespace clique {

// Whether a line that starts so is one of the optional kinds: dimension, position or parameter.
inline bool is_dimacs_geometry(std::string_view field) {
    return is_letter(field, 'd') || is_letter(field, 'v') || is_letter(field, 'x');
}

Instance read_dimacs_text(Lines& lines, GraphBuilder& graph);
Instance read_dimacs_binary(Lines& lines, GraphBuilder& graph);

Instance read_matrix_market(Lines& lines, GraphBuilder& graph);

// Whether the lists agree with the header and with each other, as far as the sample goes.
bool could_be_metis(const Sample& sample);
Instance read_metis(Lines& lines, GraphBuilder& graph);

struct MatrixShape {
    std::size_t header_lines = 0;  // the size, or the columns' numbers
    std::size_t size = 0;
    bool has_row_labels = false;
    bool is_packed = false;  // a row is one word, such as 01101
};

// Nothing unless the rows look like those of a matrix.
std::optional<MatrixShape> matrix_shape(const Sample& sample);
Instance read_adjacency_matrix(Lines& lines, GraphBuilder& graph, const MatrixShape& shape);

// What the first line of a list of edges is.
enum class FirstLine : std::uint8_t { edge, likely_edge, counts, likely_counts };

Instance read_edge_list(Lines& lines, GraphBuilder& graph, FirstLine first_line);

}  // namespace clique
