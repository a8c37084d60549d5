#include "constraints/search/learning/neighbourhood_search.hpp"

#include <algorithm>
#include <utility>

namespace bt::cp {

NeighbourhoodSearch::NeighbourhoodSearch(const CompiledModel& model, const bt_search_setup& setup)
    : LearningSearch(model, setup, 1) {
    const auto open_accounts = [&](bool by_tasks, double weight) {
        Neighbourhoods& family =
            families_.emplace_back(model, solver_.engine().network(), by_tasks);
        for (const Neighbourhoods::Kind kind : family.kinds())
            accounts_.push_back({&family, kind, weight});
    };
    // To fix the times of tasks seldom leaves room for a better schedule.
    open_accounts(false, model.tasks().tasks.empty() ? 1 : 0.1);
    if (!model.tasks().tasks.empty()) open_accounts(true, 1);
}

LearningSearch::Event NeighbourhoodSearch::search(const Effort& limit, Gain& /*ceiling*/) {
    while (!is_out_of(limit)) {
        if (!attempt_) {
            if (!gain_ || !solver_.phases().has_best() || solver_.is_refuted() ||
                solver_.engine().is_false(beating(best_gain())))
                return Event::refuted;
            begin_attempt();
            continue;
        }
        Attempt& attempt = *attempt_;
        if (const Literal better = beating(best_gain());
            attempt.has_found && !solver_.engine().is_true(better)) {
            solver_.restart();
            solver_.require(better);
        }
        const Event event = solver_.run(attempt.mode, {std::min(limit.work, attempt.last_work),
                                                       limit.nodes, attempt.last_conflict});
        if (event == Event::solution && solver_.engine().min(*gain_) > best_gain()) {
            attempt.has_found = true;
            attempt.mode.values = BranchingMode::Values::best;
            return event;
        }
        if (event == Event::solution) {
            // One as good as the best is a fresh place to go on from.
            if (solver_.engine().min(*gain_) >= solver_.phases().best(*gain_))
                solver_.phases().take_best(solver_.engine().bounds());
            solver_.restart();
            solver_.require(beating(best_gain()));
            attempt.mode.values = BranchingMode::Values::best;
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
    constexpr unsigned most_refusals = 10;
    Account& account = pick_account();
    Random& random = solver_.random();
    const Effort start = solver_.effort();
    const std::vector<Literal> kept =
        account.family->kept(account.kind, account.part, solver_.phases(), random);
    solver_.engine().charge(10 * kept.size() + solver_.engine().network().variables / 8 + 100);
    const bool may_tie = !model_.lists_solutions() && !account.is_relaxed &&
                         random.fraction() < 0.5 && fruitless_attempts_ > 10;
    const BranchingMode mode{
        random.below(4) == 0 ? BranchingMode::Order::model : BranchingMode::Order::activity,
        may_tie || random.below(2) == 0 ? BranchingMode::Values::model
                                        : BranchingMode::Values::best};
    // The longer nothing is found, the deeper each neighbourhood is searched.
    const std::uint64_t conflicts = 50 + fruitless_attempts_ / 4;
    attempt_ = {&account, mode, start, start.conflicts + conflicts};
    const Gain best = best_gain();
    solver_.open_subproblem();
    if (!solver_.restrict_to(beating(may_tie ? best - 1 : best))) return end_attempt(true);
    unsigned refusals = 0;
    for (const Literal literal : kept) {
        if (solver_.engine().is_false(literal) || solver_.restrict_to(literal)) continue;
        if (++refusals == most_refusals) return end_attempt(true);
    }
    if (!account.is_relaxed) return;
    solver_.use_relaxation();
    if (Relaxation* relaxation = solver_.relaxation()) relaxation->allow_cuts(3);
    attempt_->mode.order = BranchingMode::Order::pseudo_costs;
    attempt_->last_work = solver_.effort().work + 100'000 * conflicts;
}

void NeighbourhoodSearch::end_attempt(bool is_exhausted) {
    Account& account = *attempt_->account;
    solver_.close_subproblem();
    // It settles where half of the neighbourhoods are searched whole.
    const double step = account.is_relaxed ? 1.12 : 1.06;
    account.part = std::clamp(account.part * (is_exhausted ? step : 1 / step), 1e-4, 1.0);
    account.finds = 0.98 * account.finds + (attempt_->has_found ? 1 : 0.01);
    account.work =
        0.98 * account.work + static_cast<double>(solver_.effort().work - attempt_->start.work);
    fruitless_attempts_ = attempt_->has_found ? fruitless_attempts_ / 2 : fruitless_attempts_ + 1;
    attempt_.reset();
}

}  // namespace bt::cp
