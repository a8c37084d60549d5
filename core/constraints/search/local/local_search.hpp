// A search that changes a whole plan, by what it knows of the model's structure. It needs no
// solution to begin from. It only proposes values, and the engine decides, so a rule that it does
// not know makes it slower and never wrong.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "constraints/search/learning/learning_search.hpp"

namespace bt::cp {

class LocalSearch : public LearningSearch {
protected:
    // Whether the engine may depart from the values that it cannot keep.
    enum class Fit : std::uint8_t { exact, near };

    LocalSearch(const CompiledModel& model, const bt_search_setup& setup);

    // Does a little work, and charges it. It calls `propose` once at most.
    virtual void step() = 0;
    // The best solution, which another search has found, is in the solver's phases.
    virtual void adopt_incumbent() = 0;
    void give_up() { has_given_up_ = true; }

    // The gain of a solution with these values and at least this gain, if the engine soon finds
    // one. If it is a better solution, the slice ends with it.
    std::optional<Gain> propose(std::span<const VariableValue> values, Fit fit = Fit::exact,
                                Gain least = -largest_value);
    // False if propagation refutes them.
    bool is_possible(std::span<const VariableValue> values);
    // To keep to this leaves the engine a small part of the work.
    bool is_proposal_due() const { return solver_.engine().work() >= next_proposal_; }
    // The engine took the last one as it was.
    bool was_proposal_kept() const { return was_proposal_kept_; }
    bool has_incumbent() { return solver_.phases().has_best(); }
    Random& random() { return solver_.random(); }
    void charge(std::uint64_t work) { solver_.engine().charge(work); }

private:
    Event search(const Effort& limit, Gain& ceiling) final;
    bool open_with(std::span<const VariableValue> values, Gain least);
    bool complete(std::span<const VariableValue> values, Fit fit, Gain least);

    MemoryShare memory_;                   // an estimate, for what it reads from the model
    std::vector<VariableValue> defaults_;  // for the variables that a proposal leaves open
    std::optional<Gain> adopted_;
    std::uint64_t next_proposal_ = 0;
    bool is_at_solution_ = false, was_proposal_kept_ = true;
    bool has_given_up_ = solver_.is_refuted();
};

}  // namespace bt::cp
