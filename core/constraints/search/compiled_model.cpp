#include "constraints/search/compiled_model.hpp"

#include <new>
#include <stdexcept>
#include <utility>

#include "constraints/presolve/presolve.hpp"
#include "constraints/presolve/reductions/reductions.hpp"
#include "constraints/search/dominance.hpp"
#include "constraints/search/phases.hpp"

namespace bt::cp {

CompiledModel::CompiledModel(const Description& description, bool lists_solutions,
                             const std::vector<bool>& enabled, MemoryAccount& memory)
    : description_(description),
      lists_solutions_(lists_solutions),
      memory_(&memory),
      layout_(description),
      limits_(description, enabled),
      presolved_(presolve_enabled(enabled)),
      plain_(build_plain_network({presolved_, description, memory})),
      whole_(whole_branching(presolved_, plain_)),
      shown_(lists_solutions ? shown_branching(presolved_, whole_) : Branching()) {}

PresolvedModel CompiledModel::presolve_enabled(const std::vector<bool>& enabled) {
    std::size_t bytes = 80 * description_.domains.size();
    for (const Statement& statement : description_.statements) {
        bytes += sizeof statement;
        for_each_term(statement.kind, [&](View) { bytes += sizeof(Comparison::Addend); });
    }
    memory_.resize(bytes);
    Formulation stated = description_;
    stated.domains = limits_.domains();
    std::erase_if(stated.statements, [&](const Statement& each) { return !enabled[each.source]; });
    if (!description_.assumptions.empty())
        stated.statements.push_back({AnyOrAll{views_of(description_.assumptions), false}});
    return presolve(std::move(stated));
}

CompiledModel::CompiledModel(const CompiledModel& original, PresolvedModel reduced,
                             MemoryShare memory)
    : unreduced_(original),
      description_(original.description_),
      lists_solutions_(false),
      memory_(std::move(memory)),
      layout_(original.layout_),
      limits_(original.limits_),
      presolved_(std::move(reduced)),
      plain_(build_plain_network({presolved_, description_, *memory_.account()})),
      whole_(whole_branching(presolved_, plain_)) {}

// They take time in proportion to the model, so a large one does without them.
std::unique_ptr<const CompiledModel> CompiledModel::after_reductions() const {
    constexpr std::size_t most_bytes = 32 << 20;
    if (lists_solutions_ || plain_.failure || presolved_.follows_branching ||
        memory_.bytes() > most_bytes)
        return nullptr;
    try {
        MemoryShare memory(memory_.account());
        memory.resize(3 * memory_.bytes());
        PresolvedModel model = presolved_;
        for (Var var = 2; var < model_vars(); var += 2)
            model.domains[var >> 1] = {plain_.root[var], -plain_.root[var ^ 1]};
        if (50 * reduce(model) <= presolved_.statements.size()) return nullptr;
        return std::unique_ptr<const CompiledModel>(
            new CompiledModel(*this, std::move(model), std::move(memory)));
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

const CompiledModel& CompiledModel::reduced() const {
    const std::scoped_lock lock(mutex_);
    if (!reduced_) reduced_ = after_reductions();
    return *reduced_ != nullptr ? **reduced_ : *this;
}

const Network& CompiledModel::learning() const {
    const std::scoped_lock lock(mutex_);
    if (!learning_) {
        std::vector<Statement> implied;
        find_squares(presolved_, implied);
        learning_ =
            build_learning_network({presolved_, description_, *memory_.account(), implied}, plain_);
    }
    return *learning_;
}

bool CompiledModel::may_lose_solutions() const {
    constexpr std::size_t most_statements = 200'000;
    return !lists_solutions_ && !plain_.failure && !presolved_.follows_branching &&
           presolved_.statements.size() <= most_statements;
}

// The reductions may hide a symmetry, so it is looked for before them.
const std::vector<SymmetryBreaker>& CompiledModel::symmetry_breakers() const {
    const std::scoped_lock lock(mutex_);
    if (symmetry_breakers_) return *symmetry_breakers_;
    if (!may_lose_solutions()) return symmetry_breakers_.emplace();
    const PresolvedModel& model = unreduced_.presolved_;
    std::vector<View> images(model.domains.size());
    for (std::size_t stated = 0; const View x : model.images()) {
        const View image = presolved_.images()[stated++] - x.offset;
        images[x.var >> 1] = (x.var & 1) != 0 ? -image : image;
    }
    try {
        MemoryShare memory(memory_.account());
        memory.resize(2 * unreduced_.memory_.bytes());
        return symmetry_breakers_.emplace(
            cp::symmetry_breakers(model, unreduced_.plain_.root, images));
    } catch (const std::bad_alloc&) {
        // An earlier run may have had room, and saved clauses that other dominance would
        // contradict.
        dominance_.emplace();
        return symmetry_breakers_.emplace();
    }
}

const Lists<Literal>& CompiledModel::dominance() const {
    const std::vector<SymmetryBreaker>& breakers = symmetry_breakers();
    const std::scoped_lock lock(mutex_);
    if (dominance_) return *dominance_;
    if (!gain() || !may_lose_solutions()) return dominance_.emplace();
    std::vector<View> held;
    for (const SymmetryBreaker& breaker : breakers) {
        for (const auto* word : {&breaker.own, &breaker.mirrored}) {
            for (const SymmetryBreaker::Letter& letter : *word) held.push_back(letter.x);
        }
    }
    Engine root(plain_.network, false);
    root.start_from(plain_.root);
    return dominance_.emplace(dominance_clauses(presolved_, root, held));
}

const ObjectiveTerms& CompiledModel::objective_terms() const {
    const std::scoped_lock lock(mutex_);
    if (objective_terms_) return *objective_terms_;
    if (!gain() || plain_.failure) return objective_terms_.emplace();
    return objective_terms_.emplace(cp::objective_terms(presolved_, plain_.root));
}

Words CompiledModel::words_of(std::span<const Value> bounds) const {
    Assignment solution(presolved_.domains.size());
    for (std::size_t index = 0; index < solution.size(); ++index)
        solution[index] = bounds[2 * index];
    return layout_.write(presolved_.postsolve(std::move(solution)));
}

std::vector<Value> CompiledModel::bounds_of(const Assignment& stated) const {
    std::vector<Value> bounds(model_vars());
    for (std::size_t index = 0; const View x : presolved_.images()) {
        const Value value = stated[index++];
        if (x.var < 2) continue;
        bounds[x.var] = value - x.offset;
        bounds[x.var ^ 1] = -bounds[x.var];
    }
    return bounds;
}

Assignment CompiledModel::assignment_in(std::span<const std::uint64_t> words) const {
    std::optional<Assignment> assignment = layout_.read(words);
    if (!assignment) throw std::logic_error("a solution does not fit this model");
    return std::move(*assignment);
}

}  // namespace bt::cp
