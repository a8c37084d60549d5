#include "constraints/search/numbering.hpp"

#include "constraints/model/hashing.hpp"

namespace bt::cp {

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
    hash.add(hash_of(model.presolved()));
    hash.add_leaves(model.presolved().images());
    return hash.value;
}

}  // namespace bt::cp
