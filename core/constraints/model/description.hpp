// A model as its author stated it, with the names that messages and results give its parts.
#pragma once

#include <bt/constraints/model.hpp>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "constraints/model/formulation.hpp"

namespace bt::cp {

struct StatementNote {
    std::uint32_t label, line;
    bool is_declaration = false;  // it gives a variable its domain or its meaning
    bool is_unnamed = false;      // its label was made up by a translator
};

inline constexpr std::size_t most_dimensions = 8;

struct Output {
    std::string name;
    std::vector<Int> variables;
    std::vector<std::uint64_t> lengths;
    bool as_booleans;
    std::vector<Value> first_indices;  // as many as the lengths
};

struct Objective {
    Int value;  // a variable, which a statement defines
    bool minimizes;
    unsigned decimal_places;

    View gain() const { return minimizes ? -view_of(value) : view_of(value); }
};

struct Description : Formulation {
    std::map<std::uint32_t, std::string> hidden_names;
    std::vector<Output> outputs;
    std::vector<std::pair<std::string, Interval>> intervals;
    std::vector<Fleet> fleets;
    std::unordered_map<std::string, std::uint32_t> uses_of_names;

    std::vector<StatementNote> notes;  // one for each statement
    std::vector<std::string> labels{""};
    std::map<std::string, std::uint32_t, std::less<>> label_numbers;
    std::uint32_t line = 0;

    std::vector<Objective> objectives;  // in order of priority
    std::vector<Bool> assumptions;

    bool minimizes = false;  // the first objective
    bool explains_infeasibility = false;
    bool prints_bare = false;

    // A name that is empty, or has been used, gets a number.
    std::string unique_name(std::string name) {
        if (name.empty()) name = '_' + std::to_string(outputs.size() + 1);
        while (const std::uint32_t earlier = uses_of_names[name]++)
            name += '#' + std::to_string(earlier + 1);
        return name;
    }
};

}  // namespace bt::cp
