// Local search for a model that has tasks. It begins from a dispatching rule. Then the methods that
// suit the model take turns at rounds, each from the best schedule. One that pays gets more of
// them.
#pragma once

#include <array>
#include <optional>

#include "constraints/search/local/local_search.hpp"
#include "constraints/search/schedules/schedule_annealing.hpp"
#include "constraints/search/schedules/schedule_evolution.hpp"
#include "constraints/search/schedules/tabu_search.hpp"

namespace bt::cp {

class ScheduleSearch : public LocalSearch {
public:
    static double weight_for(const CompiledModel& model);
    ScheduleSearch(const CompiledModel& model, const bt_search_setup& setup);

private:
    enum Method : std::uint8_t { tabu, evolution, annealing };
    struct Best {
        Schedule::Plan plan;
        std::vector<Value> times;
        double violation, cost;
    };
    struct Account {
        double due = 0;  // its work over its share; the lowest goes next
        double share = 1;
    };

    void step() override;
    void adopt_incumbent() override;
    void begin_round();
    void step_by_tabu();
    bool keep_if_best();
    void propose_best();

    std::optional<ScheduleProblem> problem_;
    std::optional<Schedule> schedule_;
    std::optional<ScheduleAnnealing> annealing_;
    std::optional<ScheduleEvolution> evolution_;
    std::optional<TabuSearch> tabu_;
    std::optional<Best> best_;
    bool is_best_proposed_ = false;

    std::optional<Method> method_;  // of the round that is under way
    std::array<Account, 3> accounts_;
    bool has_round_paid_ = false;
    std::uint64_t work_before_round_ = 0;
    Value round_makespan_ = 0;  // the least of this round
    std::uint64_t patience_ = 200, steps_left_ = 0;
};

}  // namespace bt::cp
