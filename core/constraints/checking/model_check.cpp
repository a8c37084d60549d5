#include "constraints/checking/model_check.hpp"

#include <stdexcept>

#include "constraints/checking/custom_check.hpp"
#include "constraints/learning/whole_learner.hpp"

namespace bt::cp {
namespace {

// By the plain face, which takes no notice of reasons.
std::vector<std::vector<VariableValue>> some_solutions(const PlainFace& face, Random& random,
                                                       std::uint64_t work) {
    constexpr std::size_t enough = 64;
    constexpr std::uint64_t most_failures = 2000;
    std::vector<std::vector<VariableValue>> solutions;
    Engine engine(face.network(), true);
    engine.start_from(face.model().plain().root);
    std::vector<Decision> decisions;
    std::uint64_t failures = 0;
    for (std::uint64_t steps = 0; solutions.size() < enough && engine.work() + 100 * steps < work;
         ++steps) {
        Cursor cursor;
        if (failures > most_failures || !face.whole().advance(engine, cursor)) {
            if (failures <= most_failures) {
                std::vector<VariableValue>& solution = solutions.emplace_back();
                for (const std::uint32_t index : face.model().aliases().originals)
                    solution.push_back(
                        {{2 * index}, engine.min(face.model().resolve({2 * index}))});
            }
            engine.start_from(face.model().plain().root);
            decisions.clear();
            failures = 0;
            continue;
        }
        Selection selection = face.whole().select(engine, cursor, face.network().degrees, random);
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

std::uint64_t audit_learning(const PlainFace& face, Random& random, std::uint64_t work) {
    const std::vector<std::vector<VariableValue>> solutions =
        some_solutions(face, random, work / 2);
    std::uint64_t clauses = 0;
    for (std::uint64_t stream = 0; stream < 4 && !solutions.empty(); ++stream) {
        const bt_shared shared{no_gain, 0};
        WholeLearner learner(
            face, {sizeof(bt_learner_setup), BT_LEARN_WHOLE, true, random.next(), stream, &shared},
            solutions);
        bt_learning learning{sizeof learning, work / 8, UINT64_MAX, 64 << 20, unlimited, 0};
        for (bool goes_on = true; goes_on;) {
            bt_tally tally{};
            goes_on = learner.run(learning, tally) == BT_DIVE_SOLUTION && face.model().gain() &&
                      !face.lists_solutions() && tally.work < learning.work;
            learning.work -= tally.work;
            clauses += tally.clauses;
        }
    }
    return clauses;
}

}  // namespace

CheckResult check_model(const PlainFace& face, std::uint64_t seed, std::uint64_t work) {
    const Description& description = face.model().description();
    Random random(seed);
    CheckResult result;
    try {
        const std::size_t customs = description.customs.size();
        for (std::size_t index = 0; index < customs; ++index)
            result.cases +=
                check_custom(*description.customs[index], face.model().limits().domains(), random,
                             work / 2 / customs);
        if (!face.model().plain().failure) result.cases += audit_learning(face, random, work / 2);
    } catch (const std::logic_error& fault) {
        result.fault = fault.what();
    }
    return result;
}

}  // namespace bt::cp
