// A reader for each layout. Each starts at the first row of data, and reads to the end.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "graph_builder.hpp"
#include "tables/table.hpp"

namespace clique {

using tables::Cells;
using tables::Table;

inline bool is_letter(std::string_view cell, char letter) {
    return cell.size() == 1 && (cell[0] | 32) == letter;
}

// Finds a vertex whose arcs out are not the reverses of its arcs in, by sums of their hashes.
class Symmetry {
public:
    explicit Symmetry(std::size_t vertices) : balance_(vertices) {}

    void add_arc(Vertex from, Vertex to) {
        balance_[from] += hash_of(to);
        balance_[to] -= hash_of(from);
    }
    bool holds_at(Vertex vertex) const { return balance_[vertex] == 0; }
    bool holds() const { return std::ranges::count(balance_, 0U) == std::ssize(balance_); }

private:
    static std::uint64_t hash_of(Vertex vertex) {
        const std::uint64_t hash = (vertex + std::uint64_t{1}) * 0x9e3779b97f4a7c15;
        return (hash ^ hash >> 29) * 0x9e3779b97f4a7c15;
    }

    std::vector<std::uint64_t> balance_;
};

Instance read_dimacs_text(Table& table, GraphBuilder& graph);
Instance read_dimacs_binary(Table& table, GraphBuilder& graph);

// `banner` is in lower case.
Instance read_matrix_market(Table& table, GraphBuilder& graph, const std::string& banner);

// Whether the lists agree with the header. Here and below, the sample has no empty rows.
bool could_be_metis(const tables::Sample& sample);
Instance read_metis(Table& table, GraphBuilder& graph);

struct MatrixShape {
    std::size_t size = 0;
    bool has_header = false;  // the size, or the columns' numbers
    bool has_row_labels = false;
};

// How many of the last cells are 0 or 1.
std::size_t bits_at_end(const Cells& cells);

// Nothing unless the rows look like those of a matrix.
std::optional<MatrixShape> matrix_shape(const tables::Sample& sample);
Instance read_adjacency_matrix(Table& table, GraphBuilder& graph, const MatrixShape& shape);

[[noreturn]] void refuse_edge_or_counts(std::uint64_t line);
Instance read_edges(Table& table, GraphBuilder& graph);
Instance read_counted_edges(Table& table, GraphBuilder& graph);

}  // namespace clique
