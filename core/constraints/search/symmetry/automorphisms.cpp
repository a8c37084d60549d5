#include "constraints/search/symmetry/automorphisms.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <ranges>

#include "constraints/engine/disjoint_sets.hpp"

namespace bt::cp {
namespace {

// The two partitions have cells at the same places, and stand for the permutations that take each
// cell of the first onto that of the second.
class AutomorphismFinder {
public:
    AutomorphismFinder(const LabelledGraph& graph, Partition partition, std::uint64_t& work,
                       std::uint64_t most_work)
        : graph_(graph),
          work_(work),
          most_work_(most_work),
          from_(std::move(partition)),
          to_(from_),
          images_(graph.colours.size()) {
        std::iota(images_.begin(), images_.end(), 0);
    }

    void undo_to(std::size_t splits) {
        from_.undo_to(splits);
        to_.undo_to(splits);
    }
    std::span<const Vertex> like(Vertex vertex) const {
        return from_.members(from_.cell_of(vertex));
    }

    std::optional<Permutation> taking(Vertex vertex, Vertex image) {
        const std::size_t splits = from_.splits().size();
        std::optional<Permutation> found;
        std::vector<Vertex> moved;
        while (!found && work_ < most_work_ && match(vertex, image, moved)) {
            const auto open =
                std::ranges::find_if(moved, [&](Vertex each) { return !from_.is_alone(each); });
            if (open == moved.end()) {
                found = checked(moved);
                break;
            }
            vertex = *open;
            image = *std::ranges::find_if(
                moved, [&](Vertex each) { return to_.cell_of(each) == from_.cell_of(vertex); });
        }
        undo_to(splits);
        return found;
    }

private:
    // False if the partitions then differ in shape. `moved` has, in order, the vertices that are
    // in different cells of the two.
    bool match(Vertex vertex, Vertex image, std::vector<Vertex>& moved) {
        const std::size_t splits = from_.splits().size();
        from_.individualise(vertex);
        to_.individualise(image);
        const auto cells = from_.splits().subspan(splits);
        if (!std::ranges::equal(cells, to_.splits().subspan(splits))) return false;
        const auto stays = [&](Vertex each) { return from_.cell_of(each) == to_.cell_of(each); };
        for (const std::uint32_t cell : cells) {
            for (const Partition* side : {&from_, &to_})
                std::ranges::remove_copy_if(side->members(cell), std::back_inserter(moved), stays);
        }
        work_ += 10 * moved.size();
        std::ranges::sort(moved);
        moved.erase(std::ranges::unique(moved).begin(), moved.end());
        return true;
    }

    std::optional<Permutation> checked(std::span<const Vertex> moved) {
        Permutation permutation;
        permutation.reserve(moved.size());
        for (const Vertex vertex : moved) {
            images_[vertex] = to_.members(from_.cell_of(vertex)).front();
            permutation.emplace_back(vertex, images_[vertex]);
        }
        std::vector<LabelledGraph::Neighbour> mapped;
        const bool holds = std::ranges::all_of(moved, [&](Vertex vertex) {
            mapped.clear();
            for (const auto [other, label] : graph_.neighbours[vertex])
                mapped.push_back({images_[other], label});
            work_ += 4 * mapped.size();
            std::ranges::sort(mapped);
            return graph_.colours[vertex] == graph_.colours[images_[vertex]] &&
                   std::ranges::equal(mapped, graph_.neighbours[images_[vertex]]);
        });
        for (const Vertex vertex : moved) images_[vertex] = vertex;
        return holds ? std::optional(std::move(permutation)) : std::nullopt;
    }

    const LabelledGraph& graph_;
    std::uint64_t& work_;
    std::uint64_t most_work_;
    Partition from_, to_;
    std::vector<Vertex> images_;  // the identity, but during a check
};

}  // namespace

std::vector<Permutation> find_automorphisms(const LabelledGraph& graph,
                                            std::span<const Vertex> base, std::uint64_t most_work) {
    std::uint64_t work = 0;
    Partition partition(graph, work);
    std::vector<std::pair<Vertex, std::size_t>> levels;  // with the splits before each
    for (const Vertex vertex : base) {
        if (partition.is_alone(vertex) || work >= most_work / 2) continue;
        levels.emplace_back(vertex, partition.splits().size());
        partition.individualise(vertex);
    }
    if (levels.empty()) return {};

    AutomorphismFinder finder(graph, std::move(partition), work, most_work);
    DisjointSets orbits(graph.colours.size());
    std::vector<Permutation> found;
    for (const auto& [vertex, splits] : std::views::reverse(levels)) {
        if (work >= most_work) break;
        finder.undo_to(splits);
        std::vector<Vertex> images(finder.like(vertex).begin(), finder.like(vertex).end());
        work += 10 * images.size();
        std::ranges::sort(images);
        for (const Vertex image : images) {
            if (orbits.leader_of(image) == orbits.leader_of(vertex)) continue;
            if (std::optional<Permutation> permutation = finder.taking(vertex, image)) {
                for (const auto& [one, other] : *permutation) orbits.unite(one, other);
                found.push_back(std::move(*permutation));
            }
        }
    }
    return found;
}

}  // namespace bt::cp
