// For a model that has no solution: a few of its rules that have none together.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "constraints/search/learning/rule_tester.hpp"

namespace bt::cp {

inline bool wants_conflict(const Description& description) {
    return description.explains_infeasibility || !description.assumptions.empty();
}

// At first it is all of them.
class ConflictSet {
public:
    // Where the tests take too long, or this is stopped, the set is larger than it need be.
    void shrink(const Description& description, MemoryAccount& memory);

    struct NamedRule {
        Rule::Kind kind;
        std::uint32_t number;
        std::string name;
    };
    std::vector<NamedRule> named_rules(const Description& description);
    // No assumption or label is spare, beside all the statements that have no label. In a conflict
    // of such statements alone, none of those is.
    bool is_minimal() const {
        return named_.is_minimal && (!named_.rules.empty() || unlabelled_.is_minimal);
    }
    std::string text(const Description& description);

    struct Part {
        std::vector<Rule> rules;
        bool is_minimal = false;
    };

private:
    void list_rules(const Description& description);

    bool is_listed_ = false;
    Part named_;  // assumptions and labels
    Part unlabelled_;
};

}  // namespace bt::cp
