// Local search for a model that has routes: insertion, and then simulated annealing on string
// removals. While it knows the whole objective and the engine has refused no plan, the engine is
// shown only the best plans. Otherwise it judges each.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "constraints/search/local/local_search.hpp"
#include "constraints/search/routes/string_removal.hpp"

namespace bt::cp {

class RouteSearch : public LocalSearch {
public:
    static double weight_for(const CompiledModel& model);
    RouteSearch(const CompiledModel& model, const bt_search_setup& setup);

private:
    struct Best {
        std::vector<Tours> tours;  // by fleet
        double cost;
    };

    void read_problems();
    void step() override;
    void adopt_incumbent() override;
    void find_first_plan();
    bool is_allowed(std::size_t fleet, std::size_t vehicle);
    void begin_cooling();
    void anneal();
    void propose_best();
    std::optional<Gain> propose_tours(const std::vector<Tours>& tours, Fit fit, Gain least);
    std::vector<Tours> tours() const;
    void follow(const std::vector<Tours>& tours);
    double cost_of_arcs() const;
    double own_cost() const;
    double cost_of(Gain gain) const;

    std::deque<RouteProblem> problems_;
    std::deque<RoutePlan> plans_;
    std::vector<FirstRoutes> first_routes_;
    std::size_t places_ = 0;
    bool knows_objective_ = false, is_trusted_ = false, checks_routes_ = false;
    double refusal_rate_ = 0;  // of plans whose routes were not checked
    double cost_ = 0;
    std::optional<Best> best_;
    bool is_best_proposed_ = true;

    // Of this cooling. Each is twice as long as the last.
    std::uint64_t steps_ = 0, steps_left_ = 0;
    double temperature_ = 0, cooling_ = 1;
};

}  // namespace bt::cp
