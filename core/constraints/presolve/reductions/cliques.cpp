// Booleans of which each two exclude each other become one at-most-one. It is one row of the
// relaxation, and a much tighter one than those of its pairs.
#include <algorithm>
#include <iterator>
#include <utility>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/clause_set.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

// Two literals are neighbours if a clause says that they are not both true.
class ExclusionGraph {
public:
    ExclusionGraph(ClauseSet& clauses, std::size_t literals) : clauses_(clauses) {
        Lists<Neighbour>::Entries entries;
        for (ClauseSet::Number number = 0; number < clauses.size(); ++number) {
            const ClauseSet::Clause& pair = clauses[number];
            if (pair.size() != 2) continue;
            entries.emplace_back(pair[0] ^ 1, Neighbour{pair[1] ^ 1, number});
            entries.emplace_back(pair[1] ^ 1, Neighbour{pair[0] ^ 1, number});
        }
        neighbours_ = {literals, entries};
        for (Var literal = 0; literal < literals; ++literal)
            std::ranges::sort(neighbours_[literal], {}, &Neighbour::literal);
    }

    // Greedily, from two neighbours. It prefers those that no clique has yet joined to the last.
    std::vector<Var> clique_of(Var first, Var second) {
        std::vector<Var> clique{first};
        candidates_.assign(neighbours_[first].begin(), neighbours_[first].end());
        for (Var next = second;;) {
            clique.push_back(next);
            work += candidates_.size() + neighbours_[next].size();
            shared_.clear();
            std::ranges::set_intersection(neighbours_[next], candidates_,
                                          std::back_inserter(shared_), {}, &Neighbour::literal,
                                          &Neighbour::literal);
            candidates_.swap(shared_);
            if (candidates_.empty()) return clique;
            next = std::ranges::min(candidates_, {}, [&](Neighbour each) {
                       return clauses_.is_erased(each.clause);
                   }).literal;
        }
    }

    // The clauses of its pairs, but for those that have been erased.
    std::vector<ClauseSet::Number> clauses_in(std::span<const Var> clique) {
        std::vector<ClauseSet::Number> numbers;
        for (std::size_t place = 0; place < clique.size(); ++place) {
            for (const Var other : clique.first(place)) {
                const auto pair = std::ranges::lower_bound(neighbours_[clique[place]], other, {},
                                                           &Neighbour::literal);
                if (!clauses_.is_erased(pair->clause)) numbers.push_back(pair->clause);
            }
        }
        work += 4 * clique.size() * clique.size();
        return numbers;
    }

    std::size_t work = 0;

private:
    struct Neighbour {
        Var literal;
        ClauseSet::Number clause;
    };

    const ClauseSet& clauses_;
    Lists<Neighbour> neighbours_;
    std::vector<Neighbour> candidates_, shared_;
};

}  // namespace

std::size_t merge_cliques(PresolvedModel& model) {
    constexpr std::size_t most_work = 30'000'000;
    ClauseSet clauses(model);
    ExclusionGraph graph(clauses, 2 * model.domains.size());
    std::size_t merged = 0;
    for (ClauseSet::Number number = 0; number < clauses.size() && graph.work < most_work;
         ++number) {
        if (clauses[number].size() != 2 || clauses.is_erased(number)) continue;
        const std::vector<Var> clique =
            graph.clique_of(clauses[number][0] ^ 1, clauses[number][1] ^ 1);
        // It must take the place of as many pairs as it has members.
        const std::vector<ClauseSet::Number> pairs = graph.clauses_in(clique);
        if (pairs.size() < clique.size()) continue;
        for (const ClauseSet::Number pair : pairs) clauses.erase(pair);
        merged += pairs.size();
        AtMostOne one{{}, false};
        for (const Var literal : clique)
            one.booleans.push_back(indicator_of(truth_in(model, literal)));
        model.statements.push_back({std::move(one)});
    }
    clauses.give_back();
    return merged;
}

}  // namespace bt::cp
