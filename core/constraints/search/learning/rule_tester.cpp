#include "constraints/search/learning/rule_tester.hpp"

#include <algorithm>
#include <bt/errors.hpp>
#include <bt/stop.hpp>
#include <set>
#include <utility>

#include "constraints/presolve/interval_inference.hpp"
#include "constraints/search/learning/complete_search.hpp"

namespace bt::cp {
namespace {

// Only whether there is a solution matters.
Description without_aims(Description description) {
    description.gain.reset();
    description.assumptions.clear();
    description.hints.clear();
    description.known_solutions.clear();
    description.follows_branching = false;
    // Most variables have no part in a conflict, and to choose among them would take longest.
    description.phases.push_back({description.decisions, Pick::in_order, Try::automatic});
    return description;
}

// No other statement has the variable of an objective.
bool defines_objective(const Description& description, const Statement& statement) {
    bool has_objective = false;
    if (!description.notes[statement.source].is_declaration) return false;
    for_each_term(statement.kind, [&](View x) {
        for (const Objective& objective : description.objectives)
            has_objective |= x.var >> 1 == objective.value.id >> 1;
    });
    return has_objective;
}

// A variable that nothing mentions must not cast doubt on a proof by its lack of bounds.
void fix_unused_variables(Description& description, const std::vector<bool>& enabled) {
    std::vector<bool> is_used(description.domains.size());
    for (const Statement& statement : description.statements) {
        if (enabled[statement.source])
            for_each_term(statement.kind, [&](View x) { is_used[x.var >> 1] = true; });
    }
    for (std::size_t index = 0; Range & domain : description.domains) {
        if (!is_used[index++] && !is_finite(domain))
            domain.first = domain.second = std::clamp<Value>(0, domain.first, domain.second);
    }
}

class SelectorWriter {
public:
    explicit SelectorWriter(Description& description) : description_(description) {}

    View new_boolean() { return description_.add_variable({0, 1}, Model::Role::auxiliary); }

    void add_clause(std::vector<View> booleans) {
        const auto source = static_cast<Source>(description_.statements.size());
        description_.statements.push_back({AnyOrAll{std::move(booleans), true}, {}, source});
        description_.notes.push_back({0, 0, true});
    }

    // A statement has one condition, so where it has its own, a new one stands in for that.
    void select(Source source, View selector) {
        Enforcement& enforcement = description_.statements[source].enforcement;
        if (enforcement.is_unconditional()) {
            enforcement.condition = selector >= 1;
            return;
        }
        const View own = indicator_of(enforcement.condition);
        const View stand_in = new_boolean();
        enforcement.condition = stand_in >= 1;
        if (enforcement.is_reified) add_clause({-selector + 1, own, -stand_in + 1});
        add_clause({-selector + 1, -own + 1, stand_in});
    }

private:
    Description& description_;
};

}  // namespace

std::optional<Rule> rule_of(const Description& description, Source statement) {
    const StatementNote& note = description.notes[statement];
    if (note.is_declaration || !description.explains_infeasibility) return std::nullopt;
    return note.label != 0 ? Rule{Rule::Kind::label, note.label}
                           : Rule{Rule::Kind::statement, statement};
}

RuleTester::RuleTester(const Description& description, std::vector<Rule> given,
                       std::span<const Rule> candidates, MemoryAccount& memory)
    : stated_(description),
      given_(std::move(given)),
      memory_(memory),
      with_selectors_(without_aims(description)) {
    try {
        add_selectors(candidates);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
        // Without the bounds that the rules give, its numbers are too large. Each question is
        // then compiled alone.
    }
}

std::uint64_t RuleTester::work_to_compile() const {
    return 400 * (stated_.domains.size() + stated_.statements.size());
}

// With the given rules, and what is no rule. An objective's definition rules nothing out.
std::vector<bool> RuleTester::statements_of(std::span<const Rule> rules) const {
    std::vector<bool> enabled;
    enabled.reserve(stated_.statements.size());
    for (const Statement& statement : stated_.statements) {
        const std::optional<Rule> rule = rule_of(stated_, statement.source);
        const bool counts = !rule || std::ranges::binary_search(given_, *rule) ||
                            std::ranges::binary_search(rules, *rule);
        enabled.push_back(counts && !defines_objective(stated_, statement));
    }
    return enabled;
}

void RuleTester::add_selectors(std::span<const Rule> candidates) {
    SelectorWriter writer(with_selectors_);
    for (const Rule rule : given_) {
        if (rule.kind == Rule::Kind::assumption)
            with_selectors_.assumptions.push_back(stated_.assumptions[rule.number]);
    }
    std::map<Rule, View> selectors;
    for (const Rule rule : candidates) {
        const View selector = selectors[rule] = writer.new_boolean();
        if (rule.kind == Rule::Kind::assumption)
            writer.add_clause({-selector + 1, view_of(stated_.assumptions[rule.number])});
    }
    for (Source source = 0; source < stated_.statements.size(); ++source) {
        if (const std::optional<Rule> rule = rule_of(stated_, source);
            rule && selectors.contains(*rule))
            writer.select(source, selectors[*rule]);
    }
    std::vector<bool> enabled = statements_of(candidates);
    enabled.resize(with_selectors_.statements.size(), true);
    fix_unused_variables(with_selectors_, enabled);
    const CompiledModel& model = compiled_.emplace(with_selectors_, false, enabled, memory_);
    for (const auto& [rule, selector] : selectors)
        selectors_[rule] = model.presolved().image_of(selector) >= 1;
    solver_.emplace(model);
    work_ += work_to_compile();
}

void RuleTester::discard(Rule rule) {
    if (!solver_) return;
    solver_->cdcl().restart();
    solver_->cdcl().require(~selectors_.extract(rule).mapped());
}

// Selectors hide from presolve and from the relaxation some of what makes a proof short, and from
// the inference of bounds what makes it true. So the rules are compiled alone where the solver
// with selectors cannot tell, or has searched only within implicit limits.
RuleTester::Verdict RuleTester::test(std::vector<Rule>& rules, std::uint64_t most_work) {
    std::vector<Rule> core = rules;
    const Verdict verdict = solver_ ? test_by_selectors(core, most_work) : Verdict::needs_work;
    if (verdict == Verdict::needs_work) {
        const Verdict alone = test_alone(rules, has_needed_alone_ ? most_work : most_work / 4);
        has_needed_alone_ |= alone != Verdict::needs_work;
        return alone;
    }
    if (verdict == Verdict::hold) return verdict;
    if (!compiled_->limits().caveat(no_gain).empty() &&
        (core == rules || test_alone(core, most_work) != Verdict::conflict))
        return test_alone(rules, most_work);
    rules = std::move(core);
    return verdict;
}

RuleTester::Verdict RuleTester::test_by_selectors(std::vector<Rule>& rules,
                                                  std::uint64_t most_work) {
    using Event = CdclSolver::Event;
    std::vector<Literal> assumptions;
    assumptions.reserve(selectors_.size());
    for (const auto& [rule, selector] : selectors_)
        assumptions.push_back(std::ranges::binary_search(rules, rule) ? selector : ~selector);
    CdclSolver& cdcl = solver_->cdcl();
    const std::uint64_t before = cdcl.effort().work;
    const Event event = solver_->solve(std::move(assumptions), most_work);
    work_ += cdcl.effort().work - before + 20 * rules.size();
    if (event == Event::solution) return Verdict::hold;
    if (event == Event::paused) return Verdict::needs_work;
    std::set<Var> blamed;
    if (event == Event::assumptions_refuted) {
        for (const Literal literal : cdcl.core()) blamed.insert(literal.var);
    }
    std::erase_if(rules, [&](Rule rule) { return !blamed.contains(selectors_.at(rule).var); });
    return Verdict::conflict;
}

RuleTester::Verdict RuleTester::test_alone(std::span<const Rule> rules, std::uint64_t most_work) {
    work_ += work_to_compile();
    Description description = without_aims(stated_);
    for (const std::span<const Rule> list : {std::span<const Rule>(given_), rules}) {
        for (const Rule rule : list) {
            if (rule.kind == Rule::Kind::assumption)
                description.assumptions.push_back(stated_.assumptions[rule.number]);
        }
    }
    const std::vector<bool> enabled = statements_of(rules);
    fix_unused_variables(description, enabled);
    try {
        const CompiledModel model(description, false, enabled, memory_);
        const bt_shared shared{no_gain, 0};
        CompleteSearch search(model, {sizeof(bt_search_setup), false, 1, 0, &shared}, {});
        for (const std::uint64_t end = work_ + most_work; work_ < end;) {
            throw_if_stopped();
            bt_slice slice{sizeof slice, 1'000'000, UINT64_MAX, 64 << 20, unlimited, 0, 0};
            bt_tally tally{};
            const std::uint32_t event = search.run(slice, tally);
            work_ += tally.work;
            if (event == BT_DIVE_SOLUTION) return Verdict::hold;
            if (event == BT_DIVE_FINISHED)
                return model.limits().caveat(no_gain).empty() ? Verdict::conflict
                                                              : Verdict::unprovable;
        }
        return Verdict::needs_work;
    } catch (const InputError&) {
        return Verdict::unprovable;
    }
}

}  // namespace bt::cp
