#include "translation.hpp"

#include <array>
#include <bt/stop.hpp>
#include <string>
#include <unordered_set>

#include "constraints.hpp"
#include "objective.hpp"

namespace cp_model {
namespace {

class Translation {
public:
    Translation(const ModelFile& file, bt::cp::Model& model) : file_(file), model_(model) {}

    Ints run() {
        for (int index = 0; index < source_.variables_size(); ++index) {
            const proto::Variable& variable = source_.variables(index);
            const auto title = [&] {
                return "variable #" + std::to_string(index) +
                       (variable.name().empty() ? "" : " (" + variable.name() + ')');
            };
            read("variables", index, title, [&] { variables_.declare(variable); });
        }
        model_.show("values", variables_.all(), {variables_.all().size()}, false);
        for (int index = 0; index < source_.constraints_size(); ++index) {
            const auto title = [&] {
                const proto::Constraint& constraint = source_.constraints(index);
                return (constraint.kind_case() != 0 ? "constraint " : "") +
                       title_of(constraint, index);
            };
            read("constraints", index, title, [&] { constraints_.add(index); });
        }
        read("objective", -1, [&] { add_objective(); });
        read("floating_point_objective", -1, [&] { add_float_objective(); });
        for (int index = 0; index < source_.search_strategy_size(); ++index)
            read("search_strategy", index, [&] { add_strategy(source_.search_strategy(index)); });
        read("solution_hint", -1, [&] { add_hint(); });
        if (!source_.assumptions().empty())
            read("assumptions", 0,
                 [&] { model_.assume(variables_.literals(span_of(source_.assumptions()))); });
        return variables_.all();
    }

private:
    // An error names the item of the model's field that caused it.
    template <class Title, class Step>
    void read(const char* field, int index, const Title& title, const Step& step) {
        if (index % 4096 == 0) bt::throw_if_stopped();
        try {
            step();
        } catch (const bt::InputError& error) {
            throw bt::InputError(title() + ": " + error.what(), file_.line_of(field, index));
        }
    }
    template <class Step>
    void read(const char* field, int index, const Step& step) {
        read(field, index, [&] { return std::string(field); }, step);
    }

    void add_objective() {
        if (!source_.has_objective()) return;
        const proto::Objective& objective = with_known_fields(source_.objective());
        if (!objective.domain().empty())
            constraints_.restrict_objective(
                variables_.sum(span_of(objective.vars()), span_of(objective.coeffs())),
                span_of(objective.domain()));
        set_objective(objective, variables_, model_);
    }

    void add_float_objective() {
        if (!source_.has_floating_point_objective()) return;
        if (source_.has_objective()) throw bt::InputError("the model has an objective already");
        set_objective(with_known_fields(source_.floating_point_objective()), variables_, model_);
    }

    void add_strategy(const proto::Strategy& strategy) {
        using bt::cp::Pick;
        using bt::cp::Try;
        // In the order of the schema.
        constexpr std::array picks{Pick::in_order, Pick::smallest_min, Pick::largest_max,
                                   Pick::fewest_values, Pick::most_values};
        constexpr std::array tries{Try::min,        Try::max,    Try::lower_half,
                                   Try::upper_half, Try::median, Try::random};
        Ints items = variables_.integers(span_of(with_known_fields(strategy).variables()));
        for (const Int item : variables_.values_of(strategy.exprs())) items.push_back(item);
        model_.branch(items,
                      picks[static_cast<std::size_t>(strategy.variable_selection_strategy())],
                      tries[static_cast<std::size_t>(strategy.domain_reduction_strategy())]);
    }

    void add_hint() {
        const proto::Hint& hint = with_known_fields(source_.solution_hint());
        require_as_many(hint.vars_size(), "vars", hint.values_size(), "values");
        std::unordered_set<std::int32_t> hinted;
        for (int index = 0; index < hint.vars_size(); ++index) {
            const Int x = variables_.integer(hint.vars(index));
            if (!hinted.insert(hint.vars(index)).second)
                throw bt::InputError("it has variable #" + std::to_string(hint.vars(index)) +
                                     " twice");
            if (x.id >= 2) model_.hint(x, hint.values(index));
        }
    }

    const ModelFile& file_;
    const proto::Model& source_ = file_.model();
    bt::cp::Model& model_;
    Variables variables_{source_, model_};
    Constraints constraints_{source_, variables_, model_};
};

}  // namespace

Ints translate(const ModelFile& file, bt::cp::Model& model) {
    return Translation(file, model).run();
}

}  // namespace cp_model
