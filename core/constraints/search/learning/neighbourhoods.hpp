// Ways to keep most of a solution and free the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "constraints/search/cdcl/saved_phases.hpp"
#include "constraints/search/compiled_model.hpp"

namespace bt::cp {

class Neighbourhoods {
public:
    enum class Kind : std::uint8_t {
        scattered,    // any variables
        segment,      // that are next to each other in the model
        connected,    // that share constraints
        costly,       // the same, around a term of the objective that is above its least
        value_range,  // that have similar values: for tasks, a window of time
        same_values,  // that have one of a few values, such as the items in some bins
        machines,     // all the tasks of some machines
        relaxed,      // that the root's relaxation has otherwise, or could change cheaply (RINS)
    };

    // `by_tasks` keeps only how and in what order tasks are done, and leaves all else free.
    // The variables to keep are those of the phases, if there are any. The costs must outlive it.
    Neighbourhoods(const CompiledModel& model, const Network& network, bool by_tasks,
                   std::span<const Phase> phases, std::span<const Term> costs);

    std::span<const View> variables() const { return variables_; }

    std::span<const Kind> kinds() const { return kinds_; }
    // What to keep of the best solution, with about this part of the variables left free.
    std::vector<Literal> kept(Kind kind, double part, const SavedPhases& phases, Random& random);

private:
    enum class Use : std::uint8_t { other, plain, cumulative_start, machine_start };

    void free_connected(std::size_t count, Var first, Random& random);
    Var costly_variable(const SavedPhases& phases, Random& random) const;
    void free_by_value(Kind kind, std::size_t count, const SavedPhases& phases, Random& random);
    std::vector<Literal> agreeing(double part, const SavedPhases& phases, Random& random) const;
    void free_machines(std::size_t count, const SavedPhases& phases, Random& random);
    void keep_ways(const SavedPhases& phases, std::vector<Literal>& literals) const;
    void keep_orders(const SavedPhases& phases, std::vector<Literal>& literals) const;
    bool is_in_order(const Machine& machine, std::size_t task, const SavedPhases& phases) const;
    bool free(Var var);

    const CompiledModel& model_;
    const Network& network_;
    bool by_tasks_;
    std::span<const Term> costs_;  // the terms of the objective
    std::vector<Kind> kinds_;
    std::vector<View> variables_;  // that decide the rest
    std::vector<Use> uses_;        // by variable
    std::vector<bool> is_free_;
    Lists<std::uint32_t> statements_;  // of each variable
    Lists<Var> scopes_;                // of each of those: its condition, and then its terms
};

}  // namespace bt::cp
