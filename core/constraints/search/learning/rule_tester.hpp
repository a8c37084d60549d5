// Tells whether some of a model's rules can hold together. The model is compiled once, with a
// Boolean for each rule that selects it, and a question is a solve under assumptions.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "constraints/search/learning/assuming_solver.hpp"

namespace bt::cp {

// What a conflict blames as one: an assumption, all that has a label, or a statement that has none.
struct Rule {
    enum class Kind : std::uint8_t {
        assumption = BT_CONFLICT_ASSUMPTION,
        label = BT_CONFLICT_LABEL,
        statement = BT_CONFLICT_CONSTRAINT,
    };
    Kind kind;
    std::uint32_t number;

    auto operator<=>(const Rule&) const = default;
};

// Nothing for a statement that always counts.
std::optional<Rule> rule_of(const Description& description, Source statement);

// Lists of rules are in order.
class RuleTester {
public:
    // What is no rule counts in every question, and so do the `given` rules.
    RuleTester(const Description& description, std::vector<Rule> given,
               std::span<const Rule> candidates, MemoryAccount& memory);

    enum class Verdict : std::uint8_t {
        hold,
        conflict,
        needs_work,
        unprovable,  // a variable lacks the bounds that a proof needs
    };
    // If these candidates conflict, it leaves of them only some that do.
    Verdict test(std::vector<Rule>& rules, std::uint64_t most_work);
    // No later question has this candidate.
    void discard(Rule rule);

    std::uint64_t work() const { return work_; }
    std::uint64_t work_to_compile() const;

private:
    std::vector<bool> statements_of(std::span<const Rule> rules) const;
    void add_selectors(std::span<const Rule> candidates);
    Verdict test_by_selectors(std::vector<Rule>& rules, std::uint64_t most_work);
    Verdict test_alone(std::span<const Rule> rules, std::uint64_t most_work);

    const Description& stated_;
    std::vector<Rule> given_;
    MemoryAccount& memory_;
    std::uint64_t work_ = 0;
    bool has_needed_alone_ = false;

    Description with_selectors_;
    std::optional<CompiledModel> compiled_;
    std::optional<AssumingSolver> solver_;
    std::map<Rule, Literal> selectors_;
};

}  // namespace bt::cp
