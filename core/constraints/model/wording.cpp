#include "constraints/model/wording.hpp"

#include <algorithm>

namespace bt::cp {
namespace {

std::string place_of(const StatementNote& note) {
    return note.line == 0 ? "" : " on line " + std::to_string(note.line);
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
    const AnyKind& kind = description.statements[index].kind;
    const StatementNote& note = description.notes[index];
    const std::string line = place_of(note);
    if (note.label != 0) return '\'' + description.labels[note.label] + '\'' + line;
    if (const InSet* domain = std::get_if<InSet>(&kind); note.is_declaration && domain != nullptr)
        return "the domain of " + variable_name(description, domain->x.var >> 1) + line;
    if (note.is_declaration)
        return std::string("the definition of a value by ") + name_of(kind) + line;
    const auto earlier = std::ranges::count(std::span(description.notes).first(index), false,
                                            &StatementNote::is_declaration);
    return unlabelled_name(description, index, static_cast<std::size_t>(earlier) + 1);
}

std::string unlabelled_name(const Description& description, std::size_t index, std::size_t number) {
    return "constraint " + std::to_string(number) + " (" +
           name_of(description.statements[index].kind) + ')' + place_of(description.notes[index]);
}

}  // namespace bt::cp
