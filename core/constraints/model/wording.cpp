#include "constraints/model/wording.hpp"

#include <algorithm>
#include <array>

namespace bt::cp {
namespace {

const char* kind_name(Constraint::Kind kind) {
    // In the order of the kinds.
    static constexpr std::array names{"an inequality",
                                      "an equation",
                                      "a disequation",
                                      "any_of",
                                      "all_of",
                                      "member",
                                      "not member",
                                      "odd_number_of",
                                      "an element",
                                      "a maximum or minimum",
                                      "a product",
                                      "a quotient",
                                      "a remainder",
                                      "a power",
                                      "all_different",
                                      "table",
                                      "regular",
                                      "cumulative",
                                      "disjunctive",
                                      "circuit",
                                      "inverse",
                                      "lex",
                                      "global_cardinality",
                                      "bin_packing_load",
                                      "no_overlap",
                                      "a custom constraint"};
    static_assert(names.size() == static_cast<std::size_t>(Constraint::Kind::custom) + 1);
    return names[static_cast<std::size_t>(kind)];
}

}  // namespace

std::string name_of(const Output& output, std::size_t place) {
    std::string indices;
    for (std::size_t dimension = output.lengths.size(); dimension-- > 0;) {
        const auto offset = static_cast<Value>(place % output.lengths[dimension]);
        indices.insert(0, '[' + std::to_string(output.first_indices[dimension] + offset) + ']');
        place /= output.lengths[dimension];
    }
    return output.name + indices;
}

std::string variable_name(const Description& description, std::size_t index) {
    for (const Output& output : description.outputs) {
        const auto found =
            std::ranges::find_if(output.variables, [&](Int x) { return x.id >> 1 == index; });
        if (found != output.variables.end())
            return name_of(output, static_cast<std::size_t>(found - output.variables.begin()));
    }
    const auto known = description.hidden_names.find(static_cast<std::uint32_t>(index));
    return known != description.hidden_names.end() ? known->second
                                                   : "variable " + std::to_string(index);
}

std::string statement_name(const Description& description, std::size_t index) {
    const Statement& statement = description.statements[index];
    const std::string line =
        statement.line == 0 ? "" : " on line " + std::to_string(statement.line);
    if (statement.label != 0) return '\'' + description.labels[statement.label] + '\'' + line;
    if (statement.is_declaration && statement.kind == Constraint::Kind::member)
        return "the domain of " +
               variable_name(description, description.terms_of(statement)[0].var >> 1) + line;
    if (statement.is_declaration)
        return std::string("the definition of a value by ") + kind_name(statement.kind) + line;
    const auto earlier = std::ranges::count(std::span(description.statements).first(index), false,
                                            &Statement::is_declaration);
    return "constraint " + std::to_string(earlier + 1) + " (" + kind_name(statement.kind) + ')' +
           line;
}

}  // namespace bt::cp
