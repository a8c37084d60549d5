// If no other statement is ever broken by making a Boolean true, then "it is true exactly when this
// holds" can be "if it is true, this holds" (Feydy, Somogyi and Stuckey, 2011). And if only one
// clause of two needs it to be true, then it can be the negation of the other.
#include <algorithm>
#include <ranges>
#include <utility>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

// A signed variable is *locked* by each statement that its rise may break.
template <class Visit>
void for_each_lock(const Statement& statement, const Visit& visit) {
    const auto* gate = std::get_if<AnyOrAll>(&statement.kind);
    const auto* sum = std::get_if<Comparison>(&statement.kind);
    const auto both_ways = [&](Var var) {
        visit(var);
        visit(var ^ 1);
    };
    if (statement.enforcement.is_reified) return for_each_variable(statement, both_ways);
    visit(statement.enforcement.condition.var);
    if (gate != nullptr) {
        for (const View b : gate->booleans) visit(b.var ^ 1);
    } else if (sum != nullptr && sum->relation == Relation::at_most) {
        for (const auto& [coefficient, x] : sum->addends)
            visit(x.var ^ (coefficient < 0 ? 1U : 0U));
    } else {
        for_each_term(statement.kind, [&](View x) { both_ways(x.var); });
    }
}

class HalfReification {
public:
    explicit HalfReification(PresolvedModel& model)
        : model_(model), is_kept_(kept_variables(model)), locks_(2 * model.domains.size()) {
        for (const Statement& statement : model.statements) count_locks(statement, 1);
    }

    // A formula is mostly stated from the inside out, and is weakened from the outside in.
    std::size_t weaken() {
        constexpr int most_passes = 8;
        std::vector<Statement> definitions;
        std::vector<Var> conditions(model_.domains.size());
        for (int pass = 0; pass < most_passes; ++pass) {
            const std::size_t before = definitions.size();
            for (Statement& statement : std::views::reverse(model_.statements)) {
                if (!can_weaken(statement)) continue;
                definitions.push_back(statement);
                keep_half(statement);
                conditions[statement.enforcement.condition.var >> 1] =
                    statement.enforcement.condition.var;
            }
            if (definitions.size() == before) break;
        }
        // A search tries the lower value first, and that should ask for nothing.
        for (std::vector<View>* list : {&model_.decisions, &model_.auxiliaries}) {
            for (View& x : *list)
                x = conditions[x.var >> 1] != 0 ? View{conditions[x.var >> 1]} : x;
        }
        const std::size_t weakened = definitions.size();
        model_.add_postsolve_step([definitions = std::move(definitions)](Assignment& values) {
            for (const Statement& definition : std::views::reverse(definitions))
                assign(values, indicator_of(definition.enforcement.condition),
                       holds(definition.kind, Valuation(values)) ? 1 : 0);
        });
        return weakened;
    }

    std::size_t replace_by_negations() {
        const Lists<std::uint32_t> occurrences = occurrences_in(model_);
        std::vector<bool> is_erased(model_.statements.size());
        std::vector<std::pair<View, View>> negations;
        for (std::size_t number = 0; number < is_erased.size(); ++number) {
            const Statement& statement = model_.statements[number];
            const auto* clause = std::get_if<AnyOrAll>(&statement.kind);
            if (clause == nullptr || !clause->is_any || clause->booleans.size() != 2 ||
                !statement.enforcement.is_unconditional())
                continue;
            for (const std::size_t side : {1U, 0U}) {
                const View own = clause->booleans[side], other = clause->booleans[1 - side];
                const auto is_its_condition = [&](std::uint32_t each) {
                    const Statement& user = model_.statements[each];
                    std::size_t times = 0;
                    for_each_variable(user, [&](Var var) { times += var >> 1 == own.var >> 1; });
                    return each == number ||
                           (times == 1 && user.enforcement.condition == (own >= 1));
                };
                if (is_kept_[own.var >> 1] || locks_[own.var ^ 1] != 1 ||
                    own.var >> 1 == other.var >> 1 || !is_open(model_, own >= 1) ||
                    !is_open(model_, other >= 1) ||
                    !std::ranges::all_of(occurrences[own.var >> 1], is_its_condition))
                    continue;
                for (const std::uint32_t each : occurrences[own.var >> 1]) {
                    if (each != number) model_.statements[each].enforcement.condition = other <= 0;
                }
                is_erased[number] = is_kept_[own.var >> 1] = is_kept_[other.var >> 1] = true;
                negations.emplace_back(own, other);
                break;
            }
        }
        erase_statements(model_, is_erased);
        for (const auto& [own, other] : negations) model_.take_out(own.var);
        const std::size_t replaced = negations.size();
        model_.add_postsolve_step([negations = std::move(negations)](Assignment& values) {
            for (const auto& [own, other] : negations)
                assign(values, own, 1 - Valuation(values)[other]);
        });
        return replaced;
    }

private:
    void count_locks(const Statement& statement, int step) {
        for_each_lock(statement, [&](Var var) { locks_[var] += step; });
    }

    // A Boolean for a value or a bound of one variable costs no more whole than half.
    bool can_weaken(const Statement& statement) const {
        const Literal condition = statement.enforcement.condition;
        if (!statement.enforcement.is_reified || is_kept_[condition.var >> 1] ||
            std::min(locks_[condition.var], locks_[condition.var ^ 1]) != 1 ||
            !is_open(model_, condition) || !has_small_numbers(model_, statement))
            return false;
        std::size_t variables = 0;
        for_each_variable(statement, [&](Var) { ++variables; });
        return variables > 2;
    }

    void keep_half(Statement& statement) {
        count_locks(statement, -1);
        Enforcement& enforcement = statement.enforcement;
        if (locks_[enforcement.condition.var] != 0) {
            enforcement.condition = ~enforcement.condition;
            std::visit(
                []<class Kind>(Kind& kind) {
                    if constexpr (HasNegation<Kind>) kind.negate();
                },
                statement.kind);
        }
        enforcement.is_reified = false;
        count_locks(statement, 1);
    }

    PresolvedModel& model_;
    std::vector<bool> is_kept_;
    std::vector<int> locks_;  // by signed variable
};

}  // namespace

std::size_t weaken_reifications(PresolvedModel& model) {
    HalfReification rule(model);
    const std::size_t weakened = rule.weaken();
    return weakened + rule.replace_by_negations();
}

}  // namespace bt::cp
