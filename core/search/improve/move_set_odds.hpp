// Which set of moves a round of annealing gets. The sets differ in where they lead over thousands
// of moves, so they are judged by whole rounds: each round meets the other set's latest.
#pragma once

#include <algorithm>
#include <bt/random.hpp>
#include <optional>

#include "search/improve/moves.hpp"

namespace bt::search {

class MoveSetOdds {
public:
    MoveSet draw(Random& random) const {
        return random.fraction() * (1 + odds_) <= odds_ ? MoveSet::postponing : MoveSet::mixed;
    }

    // The shortfall is how far the round ended below the best solution before it. Only rounds of
    // like heat are compared.
    void report(MoveSet set, bool is_hot, double shortfall) {
        std::optional<Outcome>& last = is_hot ? last_hot_ : last_mild_;
        // Gains are large at first, whatever the set, so all count alike.
        shortfall = std::max(shortfall, -1.0);
        if (last && last->set != set && last->shortfall != shortfall) {
            const MoveSet winner = shortfall < last->shortfall ? set : last->set;
            odds_ = std::clamp(odds_ * (winner == MoveSet::postponing ? step : 1 / step),
                               1 / longest_odds, longest_odds);
        }
        last = {set, shortfall};
    }

private:
    static constexpr double step = 1.3, longest_odds = 12;

    struct Outcome {
        MoveSet set;
        double shortfall;
    };

    double odds_ = 5;  // on postponing
    std::optional<Outcome> last_hot_, last_mild_;
};

}  // namespace bt::search
