#include "constraints/learning/neighbourhood_learner.hpp"

#include <algorithm>

namespace bt::cp {

NeighbourhoodLearner::NeighbourhoodLearner(const PlainFace& face, const bt_learner_setup& setup)
    : Learner(face, setup), neighbourhoods_(face, search_.engine().network()) {
    for (const Neighbourhoods::Kind kind : neighbourhoods_.kinds()) accounts_.push_back({kind});
}

Learner::Event NeighbourhoodLearner::search(const Effort& limit, Gain& /*ceiling*/) {
    while (!is_out_of(limit)) {
        if (!attempt_) {
            if (!gain_ || !search_.targets().has_best() || search_.is_refuted() ||
                search_.engine().is_false(beating(best_gain())))
                return Event::refuted;
            begin_attempt();
            continue;
        }
        Attempt& attempt = *attempt_;
        if (const Literal better = beating(best_gain());
            attempt.has_found && !search_.engine().is_true(better)) {
            search_.restart();
            search_.require(better);
        }
        const Event event =
            search_.run(attempt.style, {limit.work, limit.nodes, attempt.last_conflict});
        if (event == Event::solution && search_.engine().min(*gain_) > best_gain()) {
            attempt.has_found = true;
            attempt.style.values = Style::Values::best;
            return event;
        }
        if (event == Event::solution) {
            // One as good as the best is a fresh place to go on from.
            if (search_.engine().min(*gain_) >= search_.targets().best(*gain_))
                search_.targets().take_best(search_.engine().cells().first(
                    2 * std::size_t{search_.engine().network().variables}));
            search_.restart();
            search_.require(beating(best_gain()));
            attempt.style.values = Style::Values::best;
        } else if (event != Event::paused || search_.effort().conflicts >= attempt.last_conflict) {
            end_attempt(event != Event::paused);
        }
    }
    return Event::paused;
}

NeighbourhoodLearner::Account& NeighbourhoodLearner::pick_account() {
    const auto rate = [](const Account& account) { return account.finds / account.work; };
    double total = 0;
    for (const Account& account : accounts_) total += rate(account);
    double rest = total * search_.random().fraction();
    for (Account& account : accounts_) {
        rest -= rate(account);
        if (rest <= 0) return account;
    }
    return accounts_.back();
}

void NeighbourhoodLearner::begin_attempt() {
    constexpr unsigned most_refusals = 10;
    Account& account = pick_account();
    Random& random = search_.random();
    const Effort start = search_.effort();
    const std::vector<Literal> kept =
        neighbourhoods_.kept(account.kind, account.part, search_.targets(), random);
    search_.engine().charge(10 * kept.size() + search_.engine().network().variables / 8 + 100);
    const bool may_tie =
        !face_.lists_solutions() && random.fraction() < 0.5 && fruitless_attempts_ > 10;
    const Style style{random.below(4) == 0 ? Style::Order::model : Style::Order::activity,
                      may_tie || random.below(2) == 0 ? Style::Values::model : Style::Values::best};
    // The longer nothing is found, the deeper each neighbourhood is searched.
    const std::uint64_t conflicts = 50 + fruitless_attempts_ / 4;
    attempt_ = {&account, style, start, start.conflicts + conflicts};
    const Gain best = best_gain();
    search_.open_assumptions();
    if (!search_.assume(beating(may_tie ? best - 1 : best))) return end_attempt(true);
    unsigned refusals = 0;
    for (const Literal literal : kept) {
        if (search_.engine().is_false(literal) || search_.assume(literal)) continue;
        if (++refusals == most_refusals) return end_attempt(true);
    }
}

void NeighbourhoodLearner::end_attempt(bool is_exhausted) {
    Account& account = *attempt_->account;
    search_.forget_assumptions();
    // It settles where half of the neighbourhoods are searched whole.
    account.part = std::clamp(account.part * (is_exhausted ? 1.06 : 1 / 1.06), 1e-4, 1.0);
    account.finds = 0.98 * account.finds + (attempt_->has_found ? 1 : 0.01);
    account.work =
        0.98 * account.work + static_cast<double>(search_.effort().work - attempt_->start.work);
    fruitless_attempts_ = attempt_->has_found ? fruitless_attempts_ / 2 : fruitless_attempts_ + 1;
    attempt_.reset();
}

}  // namespace bt::cp
