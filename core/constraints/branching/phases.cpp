#include "constraints/branching/phases.hpp"

#include <algorithm>
#include <utility>

namespace bt::cp {
namespace {

// A pick looks at every open variable of its phase, so a long one is cut into several.
constexpr std::size_t longest_phase = 3000;

class PhaseList {
public:
    explicit PhaseList(const CompiledModel& model)
        : root_(model.plain().root), is_taken_(model.model_vars() / 2) {}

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
std::vector<bool> rewarded_variables(const CompiledModel& model) {
    const Description& description = model.description();
    std::vector<bool> is_rewarded(model.model_vars() / 2);
    const std::optional<View> gain = model.gain();
    for (const Statement& statement : description.statements) {
        if (!gain || statement.kind != Constraint::Kind::equal || !statement.is_unconditional())
            continue;
        const std::span<const View> terms = description.terms_of(statement);
        const auto signed_var = [&](std::size_t index) {
            return model.resolve(terms[index]).var ^
                   (description.numbers_of(statement)[index] < 0 ? 1U : 0U);
        };
        std::size_t own = 0;
        while (own < terms.size() && signed_var(own) >> 1 != gain->var >> 1) ++own;
        for (std::size_t index = 0; index < terms.size() && own < terms.size(); ++index)
            is_rewarded[signed_var(index) >> 1] =
                ((signed_var(index) ^ signed_var(own) ^ gain->var) & 1) != 0;
    }
    return is_rewarded;
}

}  // namespace

Branching whole_branching(const CompiledModel& model) {
    const Description& description = model.description();
    PhaseList list(model);
    for (const Phase& phase : description.phases) {
        list.open(phase.pick, phase.first);
        for (const View x : phase.variables) list.add(model.resolve(x), SIZE_MAX);
    }

    const Network& network = model.plain().network;
    list.open(Pick::smallest_min, Try::min);
    for (const View start : network.cumulative_starts) list.add(start);
    for (const Machine& machine : network.machines) {
        for (const View start : machine.starts) list.add(start);
    }

    const std::optional<View> gain = model.gain();
    const std::vector<bool> is_rewarded = rewarded_variables(model);
    const auto add_role = [&](Model::Role role) {
        for (Var index = 1; index < description.roles.size(); ++index) {
            const View x = model.resolve({2 * index});
            if (description.roles[index] != role || (gain && x.var >> 1 == gain->var >> 1))
                continue;
            list.add(is_rewarded[x.var >> 1] && (x.var & 1) == 0 ? -x : x);
        }
    };
    list.open(Pick::most_failures, Try::automatic);
    add_role(Model::Role::decision);
    list.open(Pick::in_order, Try::upper_half);
    if (gain) list.add(*gain);
    list.open(Pick::most_failures, Try::automatic);
    add_role(Model::Role::auxiliary);
    return list.finish();
}

Branching output_branching(const CompiledModel& model, const Branching& whole) {
    std::vector<bool> is_output(model.model_vars() / 2);
    for (const Output& output : model.description().outputs) {
        for (const Int x : output.variables) is_output[model.resolve(view_of(x)).var >> 1] = true;
    }
    if (const std::optional<View> gain = model.gain()) is_output[gain->var >> 1] = true;
    std::vector<Phase> phases = whole.phases();
    for (Phase& phase : phases)
        std::erase_if(phase.variables, [&](View x) { return !is_output[x.var >> 1]; });
    return Branching(std::move(phases));
}

}  // namespace bt::cp
