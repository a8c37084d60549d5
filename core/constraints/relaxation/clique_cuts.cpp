// Of 0/1 columns, or their complements, of which each two exclude each other, at most one is 1.
#include <algorithm>
#include <utility>

#include "constraints/relaxation/cuts.hpp"

namespace bt::cp {
namespace {

// A vertex is twice a column, plus 1 for its complement.
class ConflictGraph {
public:
    explicit ConflictGraph(const CutContext& context) : context_(context) {
        for (const IntegerRow& row :
             std::span(context.program.rows).first(context.program.first_cut)) {
            if (row.most) read(row, 1, *row.most);
            if (row.least) read(row, -1, *row.least);
            context.work += 4 + 2 * row.entries.size();
        }
        cliques_of_ = {2 * context.bounds.size(), entries_};
        marks_.resize(cliques_of_.size());
    }

    std::size_t size() const { return cliques_of_.size(); }
    bool has_edges(Index vertex) const {
        return !cliques_of_[vertex].empty() || !context_.implications.of(vertex).empty();
    }
    double value(Index vertex) const {
        const Index column = vertex / 2;
        const double above =
            context_.simplex.value(column) - static_cast<double>(context_.bounds[column].first);
        return vertex % 2 == 0 ? above : 1 - above;
    }

    // Greedily, by value. It is empty unless the values add up to more than 1.
    std::vector<Index> heavy_clique(Index first) {
        std::vector<Index> clique{first}, candidates;
        mark_neighbours(first, &candidates);
        std::ranges::sort(candidates, {}, [&](Index each) { return std::pair(value(each), each); });
        context_.work += 20 * candidates.size();
        for (double weight = value(first);; candidates.pop_back()) {
            if (candidates.empty() || value(candidates.back()) < 1e-6) {
                if (weight < 1.02) return {};
                if (candidates.empty()) return clique;
            }
            const Index next = clique.emplace_back(candidates.back());
            weight += value(next);
            mark_neighbours(next, nullptr);
            marks_[next] = mark_;
            std::erase_if(candidates, [&](Index each) { return marks_[each] != mark_; });
        }
    }

private:
    // The terms that each take more than half of the room.
    void read(const IntegerRow& row, Value sign, Value side) {
        Value room = sign * side;
        terms_.clear();
        for (const auto [column, coefficient] : row.entries) {
            const auto [least, most] = context_.bounds[column];
            const bool is_rising = sign * coefficient > 0;
            room -= sign * coefficient * (is_rising ? least : most);
            if (most - least == 1)
                terms_.emplace_back(magnitude(coefficient), 2 * column + (is_rising ? 0 : 1));
        }
        std::erase_if(terms_, [&](const auto& term) { return 2 * term.first <= room; });
        if (terms_.size() < 2) return;
        std::vector<Index> clique;
        for (const auto& [weight, vertex] : terms_)
            entries_.emplace_back(clique.emplace_back(vertex), static_cast<Index>(cliques_.size()));
        cliques_.push_back(clique);
    }

    void mark_neighbours(Index vertex, std::vector<Index>* list) {
        ++mark_;
        const auto mark = [&](Index other) {
            if (other / 2 == vertex / 2 || marks_[other] == mark_) return;
            marks_[other] = mark_;
            if (list != nullptr) list->push_back(other);
        };
        for (const Index clique : cliques_of_[vertex]) {
            std::ranges::for_each(cliques_[clique], mark);
            context_.work += 2 + cliques_[clique].size();
        }
        if (!is_boolean(vertex / 2)) return;
        for (const auto [column, sign, most] : context_.implications.of(vertex)) {
            const Range bounds = context_.bounds[column];
            if (is_boolean(column) && most < (sign > 0 ? bounds.second : -bounds.first))
                mark(2 * column + (sign > 0 ? 0 : 1));
        }
        context_.work += 2 * context_.implications.of(vertex).size();
    }
    bool is_boolean(Index column) const {
        return context_.bounds[column].second - context_.bounds[column].first == 1;
    }

    const CutContext& context_;
    Lists<Index> cliques_, cliques_of_;
    Lists<Index>::Entries entries_;
    std::vector<std::pair<Value, Index>> terms_;
    std::vector<std::uint64_t> marks_;
    std::uint64_t mark_ = 0;
};

}  // namespace

void find_clique_cuts(const CutContext& context, std::vector<IntegerRow>& cuts) {
    const std::uint64_t first_work = context.work;
    ConflictGraph graph(context);
    const std::uint64_t last_work = context.work + 5 * (context.work - first_work) + 400'000;
    std::vector<bool> is_covered(graph.size());
    for (Index first = 0; first < graph.size() && context.work < last_work; ++first) {
        if (is_covered[first] || !graph.has_edges(first) || graph.value(first) < 0.02 ||
            graph.value(first) > 0.95)
            continue;
        const std::vector<Index> clique = graph.heavy_clique(first);
        if (clique.empty()) continue;
        IntegerRow& cut = cuts.emplace_back();
        Value most = 1;
        for (const Index vertex : clique) {
            is_covered[vertex] = true;
            const auto [least, greatest] = context.bounds[vertex / 2];
            cut.entries.push_back({vertex / 2, vertex % 2 == 0 ? 1 : -1});
            most += vertex % 2 == 0 ? least : -greatest;
        }
        cut.most = most;
    }
}

}  // namespace bt::cp
