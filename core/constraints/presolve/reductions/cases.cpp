// If a Boolean gives a variable one value when it is true, and another when it is false, then the
// variable is an affine function of it.
#include <map>
#include <utility>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {

std::size_t join_cases(PresolvedModel& model) {
    struct Case {
        std::size_t number;
        Value value;
    };
    std::map<std::pair<Var, Var>, Case> cases;  // by the condition and the variable
    std::vector<bool> is_erased(model.statements.size());
    std::size_t joined = 0;
    for (std::size_t number = 0; number < is_erased.size(); ++number) {
        Statement& statement = model.statements[number];
        const Literal condition = statement.enforcement.condition;
        const auto* sum = std::get_if<Comparison>(&statement.kind);
        if (sum == nullptr || sum->relation != Relation::equal || sum->addends.size() != 1 ||
            sum->addends[0].coefficient != 1 || statement.enforcement.is_reified ||
            !is_open(model, condition) || !has_small_numbers(model, statement))
            continue;
        const View x{sum->addends[0].x.var};
        const Value value = sum->limit - sum->addends[0].x.offset;
        const auto other = cases.find({condition.var ^ 1, x.var});
        if (other == cases.end()) {
            cases.try_emplace({condition.var, x.var}, Case{number, value});
            continue;
        }
        const Value otherwise = other->second.value;
        statement = {
            Comparison{
                {{1, x}, {otherwise - value, indicator_of(condition)}}, Relation::equal, otherwise},
            {},
            statement.source};
        is_erased[other->second.number] = true;
        ++joined;
    }
    erase_statements(model, is_erased);
    return joined;
}

}  // namespace bt::cp
