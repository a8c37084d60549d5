// Weighted local search on violations, after Luteberget and Sartor's feasibility jump. It makes the
// best of some moves that would mend broken rows. Where none helps, those rows weigh more. Once it
// has a solution, the cost has a weight too, which grows until that solution is beaten.
#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "constraints/search/local/local_search.hpp"
#include "constraints/search/violations/row_problem.hpp"

namespace bt::cp {

class ViolationSearch : public LocalSearch {
public:
    static double weight_for(const CompiledModel& model);
    ViolationSearch(const CompiledModel& model, const bt_search_setup& setup);

private:
    // Indices, of which any can be added or removed at once.
    class IndexSet {
    public:
        void resize(std::size_t count) { places_.resize(count, absent); }
        void set(std::uint32_t index, bool is_member);
        const std::vector<std::uint32_t>& members() const { return members_; }

    private:
        static constexpr std::uint32_t absent = UINT32_MAX;
        std::vector<std::uint32_t> members_, places_;
    };
    struct RowState {
        Value sum, limit, free;
        Value change;                // by the move that is being judged
        double price, weight, unit;  // the weight grows by `unit`
    };
    // The value counts columns from the decision's first, or is a wide decision's multiple.
    struct Move {
        std::uint32_t decision = UINT32_MAX;
        Value value = 0;
        double score = HUGE_VAL;
    };

    void step() override;
    void adopt_incumbent() override;
    void propose_best();
    void follow(const std::vector<Value>& values);
    void try_row(std::uint32_t row, Value limit, std::size_t most_moves);
    void try_cheaper_moves();
    void try_move(std::uint32_t decision, Value value);
    template <class Visit>
    double for_each_change(std::uint32_t index, Value value, const Visit& visit);
    void make(std::uint32_t index, Value value);
    void note_sum(std::uint32_t number);
    std::uint32_t any_of(const IndexSet& set) {
        return set.members()[random().below(set.members().size())];
    }

    std::optional<RowProblem> problem_;
    std::vector<Value> values_;  // by decision
    std::vector<std::uint64_t> tabu_until_;
    std::vector<double> least_costs_;
    std::vector<RowState> rows_;
    IndexSet broken_, priced_, dear_;  // rows, rows, and decisions that have a cheaper value
    double cost_ = 0, cost_weight_ = 0, cost_unit_ = 0;
    Move best_move_;
    std::uint64_t steps_ = 0, work_ = 0;

    std::vector<Value> best_values_;
    double best_cost_ = HUGE_VAL;
    bool is_best_proposed_ = true;
};

}  // namespace bt::cp
