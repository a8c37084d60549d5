// A reader for each layout. Each starts at the first row of data, and reads to the end.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "graph_builder.hpp"
#include "tables/table.hpp"

namespace clique {

using tables::Cells;
using tables::Table;

inline bool is_letter(std::string_view cell, char letter) {
    return cell.size() == 1 && (cell[0] | 32) == letter;
}

// Sums of the hashes of the arcs that lead up and down. They are equal if each arc has its reverse.
struct ArcHashes {
    std::uint64_t up = 0, down = 0;

    void add(Vertex from, Vertex to) {
        std::uint64_t hash = std::uint64_t{std::min(from, to)} << 32 | std::max(from, to);
        for (int round = 0; round < 2; ++round) hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15;
        up += from < to ? hash : 0;
        down += from > to ? hash : 0;
    }
};

Instance read_dimacs_text(Table& table, GraphBuilder& graph);
Instance read_dimacs_binary(Table& table, GraphBuilder& graph);

// `banner` is in lower case.
Instance read_matrix_market(Table& table, GraphBuilder& graph, const std::string& banner);

// Whether the lists agree with the header and with each other, as far as the sample goes.
bool could_be_metis(const tables::Sample& sample);
Instance read_metis(Table& table, GraphBuilder& graph);

struct MatrixShape {
    std::size_t size = 0;
    bool has_header = false;  // the size, or the columns' numbers
    bool has_row_labels = false;
};

// How many of the last cells are 0 or 1.
std::size_t bits_at_end(const Cells& cells);

// Nothing unless the rows look like those of a matrix. The sample has no empty rows.
std::optional<MatrixShape> matrix_shape(const tables::Sample& sample);
Instance read_adjacency_matrix(Table& table, GraphBuilder& graph, const MatrixShape& shape);

Instance read_edges(Table& table, GraphBuilder& graph);
Instance read_counted_edges(Table& table, GraphBuilder& graph);

}  // namespace clique
