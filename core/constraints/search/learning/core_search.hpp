// Raises a lower bound on a sum of costs, by OLL (Morgado, Dodaro and Marques-Silva, 2014). It
// assumes that each term is at its least. A core of those assumptions shows that the sum of its
// terms is larger, and that sum takes their place.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "constraints/search/learning/learning_search.hpp"

namespace bt::cp {

class CoreSearch : public LearningSearch {
public:
    static double weight_for(const CompiledModel& model);
    CoreSearch(const CompiledModel& model, const bt_search_setup& setup);

private:
    // What is assumed: all the heavy terms, a core less one literal, or one term alone.
    enum class Task : std::uint8_t { none, stratum, shrink, exhaust };
    // A sum that has no variable yet. To add many at once is far cheaper.
    struct PendingSum {
        Value weight, least;
        std::vector<View> terms;
    };

    Event search(const Effort& limit, Gain& ceiling) override;
    Value least_cost() const;
    void harden(Gain& ceiling);
    void begin_task();
    void begin(Task task, std::vector<Literal> assumptions, std::uint64_t conflicts);
    void end_task(Event event);
    void replace_tables_by_steps();
    void relax_core();
    void add_pending_sums();
    void lower_stratum();

    // The cost is the constant, plus the terms, plus the pending sums.
    Value constant_ = 0;
    std::map<Var, Value> weights_;  // by signed variable
    std::vector<PendingSum> pending_;
    bool is_growth_due_ = false;
    Value stratum_ = 0;  // the least weight that is assumed

    Task task_ = Task::none;
    Effort task_start_, task_end_;
    std::vector<Literal> core_;
    std::size_t needed_ = 0;  // the first literals of the core
    std::uint64_t last_shrinking_work_ = 0;
    std::vector<Var> to_exhaust_;
    Value stride_ = 0;  // above the least of the last of those
    std::uint64_t runs_ = 0;
};

}  // namespace bt::cp
