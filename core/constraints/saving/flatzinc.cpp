// A whole model as FlatZinc. Read back, each variable has the index that it has here.
#include <algorithm>
#include <array>
#include <charconv>

#include "constraints/model/description.hpp"
#include "constraints/saving/predicates.hpp"

namespace bt::cp::saving {
namespace {

// In the order of Pick, of Try and of Restarts::Growth.
constexpr std::array pick_names{"input_order", "first_fail",  "anti_first_fail",  "smallest",
                                "largest",     "occurrence",  "most_constrained", "max_regret",
                                "dom_w_deg",   "random_order"};
constexpr std::array try_names{"bt_automatic",    "indomain_min",           "indomain_max",
                               "indomain_middle", "indomain_median",        "indomain_random",
                               "indomain_split",  "indomain_reverse_split", "outdomain_min",
                               "outdomain_max"};
constexpr std::array growth_names{"restart_none", "restart_constant", "restart_linear",
                                  "restart_geometric", "restart_luby"};

std::string annotation(std::string_view name, const std::vector<std::string>& arguments = {}) {
    return " :: " + std::string(name) + (arguments.empty() ? "" : '(' + joined(arguments) + ')');
}

std::string variables_text(const Description& description, const Terms& terms) {
    std::vector<bool> is_decision(description.domains.size());
    for (const View x : description.decisions) is_decision[x.var >> 1] = true;
    std::string text;
    for (std::uint32_t index = 1; index < description.domains.size(); ++index) {
        const Range domain = description.domains[index];
        text += "var " +
                (terms.is_boolean(index)                  ? "bool"
                 : domain == Range{-unbounded, unbounded} ? "int"
                                                          : set({&domain, 1})) +
                ": " + Terms::variable(index);
        if (!is_decision[index]) text += annotation("var_is_introduced");
        if (const auto name = description.hidden_names.find(index);
            name != description.hidden_names.end())
            text += annotation("bt_name", {string(name->second)});
        text += ";\n";
    }
    return text;
}

std::string outputs_text(const Description& description, Terms& terms) {
    std::string text;
    for (std::size_t count = 0; const Output& output : description.outputs) {
        const std::string declared = (output.as_booleans ? "var bool: out" : "var int: out") +
                                     std::to_string(++count) +
                                     annotation("bt_name", {string(output.name)});
        const auto item = [&](Int x) { return terms.typed(view_of(x), output.as_booleans); };
        if (output.lengths.empty()) {
            text += declared + annotation("output_var") + " = " + item(output.variables[0]) + ";\n";
            continue;
        }
        std::vector<std::string> index_sets;
        for (const Value first : output.first_indices) {
            const Value length = as_value(output.lengths[index_sets.size()]);
            index_sets.push_back(number(first) + ".." + number(first + length - 1));
        }
        text += "array [1.." + std::to_string(output.variables.size()) + "] of " + declared +
                annotation("output_array", {'[' + joined(index_sets) + ']'}) + " = " +
                array(output.variables, item) + ";\n";
    }
    return text;
}

std::string constraints_text(const Description& description, Terms& terms) {
    std::string text = "constraint bt_format(1);\n";
    for (const Statement& statement : description.statements) {
        const StatementNote& note = description.notes[statement.source];
        (text += "constraint ") += predicate_for(statement, terms);
        if (statement.enforcement.by_values) text += annotation("domain");
        if (note.is_declaration) text += annotation("bt_definition");
        if (note.label != 0)
            text += annotation("mzn_constraint_name", {string(description.labels[note.label])});
        text += ";\n";
    }
    return text;
}

std::string restarts_annotation(const Restarts& restarts) {
    std::vector<std::string> arguments;
    if (restarts.growth == Restarts::Growth::geometric) {
        std::array<char, 32> digits{};
        std::to_chars(digits.begin(), digits.end(), restarts.base, std::chars_format::scientific);
        arguments.emplace_back(digits.data());
    }
    if (restarts.growth != Restarts::Growth::none)
        arguments.push_back(std::to_string(std::min<std::uint64_t>(restarts.failures, INT64_MAX)));
    return annotation(growth_names.at(static_cast<std::size_t>(restarts.growth)), arguments);
}

void add_search(const Description& description, Terms& terms, std::vector<std::string>& lines) {
    for (const Phase& phase : description.phases) {
        lines.push_back(annotation(
            "int_search",
            {terms.integers(phase.variables), pick_names.at(static_cast<std::size_t>(phase.pick)),
             try_names.at(static_cast<std::size_t>(phase.first))}));
    }
    if (const std::vector<VariableValue>& hints = description.hints; !hints.empty()) {
        lines.push_back(annotation("warm_start", {terms.integers(hints, &VariableValue::variable),
                                                  numbers(hints, &VariableValue::value)}));
    }
    lines.push_back(description.follows_branching ? restarts_annotation(description.restarts)
                                                  : annotation("bt_free_search"));
    if (!description.assumptions.empty())
        lines.push_back(annotation("bt_assume", {terms.booleans(description.assumptions)}));
    if (description.explains_infeasibility) lines.push_back(annotation("bt_explain_infeasibility"));
}

std::vector<View> shown_without_name(const Description& description) {
    std::vector<bool> has_name(description.domains.size());
    for (const Output& output : description.outputs) {
        for (const Int x : output.variables) has_name[x.id >> 1] = true;
    }
    std::vector<View> shown = description.shown;
    std::erase_if(shown, [&](View x) { return has_name[x.var >> 1]; });
    return shown;
}

void add_names(const Description& description, Terms& terms, std::vector<std::string>& lines) {
    const auto integer = [&](Int x) { return terms.integer(view_of(x)); };
    if (const std::vector<View> unnamed = shown_without_name(description); !unnamed.empty())
        lines.push_back(annotation("bt_distinguish_by", {terms.integers(unnamed)}));
    for (const auto& [name, interval] : description.intervals) {
        lines.push_back(annotation(
            "bt_interval",
            {string(name), integer(interval.start), integer(interval.size), integer(interval.end),
             terms.boolean(view_of(interval.present)), integer(interval.size_if_present)}));
    }
    for (const Fleet& fleet : description.fleets) {
        lines.push_back(
            annotation("bt_fleet", {string(fleet.name), terms.integers(fleet.successors),
                                    terms.integers(fleet.vehicle), terms.booleans(fleet.visited),
                                    terms.booleans(fleet.used), terms.integers(fleet.returns)}));
    }
}

std::string solve_text(const Description& description, Terms& terms) {
    std::vector<std::string> lines{"solve"};
    add_names(description, terms, lines);
    add_search(description, terms, lines);
    const std::vector<Objective>& objectives = description.objectives;
    std::string goal = " satisfy;\n";
    for (const Objective& objective : objectives) {
        const std::string sense = objective.minimizes ? "minimize" : "maximize";
        const std::string value = terms.integer(view_of(objective.value));
        if (objectives.size() == 1 && objective.decimal_places == 0) {
            goal = ' ' + joined(std::array{sense, value}, std::identity{}, " ") + ";\n";
        } else {
            lines.push_back(annotation((&objective == &objectives[0] ? "bt_" : "bt_then_") + sense,
                                       {value, std::to_string(objective.decimal_places)}));
        }
    }
    lines.push_back(goal);
    return joined(lines, std::identity{}, "\n");
}

}  // namespace
}  // namespace bt::cp::saving

std::string bt::cp::Model::as_flatzinc() const {
    saving::Terms terms(description_->domains);
    // These three come first, since they give the names that are declared above them.
    const std::string outputs = saving::outputs_text(*description_, terms);
    const std::string constraints = saving::constraints_text(*description_, terms);
    const std::string solve = saving::solve_text(*description_, terms);
    return "% A model that bt saved. To solve it: bt-run --problem flatzinc --input FILE\n" +
           saving::variables_text(*description_, terms) + terms.declarations() + outputs +
           constraints + solve;
}
