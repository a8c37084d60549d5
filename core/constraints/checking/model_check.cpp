#include "constraints/checking/model_check.hpp"

#include <stdexcept>

#include "constraints/checking/custom_check.hpp"
#include "constraints/search/learning/complete_search.hpp"

namespace bt::cp {
namespace {

// By the plain network, which takes no notice of reasons.
std::vector<std::vector<VariableValue>> some_solutions(const CompiledModel& model, Random& random,
                                                       std::uint64_t work) {
    constexpr std::size_t enough = 64;
    constexpr std::uint64_t most_failures = 2000;
    std::vector<std::vector<VariableValue>> solutions;
    Engine engine(model.plain().network, true);
    engine.start_from(model.plain().root);
    std::vector<Decision> decisions;
    std::uint64_t failures = 0;
    for (std::uint64_t steps = 0; solutions.size() < enough && engine.work() + 100 * steps < work;
         ++steps) {
        Cursor cursor;
        if (failures > most_failures || !model.whole().advance(engine, cursor)) {
            if (failures <= most_failures) {
                std::vector<VariableValue>& solution = solutions.emplace_back();
                for (Var var = 2; var < model.model_vars(); var += 2)
                    solution.push_back({{var}, engine.min({var})});
            }
            engine.start_from(model.plain().root);
            decisions.clear();
            failures = 0;
            continue;
        }
        Selection selection =
            model.whole().select(engine, cursor, model.plain().network.degrees, random);
        if (random.below(2) == 0) selection.first = Try::random;
        Decision next = decisions.emplace_back(decide(engine, selection, random));
        for (engine.open_level(); !next.impose(engine) || !engine.propagate(); ++failures) {
            if (decisions.empty()) return solutions;
            next = ~decisions.back();
            decisions.pop_back();
            engine.backtrack(decisions.size());
        }
    }
    return solutions;
}

std::uint64_t audit_learning(const CompiledModel& model, Random& random, std::uint64_t work) {
    const std::vector<std::vector<VariableValue>> solutions =
        some_solutions(model, random, work / 2);
    std::uint64_t clauses = 0;
    for (std::uint64_t stream = 0; stream < 4 && !solutions.empty(); ++stream) {
        const bt_shared shared{no_gain, 0};
        CompleteSearch search(
            model, {sizeof(bt_search_setup), true, random.next(), stream, &shared}, solutions);
        bt_slice slice{sizeof slice, work / 8, UINT64_MAX, 64 << 20, unlimited, 0, 0};
        for (bool goes_on = true; goes_on;) {
            bt_tally tally{};
            goes_on = search.run(slice, tally) == BT_DIVE_SOLUTION && model.gain() &&
                      !model.lists_solutions() && tally.work < slice.work;
            slice.work -= tally.work;
            clauses += tally.clauses;
        }
    }
    return clauses;
}

}  // namespace

CheckResult check_model(const CompiledModel& model, std::uint64_t seed, std::uint64_t work) {
    const Description& description = model.description();
    Random random(seed);
    CheckResult result;
    try {
        std::vector<const CustomConstraint*> customs;
        for (const Statement& statement : description.statements) {
            if (const auto* custom = std::get_if<Custom>(&statement.kind))
                customs.push_back(custom->constraint.get());
        }
        for (const CustomConstraint* custom : customs)
            result.cases +=
                check_custom(*custom, model.limits().domains(), random, work / 2 / customs.size());
        if (!model.plain().failure) result.cases += audit_learning(model, random, work / 2);
    } catch (const std::logic_error& fault) {
        result.fault = fault.what();
    }
    return result;
}

}  // namespace bt::cp
