#pragma once

#include <bt/decimal.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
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

// What the parameters say about the input.
struct Options {
    std::string_view layout, decimal_mark;
    std::optional<bool> is_weighted;
    bool ignores_counts;
};

// Collects what a file says, as bit sets for as long as they can hold it.
class GraphBuilder {
public:
    GraphBuilder(const Lines& lines, const Options& options)
        : lines_(lines),
          options_(options),
          is_weighted_(options.is_weighted == true),
          uses_lists_(is_weighted_) {}

    const Options& options() const { return options_; }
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

    // Refuses a weight other than 1, unless the user has said whether weights are wanted.
    void weigh(Vertex vertex, std::string_view field, std::uint64_t line);

    // Also for a file whose lines could pass for a list of edges, and are read otherwise. A
    // checkpoint knows its input only by its bytes, and one of a bit-set model may hold that list.
    void use_lists();

    // For a field such as 1.200: whether it is 1200. `finish` refuses it if nothing says.
    bool marks_thousands(std::string_view field, std::uint64_t line);

    // Refuses a file that falls short of a count in its header, unless the user allows that.
    void falls_short(std::uint64_t header_line, const std::string& mismatch) const;
    void compare_edge_counts(std::uint64_t header_line, std::int64_t declared,
                             std::int64_t edges) const;

    Instance finish(const std::string& layout);

private:
    struct GivenWeight {
        bt::Decimal value;
        std::uint64_t line = 0;  // 0 if none is given
    };

    void list_edge(Vertex a, Vertex b);
    std::vector<Weight> scaled_weights(int& places);

    const Lines& lines_;
    const Options& options_;
    bool is_weighted_;
    bool uses_lists_;
    std::vector<std::int64_t> labels_;
    Graph small_;
    EdgeBlocks edges_;
    std::int64_t listed_ = 0;
    std::size_t loops_ = 0;
    std::vector<GivenWeight> weights_;
    std::optional<std::pair<std::string, std::uint64_t>> doubtful_;  // a number, and its line
    bool has_sure_decimal_ = false;
};

}  // namespace clique
