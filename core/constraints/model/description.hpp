// A model as its author stated it.
#pragma once

#include <bt/constraints/model.hpp>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "constraints/engine/literal.hpp"

namespace bt::cp {

struct Statement {
    std::uint32_t first_term, term_count;
    std::uint32_t first_number, number_count;  // of a custom constraint: its index, and 0
    std::uint32_t label;
    std::uint32_t line;
    Literal condition;
    Constraint::Kind kind;
    bool is_reified;
    bool by_values;
    bool is_declaration;  // it gives a variable its domain or its meaning

    bool is_unconditional() const { return condition == always; }
};

inline constexpr std::size_t most_dimensions = 8;

struct Output {
    std::string name;
    std::vector<Int> variables;
    std::vector<std::uint64_t> lengths;
    bool as_booleans;
    std::vector<Value> first_indices;  // as many as the lengths
};

struct Phase {
    std::vector<View> variables;
    Pick pick;
    Try first;
};

struct VariableValue {
    View variable;
    Value value;
};

// Views and literals here are of the author's variables, which the network numbers anew.
struct Description {
    std::vector<Range> domains{{0, 0}};  // a bound may be `unbounded`
    std::vector<Model::Role> roles{Model::Role::auxiliary};
    std::map<std::uint32_t, std::string> hidden_names;
    std::vector<Output> outputs;
    std::unordered_map<std::string, std::uint32_t> uses_of_names;

    std::vector<Statement> statements;
    std::vector<View> terms;
    std::vector<Value> numbers;
    std::vector<std::shared_ptr<const CustomConstraint>> customs;
    std::vector<std::string> labels{""};
    std::map<std::string, std::uint32_t, std::less<>> label_numbers;
    std::uint32_t line = 0;

    std::optional<View> gain;
    bool minimizes = false;

    std::vector<Phase> phases;
    std::vector<VariableValue> hints;
    std::vector<std::vector<VariableValue>> known_solutions;
    bool follows_branching = false;
    Restarts restarts;
    bool explains_infeasibility = false;
    bool prints_bare = false;

    std::span<const View> terms_of(const Statement& statement) const {
        return std::span(terms).subspan(statement.first_term, statement.term_count);
    }
    std::span<const Value> numbers_of(const Statement& statement) const {
        if (statement.kind == Constraint::Kind::custom) return {};
        return std::span(numbers).subspan(statement.first_number, statement.number_count);
    }
};

}  // namespace bt::cp
