// A stated model made ready for search: presolved, and built into networks. One network is for
// depth-first search and one for clause learning. The variables of the presolved model come first
// in both, with the same numbers.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "constraints/engine/engine.hpp"
#include "constraints/model/assignment_words.hpp"
#include "constraints/presolve/implicit_limits.hpp"
#include "constraints/presolve/presolved_model.hpp"
#include "constraints/propagators/network_building.hpp"
#include "constraints/search/branching.hpp"
#include "constraints/search/objective_terms.hpp"
#include "constraints/search/relaxed_solution.hpp"
#include "constraints/search/schedules/task_list.hpp"
#include "constraints/search/symmetry/symmetry_breaking.hpp"

namespace bt::cp {

// Any thread may use it.
class CompiledModel {
public:
    // Only the enabled statements count. Where solutions are listed, a search branches only on what
    // is shown, and one completion stands for all.
    CompiledModel(const Description& description, bool lists_solutions,
                  const std::vector<bool>& enabled, MemoryAccount& memory);

    // The same after the reductions, which suits a search for one solution or the best. It is this
    // model if they do little. It is built when it is first needed.
    const CompiledModel& reduced() const;

    const Description& description() const { return description_; }
    const ImplicitLimits& limits() const { return limits_; }
    const PresolvedModel& presolved() const { return presolved_; }
    // The presolved model has these many signed variables.
    Var model_vars() const { return static_cast<Var>(2 * presolved_.domains.size()); }
    std::optional<View> gain() const { return presolved_.gain; }
    bool lists_solutions() const { return lists_solutions_; }

    const RootedNetwork& plain() const { return plain_; }
    // It is built when it is first needed.
    const Network& learning() const;
    // Likewise. Some optimal solution meets both of these. It has none unless one solution is all
    // that is wanted.
    const std::vector<SymmetryBreaker>& symmetry_breakers() const;
    const Lists<Literal>& dominance() const;
    // Likewise. It has no terms if there is no objective.
    const ObjectiveTerms& objective_terms() const;
    LatestRelaxedSolution& relaxed_solution() const { return relaxed_solution_; }

    const TaskList& tasks() const { return tasks_; }
    // It fixes every variable.
    const Branching& whole() const { return whole_; }
    const Branching& branching() const { return lists_solutions_ ? shown_ : whole_; }

    // These go between a stated solution and the bounds of the signed variables of either network.
    Words words_of(std::span<const Value> bounds) const;
    std::vector<Value> bounds_of(const Assignment& stated) const;
    const AssignmentWords& layout() const { return layout_; }
    // It throws unless the words are of this model.
    Assignment assignment_in(std::span<const std::uint64_t> words) const;

private:
    CompiledModel(const CompiledModel& original, PresolvedModel reduced, MemoryShare memory);
    // Null if they do little, or cannot be had.
    std::unique_ptr<const CompiledModel> after_reductions() const;
    PresolvedModel presolve_enabled(const std::vector<bool>& enabled);

    bool may_lose_solutions() const;

    const CompiledModel& unreduced_ = *this;
    const Description& description_;
    bool lists_solutions_;
    MemoryShare memory_;  // for the presolved model
    AssignmentWords layout_;
    ImplicitLimits limits_;
    PresolvedModel presolved_;
    RootedNetwork plain_;
    Branching whole_, shown_;
    TaskList tasks_{presolved_};
    mutable std::mutex mutex_;
    mutable std::optional<std::unique_ptr<const CompiledModel>> reduced_;
    mutable std::optional<Network> learning_;
    mutable std::optional<std::vector<SymmetryBreaker>> symmetry_breakers_;
    mutable std::optional<Lists<Literal>> dominance_;
    mutable std::optional<ObjectiveTerms> objective_terms_;
    mutable LatestRelaxedSolution relaxed_solution_;
};

}  // namespace bt::cp
