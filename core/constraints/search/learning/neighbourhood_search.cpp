#include "constraints/search/learning/neighbourhood_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "constraints/search/cdcl/restart_schedule.hpp"

namespace bt::cp {

NeighbourhoodSearch::NeighbourhoodSearch(const CompiledModel& model, const bt_search_setup& setup)
    : LearningSearch(model, setup, 1), costs_(model.objective_terms().terms) {
    solver_.use_costs(costs_);
    const std::span<const Phase> phases = model.presolved().phases;
    if (!model.tasks().tasks.empty()) {
        // To fix the times of tasks seldom leaves room for a better schedule.
        add_family(false, 0.1, phases);
        add_family(true, 1, phases);
        return;
    }
    add_family(false, 1, phases);
    // The later phases often follow from the first, and to keep them too leaves nothing free. Many
    // phases are likelier to be parts of one decision.
    constexpr std::size_t most_phases = 12;
    std::size_t all = 0, so_far = 0, in_last_family = 0;
    for (const Phase& phase : phases) all += phase.variables.size();
    for (std::size_t count = 1; count < phases.size() && phases.size() <= most_phases; ++count) {
        so_far += phases[count - 1].variables.size();
        if (so_far < 8 + 2 * in_last_family || 4 * so_far > 3 * all) continue;
        add_family(false, 1, phases.first(count));
        in_last_family = so_far;
    }
}

void NeighbourhoodSearch::add_family(bool by_tasks, double weight, std::span<const Phase> phases) {
    Neighbourhoods& family =
        families_.emplace_back(model_, solver_.engine().network(), by_tasks, phases, costs_);
    for (const Neighbourhoods::Kind kind : family.kinds())
        accounts_.push_back({&family, kind, weight});
}

LearningSearch::Event NeighbourhoodSearch::search(const Effort& limit, Gain& /*ceiling*/) {
    while (!is_out_of(limit)) {
        if (walk_ && (best_gain() > walk_->best_gain || (!attempt_ && annealing_.is_over())))
            end_walk();
        if (!attempt_) {
            if (!gain_ || !solver_.phases().has_best() || solver_.is_refuted() ||
                solver_.engine().is_false(beating(best_gain())))
                return Event::refuted;
            if (!walk_) begin_walk();
            begin_attempt();
            continue;
        }
        Attempt& attempt = *attempt_;
        if (const Literal better = beating(walk_ ? own_gain() : best_gain());
            attempt.has_moved && !solver_.engine().is_true(better)) {
            solver_.restart();
            solver_.require(better);
        }
        const Event event = solver_.run(attempt.mode, {std::min(limit.work, attempt.last_work),
                                                       limit.nodes, attempt.last_conflict});
        if (event == Event::solution) {
            const Gain gain = solver_.engine().min(*gain_);
            attempt.has_moved = true;
            attempt.mode.values = std::max(attempt.mode.values, BranchingMode::Values::best);
            if (gain > best_gain()) {
                attempt.has_found = true;
                return event;
            }
            // One as good as the best is a fresh place to go on from.
            if (walk_ || gain >= own_gain()) solver_.phases().take_best(solver_.engine().bounds());
        } else if (event != Event::paused || solver_.effort().conflicts >= attempt.last_conflict ||
                   solver_.effort().work >= attempt.last_work) {
            end_attempt(event != Event::paused);
        }
    }
    return Event::paused;
}

NeighbourhoodSearch::Account& NeighbourhoodSearch::pick_account() {
    const auto relaxed = model_.relaxed_solution().get();
    if (!has_relaxed_accounts_ && relaxed != nullptr &&
        relaxed->bounds.tightness(best_gain()) > 0.5) {
        has_relaxed_accounts_ = true;
        Neighbourhoods& family = families_.front();
        const double weight = accounts_.front().weight;
        for (const Neighbourhoods::Kind kind : family.kinds())
            accounts_.push_back({&family, kind, weight, true});
        for (const bool is_relaxed : {false, true})
            accounts_.push_back({&family, Neighbourhoods::Kind::relaxed, 2 * weight, is_relaxed});
    }
    const auto rate = [](const Account& account) {
        return account.weight * account.finds / account.work;
    };
    double total = 0;
    for (const Account& account : accounts_) total += rate(account);
    double rest = total * solver_.random().fraction();
    for (Account& account : accounts_) {
        rest -= rate(account);
        if (rest <= 0) return account;
    }
    return accounts_.back();
}

void NeighbourhoodSearch::begin_attempt() {
    using enum BranchingMode::Values;
    constexpr unsigned most_refusals = 10;
    Account& account = pick_account();
    Random& random = solver_.random();
    const Effort start = solver_.effort();
    const std::vector<Literal> kept = account.family->kept(
        account.kind, walk_ ? account.part_in_walk : account.part, solver_.phases(), random);
    solver_.engine().charge(10 * kept.size() + solver_.engine().network().variables / 8 + 100);
    const bool may_tie = !model_.lists_solutions() && !account.is_relaxed &&
                         random.fraction() < 0.5 && fruitless_attempts_ > 10;
    // The longer nothing is found, the deeper each neighbourhood is searched.
    const std::uint64_t conflicts = walk_ ? 30 : 120 + fruitless_attempts_ / 4;
    attempt_ = {&account,
                {.values = !walk_ && (may_tie || random.below(2) == 0) ? model : best},
                start,
                own_gain(),
                start.conflicts + conflicts};
    Gain beaten = best_gain() - (may_tie ? 1 : 0);
    if (walk_)
        beaten = own_gain() - 1 - std::llround(std::min(1e18, annealing_.next_allowance(random)));
    solver_.open_subproblem();
    if (!solver_.restrict_to(beating(beaten))) return end_attempt(true);
    unsigned refusals = 0;
    for (const Literal literal : kept) {
        if (solver_.engine().is_false(literal) || solver_.restrict_to(literal)) continue;
        if (++refusals == most_refusals) return end_attempt(true);
    }
    if (walk_ && !leave_solution()) return end_attempt(true);
    if (!account.is_relaxed || walk_) return vary_branching();
    solver_.use_relaxation();
    if (Relaxation* relaxation = solver_.relaxation()) relaxation->allow_cuts(3);
    attempt_->mode.order = BranchingMode::Order::pseudo_costs;
    attempt_->last_work = solver_.effort().work + 5'000'000 + 25'000 * fruitless_attempts_;
}

void NeighbourhoodSearch::vary_branching() {
    using enum BranchingMode::Order;
    Random& random = solver_.random();
    BranchingMode& mode = attempt_->mode;
    const std::uint64_t way = random.below(4);
    mode.order = way != 0 ? activity : solver_.has_choices() ? choices : model;
    if (way < 2 || costs_.size() < 2) return;
    mode.values = way == 2 ? BranchingMode::Values::cheap : BranchingMode::Values::best;
    if (way == 2) return;
    // The heavier terms of the objective mostly come first.
    const Engine& engine = solver_.engine();
    std::vector<std::pair<double, Var>> open;
    for (const auto [weight, var] : costs_) {
        if (!engine.is_fixed({var}))
            open.emplace_back(-static_cast<double>(weight) * (0.3 + random.fraction()), var);
    }
    std::ranges::sort(open);
    std::vector<VariableValue> wishes;
    wishes.reserve(open.size());
    for (const auto& [rank, var] : open) wishes.push_back({{var}, engine.min({var})});
    solver_.set_hints(std::move(wishes));
    mode.order = near_hints_then_activity;
}

void NeighbourhoodSearch::end_attempt(bool is_exhausted) {
    const Attempt attempt = *std::exchange(attempt_, {});
    Account& account = *attempt.account;
    solver_.close_subproblem();
    double reward = attempt.has_found ? 1 : 0.01;
    if (walk_) {
        // A step should mostly be searched whole.
        account.part_in_walk =
            std::clamp(account.part_in_walk * (is_exhausted ? 1.03 : 1 / 1.1), 1e-4, 1.0);
        if (own_gain() > attempt.first_gain) reward = 0.1;
        // Its first temperature is a hundredth of the objective.
        if (!attempt.has_moved || own_gain() < attempt.first_gain)
            annealing_.record(1 + std::abs(static_cast<double>(own_gain())) / 5, attempt.has_moved);
    } else {
        // It settles where half of the neighbourhoods are searched whole.
        const double step = account.is_relaxed ? 1.12 : 1.06;
        account.part = std::clamp(account.part * (is_exhausted ? step : 1 / step), 1e-4, 1.0);
        fruitless_attempts_ = attempt.has_found ? fruitless_attempts_ / 2 : fruitless_attempts_ + 1;
    }
    account.finds = 0.98 * account.finds + reward;
    account.work =
        0.98 * account.work + static_cast<double>(solver_.effort().work - attempt.start.work);
}

// If it is time for one.
void NeighbourhoodSearch::begin_walk() {
    const std::uint64_t work = solver_.effort().work;
    if (fruitless_attempts_ <= 30 || work < work_at_next_walk_ || model_.lists_solutions() ||
        own_gain() < level())
        return;
    walk_ = {solver_.phases().best(), own_gain(), work};
    annealing_.begin(100 * luby(walks_++), 0.3, 0.05);
}

// It rules out the present value of some variable, and is false if it cannot.
bool NeighbourhoodSearch::leave_solution() {
    constexpr int most_tries = 3;
    const Engine& engine = solver_.engine();
    std::vector<Literal> ways;
    for (const View x : attempt_->account->family->variables()) {
        const Value value = solver_.phases().best(x);
        if (!engine.contains(x, value)) return true;
        if (engine.min(x) < value) ways.push_back(x <= value - 1);
        if (engine.max(x) > value) ways.push_back(x >= value + 1);
    }
    for (int tries = 0; tries < most_tries && !ways.empty(); ++tries) {
        if (solver_.restrict_to(ways[solver_.random().below(ways.size())])) return true;
    }
    return false;
}

// Walks take two thirds of the work while nothing is found.
void NeighbourhoodSearch::end_walk() {
    if (own_gain() < walk_->best_gain) solver_.phases().set_best(std::move(walk_->best));
    const std::uint64_t work = solver_.effort().work;
    work_at_next_walk_ = work + (work - walk_->first_work) / 2;
    walk_.reset();
}

}  // namespace bt::cp
