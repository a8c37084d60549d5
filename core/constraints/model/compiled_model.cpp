#include "constraints/model/compiled_model.hpp"

#include <algorithm>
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
enum class Pass : std::uint8_t { unary, conditional_unary, global, rest };

Pass pass_of(const Description& description, const Statement& statement) {
    if (statement.kind >= Constraint::Kind::all_different) return Pass::global;
    if (statement.kind > Constraint::Kind::parity ||
        std::ranges::count_if(description.terms_of(statement), [](View x) { return x.var > 1; }) >
            1)
        return Pass::rest;
    return statement.is_unconditional() ? Pass::unary : Pass::conditional_unary;
}

class NetworkWriter {
public:
    NetworkWriter(const CompiledModel& model, Builder& builder)
        : model_(model), description_(model.description()), builder_(builder) {}

    void declare_as_stated() {
        const std::vector<Range>& domains = model_.limits().domains();
        for (const std::uint32_t index : std::span(model_.aliases().originals).subspan(1))
            builder_.new_integer(domains[index].first, domains[index].second);
        for (Var index = 1; index < domains.size(); ++index)
            builder_.require_between(model_.resolve({2 * index}), domains[index].first,
                                     domains[index].second);
    }

    void declare_as_in(const RootedNetwork& earlier) {
        Engine engine(earlier.network, false);
        engine.start_from(earlier.root);
        std::vector<Range> gaps;
        for (Var var = 2; var < model_.model_vars(); var += 2) {
            const View x = builder_.new_integer(engine.min({var}), engine.max({var}));
            if (!engine.can_have_holes(x)) continue;
            gaps.clear();
            for (Value value = engine.min(x), next = 0; value < engine.max(x); value = next) {
                next = engine.next(x, value + 1);
                if (next != value + 1) gaps.emplace_back(value + 1, next - 1);
            }
            builder_.exclude(x, gaps);
        }
    }

    void post_statements(const std::vector<bool>& enabled) {
        std::vector<Pass> passes;
        passes.reserve(enabled.size());
        for (const Statement& statement : description_.statements)
            passes.push_back(pass_of(description_, statement));
        for (const Pass pass : {Pass::unary, Pass::conditional_unary, Pass::global, Pass::rest}) {
            for (Source index = 0; index < passes.size(); ++index) {
                if (passes[index] == pass && enabled[index] && !model_.aliases().is_used[index])
                    post_statement(index);
            }
        }
        builder_.set_source(no_source);
        post_implied(builder_);
    }

    // A value between the bounds can be tried first only if it can be removed afterwards.
    void prepare_branching() {
        for (const Phase& phase : description_.phases) {
            if (phase.first != Try::middle && phase.first != Try::median &&
                phase.first != Try::random)
                continue;
            for (const View x : phase.variables) builder_.enumerate(model_.resolve(x), 256);
        }
    }

private:
    void post_statement(Source index) {
        const Statement& statement = description_.statements[index];
        effort_ += statement.term_count + statement.number_count + 8;
        if (effort_ > 20'000) {
            effort_ = 0;
            throw_if_stopped();
        }
        terms_.clear();
        for (const View x : description_.terms_of(statement)) terms_.push_back(model_.resolve(x));
        builder_.set_source(index);
        try {
            post(builder_, {statement.kind, terms_, description_.numbers_of(statement),
                            resolved(model_.aliases().views, statement.condition),
                            statement.is_reified, statement.by_values,
                            statement.kind == Constraint::Kind::custom
                                ? description_.customs[statement.first_number]
                                : nullptr});
        } catch (const InputError& error) {
            throw InputError(statement_name(description_, index) + ": " + error.what(),
                             statement.line);
        }
    }

    const CompiledModel& model_;
    const Description& description_;
    Builder& builder_;
    std::vector<View> terms_;
    std::size_t effort_ = 0;
};

// Whether the root has fixed so much that a network built from it would be smaller.
bool is_worth_building_again(const RootedNetwork& first, std::size_t statements, Var model_vars) {
    constexpr std::size_t most_statements = 400'000;
    if (first.failure || statements > most_statements) return false;
    std::size_t fixed = 0;
    for (Var var = 2; var < model_vars; var += 2) {
        const auto is_fixed = [&](const std::vector<Value>& in) { return in[var] == -in[var + 1]; };
        fixed += is_fixed(first.root) && !is_fixed(first.network.initial) ? 1U : 0U;
    }
    return 100 * fixed > model_vars;
}

}  // namespace

CompiledModel::CompiledModel(const Description& description, std::vector<bool> enabled,
                             MemoryAccount& memory)
    : description_(description),
      memory_(memory),
      enabled_(std::move(enabled)),
      limits_(description, enabled_),
      aliases_(find_aliases(description, limits_.domains(), enabled_)),
      plain_(rooted(build(false, nullptr))) {
    if (is_worth_building_again(plain_, enabled_.size(), model_vars()))
        plain_ = rooted(build(false, &plain_));
}

std::optional<View> CompiledModel::gain() const {
    return description_.gain ? std::optional(resolve(*description_.gain)) : std::nullopt;
}

const Network& CompiledModel::learning() const {
    const std::scoped_lock lock(mutex_);
    if (!learning_) learning_ = plain_.failure ? Builder(true).failed() : build(true, &plain_);
    return *learning_;
}

Network CompiledModel::build(bool learns, const RootedNetwork* earlier) const {
    Builder builder(learns, &memory_);
    try {
        NetworkWriter writer(*this, builder);
        earlier != nullptr ? writer.declare_as_in(*earlier) : writer.declare_as_stated();
        writer.post_statements(enabled_);
        writer.prepare_branching();
        return builder.finish();
    } catch (const Contradiction&) {
        return builder.failed();
    }
}

RootedNetwork CompiledModel::rooted(Network network) const {
    RootedNetwork result{std::move(network), {}, {}};
    Engine engine(result.network, false);
    if (engine.start()) {
        result.root.assign(engine.cells().begin(), engine.cells().end());
        return result;
    }
    result.failure = engine.conflict_source();
    for (const std::uint32_t index : aliases_.originals) {
        result.root.push_back(limits_.domains()[index].first);
        result.root.push_back(-limits_.domains()[index].second);
    }
    return result;
}

}  // namespace bt::cp
