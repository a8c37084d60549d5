#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "../graph.hpp"
#include "../sparse/network.hpp"
#include "tables/numbers.hpp"
#include "tables/table.hpp"

namespace clique {

struct Instance {
    std::variant<Graph, Network> graph;
    int weight_places = 0;
};

// What the parameters say about the input.
struct Options {
    std::string_view layout, decimal_mark;
    std::optional<bool> is_weighted;
    bool ignores_counts;
};

// Collects what a file says, as bit sets for as long as they can hold it.
class GraphBuilder {
public:
    GraphBuilder(const tables::Table& table, const Options& options)
        : table_(table),
          options_(options),
          is_weighted_(options.is_weighted == true),
          uses_lists_(is_weighted_),
          numbers_(options.decimal_mark) {}

    const Options& options() const { return options_; }
    std::size_t size() const { return labels_.size(); }
    bool is_weighted() const { return is_weighted_; }

    Vertex add_vertex(std::int64_t label);
    // As many as the cell says, numbered from 1.
    void add_vertices(std::string_view count);
    Vertex numbered(std::string_view cell) const {
        return static_cast<Vertex>(table_.integer(cell, "a vertex", 1, std::ssize(labels_)) - 1);
    }
    // Any whole number from 0 up.
    std::int64_t label_in(std::string_view cell);

    void connect(Vertex a, Vertex b);

    // Refuses a weight other than 1, unless the user has said whether weights are wanted.
    void weigh(Vertex vertex, std::string_view cell);

    // Readers also call it for the files whose stored checkpoints name a model that needs lists.
    void use_lists();

    // Refuses a file that falls short of a count in its header, unless the user allows that.
    void compare_counts(std::uint64_t header_line, std::int64_t declared, std::int64_t found,
                        const char* what) const;
    void compare_edge_counts(std::uint64_t header_line, std::int64_t declared,
                             std::int64_t edges) const;

    Instance finish(const std::string& layout);

private:
    void list_edge(Vertex a, Vertex b);
    std::vector<Weight> scaled_weights(int& places);

    const tables::Table& table_;
    const Options& options_;
    bool is_weighted_;
    bool uses_lists_;
    std::vector<std::int64_t> labels_;
    Graph small_;
    EdgeBlocks edges_;
    std::int64_t listed_ = 0;
    tables::NumberReader numbers_;
    std::vector<tables::Number> weights_;  // on line 0 if none is given
};

}  // namespace clique
