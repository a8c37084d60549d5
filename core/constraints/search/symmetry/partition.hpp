// An ordered partition of a graph's vertices, which is refined until no two vertices of a cell can
// be told apart by their edges into other cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "constraints/engine/lists.hpp"

namespace bt::cp {

using Vertex = std::uint32_t;

// Each edge is listed at both its ends, and the lists are in order.
struct LabelledGraph {
    struct Neighbour {
        Vertex vertex;
        std::uint32_t label;
        auto operator<=>(const Neighbour&) const = default;
    };
    std::vector<std::uint32_t> colours;
    Lists<Neighbour> neighbours;
};

// The places of its cells depend on the graph's shape alone, not on how its vertices are numbered.
// A cell is named by its first place.
class Partition {
public:
    // It adds its work to the counter.
    Partition(const LabelledGraph& graph, std::uint64_t& work);

    std::uint32_t cell_of(Vertex vertex) const { return cells_[vertex]; }
    std::span<const Vertex> members(std::uint32_t cell) const {
        return std::span(order_).subspan(cell, sizes_[cell]);
    }
    bool is_alone(Vertex vertex) const { return sizes_[cells_[vertex]] == 1; }

    // Gives a vertex that is not alone a cell of its own, and refines.
    void individualise(Vertex vertex);
    // The cells that have been split off, in order.
    std::span<const std::uint32_t> splits() const { return splits_; }
    void undo_to(std::size_t splits);

private:
    void refine();
    void touch(Vertex vertex, std::uint64_t key);
    void split(std::uint32_t cell);
    void enqueue(std::uint32_t cell);

    const LabelledGraph& graph_;
    std::uint64_t& work_;
    std::vector<Vertex> order_;
    std::vector<std::uint32_t> places_, cells_;  // by vertex
    std::vector<std::uint64_t> keys_;            // likewise: a hash of its edges to a cell, or 0
    std::vector<std::uint32_t> sizes_;           // by cell
    std::vector<std::uint32_t> touched_;         // likewise: how many at its end have a key
    std::vector<bool> is_queued_;
    std::vector<std::uint32_t> splits_, queue_, touched_cells_;
};

}  // namespace bt::cp
