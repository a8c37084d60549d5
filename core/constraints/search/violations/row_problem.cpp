#include "constraints/search/violations/row_problem.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <map>

#include "constraints/search/local/cost_terms.hpp"
#include "constraints/search/local/linear_form.hpp"

namespace bt::cp {
namespace {

bool is_constant(View x) { return x.var < 2; }

class RowReader {
public:
    RowReader(const Formulation& model, const Store& root)
        : model_(model),
          root_(root),
          costs_(model, root, [&](Var var) { return var >> 1 != model.gain->var >> 1; }),
          variables_(model.domains.size()) {}

    std::optional<RowProblem> read() {
        for (const Statement& statement : model_.statements) {
            throw_if_stopped();
            if (std::ranges::count(costs_.definitions(), &statement) == 0 && !collect(statement))
                return std::nullopt;
        }
        std::erase_if(forms_, [&](const LinearForm& form) { return add_group(form); });
        for (const LinearForm& form : forms_) {
            for (const Term term : form.terms) variables_[term.var >> 1].forms += 1;
            variables_[form.condition.var >> 1].forms += 2;
        }
        for (const LinearForm& form : forms_) {
            throw_if_stopped();
            if (!add_rows(form)) return std::nullopt;
        }
        for (Var var = 2; var < 2 * variables_.size(); var += 2) {
            if (costs_.cost_of({var}) == 0 || is_slack(var)) continue;
            for (const auto [column, amount] : parts_of(var).columns)
                problem_.columns[column].cost +=
                    costs_.cost_of({var}) * static_cast<double>(amount);
        }
        if (problem_.decisions.empty()) return std::nullopt;
        problem_.by_column = {problem_.columns.size(), entries_};
        for (auto& [column, entry] : entries_) std::swap(column, entry.index);
        problem_.by_row = {problem_.rows.size(), entries_};
        return std::move(problem_);
    }

private:
    static constexpr Value most_values = 64;
    // The value of a variable is `base`, plus the amount of each of these columns that is taken.
    struct Variable {
        std::vector<RowProblem::Entry> columns;
        Value base = 0;
        std::uint32_t forms = 0;
        bool is_decided = false, is_maximum = false;
    };

    bool is_narrow(Var var) const { return root_.max({var}) - root_.min({var}) < most_values; }
    bool is_binary(View x) const { return root_.max(x) - root_.min(x) == 1; }
    bool is_slack(Var var) const {
        const Variable& variable = variables_[var >> 1];
        return variable.forms == 1 && !variable.is_decided && !is_binary({var});
    }

    bool collect(const Statement& statement) {
        const auto keep = [&](const LinearForm& form) { forms_.push_back(form); };
        if (add_follower(statement)) return true;
        const auto* maximum = std::get_if<Maximum>(&statement.kind);
        if (maximum == nullptr) return for_each_form(statement, root_, keep);
        for_each_inequality(statement, root_, keep);
        const View result = maximum->result;
        variables_[result.var >> 1].is_maximum = true;
        if (!is_binary(result)) return true;
        AnyOrAll support{{-result + root_.max(result)}, true};
        for (const View item : maximum->items) {
            if (root_.max(item) != root_.max(result)) continue;
            if (!is_binary(item)) return true;
            support.booleans.push_back(item - root_.min(item));
        }
        return for_each_form({std::move(support), statement.enforcement}, root_, keep);
    }

    // True if it says nothing more than the domains, or makes one variable follow from another.
    bool add_follower(const Statement& statement) {
        const auto* element = std::get_if<Element>(&statement.kind);
        const Literal condition = statement.enforcement.condition;
        std::vector<Var> open;
        for_each_term(statement.kind, [&](View x) {
            if (!root_.is_fixed(x) && open.size() < 3) open.push_back(x.var & ~1U);
        });
        if (open.size() <= 1 &&
            (root_.is_fixed({condition.var}) || (open.empty() && statement.enforcement.is_reified)))
            return true;
        const bool is_lookup = element != nullptr && open.size() == 2 && condition == always;
        if (!is_lookup && (open.size() != 1 || !statement.enforcement.is_reified)) return false;
        const Var leader = is_lookup ? element->index.var & ~1U : open.front();
        const View follower = is_lookup ? element->result : indicator_of(condition);
        Variable& its = variables_[follower.var >> 1];
        if (its.is_decided || !is_narrow(leader) || leader >> 1 == follower.var >> 1 ||
            (!is_lookup && !is_binary(follower)))
            return false;
        const Variable& given = parts_of(leader);
        const auto value_at = [&](Value value) {
            value = std::clamp(value, root_.min({leader}), root_.max({leader}));
            scratch_[leader >> 1] = value;
            for_each_term(statement.kind, [&](View x) {
                if (root_.is_fixed(x)) scratch_[x.var >> 1] = root_.min({x.var & ~1U});
            });
            const Valuation valuation(scratch_);
            const Value result =
                !is_lookup ? Value{holds(statement.kind, valuation)}
                           : valuation[element->items[as_index(valuation[element->index])]];
            return (follower.var & 1) != 0 ? follower.offset - result : result - follower.offset;
        };
        its.is_decided = true;
        its.base = value_at(given.base);
        for (const auto [column, amount] : given.columns) {
            if (const Value change = value_at(given.base + amount) - its.base)
                its.columns.push_back({column, change});
        }
        return true;
    }

    std::uint32_t add_column(VariableValue selector) {
        ++problem_.decisions.back().columns;
        problem_.columns.push_back(
            {static_cast<std::uint32_t>(problem_.decisions.size() - 1), selector});
        return static_cast<std::uint32_t>(problem_.columns.size() - 1);
    }
    void add_decision() {
        problem_.decisions.push_back({static_cast<std::uint32_t>(problem_.columns.size()), 0});
    }

    bool add_group(LinearForm form) {
        if (!form.is_exactly_one(root_)) form.change_signs();
        const auto is_decided = [&](Term term) { return variables_[term.var >> 1].is_decided; };
        if (!form.is_exactly_one(root_) || std::ranges::any_of(form.terms, is_decided))
            return false;
        add_decision();
        for (const auto [coefficient, var] : form.terms) {
            const Value sign = (var & 1) != 0 ? -1 : 1;
            variables_[var >> 1] = {
                {{add_column({{var}, root_.max({var})}), sign}}, sign * root_.min({var}), 0, true};
        }
        return true;
    }

    // The variable is positive. It becomes a decision, unless it follows from one.
    const Variable& parts_of(Var var) {
        Variable& variable = variables_[var >> 1];
        if (std::exchange(variable.is_decided, true)) return variable;
        const View x{var};
        variable.base = root_.min(x);
        add_decision();
        problem_.decisions.back().is_proposed = !variable.is_maximum;
        if (!is_narrow(var)) {
            problem_.decisions.back().most = root_.max(x) - variable.base;
            variable.columns.push_back({add_column({x, variable.base}), 1});
            return variable;
        }
        add_column({x, variable.base});
        for (Value value = variable.base; value < root_.max(x);) {
            value = root_.next(x, value + 1);
            variable.columns.push_back({add_column({x, value}), value - variable.base});
        }
        return variable;
    }

    bool add_rows(LinearForm form) {
        const auto [least, most] = form.range_in(root_);
        if (form.condition != always &&
            (!is_binary({form.condition.var}) ||
             (Wide{most} - least + magnitude(form.limit)) * (1 + magnitude(form.condition.bound)) >
                 largest_value))
            return false;
        if (form.relation == Relation::not_equal) return add_exclusion(form);
        add_row(form);
        form.change_signs();
        if (form.relation == Relation::equal) add_row(form);
        return true;
    }

    bool add_exclusion(const LinearForm& form) {
        if (form.terms.size() != 1 || !is_narrow(form.terms[0].var)) return false;
        const auto [coefficient, var] = form.terms[0];
        const Value factor = (var & 1) != 0 ? -coefficient : coefficient;
        const Variable& variable = parts_of(var & ~1U);
        const Value at_base = factor * variable.base == form.limit ? 1 : 0;
        std::map<std::uint32_t, Value> amounts;
        for (const auto [column, amount] : variable.columns)
            amounts[column] = (factor * (variable.base + amount) == form.limit ? 1 : 0) - at_base;
        finish_row(amounts, {-at_base, -at_base}, form.condition, 1);
        return true;
    }

    void add_row(const LinearForm& form) {
        std::map<std::uint32_t, Value> amounts;
        RowProblem::Row row{form.limit, form.limit};
        for (const auto [coefficient, var] : form.terms) {
            if (coefficient != 1 || form.condition != always || !is_slack(var)) {
                add_term(amounts, row, coefficient, var);
                continue;
            }
            const double saving = -costs_.cost_of({var});
            row.limit -= root_.min({var});
            row.free -= saving > 0 ? root_.max({var}) : root_.min({var});
            if (saving > 0) row.price = row.price == 0 ? saving : std::min(row.price, saving);
        }
        const Value excess = form.range_in(root_).second - form.limit;
        if (excess > 0) finish_row(amounts, row, form.condition, excess);
    }

    void add_term(std::map<std::uint32_t, Value>& amounts, RowProblem::Row& row, Value coefficient,
                  Var var) {
        const Value factor = (var & 1) != 0 ? -coefficient : coefficient;
        const Variable& variable = parts_of(var & ~1U);
        row.limit -= factor * variable.base;
        row.free -= factor * variable.base;
        for (const auto [column, amount] : variable.columns) amounts[column] += factor * amount;
    }

    // A condition that fails makes room for the most by which the sum can pass its limit.
    void finish_row(std::map<std::uint32_t, Value>& amounts, RowProblem::Row row, Literal condition,
                    Value excess) {
        if (condition != always) {
            row.free = row.limit += excess * condition.bound;
            add_term(amounts, row, excess, condition.var);
        }
        for (const auto& [column, amount] : amounts) {
            if (amount != 0)
                entries_.push_back(
                    {column, {static_cast<std::uint32_t>(problem_.rows.size()), amount}});
        }
        problem_.rows.push_back(row);
    }

    const Formulation& model_;
    const Store& root_;
    CostTerms costs_;
    std::vector<Variable> variables_;
    Assignment scratch_ = Assignment(variables_.size());
    std::vector<LinearForm> forms_;
    Lists<RowProblem::Entry>::Entries entries_;
    RowProblem problem_;
};

}  // namespace

bool may_have_rows(const Formulation& model) {
    const auto is_linear = []<class Kind>(const Kind& kind) {
        if constexpr (std::is_same_v<Kind, Element>)
            return std::ranges::all_of(kind.items, is_constant);
        return std::is_same_v<Kind, Comparison> || std::is_same_v<Kind, AnyOrAll> ||
               std::is_same_v<Kind, AtMostOne> || std::is_same_v<Kind, InSet> ||
               std::is_same_v<Kind, Maximum>;
    };
    return std::ranges::all_of(
        model.statements, [&](const Statement& each) { return std::visit(is_linear, each.kind); });
}

std::optional<RowProblem> read_rows(const Formulation& model, const Store& root) {
    // Sums of such values could overflow, and no walk would get across such a domain.
    constexpr Value widest = Value{1} << 50;
    for (Var var = 2; var < 2 * model.domains.size(); ++var) {
        if (root.max({var}) > widest) return std::nullopt;
    }
    return RowReader(model, root).read();
}

}  // namespace bt::cp
