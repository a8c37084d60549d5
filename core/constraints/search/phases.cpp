#include "constraints/search/phases.hpp"

#include <algorithm>
#include <utility>

#include "constraints/model/statements.hpp"

namespace bt::cp {
namespace {

// A pick looks at every open variable of its phase, so a long one is cut into several.
constexpr std::size_t longest_phase = 3000;

class PhaseList {
public:
    PhaseList(const std::vector<Value>& root, std::size_t variables)
        : root_(root), is_taken_(variables) {}

    void open(Pick pick, Try first) { phases_.push_back({{}, pick, first}); }

    // A phase leaves its variables fixed, so each is needed once.
    void add(View x, std::size_t most = longest_phase) {
        if (x.var >> 1 >= is_taken_.size() || is_taken_[x.var >> 1] ||
            root_[x.var] == -root_[x.var ^ 1])
            return;
        is_taken_[x.var >> 1] = true;
        if (phases_.back().variables.size() == most)
            open(phases_.back().pick, phases_.back().first);
        phases_.back().variables.push_back(x);
    }

    Branching finish() {
        std::erase_if(phases_, [](const Phase& phase) { return phase.variables.empty(); });
        return Branching(std::move(phases_));
    }

private:
    const std::vector<Value>& root_;
    std::vector<bool> is_taken_;
    std::vector<Phase> phases_;
};

// The variables of which more is better, by the equation that defines the objective.
std::vector<bool> rewarded_variables(const Formulation& model) {
    std::vector<bool> is_rewarded(model.domains.size());
    const auto signed_var = [](const Comparison::Addend& addend) {
        return addend.x.var ^ (addend.coefficient < 0 ? 1U : 0U);
    };
    for (const Statement& statement : model.statements) {
        const Comparison* equation = equation_in(statement);
        if (!model.gain || equation == nullptr) continue;
        const auto own = std::ranges::find(equation->addends, model.gain->var >> 1,
                                           [](const auto& addend) { return addend.x.var >> 1; });
        if (own == equation->addends.end()) continue;
        for (const Comparison::Addend& addend : equation->addends)
            is_rewarded[addend.x.var >> 1] =
                ((signed_var(addend) ^ signed_var(*own) ^ model.gain->var) & 1) != 0;
    }
    return is_rewarded;
}

}  // namespace

Branching whole_branching(const Formulation& model, const RootedNetwork& plain) {
    PhaseList list(plain.root, model.domains.size());
    for (const Phase& phase : model.phases) {
        list.open(phase.pick, phase.first);
        for (const View x : phase.variables) list.add(x, SIZE_MAX);
    }
    list.open(Pick::smallest_min, Try::min);
    for (const View start : plain.network.cumulative_starts) list.add(start);

    const std::vector<bool> is_rewarded = rewarded_variables(model);
    const auto add_all = [&](const std::vector<View>& variables) {
        list.open(Pick::most_failures, Try::automatic);
        for (const View x : variables) {
            if (model.gain && x.var >> 1 == model.gain->var >> 1) continue;
            list.add(is_rewarded[x.var >> 1] && (x.var & 1) == 0 ? -x : x);
        }
    };
    add_all(model.decisions);
    list.open(Pick::in_order, Try::upper_half);
    if (model.gain) list.add(*model.gain);
    add_all(model.auxiliaries);
    return list.finish();
}

Branching shown_branching(const Formulation& model, const Branching& whole) {
    std::vector<bool> is_shown(model.domains.size());
    for (const View x : model.shown) is_shown[x.var >> 1] = true;
    if (model.gain) is_shown[model.gain->var >> 1] = true;
    std::vector<Phase> phases = whole.phases();
    for (Phase& phase : phases)
        std::erase_if(phase.variables, [&](View x) { return !is_shown[x.var >> 1]; });
    return Branching(std::move(phases));
}

}  // namespace bt::cp
