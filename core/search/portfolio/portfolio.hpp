// Searches that take turns on one job, and so share its best solution and its bound. While a proof
// seems within reach, most of the work goes to that. Otherwise it goes to what finds better
// solutions.
#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "search/portfolio/beam_part.hpp"
#include "search/portfolio/bound_part.hpp"
#include "search/portfolio/dive_part.hpp"
#include "search/portfolio/simple_parts.hpp"

namespace bt::search {

class Portfolio {
public:
    explicit Portfolio(ProvingContext& context) : context_(context) {}

    // Until the job is over, or `is_done` holds between two turns.
    void search(const std::function<bool()>& is_done = {});
    // For the user, after a limit: what might do better.
    const char* advice() const;

private:
    enum Index : std::uint8_t { dive, beam, improve, bound, restarts, part_count };
    using Shares = std::array<double, part_count>;

    struct Account {
        Part& part;
        const char* name;
        double nodes = 0;
        Seconds time{};
        double nodes_at_last_find = 0;
        double due = 0;  // its cost over its share, summed over its turns; the lowest goes next

        // It has not searched for much longer than it took to find its last better solution.
        bool is_paying() const { return nodes < 4 * nodes_at_last_find + 50'000; }
        // A poor solution is soon bettered, so the best one is then likely to be good.
        bool has_found_nothing() const { return nodes_at_last_find == 0 && nodes > 500; }
    };

    Shares shares();
    double node_cost(Index index) const;
    double fewest_nodes() const;
    bool may_take_turn(Index index, double share) const;
    void take_turn(Index index, double share);

    ProvingContext& context_;
    DivePart dive_{context_};
    BeamPart beam_{context_};
    ImprovePart improve_{context_};
    BoundPart bound_{context_};
    RestartPart restarts_{context_};
    std::array<Account, part_count> accounts_{{{dive_, "a dive"},
                                               {beam_, "a beam"},
                                               {improve_, "improve"},
                                               {bound_, "a probe of the bound"},
                                               {restarts_, "restarts"}}};
    Index last_finder_ = dive;
    bool dives_in_lanes_ = false;
    double remoteness_ = 0;  // of a proof, from 0 to 1
    double cost_ = 0;        // so far, in nodes of a dive
};

}  // namespace bt::search
