// Finds the variables that are functions of one narrow variable, their *argument*, and tabulates
// them. A formula of several such variables becomes one look-up, which propagates every value and
// has an exact relaxation. A constraint on them only rules out values of the argument.
#include <algorithm>
#include <bt/stop.hpp>
#include <ranges>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

class Tabulation {
public:
    explicit Tabulation(PresolvedModel& model)
        : model_(model),
          arguments_(model.domains.size()),
          tables_(model.domains.size()),
          is_defined_(model.domains.size()),
          is_read_(model.statements.size()),
          is_erased_(model.statements.size()) {
        Lists<std::uint32_t>::Entries entries;
        std::vector<Var> scope;
        for (std::uint32_t number = 0; const Statement& statement : model.statements) {
            scope.clear();
            for_each_variable(statement, [&](Var var) {
                if (width_of(model, var) > 1) scope.push_back(var >> 1);
            });
            if (scope.size() > most_variables || !is_quick_to_test(statement)) scope.clear();
            for (const Var index : scope) entries.emplace_back(index, number);
            if (!scope.empty()) is_defined_[output_of(statement) >> 1] = true;
            scopes_.push_back(scope);
            ++number;
        }
        statements_ = {model.domains.size(), entries};
        for (const auto& [least, most] : model.domains) values_.push_back(least);
    }

    // A variable that nothing defines is the likelier argument.
    std::size_t run() {
        for (const bool is_defined : {false, true}) {
            for (Var index = 1; index < arguments_.size() && work_ < most_work; ++index) {
                const Value width = width_of(model_, 2 * index);
                if (arguments_[index] == 0 && is_defined_[index] == is_defined && width > 1 &&
                    width <= most_width)
                    explore(index);
            }
        }
        erase_statements(model_, is_erased_);
        return rewritten_;
    }

private:
    static constexpr Value most_width = 128;
    static constexpr std::size_t most_variables = 12, most_work = 20'000'000;
    struct Definition {
        std::uint32_t statement;
        Var index;
    };

    bool is_quick_to_test(const Statement& statement) const {
        const auto is_condition = []<class Kind>(const Kind&) { return HasNegation<Kind>; };
        return (result_of(statement) != nullptr || std::visit(is_condition, statement.kind)) &&
               has_small_numbers(model_, statement);
    }

    Var output_of(const Statement& statement) const {
        if (const View* result = result_of(statement)) return result->var;
        const Enforcement& enforcement = statement.enforcement;
        return enforcement.is_reified && is_open(model_, enforcement.condition)
                   ? enforcement.condition.var
                   : 0;
    }

    void explore(Var argument) {
        argument_ = argument;
        const auto [least, most] = model_.domains[argument];
        is_possible_.assign(as_index(most - least + 1), true);
        for (Value value = least; value <= most; ++value) tables_[argument].push_back(value);
        arguments_[argument] = argument;
        definitions_.clear();
        conditions_.clear();
        for (std::size_t done = 0; done <= definitions_.size() && work_ < most_work; ++done) {
            for (const std::uint32_t number :
                 statements_[done == 0 ? argument : definitions_[done - 1].index])
                read(number);
        }
        if (!definitions_.empty()) rewrite();
        tables_[argument] = {};
        for (const Definition definition : definitions_) tables_[definition.index] = {};
    }

    void read(std::uint32_t number) {
        if (is_read_[number]) return;
        const Statement& statement = model_.statements[number];
        Var unknown = 0;
        for (const Var index : scopes_[number]) {
            if (arguments_[index] == argument_) continue;
            if (arguments_[index] != 0 || std::exchange(unknown, index) != 0) return;
        }
        if (unknown != 0 && unknown != output_of(statement) >> 1 && !has_term(statement, unknown))
            return;
        is_read_[number] = true;
        work_ += is_possible_.size() * scopes_[number].size();
        for (std::size_t place = 0; place < is_possible_.size(); ++place) {
            if (unknown != 0) tables_[unknown].push_back(0);
            if (is_possible_[place]) is_possible_[place] = test(number, unknown, place);
        }
        if (unknown == 0) return conditions_.push_back(number);
        arguments_[unknown] = argument_;
        definitions_.push_back({number, unknown});
    }

    static bool has_term(const Statement& statement, Var index) {
        const Comparison* equation = equation_in(statement);
        return equation != nullptr && std::ranges::any_of(equation->addends, [&](const auto& each) {
                   return each.x.var >> 1 == index && each.coefficient != 0;
               });
    }

    // Whether the statement can be met at this place of the tables.
    bool test(std::uint32_t number, Var unknown, std::size_t place) {
        const Statement& statement = model_.statements[number];
        for (const Var index : scopes_[number]) {
            if (index != unknown) values_[index] = tables_[index][place];
        }
        if (unknown == 0) return is_met(statement, Valuation(values_));
        const std::optional<Value> value = solve_for(2 * unknown, statement, Valuation(values_));
        const auto [least, most] = model_.domains[unknown];
        tables_[unknown][place] = value.value_or(0);
        return value && least <= *value && *value <= most;
    }

    // Those of the argument, where it is possible and the table has this.
    template <class Test>
    std::vector<Value> values_where(Var index, const Test& test) const {
        std::vector<Value> values;
        for (std::size_t place = 0; place < is_possible_.size(); ++place) {
            if (is_possible_[place] && test(tables_[index][place]))
                values.push_back(tables_[argument_][place]);
        }
        return values;
    }

    void rewrite() {
        const std::vector<Value> possible = values_where(argument_, [](Value) { return true; });
        for (const std::uint32_t number : conditions_) {
            is_erased_[number] = true;
            rewritten_ += scopes_[number].size() > 1 ? 1U : 0U;
        }
        if (possible.size() < is_possible_.size())
            model_.statements.push_back({among({2 * argument_}, possible)});
        if (possible.empty()) return;
        for (const auto [number, index] : definitions_) {
            Statement& statement = model_.statements[number];
            if (std::optional<Statement> shorter = restated(number, index, possible)) {
                shorter->source = statement.source;
                statement = std::move(*shorter);
                ++rewritten_;
            }
        }
    }

    // The definition in terms of the argument, if that is simpler.
    std::optional<Statement> restated(std::uint32_t number, Var index,
                                      const std::vector<Value>& possible) const {
        const View x{2 * argument_}, y{2 * index};
        const Value least = model_.domains[argument_].first;
        const auto at = [&](Value value) { return tables_[index][as_index(value - least)]; };
        const Value first = possible.front();
        for (const Value slope : {0, 1, -1}) {
            const auto is_on_line = [&](Value value) {
                return at(value) == at(first) + slope * (value - first);
            };
            if (!std::ranges::all_of(possible, is_on_line)) continue;
            const View step = slope == 0 ? constant(0) : slope > 0 ? x - first : -x + first;
            return equating(y, step + at(first), no_source);
        }
        const std::span<const Var> scope = scopes_[number];
        const Statement& statement = model_.statements[number];
        const bool is_formula = scope.size() > 2;
        const Var input = scope[scope[0] == index ? 1 : 0];
        if (is_boolean(model_, y.var)) {
            const Literal truth = truth_in(model_, y.var);
            const auto values = values_where(index, [&](Value own) { return own == truth.bound; });
            const auto others = values_where(index, [&](Value own) { return own != truth.bound; });
            if (!is_formula && (input == argument_ || std::min(values.size(), others.size()) > 1))
                return std::nullopt;
            if (values.size() <= others.size()) return Statement{among(x, values), {truth, true}};
            return Statement{among(x, others), {~truth, true}};
        }
        if (!is_formula &&
            (result_of(statement) == nullptr ||
             (std::holds_alternative<Element>(statement.kind) &&
              (input == argument_ || 2 * width_of(model_, 2 * input) < std::ssize(possible)))))
            return std::nullopt;
        Element element{y, x - least, {}};
        for (std::size_t place = 0; place < is_possible_.size(); ++place)
            element.items.push_back(
                constant(is_possible_[place] ? tables_[index][place] : at(first)));
        return Statement{std::move(element)};
    }

    PresolvedModel& model_;
    Lists<Var> scopes_;                // by statement: the indices of its open variables
    Lists<std::uint32_t> statements_;  // by variable
    std::vector<Var> arguments_;       // by variable; 0 until one is known
    std::vector<std::vector<Value>> tables_;
    std::vector<bool> is_defined_, is_read_, is_erased_;
    Assignment values_;
    std::size_t work_ = 0, rewritten_ = 0;

    // Of the argument that is being explored.
    Var argument_ = 0;
    std::vector<bool> is_possible_;
    std::vector<Definition> definitions_;
    std::vector<std::uint32_t> conditions_;
};

}  // namespace

std::size_t tabulate_functions(PresolvedModel& model) { return Tabulation(model).run(); }

}  // namespace bt::cp
