#include "constraints/propagators/network_building.hpp"

#include <array>
#include <bt/errors.hpp>
#include <bt/stop.hpp>
#include <utility>

#include "constraints/engine/engine.hpp"
#include "constraints/model/wording.hpp"
#include "constraints/propagators/posting.hpp"

namespace bt::cp {
namespace {

// Each pass leaves less for the next: domains, then the Booleans that stand for single values, then
// the orderings of tasks, which the rest may then share.
enum Pass : std::uint8_t { unary, conditional_unary, global, rest, pass_count };

template <class Kind>
Pass pass_of(const Kind& kind, const Enforcement& enforcement) {
    if constexpr (HasNegation<Kind>) {
        std::size_t variables = 0;
        for_each_term(kind, [&](View x) { variables += x.var > 1 ? 1 : 0; });
        return variables > 1 ? rest : enforcement.is_unconditional() ? unary : conditional_unary;
    } else {
        if (requires { Kind::comes_first; }) return conditional_unary;
        return requires { Kind::is_function; } || requires { Kind::heeds_condition; } ? rest
                                                                                      : global;
    }
}

void declare_as_in(Builder& builder, const RootedNetwork& earlier, std::size_t variables) {
    Engine engine(earlier.network, false);
    engine.start_from(earlier.root);
    for (Var var = 2; var < 2 * variables; var += 2) {
        const View x = builder.new_integer(engine.min({var}), engine.max({var}));
        if (engine.can_have_holes(x)) builder.exclude(x, engine.gaps(x));
    }
}

void post_statements(Builder& builder, const NetworkPlan& plan) {
    std::array<std::vector<const Statement*>, pass_count> passes;
    for (const Statement& statement : plan.model.statements) {
        const auto of_kind = [&](const auto& kind) { return pass_of(kind, statement.enforcement); };
        passes[std::visit(of_kind, statement.kind)].push_back(&statement);
    }
    for (const Statement& statement : plan.implied) passes[global].push_back(&statement);
    for (const std::vector<const Statement*>& pass : passes) {
        for (std::size_t done = 0; const Statement* statement : pass) {
            if (&pass == &passes[global] || ++done % 256 == 0) throw_if_stopped();
            try {
                post(builder, *statement);
            } catch (const InputError& error) {
                if (statement->source == no_source) throw;
                throw InputError(
                    statement_name(plan.names, statement->source) + ": " + error.what(),
                    plan.names.notes[statement->source].line);
            }
        }
    }
    post_implied(builder);
}

// A value between the bounds can be tried first only if it can be removed afterwards.
void prepare_branching(Builder& builder, std::span<const Phase> phases) {
    for (const Phase& phase : phases) {
        if (phase.first != Try::middle && phase.first != Try::median && phase.first != Try::random)
            continue;
        for (const View x : phase.variables) builder.enumerate(x, 256);
    }
}

bool has_many_pairs_of_tasks(const Formulation& model) {
    constexpr std::size_t most_pairs = 150'000;
    std::size_t pairs = 0;
    for (const Statement& statement : model.statements) {
        if (const auto* machine = std::get_if<Disjunctive>(&statement.kind))
            pairs += machine->tasks.size() * machine->tasks.size() / 2;
    }
    return pairs > most_pairs;
}

Network build(const NetworkPlan& plan, bool learns, const RootedNetwork* earlier) {
    const std::vector<Range>& domains = plan.model.domains;
    Builder builder(learns, &plan.memory);
    if (learns && has_many_pairs_of_tasks(plan.model)) builder.order_no_pairs();
    try {
        if (earlier != nullptr) {
            declare_as_in(builder, *earlier, domains.size());
        } else {
            for (const auto& [least, most] : std::span(domains).subspan(1))
                builder.new_integer(least, most);
        }
        post_statements(builder, plan);
        prepare_branching(builder, plan.model.phases);
        return builder.finish();
    } catch (const Contradiction&) {
        return builder.failed();
    }
}

RootedNetwork rooted(Network network, std::span<const Range> domains) {
    RootedNetwork result{std::move(network), {}, {}};
    Engine engine(result.network, false);
    if (engine.start()) {
        result.root.assign(engine.state().begin(), engine.state().end());
        return result;
    }
    result.failure = engine.conflict_source();
    for (const auto& [least, most] : domains) result.root.insert(result.root.end(), {least, -most});
    return result;
}

// Whether the root has fixed so much that a network built from it would be smaller.
bool is_worth_building_again(const RootedNetwork& first, const NetworkPlan& plan) {
    constexpr std::size_t most_statements = 400'000;
    if (first.failure || plan.names.statements.size() > most_statements) return false;
    const std::size_t model_vars = 2 * plan.model.domains.size();
    std::size_t fixed = 0;
    for (Var var = 2; var < model_vars; var += 2) {
        const auto is_fixed = [&](const std::vector<Value>& in) { return in[var] == -in[var + 1]; };
        fixed += is_fixed(first.root) && !is_fixed(first.network.initial) ? 1U : 0U;
    }
    return 100 * fixed > model_vars;
}

}  // namespace

RootedNetwork build_plain_network(const NetworkPlan& plan) {
    RootedNetwork first = rooted(build(plan, false, nullptr), plan.model.domains);
    if (!is_worth_building_again(first, plan)) return first;
    return rooted(build(plan, false, &first), plan.model.domains);
}

Network build_learning_network(const NetworkPlan& plan, const RootedNetwork& plain) {
    return plain.failure ? Builder(true).failed() : build(plan, true, &plain);
}

}  // namespace bt::cp
