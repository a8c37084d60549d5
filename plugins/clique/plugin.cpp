#include <algorithm>
#include <bt/plugin.hpp>
#include <optional>
#include <string>
#include <vector>

#include "drawing.hpp"
#include "formats.hpp"
#include "maximal_model.hpp"
#include "model.hpp"

namespace clique {

class Problem {
public:
    static constexpr const char* input_format =
        "one graph of up to 4,096 vertices: DIMACS text, DIMACS binary, or an edge 'U V' on each "
        "line";

    static std::optional<Problem> read_instance(bt::Reader& reader,
                                                const bt::Parameters& /*parameters*/) {
        const std::optional<Graph> graph = read_graph(reader);
        return graph ? std::optional(Problem(*graph)) : std::nullopt;
    }

    using Models = bt::OneOf<Model<4>, Model<8>, Model<16>, Model<64>, MaximalModel>;

    Models choose_model(bt::Goal goal) const {
        if (bt::enumerates(goal)) return MaximalModel(graph_);
        if (graph_.size() <= 256) return Model<4>(graph_);
        if (graph_.size() <= 512) return Model<8>(graph_);
        if (graph_.size() <= 1024) return Model<16>(graph_);
        return Model<64>(graph_);
    }

    std::optional<Models> bt_named_model(std::string_view name, bt::Goal goal) const {
        if (bt::enumerates(goal)) return std::nullopt;
        if (name == Model<4>::model_name && graph_.size() <= 256) return Model<4>(graph_);
        if (name == Model<8>::model_name && graph_.size() <= 512) return Model<8>(graph_);
        if (name == Model<16>::model_name && graph_.size() <= 1024) return Model<16>(graph_);
        if (name == Model<64>::model_name) return Model<64>(graph_);
        return std::nullopt;
    }

    template <class M>
    static std::string print_solution(const bt::Solution<M>& solution) {
        std::string text = "clique of " + std::to_string(solution.choices.size()) + ':';
        for (const std::int64_t label : vertices(solution)) text += ' ' + std::to_string(label);
        return text;
    }

    template <class M>
    static void solution_data(const bt::Solution<M>& solution, bt::Data& data) {
        data.set("vertices", vertices(solution));
    }

    template <class M>
    void draw(const bt::Solution<M>& so_far, bt::Picture& picture) const {
        draw_clique(graph_, vertices(so_far), picture);
    }

private:
    explicit Problem(const Graph& graph) : graph_(in_degeneracy_order(graph)) {}

    template <class M>
    static std::vector<std::int64_t> vertices(const bt::Solution<M>& solution) {
        std::vector<std::int64_t> labels;
        for (const auto& choice : solution.choices) labels.push_back(solution.model.label(choice));
        std::ranges::sort(labels);
        return labels;
    }

    Graph graph_;
};

}  // namespace clique

BT_PLUGIN(clique::Problem, "clique", "The largest set of vertices that are all neighbours")
