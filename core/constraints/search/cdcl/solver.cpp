#include "constraints/search/cdcl/solver.hpp"

#include <algorithm>
#include <bt/gain.hpp>
#include <utility>

namespace bt::cp {
namespace {

// Measured on MiniZinc Challenge models, at 10 s each.
constexpr std::size_t first_clause_limit = 4000;
constexpr std::size_t clause_limit_step = 100;
constexpr std::size_t glue_always_kept = 2;

}  // namespace

CdclSolver::CdclSolver(const CompiledModel& model, const bt_shared& shared, std::uint64_t seed)
    : model_(model),
      shared_(shared),
      engine_(model.learning(), true),
      is_refuted_(!engine_.start()),
      branching_(is_refuted_ ? Branching() : model.whole()),
      phases_(engine_, branching_),
      random_(seed),
      weights_(engine_.network().degrees),
      most_clauses_(first_clause_limit) {
    // Once the order of its tasks is known a machine needs no search.
    for (const Machine& machine : engine_.network().machines) {
        for (std::size_t task = 0; task < machine.starts.size(); ++task) {
            if (machine.is_sure[task] || !model.tasks().tasks.empty())
                activity_.leave_out(machine.starts[task].var);
        }
    }
    if (const auto gain = model.gain(); gain && !is_refuted_) activity_.leave_out(gain->var);
}

CdclSolver::Event CdclSolver::run(const BranchingMode& mode, const Effort& limit) {
    const auto is_stopped = [&] { return (gains::attention_of(shared_) & BT_ATTENTION_STOP) != 0; };
    const std::uint64_t first_node = effort_.nodes;
    while (!is_refuted_) {
        if (!propagate(mode)) {
            if (mode.values == BranchingMode::Values::best && !phases_.has_best() && !is_at_base())
                phases_.offer_target(
                    engine_.trail().first(engine_.first_position_after(engine_.level() - 1)));
            if (mode.order == BranchingMode::Order::choices) choices_.note_conflict();
            if (!learn(mode.decay)) refute();
            // One conflict may lead to the next for seconds, with no decision between them.
            if (is_refuted_) break;
            if (is_stopped()) return Event::paused;
            if (engine_.clauses().bytes() > memory_) reduce_clauses();
            continue;
        }
        while (place_.assumption < assumptions_.size() &&
               engine_.is_true(assumptions_[place_.assumption]))
            ++place_.assumption;
        // To choose may take more work than a whole slice has, so that must not end this one. Nor
        // must a relaxation that it will have to solve again.
        bool is_out_of_work = engine_.work() >= limit.work;
        if (mode.follows_relaxation() && relaxation() != nullptr && !relaxation()->is_solved()) {
            if (is_out_of_work || is_stopped()) return Event::paused;
            continue;
        }
        if (mode.follows_relaxation() && effort_.nodes == first_node) is_out_of_work = false;
        const std::optional<Literal> decision = place_.assumption < assumptions_.size()
                                                    ? assumptions_[place_.assumption]
                                                    : choose(mode);
        if (!decision) return Event::solution;
        if (engine_.is_false(*decision)) return Event::assumptions_refuted;
        if (is_out_of_work || effort_.nodes >= limit.nodes ||
            effort_.conflicts >= limit.conflicts || is_stopped())
            return Event::paused;
        if (engine_.clauses().learnt() >= most_clauses_ || engine_.clauses().bytes() > memory_)
            reduce_clauses();
        ++effort_.nodes;
        engine_.charge(20);
        places_.push_back(place_);
        engine_.open_level();
        greatest_depth_ = std::max(greatest_depth_, engine_.level());
        engine_.set(*decision, Cause{});
    }
    return Event::refuted;
}

bool CdclSolver::propagate(const BranchingMode& mode) {
    if (mode.follows_relaxation() && relaxation() != nullptr) return solve_relaxation();
    if (!engine_.propagate()) return false;
    if (work_to_relax_ == 0) return relaxation_.propagate(engine_) && engine_.propagate();
    if (!std::ranges::all_of(std::span(assumptions_).subspan(place_.assumption),
                             [&](Literal assumption) { return engine_.is_true(assumption); }))
        return true;
    if (!relaxation_.solve(engine_, work_to_relax_) || !engine_.propagate()) return false;
    work_to_relax_ = 0;
    return true;
}

bool CdclSolver::solve_relaxation() {
    constexpr int most_rounds = 3;
    bool holds = engine_.propagate();
    for (int round = 0; holds && round < most_rounds && !relaxation_.is_current(engine_); ++round) {
        std::uint64_t work = 200'000 + 20 * relaxation()->entries();
        const std::size_t changes = engine_.trail().size();
        holds = relaxation_.solve(engine_, work);
        const bool has_narrowed = engine_.trail().size() != changes;
        holds = holds && engine_.propagate();
        if (!has_narrowed || !relaxation()->has_optimum()) break;
    }
    if (holds && relaxation()->has_optimum() && relaxation()->has_gain()) {
        fractions_.learn(relaxation()->gain(), engine_.level());
    } else if (!holds || relaxation()->is_solved()) {
        const bool has_cutoff = !holds && phases_.has_best() && model_.gain();
        fractions_.learn(
            has_cutoff ? std::optional(static_cast<double>(phases_.best({model_.gain()->var})))
                       : std::nullopt,
            engine_.level());
    }
    return holds;
}

bool CdclSolver::learn(double decay) {
    ++effort_.conflicts;
    const Nogood* nogood = analysis_.analyse(base_level_);
    if (nogood == nullptr) return false;
    const std::vector<Literal>& clause = nogood->clause;
    if (audit_ != nullptr) audit_->check(engine_, clause, least_gain_);
    if (uses_weights_) {
        for (const std::uint32_t variable : engine_.conflict_variables()) ++weights_[variable];
    }
    if (exported_ != nullptr && clause.size() > 1 && clause.size() <= 30 &&
        (nogood->glue <= 3 || clause.size() <= 8) && exported_->clauses.size() < 10'000)
        exported_->add(engine_, clause, nogood->glue);
    backtrack(std::max(nogood->level, base_level_));
    assert(!engine_.is_true(clause.front()) && !engine_.is_false(clause.front()));
    Cause cause;
    if (clause.size() > 1)
        cause = Cause::of(Cause::watched_clause, 0,
                          engine_.clauses().add(engine_, clause, nogood->glue));
    engine_.set(clause.front(), cause);
    ++effort_.clauses;
    glue_ += nogood->glue;
    activity_.decay(decay);
    engine_.clauses().decay();
    return true;
}

void CdclSolver::refute() {
    is_refuted_ = true;
    if (audit_ != nullptr) audit_->check(engine_, {}, least_gain_);
}

void CdclSolver::backtrack(std::size_t level) {
    if (level >= engine_.level()) return;
    const std::size_t kept = engine_.first_position_after(level);
    phases_.save(engine_.trail().subspan(kept));
    engine_.backtrack(level);
    relaxation_.forget();
    analysis_.forget_from(level == 0 ? 0 : kept);
    activity_.backtrack(level);
    place_ = places_[level];
    places_.resize(level);
}

void CdclSolver::restart() {
    effort_.restarts += is_at_base() ? 0U : 1U;
    backtrack(base_level_);
}

void CdclSolver::reduce_clauses() {
    ClauseStore& clauses = engine_.clauses();
    const bool is_short_of_memory = clauses.bytes() > memory_;
    clauses.mark_worse_half(is_short_of_memory ? 0 : glue_always_kept);
    engine_.collect_clauses();
    // What cannot be deleted must not set it off again at once.
    const std::size_t room = clauses.bytes() + clauses.bytes() / 4;
    overdraft_.resize(room - std::min(room, allowance_));
    memory_ = std::max(memory_, room);
    most_clauses_ = std::max(most_clauses_ + clause_limit_step, clauses.learnt() + 2000);
}

void CdclSolver::require(Literal literal) {
    if (const std::optional<View> gain = model_.gain(); gain && literal.var == gain->var)
        least_gain_ = std::max(least_gain_, literal.bound + gain->offset);
    if (!is_refuted_ && !(engine_.set(literal, Cause{}) && engine_.propagate())) refute();
}

void CdclSolver::add_clause(std::vector<Literal> literals, std::size_t glue) {
    if (is_refuted_) return;
    if (!engine_.propagate()) return refute();
    if (std::ranges::any_of(literals, [&](Literal l) { return engine_.is_true(l); })) return;
    std::erase_if(literals, [&](Literal literal) { return engine_.is_false(literal); });
    std::ranges::sort(literals, {}, [](Literal l) { return std::pair(l.var, l.bound); });
    literals.erase(std::ranges::unique(literals, {}, &Literal::var).begin(), literals.end());
    if (literals.size() <= 1) return require(literals.empty() ? never : literals.front());
    engine_.clauses().add(engine_, literals, glue);
}

void CdclSolver::grow(const std::function<std::vector<View>(Builder&)>& extend) {
    assert(base_level_ == 0);
    restart();
    require(always);
    if (is_refuted_) return;
    try {
        Builder builder(engine_);
        branching_.append({extend(builder), Pick::in_order, Try::automatic});
        if (!engine_.grow(builder.finish())) refute();
    } catch (const Contradiction&) {
        refute();
    }
    weights_.resize(engine_.variables(), 1);
}

void CdclSolver::assume(std::vector<Literal> assumptions) {
    restart();
    assumptions_ = std::move(assumptions);
    place_.assumption = 0;
}

std::vector<Literal> CdclSolver::core() {
    ++effort_.cores;
    const Literal refuted = assumptions_[place_.assumption];
    std::vector<Literal> literals = analysis_.decisions_behind({~refuted});
    literals.push_back(refuted);
    return literals;
}

void CdclSolver::open_subproblem() {
    assert(engine_.level() == 0 && assumptions_.empty());
    places_.push_back(place_);
    engine_.open_level();
    base_level_ = 1;
}

bool CdclSolver::restrict_to(Literal literal) {
    if (engine_.is_true(literal) || engine_.is_false(literal)) return engine_.is_true(literal);
    return restrict_to({&literal, 1});
}

bool CdclSolver::restrict_to(std::span<const Literal> literals) {
    places_.push_back(place_);
    engine_.open_level();
    if (!std::ranges::all_of(literals, [&](Literal l) { return engine_.set(l, Cause{}); }) ||
        !engine_.propagate()) {
        backtrack(base_level_);
        return false;
    }
    ++base_level_;
    return true;
}

void CdclSolver::close_subproblem() {
    if (relaxation() != nullptr && relaxation()->base_level() != 0) relaxation_.start(nullptr);
    backtrack(0);
    base_level_ = 0;
    is_refuted_ = false;
    if (engine_.clauses().learnt() == 0) return;
    engine_.clauses().mark_all_learnt();
    engine_.collect_clauses();
}

void CdclSolver::set_hints(std::vector<VariableValue> hints) {
    restart();
    hints_ = std::move(hints);
    place_.hint = 0;
    for (const auto& [x, value] : hints_) phases_.save(x, value);
}

void CdclSolver::use_costs(std::span<const Term> costs) {
    const Formulation& model = model_.presolved();
    if (model.phases.empty() && model_.tasks().tasks.empty()) choices_ = {model, costs};
    is_costly_.assign(model_.model_vars(), false);
    for (const Term& term : costs) is_costly_[term.var] = true;
}

void CdclSolver::use_relaxation() {
    assert(is_at_base());
    if (!is_refuted_) relaxation_.start(Relaxation::of(engine_, model_.gain(), memory_ / 2));
    place_.column = 0;
}

Effort CdclSolver::effort() const {
    Effort effort = effort_;
    effort.work = engine_.work();
    effort.propagations = engine_.propagations();
    return effort;
}

std::size_t CdclSolver::bytes() {
    const Network& network = engine_.network();
    if (network.failure) return 0;
    const std::size_t clauses = engine_.clauses().bytes();
    return clauses - std::min(clauses, overdraft_.bytes()) + activity_.bytes() +
           (relaxation() != nullptr ? relaxation()->bytes() : 0);
}

}  // namespace bt::cp
