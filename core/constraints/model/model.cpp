// Records what an author states.
#include <algorithm>
#include <bt/constraints/globals.hpp>
#include <bt/constraints/model.hpp>
#include <bt/decimal.hpp>
#include <bt/errors.hpp>
#include <utility>

#include "constraints/model/description.hpp"

namespace bt::cp {
namespace {

[[noreturn]] void refuse_statement(const Description& description, const std::string& cause) {
    throw InputError(cause, description.line);
}

void check(const Description& description, View x) {
    if (x.var >> 1 >= description.domains.size())
        refuse_statement(description, "a variable belongs to another model");
    if (x.offset > largest_value || x.offset < -largest_value)
        refuse_statement(description, "the number " + std::to_string(x.offset) +
                                          " is past 2^60, the limit for the value of a variable");
}

View checked_view(const Description& description, Int x) {
    check(description, view_of(x));
    return view_of(x);
}

std::uint32_t label_number(Description& description, std::string_view label) {
    if (label.empty()) return 0;
    if (const auto known = description.label_numbers.find(label);
        known != description.label_numbers.end())
        return known->second;
    const auto number = static_cast<std::uint32_t>(description.labels.size());
    description.label_numbers.emplace(description.labels.emplace_back(label), number);
    return number;
}

StatementNote& state(Description& description, Constraint constraint, std::string_view label,
                     Literal condition = always, bool is_reified = false) {
    const auto source = static_cast<Source>(description.statements.size());
    if (source == no_source)
        refuse_statement(description, "the model has more than 4 billion constraints");
    AnyKind& kind = constraint.body().kind;
    for_each_term(kind, [&](View x) { check(description, x); });
    description.statements.push_back(
        {std::move(kind), {condition, is_reified, constraint.by_values}, source});
    return description.notes.emplace_back(
        StatementNote{label_number(description, label), description.line});
}

Literal condition_for(const Description& description, Bool condition) {
    const Literal literal = checked_view(description, condition) >= 1;
    return literal.var > 1 ? literal : literal.bound <= 0 ? always : never;
}

template <class Define>
Int defined(Model& model, Description& description, const char* name, const Define& define) {
    const Int result = model.hidden(-unbounded, unbounded, Model::Role::auxiliary, name);
    state(description, define(result), {}).is_declaration = true;
    return result;
}

// It takes the place of the objective that has this priority, and of those after it.
void set_objective(Model& model, Description& description, std::size_t priority, const Sum& sum,
                   bool minimizes, unsigned decimal_places) {
    if (decimal_places > Decimal::max_places)
        refuse_statement(description, "an objective may have at most 18 decimal places");
    const Int value =
        defined(model, description, "the objective", [&](Int result) { return sum == result; });
    std::vector<Objective>& objectives = description.objectives;
    objectives.erase(objectives.begin() + static_cast<std::ptrdiff_t>(priority), objectives.end());
    objectives.push_back({value, minimizes, decimal_places});
    description.gain = objectives.front().gain();
    description.minimizes = objectives.front().minimizes;
}

}  // namespace

Model::Model() : description_(std::make_unique<Description>()) {}
Model::Model(const Model& other)
    : description_(std::make_unique<Description>(*other.description_)) {}
Model::Model(Model&& other) noexcept = default;
Model& Model::operator=(Model&& other) noexcept = default;
Model::~Model() = default;

Int Model::hidden(Value min, Value max, Role role, std::string_view name) {
    Description& description = *description_;
    if (min <= max && (min > largest_value || max < -largest_value))
        refuse_statement(description, "a variable from " + std::to_string(min) + " to " +
                                          std::to_string(max) +
                                          " is past 2^60, the limit for its values");
    const auto index = static_cast<std::uint32_t>(description.domains.size());
    if (index >= 1U << 26)
        refuse_statement(description, "the model has more than 67 million variables");
    description.add_variable(min > max ? Range{} : Range{std::max(min, -unbounded), max}, role);
    if (!name.empty()) description.hidden_names.emplace(index, name);
    if (min > max) add(false, "a variable that has no values");
    return {2 * index, 0};
}

void Model::show(std::string name, const Ints& variables, std::vector<std::size_t> lengths,
                 bool as_booleans, std::vector<Value> first_indices) {
    Description& description = *description_;
    first_indices.resize(lengths.size());
    std::size_t count = 1;
    for (const std::size_t length : lengths) {
        if (__builtin_mul_overflow(count, length, &count)) count = SIZE_MAX;
    }
    if (count != variables.size())
        refuse_statement(description, "the lengths of '" + name + "' do not fit its " +
                                          std::to_string(variables.size()) + " variables");
    if (lengths.size() > most_dimensions)
        refuse_statement(description, "'" + name + "' has more than 8 dimensions");
    for (const Int variable : variables)
        description.shown.push_back(checked_view(description, variable));
    description.outputs.push_back({description.unique_name(std::move(name)),
                                   variables,
                                   {lengths.begin(), lengths.end()},
                                   as_booleans,
                                   std::move(first_indices)});
}

void Model::distinguish_by(const Ints& variables) {
    for (const Int x : variables) description_->shown.push_back(checked_view(*description_, x));
}

Int Model::integer(Value min, Value max, std::string name) {
    const Int x = hidden(min, max, Role::decision);
    show(std::move(name), {x}, {}, false);
    return x;
}

Int Model::integer_from(const std::vector<Value>& values, std::string name) {
    if (values.empty()) return integer(1, 0, std::move(name));
    const auto [min, max] = std::ranges::minmax(values);
    const Int x = integer(min, max, std::move(name));
    state(*description_, member(x, values), {}).is_declaration = true;
    return x;
}

Bool Model::boolean(std::string name) {
    const Bool b(hidden(0, 1, Role::decision));
    show(std::move(name), {b}, {}, true);
    return b;
}

std::vector<Int> Model::integers(std::size_t count, Value min, Value max, std::string name) {
    std::vector<Int> variables;
    while (variables.size() < count) variables.push_back(hidden(min, max, Role::decision));
    show(std::move(name), variables, {count}, false);
    return variables;
}

std::vector<Bool> Model::booleans(std::size_t count, std::string name) {
    std::vector<Bool> variables;
    while (variables.size() < count) variables.emplace_back(hidden(0, 1, Role::decision));
    show(std::move(name), variables, {count}, true);
    return variables;
}

void Model::restrict_domain(Int variable, std::vector<Range> ranges) {
    state(*description_, member_of_ranges(variable, std::move(ranges)), {}).is_declaration = true;
}

void Model::add(Constraint constraint, std::string_view label) {
    state(*description_, std::move(constraint), label);
}

void Model::add(Bool condition, std::string_view label) { add(any_of({condition}), label); }

void Model::add(std::shared_ptr<const CustomConstraint> constraint) {
    if (constraint == nullptr) refuse_statement(*description_, "the custom constraint is null");
    const std::string name = constraint->name();
    add(constraint_of(Custom{views_of(constraint->variables()), std::move(constraint)}), name);
}

void Model::add_if(Bool condition, Constraint constraint, std::string_view label) {
    state(*description_, std::move(constraint), label, condition_for(*description_, condition));
}

void Model::add_iff(Bool condition, Constraint constraint, std::string_view label) {
    if (!constraint.has_negation())
        refuse_statement(
            *description_,
            std::string(name_of(constraint.body().kind)) +
                " has no negation, so it can follow from a condition, but cannot be one");
    const Literal literal = condition_for(*description_, condition);
    state(*description_, std::move(constraint), label, literal, literal != always);
}

Bool Model::whether(Constraint constraint) {
    const Bool result(hidden(0, 1));
    add_iff(result, std::move(constraint));
    mark_as_definition();
    return result;
}

Int Model::value_of(const Sum& sum) {
    return defined(*this, *description_, "a sum", [&](Int result) { return sum == result; });
}

Int Model::element(const Ints& array, Int index) {
    return defined(*this, *description_, "an element",
                   [&](Int result) { return is_element(result, array, index); });
}

Int Model::maximum(const Ints& items) {
    return defined(*this, *description_, "a maximum",
                   [&](Int result) { return is_maximum(result, items); });
}

Int Model::minimum(const Ints& items) {
    return defined(*this, *description_, "a minimum",
                   [&](Int result) { return is_minimum(result, items); });
}

Int Model::absolute(const Sum& x) {
    const Int value = value_of(x);
    return defined(*this, *description_, "an absolute value",
                   [&](Int result) { return is_absolute(result, value); });
}

Int Model::product(Int x, Int y) {
    return defined(*this, *description_, "a product",
                   [&](Int result) { return is_product(result, x, y); });
}

Int Model::quotient(Int x, Int y) {
    return defined(*this, *description_, "a quotient",
                   [&](Int result) { return is_quotient(result, x, y); });
}

Int Model::remainder(Int x, Int y) {
    return defined(*this, *description_, "a remainder",
                   [&](Int result) { return is_remainder(result, x, y); });
}

Int Model::power(Int base, Int exponent) {
    return defined(*this, *description_, "a power",
                   [&](Int result) { return is_power(result, base, exponent); });
}

void Model::minimize(const Sum& objective, unsigned decimal_places) {
    set_objective(*this, *description_, 0, objective, true, decimal_places);
}

void Model::maximize(const Sum& objective, unsigned decimal_places) {
    set_objective(*this, *description_, 0, objective, false, decimal_places);
}

void Model::then_minimize(const Sum& objective, unsigned decimal_places) {
    set_objective(*this, *description_, description_->objectives.size(), objective, true,
                  decimal_places);
}

void Model::then_maximize(const Sum& objective, unsigned decimal_places) {
    set_objective(*this, *description_, description_->objectives.size(), objective, false,
                  decimal_places);
}

void Model::assume(std::vector<Bool> assumptions) {
    for (const Bool assumption : assumptions) checked_view(*description_, assumption);
    description_->assumptions = std::move(assumptions);
}

void Model::branch(const Ints& variables, Pick pick, Try first) {
    Phase phase{{}, pick, first};
    for (const Int x : variables) phase.variables.push_back(checked_view(*description_, x));
    description_->phases.push_back(std::move(phase));
}

void Model::hint(Int variable, Value value) {
    description_->hints.push_back({checked_view(*description_, variable), clamped(value)});
}

void Model::follow_branching(Restarts restarts) {
    description_->follows_branching = true;
    description_->restarts = restarts;
}

void Model::explain_infeasibility() { description_->explains_infeasibility = true; }

void Model::audit_with(const Ints& variables, const std::vector<Value>& solution) {
    if (variables.size() != solution.size())
        refuse_statement(*description_, "a known solution needs one value for each variable");
    std::vector<VariableValue>& known = description_->known_solutions.emplace_back();
    for (std::size_t index = 0; index < solution.size(); ++index)
        known.push_back({checked_view(*description_, variables[index]), clamped(solution[index])});
}

void Model::mark_as_definition() {
    if (!description_->notes.empty()) description_->notes.back().is_declaration = true;
}

void Model::mark_as_unnamed() {
    if (!description_->notes.empty()) description_->notes.back().is_unnamed = true;
}

void Model::set_line(std::uint64_t line) {
    description_->line = line <= UINT32_MAX ? static_cast<std::uint32_t>(line) : 0;
}

void Model::print_bare() { description_->prints_bare = true; }

}  // namespace bt::cp
