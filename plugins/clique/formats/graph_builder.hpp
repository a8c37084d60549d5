#pragma once

#include <bt/decimal.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "../graph.hpp"
#include "../sparse/network.hpp"
#include "lines.hpp"

namespace clique {

struct Instance {
    std::variant<Graph, Network> graph;
    int weight_places = 0;
};

// Collects what a file says, as bit sets for as long as they can hold it.
class GraphBuilder {
public:
    GraphBuilder(const Lines& lines, bool is_weighted)
        : lines_(lines), is_weighted_(is_weighted), uses_lists_(is_weighted) {}

    std::size_t size() const { return labels_.size(); }
    bool is_weighted() const { return is_weighted_; }
    bool has_weights() const { return !weights_.empty(); }

    Vertex add_vertex(std::int64_t label);
    // As many as the field says, numbered from 1.
    void add_vertices(std::string_view count);
    Vertex numbered(std::string_view field) const {
        return static_cast<Vertex>(lines_.integer(field, "a vertex", 1, std::ssize(labels_)) - 1);
    }

    void connect(Vertex a, Vertex b);

    // Unless the weights are wanted, it only warns that they are ignored.
    void weigh(Vertex vertex, std::string_view field, std::uint64_t line);

    // Also for a file whose lines could pass for a list of edges, and are read otherwise. A
    // checkpoint knows its input only by its bytes, and one of a bit-set model may hold that list.
    void use_lists();

    Instance finish(const std::string& layout);

private:
    struct GivenWeight {
        bt::Decimal value;
        std::uint64_t line = 0;  // 0 if none is given
    };

    void list_edge(Vertex a, Vertex b);
    std::vector<Weight> scaled_weights(int& places);

    const Lines& lines_;
    bool is_weighted_;
    bool uses_lists_;
    std::vector<std::int64_t> labels_;
    Graph small_;
    EdgeBlocks edges_;
    std::int64_t listed_ = 0;
    std::size_t loops_ = 0;
    std::vector<GivenWeight> weights_;
    bool warned_of_weights_ = false;
};

// Tells the user if a header's number of edges is not the file's.
void compare_edge_counts(std::uint64_t header_line, std::int64_t declared, std::int64_t edges);

}  // namespace clique
