#include "constraints/learning/conflict_search.hpp"

#include <algorithm>
#include <bt/gain.hpp>
#include <cmath>
#include <utility>

namespace bt::cp {
namespace {

// Measured on MiniZinc Challenge models, at 10 s each.
constexpr std::size_t first_clause_limit = 4000;
constexpr std::size_t clause_limit_step = 100;
constexpr std::size_t glue_always_kept = 2;

}  // namespace

ConflictSearch::ConflictSearch(const PlainFace& face, const bt_shared& shared, std::uint64_t seed)
    : face_(face),
      shared_(shared),
      engine_(face.model().learning(), true),
      is_refuted_(!engine_.start()),
      targets_(engine_, is_refuted_ ? Branching() : face.whole()),
      random_(seed),
      weights_(engine_.network().degrees),
      most_clauses_(first_clause_limit) {
    // Once the order of its tasks is known a machine needs no search.
    for (const Machine& machine : engine_.network().machines) {
        for (const View start : machine.starts) activity_.leave_out(start.var);
    }
    if (const auto gain = face.model().gain(); gain && !is_refuted_) activity_.leave_out(gain->var);
}

ConflictSearch::Event ConflictSearch::run(const Style& style, const Effort& limit) {
    const auto is_stopped = [&] { return (gains::attention_of(shared_) & BT_ATTENTION_STOP) != 0; };
    while (!is_refuted_) {
        if (!propagate()) {
            if (!learn(style.decay)) refute();
            // One conflict may lead to the next for seconds, with no decision between them.
            if (is_refuted_) break;
            if (is_stopped()) return Event::paused;
            if (engine_.clauses().bytes() > memory_) reduce_clauses();
            continue;
        }
        if (engine_.is_false(style.assumption)) return Event::assumption_refuted;
        const std::optional<Literal> decision =
            engine_.is_true(style.assumption) ? choose(style) : style.assumption;
        if (!decision) return Event::solution;
        if (engine_.work() >= limit.work || effort_.nodes >= limit.nodes ||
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

bool ConflictSearch::propagate() {
    return engine_.propagate() && relaxation_.propagate(engine_) && engine_.propagate();
}

bool ConflictSearch::learn(double decay) {
    ++effort_.conflicts;
    const Lesson* lesson = analysis_.analyse(base_level_);
    if (lesson == nullptr) return false;
    const std::vector<Literal>& clause = lesson->clause;
    if (audit_ != nullptr) audit_->check(clause, least_gain_);
    if (uses_weights_) {
        for (const std::uint32_t variable : engine_.conflict_variables()) ++weights_[variable];
    }
    if (exported_ != nullptr && clause.size() > 1 && clause.size() <= 30 &&
        (lesson->glue <= 3 || clause.size() <= 8) && exported_->size() < 10'000)
        exported_->push_back(*lesson);
    backtrack(std::max(lesson->level, base_level_));
    Cause cause;
    if (clause.size() > 1)
        cause = Cause::of(Cause::watched_clause, 0,
                          engine_.clauses().add(engine_, clause, lesson->glue));
    engine_.set(clause.front(), cause);
    ++effort_.clauses;
    glue_ += lesson->glue;
    activity_.decay(decay);
    engine_.clauses().decay();
    return true;
}

void ConflictSearch::refute() {
    is_refuted_ = true;
    if (audit_ != nullptr) audit_->check({}, least_gain_);
}

void ConflictSearch::backtrack(std::size_t level) {
    if (level >= engine_.level()) return;
    const std::size_t kept = engine_.first_position_after(level);
    targets_.save(engine_.trail().subspan(kept));
    engine_.backtrack(level);
    analysis_.forget_from(level == 0 ? 0 : kept);
    activity_.backtrack(level);
    place_ = places_[level];
    places_.resize(level);
}

void ConflictSearch::restart() {
    effort_.restarts += is_at_base() ? 0U : 1U;
    backtrack(base_level_);
}

void ConflictSearch::reduce_clauses() {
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

void ConflictSearch::require(Literal literal) {
    if (const std::optional<View> gain = face_.model().gain(); gain && literal.var == gain->var)
        least_gain_ = std::max(least_gain_, literal.bound + gain->offset);
    if (!is_refuted_ && !(engine_.set(literal, Cause{}) && engine_.propagate())) refute();
}

void ConflictSearch::add_clause(std::vector<Literal> literals, std::size_t glue) {
    if (is_refuted_) return;
    if (!engine_.propagate()) return refute();
    if (std::ranges::any_of(literals, [&](Literal l) { return engine_.is_true(l); })) return;
    std::erase_if(literals, [&](Literal literal) { return engine_.is_false(literal); });
    std::ranges::sort(literals, {}, [](Literal l) { return std::pair(l.var, l.bound); });
    literals.erase(std::ranges::unique(literals, {}, &Literal::var).begin(), literals.end());
    if (literals.size() <= 1) return require(literals.empty() ? never : literals.front());
    engine_.clauses().add(engine_, literals, glue);
}

void ConflictSearch::open_assumptions() {
    places_.push_back(place_);
    engine_.open_level();
    base_level_ = 1;
}

bool ConflictSearch::assume(Literal literal) {
    if (engine_.is_true(literal) || engine_.is_false(literal)) return engine_.is_true(literal);
    places_.push_back(place_);
    engine_.open_level();
    if (!engine_.set(literal, Cause{}) || !engine_.propagate()) {
        backtrack(base_level_);
        return false;
    }
    ++base_level_;
    return true;
}

void ConflictSearch::forget_assumptions() {
    backtrack(0);
    base_level_ = 0;
    is_refuted_ = false;
    if (engine_.clauses().learnt() == 0) return;
    engine_.clauses().mark_all_learnt();
    engine_.collect_clauses();
}

void ConflictSearch::set_hints(std::vector<VariableValue> hints) {
    restart();
    hints_ = std::move(hints);
    place_.hint = 0;
    for (const auto& [x, value] : hints_) targets_.save(x, value);
}

void ConflictSearch::use_relaxation() {
    if (!is_refuted_) relaxation_.start(Relaxation::of(engine_, face_.model().gain(), memory_ / 2));
}

std::optional<Literal> ConflictSearch::choose(const Style& style) {
    if (style.order == Style::Order::hints) {
        for (; place_.hint < hints_.size(); ++place_.hint) {
            const auto [x, value] = hints_[place_.hint];
            if (!engine_.is_fixed(x) && engine_.contains(x, value)) return towards(x, value);
        }
    } else if (style.order == Style::Order::activity) {
        if (const std::optional<Literal> literal = activity_.most_active()) {
            const View x{literal->var};
            return target_of(x, style.values).value_or(targets_.saved(x)) >= literal->bound
                       ? *literal
                       : ~*literal;
        }
    }
    const Branching& branching = face_.whole();
    if (!branching.advance(engine_, place_.cursor)) return std::nullopt;
    const Phase& phase = branching.phases()[place_.cursor.phase];
    uses_weights_ |= phase.pick == Pick::most_failures;
    if (phase.pick != Pick::in_order) engine_.charge(phase.variables.size() - place_.cursor.index);
    const Selection selection = branching.select(engine_, place_.cursor, weights_, random_);
    // A task starts as early as it can, wherever it was before.
    if (const std::optional<Value> value = target_of(selection.variable, style.values);
        value && style.values != Style::Values::saved &&
        !activity_.is_left_out(selection.variable.var) &&
        engine_.contains(selection.variable, *value))
        return towards(selection.variable, *value);
    const Decision decision = decide(engine_, selection, random_);
    return decision.relation == Decision::at_least
               ? Literal{decision.var, decision.value}
               : truth_of(engine_.equality_of({decision.var}, decision.value));
}

std::optional<Value> ConflictSearch::target_of(View x, Style::Values values) const {
    if (values == Style::Values::relaxed && relaxation_.relaxation() != nullptr) {
        if (const std::optional<double> value = relaxation_.relaxation()->value(x.var & ~1U))
            return x.offset + std::llround((x.var & 1) != 0 ? -*value : *value);
    }
    if (values == Style::Values::model) return std::nullopt;
    if (values == Style::Values::saved) return targets_.saved(x);
    return targets_.has_best() ? std::optional(targets_.best(x)) : std::nullopt;
}

// The variable is open, and may have the value.
Literal ConflictSearch::towards(View x, Value value) const {
    if (value == engine_.min(x)) return x <= value;
    const Var equality = engine_.equality_of(x, value);
    return equality != 0 ? truth_of(equality) : x >= value;
}

Effort ConflictSearch::effort() const {
    Effort effort = effort_;
    effort.work = engine_.work();
    effort.propagations = engine_.propagations();
    return effort;
}

std::size_t ConflictSearch::bytes() {
    const Network& network = engine_.network();
    if (network.failure) return 0;
    const Relaxation* relaxation = relaxation_.relaxation();
    const std::size_t clauses = engine_.clauses().bytes();
    return clauses - std::min(clauses, overdraft_.bytes()) + activity_.bytes() +
           (relaxation != nullptr ? relaxation->bytes() : 0);
}

}  // namespace bt::cp
