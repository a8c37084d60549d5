#include "constraints/model/numbering.hpp"

#include "constraints/branching/random.hpp"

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
    hash.add(network.members.size());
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
    const Description& description = model.description();
    WordHash hash{signature_of(model.plain().network)};
    for (const auto& [least, most] : model.limits().domains()) hash.add(least, most);
    for (const Int x : model.aliases().views) hash.add(x.id, x.offset);
    for (const Statement& statement : description.statements)
        hash.add(statement.kind, statement.term_count, statement.number_count,
                 statement.condition.var, statement.condition.bound, statement.is_reified);
    for (const View x : description.terms) hash.add(x.var, x.offset);
    for (const Value number : description.numbers) hash.add(number);
    for (const Output& output : description.outputs) {
        for (const Int x : output.variables) hash.add(x.id);
    }
    if (description.gain) hash.add(description.gain->var, description.gain->offset);
    return hash.value;
}

}  // namespace bt::cp
