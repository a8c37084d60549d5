#include "constraints/search/symmetry/symmetry_breaking.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>

#include "constraints/engine/disjoint_sets.hpp"
#include "constraints/search/symmetry/automorphisms.hpp"
#include "constraints/search/symmetry/model_graph.hpp"

namespace bt::cp {
namespace {

Vertex image_under(const Permutation& permutation, Vertex vertex) {
    const auto found = std::ranges::lower_bound(permutation, std::pair(vertex, Vertex{0}));
    return found != permutation.end() && found->first == vertex ? found->second : vertex;
}

// The word of a solution has a letter for each variable in order, or one for each value of a
// categorical variable. A Boolean is negated, so that the first bins are the ones in use.
class BreakerWriter {
public:
    BreakerWriter(const ModelGraph& graph, std::span<const Value> root,
                  std::span<const View> images, std::vector<Vertex> order)
        : graph_(graph),
          root_(root),
          images_(images),
          order_(std::move(order)),
          ranks_(images.size(), UINT32_MAX) {
        for (std::uint32_t rank = 0; const Vertex variable : order_) {
            ranks_[variable] = rank++;
            if (const Vertex first = graph.categories[variable].first)
                members_[first].push_back(variable);
        }
    }

    SymmetryBreaker of(const Permutation& symmetry) const {
        constexpr std::size_t most_letters = 500;  // the later ones seldom matter
        std::vector<std::uint32_t> ranks;
        auto last = members_.begin();
        for (const auto& [vertex, image] : symmetry) {
            if (vertex < ranks_.size() && ranks_[vertex] != UINT32_MAX)
                ranks.push_back(ranks_[vertex]);
            // A value that moves is in the last category that begins by then.
            const auto next = members_.upper_bound(vertex);
            if (vertex >= graph_.first_statement || next == last) continue;
            last = next;
            for (const Vertex variable : std::prev(next)->second) ranks.push_back(ranks_[variable]);
        }
        std::ranges::sort(ranks);
        ranks.erase(std::ranges::unique(ranks).begin(), ranks.end());
        SymmetryBreaker breaker;
        for (std::size_t done = 0; done < ranks.size() && breaker.own.size() < most_letters; ++done)
            add_letters(order_[ranks[done]], symmetry, breaker);
        return breaker;
    }

private:
    // Two letters that are swapped need be compared only once.
    void add_letters(Vertex variable, const Permutation& symmetry, SymmetryBreaker& breaker) const {
        const Vertex other = image_under(symmetry, variable);
        const bool is_swapped = image_under(symmetry, other) == variable;
        const View x = images_[variable], y = images_[other];
        const auto [first, values] = graph_.categories[variable];
        const ModelGraph::Category& its = graph_.categories[other];
        if (first == 0 && (!is_swapped || ranks_[variable] < ranks_[other])) {
            const bool is_boolean = root_[2 * variable] + root_[2 * variable + 1] == -1;
            breaker.own.push_back({is_boolean ? -x : x, {}});
            breaker.mirrored.push_back({is_boolean ? -y : y, {}});
        }
        for (Value value = values.first; value <= values.second; ++value) {
            const Vertex own = first + static_cast<Vertex>(value - values.first);
            const Vertex image = image_under(symmetry, own);
            if (is_swapped && image_under(symmetry, image) == own &&
                std::pair(ranks_[other], image) <= std::pair(ranks_[variable], own))
                continue;
            breaker.own.push_back({x, value});
            breaker.mirrored.push_back({y, its.values.first + (image - its.first)});
        }
    }

    const ModelGraph& graph_;
    std::span<const Value> root_;
    std::span<const View> images_;
    std::vector<Vertex> order_;
    std::map<Vertex, std::vector<Vertex>> members_;  // of each category, by its first value
    std::vector<std::uint32_t> ranks_;               // by variable
};

}  // namespace

void SymmetryBreaker::post(Builder& builder) const {
    const auto word_of = [&](const std::vector<Letter>& letters) {
        std::vector<View> word;
        word.reserve(letters.size());
        for (const auto& [x, value] : letters)
            word.push_back(value ? builder.indicator(~builder.equals(x, *value)) : x);
        return word;
    };
    Lex{word_of(own), word_of(mirrored), false}.post(builder, {});
}

std::vector<SymmetryBreaker> symmetry_breakers(const Formulation& model,
                                               std::span<const Value> root,
                                               std::span<const View> images) {
    constexpr std::uint64_t most_work = 40'000'000;
    const std::optional<ModelGraph> graph = graph_of(model, root);
    if (!graph) return {};
    std::vector<Vertex> order, base;
    for (Vertex variable = 1; variable < model.domains.size(); ++variable) {
        if (images[variable].var > 1 && !graph->neighbours[variable].empty())
            order.push_back(variable);
    }
    base = order;
    for (auto vertex = static_cast<Vertex>(model.domains.size()); vertex < graph->first_statement;
         ++vertex)
        base.push_back(vertex);
    const std::vector<Permutation> symmetries = find_automorphisms(*graph, base, most_work);

    // A variable has a letter only if all that it may be exchanged with have.
    DisjointSets orbits(graph->colours.size());
    for (const Permutation& symmetry : symmetries) {
        for (const auto& [vertex, image] : symmetry) orbits.unite(vertex, image);
    }
    std::vector<bool> is_unnamed(graph->colours.size());
    for (Vertex variable = 0; variable < model.domains.size(); ++variable) {
        if (images[variable].var <= 1) is_unnamed[orbits.leader_of(variable)] = true;
    }
    std::erase_if(order, [&](Vertex variable) { return is_unnamed[orbits.leader_of(variable)]; });
    // The first letters prune most, so they go to the variables that are in most constraints.
    std::ranges::stable_sort(order, std::greater{},
                             [&](Vertex variable) { return graph->neighbours[variable].size(); });

    const BreakerWriter writer(*graph, root, images, std::move(order));
    std::vector<SymmetryBreaker> breakers;
    for (const Permutation& symmetry : symmetries) {
        if (SymmetryBreaker breaker = writer.of(symmetry); !breaker.own.empty())
            breakers.push_back(std::move(breaker));
    }
    return breakers;
}

}  // namespace bt::cp
