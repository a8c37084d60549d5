#include <algorithm>
#include <array>
#include <bt/plugin.hpp>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "drawing.hpp"
#include "formats/graph_file.hpp"
#include "maximal_model.hpp"
#include "model.hpp"
#include "sparse/maximal_network_model.hpp"
#include "sparse/neighbourhood_model.hpp"

namespace clique {

class Problem {
public:
    static constexpr std::array declared_parameters{
        bt::word_parameter("layout", "auto", layout_names,
                           "the file's layout, for when its content could be either of two"),
        bt::boolean_parameter(
            "weighted", nullptr,
            "whether the best clique is the heaviest; needed if vertices have weights"),
        bt::word_parameter("decimal_mark", "auto", "auto|point|comma",
                           "with point, 1.200 is 1.2; with comma, it is 1200"),
        bt::boolean_parameter(
            "ignore_counts", "false",
            "whether to read a file that has fewer edges or vertices than it says"),
    };
    static constexpr const char* input_format =
        "one graph of up to 10,000,000 vertices: DIMACS text or binary, Matrix Market, METIS, an "
        "adjacency matrix, or an edge 'U V' on each line";

    static std::optional<Problem> read_instance(bt::Reader& reader,
                                                const bt::Parameters& parameters) {
        Options options{parameters.word("layout"), parameters.word("decimal_mark"), std::nullopt,
                        parameters.boolean("ignore_counts")};
        if (parameters.has("weighted")) options.is_weighted = parameters.boolean("weighted");
        std::optional<Instance> instance = read_graph(reader, options);
        return instance ? std::optional(Problem(std::move(*instance))) : std::nullopt;
    }

    // Each width is 1.1 to 2.8 times as fast as the next, and absorbing up to 2 times as fast, on
    // random, geometric, power-law and product graphs.
    using Models =
        bt::OneOf<Model<4>, Model<8>, Model<16>, Model<64>, Model<4, true>, Model<8, true>,
                  Model<16, true>, MaximalModel, NeighbourhoodModel, MaximalNetworkModel>;

    Models choose_model(bt::Goal goal) const {
        if (const auto* network = std::get_if<Network>(&instance_.graph)) {
            if (bt::enumerates(goal)) return MaximalNetworkModel(*network);
            return NeighbourhoodModel(*network);
        }
        const auto& graph = std::get<Graph>(instance_.graph);
        if (bt::enumerates(goal)) return MaximalNetworkModel(graph);
        if (graph.size() <= 256) return plain_or_absorbing<4>(graph);
        if (graph.size() <= 512) return plain_or_absorbing<8>(graph);
        if (graph.size() <= 1024) return plain_or_absorbing<16>(graph);
        return Model<64>(graph);
    }

    std::optional<Models> bt_named_model(std::string_view name, bt::Goal goal) const {
        const auto* graph = std::get_if<Graph>(&instance_.graph);
        if (graph == nullptr) return std::nullopt;
        // It is slower, but stored results and checkpoints have paths in its tree.
        if (bt::enumerates(goal) && name == MaximalModel::model_name) return MaximalModel(*graph);
        if (bt::enumerates(goal)) return std::nullopt;
        // Checkpoints and results may name this one, whose choices were the same at each state.
        if (name == "colouring-128") name = Model<4>::model_name;
        return named<Model<4>, Model<8>, Model<16>, Model<64>, Model<4, true>, Model<8, true>,
                     Model<16, true>>(name, *graph);
    }

    int decimal_places() const { return instance_.weight_places; }

    template <class M>
    std::string print_solution(const bt::Solution<M>& solution) const {
        Weight weight = 0;
        for (const auto& choice : solution.choices)
            weight += solution.model.value(solution.state, choice);
        return clique_text(vertices(solution), weight);
    }

    template <class M>
    static void solution_data(const bt::Solution<M>& solution, bt::Data& data) {
        data.set("vertices", vertices(solution));
    }

    template <class M>
    void draw(const bt::Solution<M>& so_far, bt::Picture& picture) const {
        std::visit([&](const auto& graph) { draw_clique(graph, vertices(so_far), picture); },
                   instance_.graph);
    }

private:
    explicit Problem(Instance instance) : instance_(std::move(instance)) {}

    std::string clique_text(const std::vector<std::int64_t>& labels, Weight weight) const {
        std::string text = "clique of " + std::to_string(labels.size());
        const auto* network = std::get_if<Network>(&instance_.graph);
        if (network != nullptr && network->has_weights())
            text += ", weighing " + bt::Decimal{weight, instance_.weight_places}.text();
        text += ':';
        for (const std::int64_t label : labels) text += ' ' + std::to_string(label);
        return text;
    }

    template <std::size_t Words>
    static Models plain_or_absorbing(const Graph& graph) {
        Model<Words> plain(graph);
        if (plain.would_gain_by_absorbing()) return Model<Words, true>(graph);
        return plain;
    }

    template <class M, class... Others>
    static std::optional<Models> named(std::string_view name, const Graph& graph) {
        if (name == M::model_name && graph.size() <= M::Vertices::capacity) return M(graph);
        if constexpr (sizeof...(Others) != 0) return named<Others...>(name, graph);
        return std::nullopt;
    }

    template <class M>
    static std::vector<std::int64_t> vertices(const bt::Solution<M>& solution) {
        std::vector<std::int64_t> labels;
        for (const auto& choice : solution.choices) labels.push_back(solution.model.label(choice));
        std::ranges::sort(labels);
        return labels;
    }

    Instance instance_;
};

}  // namespace clique

BT_PLUGIN(clique::Problem, "clique", "The largest set of vertices that are all neighbours")
