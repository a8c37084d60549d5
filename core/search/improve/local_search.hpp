// One thread's local search. It keeps a few elite solutions, and works in rounds that grow longer.
// A round starts from the best solution or between two elite ones. It anneals (annealing/),
// searches large neighbourhoods and new tails (neighbourhoods/), and is then recombined with the
// best solution. Each of those changes a list of choices and replays it (replay/).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/improve/annealing/annealer.hpp"
#include "search/improve/neighbourhoods/neighbourhood.hpp"
#include "search/improve/neighbourhoods/tail_search.hpp"

namespace bt::search {

class LocalSearch {
public:
    LocalSearch(Context& context, const host::IdRule& id_rule, ValuedPath seed,
                const Random& random);

    // For about this many nodes.
    void search(std::uint64_t nodes);

private:
    enum class Phase : std::uint8_t { between_rounds, annealing, neighbourhoods, tails };
    enum class Round : std::uint8_t {
        mild,       // from the best solution, and staying near it
        hot,        // it may leave that for another region
        relinking,  // from between two elite solutions
    };
    struct Solution {
        std::vector<bt_step> steps;
        Gain gain = no_gain;
    };

    void prepare();
    Annealer& annealer();
    void begin_round();
    void anneal_a_little();
    void search_a_neighbourhood();
    void search_a_tail();
    void end_round();
    void begin_phase(Phase phase);
    bool go_to_best();
    bool go_to(const Solution& solution);
    void note_solution();
    void offer_best();

    Context& context_;
    Random random_;
    NodeLease lease_;
    PathTrial trial_;
    std::optional<Annealer> mixed_, postponing_;
    std::optional<NeighbourhoodSearch> neighbourhood_search_;
    std::vector<Neighbourhood> neighbourhoods_;
    Bandit neighbourhood_bandit_;
    TailSearch tail_search_;

    ValuedPath best_;
    Solution unconfirmed_;  // at least as good as `best_`, unless it has no steps
    double offer_at_ = 0;
    std::vector<Solution> elite_;  // each of another gain, the best first

    Phase phase_ = Phase::between_rounds;
    Round round_ = Round::mild;
    std::uint64_t rounds_ = 0;
    std::vector<bt_step> best_before_round_;
    Solution round_best_;  // since the annealing has cooled
    double phase_began_ = 0, annealing_work_ = 0;
};

}  // namespace bt::search
