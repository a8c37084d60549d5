#include "constraints/search/numbering.hpp"

#include <bt/random.hpp>

namespace bt::cp {
namespace {

struct WordHash {
    std::uint64_t value;

    template <class... Word>
    void add(Word... words) {
        ((value = Random(value ^ static_cast<std::uint64_t>(words)).next()), ...);
    }
};

}  // namespace

std::uint64_t signature_of(const Network& network) {
    WordHash hash{network.variables};
    hash.add(network.propagators.size());
    for (const Value value : network.initial) hash.add(value);
    for (const Var equality : network.equalities) hash.add(equality);
    for (Var var = 0; var < 2 * network.variables; ++var) {
        for (const Edge& edge : network.edges[var])
            hash.add(edge.gap ^ Value{edge.condition_var} << 32 ^ edge.to);
        for (const Trigger& trigger : network.triggers[var])
            hash.add(trigger.value << 32 ^ trigger.target);
    }
    for (std::size_t number = 0; number < network.clauses.size(); ++number) {
        for (const Literal literal : network.clauses[number]) hash.add(literal.var);
    }
    return hash.value;
}

std::uint64_t signature_of(const CompiledModel& model) {
    WordHash hash{signature_of(model.plain().network)};
    const auto add_leaves = [&](const auto& object) {
        for_each_leaf(object, [&]<class Leaf>(const Leaf& leaf) {
            if constexpr (std::is_same_v<Leaf, View>) {
                hash.add(leaf.var, leaf.offset);
            } else {
                hash.add(leaf);
            }
        });
    };
    const PresolvedModel& presolved = model.presolved();
    for (const Statement& statement : presolved.statements) {
        const Enforcement& enforcement = statement.enforcement;
        hash.add(statement.kind.index(), enforcement.condition.var, enforcement.condition.bound,
                 enforcement.is_reified);
        add_leaves(statement.kind);
    }
    add_leaves(presolved.domains);
    add_leaves(presolved.images());
    add_leaves(presolved.shown);
    add_leaves(presolved.gain.value_or(View{}));
    return hash.value;
}

}  // namespace bt::cp
