// Booleans that imply each other, directly or round a cycle, are equal. They are the strongly
// connected components of the implications, found by Kosaraju's two passes.
#include <ranges>
#include <utility>

#include "constraints/model/statements.hpp"
#include "constraints/presolve/reductions/reductions.hpp"

namespace bt::cp {
namespace {

// By signed Boolean: those that it implies.
Lists<Var> implications_in(const Formulation& model) {
    Lists<Var>::Entries entries;
    const auto imply = [&](Literal from, Literal to) {
        if (is_open(model, from) && is_open(model, to))
            entries.insert(entries.end(), {{from.var, to.var}, {to.var ^ 1, from.var ^ 1}});
    };
    for (const auto& [kind, enforcement, source] : model.statements) {
        const auto* gate = std::get_if<AnyOrAll>(&kind);
        if (gate == nullptr) continue;
        if (enforcement.is_unconditional() && gate->is_any && gate->booleans.size() == 2)
            imply(gate->booleans[0] <= 0, gate->booleans[1] >= 1);
        for (const View b : gate->booleans) {
            if (!gate->is_any || gate->booleans.size() == 1) imply(enforcement.condition, b >= 1);
            if (gate->is_any && enforcement.is_reified) imply(b >= 1, enforcement.condition);
        }
    }
    return {2 * model.domains.size(), entries};
}

// In the order in which depth-first search finishes them.
std::vector<Var> postorder(const Lists<Var>& implied) {
    std::vector<Var> order;
    std::vector<bool> is_seen(implied.size());
    std::vector<std::pair<Var, std::size_t>> path;
    const auto enter = [&](Var var) {
        if (!is_seen[var]) path.emplace_back(var, 0);
        is_seen[var] = true;
    };
    for (Var root = 0; root < implied.size(); ++root) {
        for (enter(root); !path.empty();) {
            if (auto& [var, done] = path.back(); done < implied[var].size()) {
                enter(implied[var][done++]);
            } else {
                order.push_back(var);
                path.pop_back();
            }
        }
    }
    return order;
}

}  // namespace

std::size_t equate_equivalent_booleans(PresolvedModel& model) {
    const Lists<Var> implied = implications_in(model);
    const std::vector<Var> order = postorder(implied);
    std::vector<bool> is_placed(implied.size());
    std::vector<Var> component;
    std::size_t equated = 0;
    for (const Var first : std::views::reverse(order)) {
        if (is_placed[first]) continue;
        is_placed[first] = true;
        component.assign(1, first);
        // What implies a Boolean is the negation of what its negation implies.
        for (std::size_t done = 0; done < component.size(); ++done) {
            for (const Var negation : implied[component[done] ^ 1]) {
                if (!is_placed[negation ^ 1]) component.push_back(negation ^ 1);
                is_placed[negation ^ 1] = true;
            }
        }
        if (is_placed[first ^ 1] && component.size() > 1) {
            for (const Var other : std::span(component).subspan(1))
                model.statements.push_back(equating(indicator_of(truth_in(model, first)),
                                                    indicator_of(truth_in(model, other)),
                                                    no_source));
            equated += component.size() - 1;
        }
    }
    return equated;
}

}  // namespace bt::cp
