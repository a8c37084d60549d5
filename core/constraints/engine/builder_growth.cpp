// A builder that begins with all that an engine has at its root.
#include "constraints/engine/builder.hpp"
#include "constraints/engine/store.hpp"

namespace bt::cp {

Builder::Builder(const Store& root) : Builder(true, root.network().memory.account()) {
    const Network& old = root.network();
    assert(old.learns && !root.explains());
    grow(old.memory.bytes() / 2 * 3);
    cells_.assign(root.cells().begin(), root.cells().end());
    copy_domains(root);
    std::ranges::copy(old.degrees, network_.degrees.begin());

    // The triggers of the lazy equalities are among the entries already.
    const auto append = [](auto& entries, const auto& lists) {
        for (std::uint32_t key = 0; key < lists.size(); ++key) {
            for (const auto& item : lists[key]) entries.emplace_back(key, item);
        }
    };
    append(triggers_, old.triggers);
    append(edges_, old.edges);
    append(edge_sources_, old.edge_sources);
    append(slacks_, old.slacks);
    append(bound_watchers_, old.bound_watchers);
    append(fix_watchers_, old.fix_watchers);
    append(hole_watchers_, old.hole_watchers);
    append(scopes_, old.scopes);
    network_.clauses = old.clauses;
    network_.clause_sources = old.clause_sources;
    network_.propagators = old.propagators;
    network_.rows = old.rows;
    network_.tours = old.tours;
    network_.loaded_arcs = old.loaded_arcs;
    network_.machines = old.machines;
    network_.cumulative_starts = old.cumulative_starts;
}

void Builder::copy_domains(const Store& root) {
    for (Var var = 2; var < 2 * root.variables(); var += 2) {
        const View x = new_integer(root.min({var}), root.max({var}));
        if (const LazyEquality* lazy = root.lazy_equality(var); lazy != nullptr && !is_fixed(x))
            link_equality(lazy->var, lazy->value, var);
        if (!root.can_have_holes(x)) continue;
        exclude(x, root.gaps(x));
        const ValueSet& set = root.network().value_sets[var >> 1];
        Enumeration& enumeration =
            enumerations_[var] = {set.base, set.width, {}, set.is_exact, true};
        for (Value value = min(x); value <= max(x); ++value) {
            if (const Var boolean = root.equality_of(x, value))
                equality_of(enumeration, value) = boolean;
        }
    }
}

}  // namespace bt::cp
