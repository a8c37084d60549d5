#include "constraints/search/learning/complete_search.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "constraints/search/cdcl/restart_schedule.hpp"
#include "constraints/search/numbering.hpp"

namespace bt::cp {

CompleteSearch::CompleteSearch(const CompiledModel& model, const bt_search_setup& setup,
                               std::span<const std::vector<VariableValue>> known_solutions)
    : LearningSearch(model, setup, 0),
      // Which solution comes first depends on the order, but the best value does not.
      follows_branching_(model.presolved().follows_branching &&
                         (setup.stream == 0 || !setup.optimises)),
      hinted_{{BranchingMode::Order::hints}, {Restarts::Growth::constant, 1000}, 0} {
    if (!known_solutions.empty() && !model.lists_solutions())
        solver_.audit_with(&audit_.emplace(model, known_solutions));
    open_accounts();
    CompleteSearch::hint(model.presolved().hints);
}

void CompleteSearch::open_accounts() {
    using enum BranchingMode::Order;
    using Values = BranchingMode::Values;
    if (follows_branching_) {
        accounts_.push_back({{model}, model_.presolved().restarts, 1});
        return;
    }
    const std::uint64_t stream = setup_.stream;
    const bool has_own_search = !model_.presolved().phases.empty();
    const auto luby_of = [](double conflicts) {
        return Restarts{Restarts::Growth::luby, static_cast<std::uint64_t>(conflicts)};
    };
    // The shares and the lengths of runs were measured on MiniZinc Challenge models, at 10 s each.
    // Every other stream leans the other way, and later ones also forget faster or more slowly.
    const bool is_odd = stream % 2 != 0;
    const double decay = stream < 2 ? 0.95 : 1 - 0.15 * std::pow(0.1, solver_.random().fraction());
    const double unit = is_odd ? 30 : 100;
    std::span<const Term> costs;
    if (setup_.optimises) costs = model_.objective_terms().terms;
    solver_.use_costs(costs);
    if (solver_.has_choices())
        accounts_.push_back({{choices, Values::model, decay}, luby_of(100), 0.2});
    accounts_.push_back({{model, Values::model, decay},
                         luby_of(100),
                         (has_own_search ? 0.3 : 0.1) * (is_odd ? 0.3 : 1)});
    accounts_.push_back({{activity, Values::saved, decay}, luby_of(unit), 0.3 * (is_odd ? 2 : 1)});
    accounts_.push_back({{activity, Values::best, decay}, luby_of(unit), 0.4});
    if (!gain_ || !setup_.optimises) return;
    if (costs.size() > 1)
        accounts_.push_back({{activity, Values::cheap, decay}, luby_of(unit), 0.2});
    accounts_.push_back({{activity, Values::saved, decay},
                         {Restarts::Growth::constant, 300},
                         0.08,
                         ModeAccount::Aim::bound});
}

void CompleteSearch::hint(const std::vector<VariableValue>& hints) {
    if (hints.empty() || solver_.is_refuted()) return;
    solver_.set_hints(hints);
    hinted_.share = 1;
    run_.reset();
}

LearningSearch::Event CompleteSearch::search(const Effort& limit, Gain& ceiling) {
    while (true) {
        if (run_ && level() > root_level_) end_run(Event::paused);
        if (!run_) {
            update_root(ceiling);
            while (!solver_.is_refuted() && bisect_bound()) {
                ceiling = std::min(ceiling, solver_.engine().max(*gain_));
                if (!solver_.is_refuted() && is_out_of(limit)) return Event::paused;
            }
            if (solver_.is_refuted()) return Event::refuted;
            begin_run();
        }
        const Event event = solver_.run(run_->mode, {limit.work, limit.nodes, run_->last_conflict});
        if (event == Event::refuted) return event;
        if (gain_)
            ceiling =
                std::min(ceiling, gain_->offset - solver_.engine().root_bound(gain_->var ^ 1));
        if (event != Event::paused || solver_.effort().conflicts >= run_->last_conflict)
            end_run(event);
        if (event == Event::solution && model_.lists_solutions() && setup_.optimises)
            block_solution();
        if (event == Event::solution) return event;
        if (is_out_of(limit)) return Event::paused;
    }
}

void CompleteSearch::update_root(Gain ceiling) {
    if (solver_.is_refuted()) return;
    solver_.restart();
    root_level_ = level();
    solver_.require(beating(root_level_));
    if (gain_ && ceiling != unlimited && !audit_) solver_.require(~beating(ceiling));
    if (!blocking_.empty()) solver_.add_clause(std::exchange(blocking_, {}), 0);
    for (const auto& [alternatives, glue] : std::exchange(inbox_, {})) {
        if (solver_.is_refuted()) return;
        std::vector<Literal> literals;
        literals.reserve(alternatives.size());
        for (const Decision alternative : alternatives)
            literals.push_back(alternative.literal_in(solver_.engine()).value_or(always));
        solver_.add_clause(std::move(literals), glue);
    }
    // An easy model is solved sooner without these.
    const Effort effort = solver_.effort();
    if (effort.conflicts < 20 || solver_.is_refuted()) return;
    const Relaxation* relaxation = solver_.relaxation();
    if ((relaxation != nullptr && relaxation->is_mostly_fixed(solver_.engine())) ||
        (!has_relaxation_ && setup_.stream % 4 != 1 &&
         effort.work > 500 * solver_.engine().network().rows.size())) {
        has_relaxation_ = true;
        solver_.use_relaxation();
    }
    if (effort.work >= 2'000'000 + work_at_inprocessing_ && !follows_branching_) {
        // To look for symmetries takes about half as much work as this.
        const bool is_hard = effort.work >= 2000 * model_.presolved().statements.size();
        if (is_hard && hinted_.share == 0 && !audit_ && !std::exchange(has_dominance_, true))
            use_dominance();
        const std::uint64_t allowance = (effort.work - work_at_inprocessing_) / 12;
        if (setup_.stream == 0) solver_.probe(allowance);
        solver_.vivify(allowance);
        work_at_inprocessing_ = solver_.effort().work;
    }
}

// The load of a resource bounds a makespan only once that is assumed to be short. So it halves the
// gains that propagation may yet refute. False once there are none.
bool CompleteSearch::bisect_bound() {
    if (!gain_ || root_level_ == no_gain || model_.tasks().tasks.empty() || setup_.stream != 0 ||
        model_.lists_solutions())
        return false;
    Engine& engine = solver_.engine();
    const Value least = unrefuted_gain_ = std::max(unrefuted_gain_, engine.min(*gain_));
    if (least >= engine.max(*gain_)) return false;
    const Value middle = least + (engine.max(*gain_) - least + 1) / 2;
    engine.forget_yields();
    engine.open_level();
    const bool is_refuted = !engine.set(*gain_ >= middle, Cause{}) || !engine.propagate();
    engine.backtrack(0);
    if (is_refuted) {
        solver_.require(*gain_ <= middle - 1);
    } else {
        unrefuted_gain_ = middle;
    }
    return true;
}

// Modes whose clauses span fewer levels are making more progress, and get more of the work.
double CompleteSearch::weight_of(const ModeAccount& account) const {
    double least = account.glue;
    for (const ModeAccount& other : accounts_) {
        if (other.aim == ModeAccount::Aim::next_solution && other.glue != 0)
            least = std::min(least, other.glue);
    }
    if (account.glue == 0 || account.aim == ModeAccount::Aim::bound) return account.share;
    return account.share * std::max(0.2, std::pow(least / account.glue, 2));
}

void CompleteSearch::begin_run() {
    ModeAccount* account = &hinted_;
    if (hinted_.share == 0) account = &*std::ranges::min_element(accounts_, {}, &ModeAccount::due);
    const Effort now = solver_.effort();
    run_ = {account, account->mode, now, solver_.glue_so_far(),
            now.conflicts + length_of_run(account->restarts, account->runs)};
    solver_.assume({account == &hinted_ ? always : aim_of(*account)});
    if (account == &hinted_) return;
    constexpr std::uint64_t runs_for_a_target = 16;  // up to 256 did as well
    if (account->mode.values == BranchingMode::Values::best &&
        account->runs % runs_for_a_target == 0)
        solver_.phases().forget_target_length();
    if (stride_ != 0 || (!has_relaxation_ && now.conflicts < 20))
        run_->last_conflict = std::min(run_->last_conflict, now.conflicts + 50);
}

Literal CompleteSearch::aim_of(const ModeAccount& account) const {
    if (!gain_ || root_level_ == no_gain || model_.lists_solutions()) return always;
    const Value least = solver_.engine().min(*gain_);
    const Value gap = solver_.engine().max(*gain_) - least;
    if (stride_ != 0) return *gain_ >= least + std::min(stride_, gap / 2);
    if (account.aim == ModeAccount::Aim::next_solution) return always;
    return *gain_ >=
           least + gap - std::min(gap, static_cast<Value>(reach_ * static_cast<double>(gap)));
}

void CompleteSearch::end_run(Event event) {
    ModeAccount& account = *run_->account;
    const Effort now = solver_.effort();
    const std::uint64_t conflicts = now.conflicts - run_->start.conflicts;
    const bool ran_out = now.conflicts >= run_->last_conflict;
    account.runs += ran_out ? 1 : 0;
    if (const std::uint64_t clauses = now.clauses - run_->start.clauses) {
        const double glue = static_cast<double>(solver_.glue_so_far() - run_->glue_before) /
                            static_cast<double>(clauses);
        const double rate = static_cast<double>(clauses) / static_cast<double>(clauses + 1000);
        account.glue = account.glue == 0 ? glue : account.glue + rate * (glue - account.glue);
    }
    if (&account == &hinted_) {
        hinted_.share = 0;
    } else {
        account.due += static_cast<double>(now.work - run_->start.work) / weight_of(account);
    }
    if (account.aim == ModeAccount::Aim::bound && stride_ == 0)
        reach_ = std::clamp(event == Event::paused ? reach_ / 2 : reach_ * 2, 1e-4, 0.5);
    // While solutions come at once, each should be better by twice as much as the last.
    if (event == Event::solution && conflicts < 30 && !follows_branching_) {
        stride_ = std::min(2 * stride_ + 1, largest_value);
    } else if (event != Event::paused || ran_out) {
        stride_ /= 8;
    }
    run_.reset();
}

void CompleteSearch::block_solution() {
    const Engine& engine = solver_.engine();
    blocking_.assign(1, never);
    for (const Phase& phase : model_.branching().phases()) {
        for (const View x : phase.variables) {
            blocking_.push_back(x >= engine.min(x) + 1);
            blocking_.push_back(x <= engine.min(x) - 1);
        }
    }
}

// Clauses that span few levels are a sign of a short proof. The sign fades as the search goes on.
double CompleteSearch::promise() const {
    constexpr double fewest_clauses = 100, low_glue = 8, clauses_to_fade = 100'000;
    const auto clauses = static_cast<double>(solver_.effort().clauses);
    if (clauses < fewest_clauses) return 0;
    const double glue = static_cast<double>(solver_.glue_so_far()) / clauses;
    return std::pow(low_glue / std::max(glue, low_glue), 3) / (1 + clauses / clauses_to_fade);
}

std::string CompleteSearch::share(bool all) {
    constexpr std::size_t most_literals = 200'000;
    constexpr std::size_t most_glue = 8;
    if (solver_.is_refuted() || !blocking_.empty()) return {};
    Engine& engine = solver_.engine();
    const Network& network = model_.learning();
    if (!signature_) signature_ = signature_of(network);
    const Var network_vars = 2 * network.variables;
    SavedClauses saved{root_level_};
    for (Var var = 0; var < 2 * engine.variables(); ++var) {
        const Value first = var < network_vars ? network.initial[var] : -Value{var & 1};
        if (var == shared_bounds_.size()) shared_bounds_.push_back(first);
        const Literal fact{var, engine.root_bound(var)};
        if (fact.bound > (all ? first : std::exchange(shared_bounds_[var], fact.bound)))
            saved.add(engine, {&fact, 1}, 1);
    }
    if (all) {
        for (const std::vector<Literal>& clause : engine.clauses().best(most_glue, most_literals))
            saved.add(engine, clause, 3);
    } else {
        std::ranges::move(std::exchange(outbox_.clauses, {}), std::back_inserter(saved.clauses));
        solver_.export_to(&outbox_);
    }
    // The variables that it has added since have other numbers elsewhere.
    std::erase_if(saved.clauses, [&](const SavedClauses::Clause& clause) {
        return std::ranges::any_of(clause.alternatives,
                                   [&](Decision each) { return each.var >= network_vars; });
    });
    return saved.clauses.empty() ? std::string() : write_clauses(saved, *signature_);
}

void CompleteSearch::hear(std::string_view bytes) {
    constexpr std::size_t most_waiting = 100'000;
    if (solver_.is_refuted() || inbox_.size() > most_waiting) return;
    const Network& network = model_.learning();
    if (!signature_) signature_ = signature_of(network);
    std::optional<SavedClauses> saved = read_clauses(bytes, network, *signature_);
    if (saved && saved->level <= level())
        std::ranges::move(saved->clauses, std::back_inserter(inbox_));
}

}  // namespace bt::cp
