#include "search/scheduler/scheduler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bt::search {

Scheduler::Scheduler(Context& context, std::vector<ScheduledSearch> searches) : context_(context) {
    accounts_.reserve(searches.size());
    for (ScheduledSearch& search : searches) accounts_.push_back({std::move(search)});
}

void Scheduler::run(const std::function<bool()>& is_done) {
    while (!context_.is_over() && !(is_done && is_done())) {
        set_shares();
        Account* next = next_due();
        if (next == nullptr) break;
        context_.incumbent.credit(next->search->name());
        if (accounts_.size() == 1 && !is_done) {
            next->search->run(UINT64_MAX / 2 / work_of_a_node);
        } else {
            give_turn(*next);
        }
    }
    for (Account& account : accounts_) account.search->finish();
}

double Scheduler::payoff(const Account& account) const {
    const double patience = account.cost_when_paid + 4 * account.set_up * short_turn();
    return std::min(1.0, (1 + patience) / (1 + account.cost - account.cost_when_paid));
}

const char* Scheduler::paying_search() const {
    return last_finder_ != nullptr && payoff(*last_finder_) > 0.3 ? last_finder_->search->name()
                                                                  : nullptr;
}

void Scheduler::set_shares() {
    Account* prover = nullptr;
    double total = 0;
    for (Account& account : accounts_) {
        const bool is_ready = account.search->is_ready();
        const double weight = payoff(account) * (1 + (account.most_weight - 1) * payoff(account));
        const double earned =
            account.search->promise() * std::max(account.most_weight, account.proof_weight);
        total += account.share = is_ready ? std::max({account.least_weight, weight, earned}) : 0;
        if (is_ready && account.horizon > 0) prover = &account;
    }
    if (prover != nullptr) {
        // A guess can waver for good, so the horizon closes to a third as a limit draws near.
        const double used = std::clamp(context_.meter.share_of_limit().value_or(0), 1.0 / 16, 1.0);
        const double horizon = prover->horizon * (2 - std::log2(used)) / 6;
        const double nearness = std::max(0.0, 1 - prover->search->doublings_to_proof() / horizon);
        proof_weight_ = std::pow(1 + prover->proof_weight, nearness) - 1;
        prover->share += proof_weight_;
        total += proof_weight_;
    }
    for (Account& account : accounts_) account.share = total > 0 ? account.share / total : 0;
}

Scheduler::Account* Scheduler::next_due() {
    Account* next = nullptr;
    for (Account& account : accounts_) {
        const bool is_set_up =
            account.nodes > 0 || account.share * cost_ >= account.set_up * short_turn();
        if (account.share > 0 && (next == nullptr || (is_set_up && account.due < next->due)))
            next = &account;
    }
    if (next == nullptr) return nullptr;
    // A search that has had nothing to do is owed nothing for that time.
    for (Account& account : accounts_) account.due = std::max(account.due, next->due);
    return next;
}

double Scheduler::node_cost(const Account& account) const {
    if (account.nodes == 0 || !context_.meter.may_use_clock()) return account.node_cost;
    const double slowness = (account.time / account.nodes) / (first_->time / first_->nodes);
    return first_->node_cost * std::clamp(slowness, 1e-3, 1e4);
}

void Scheduler::give_turn(Account& account) {
    // Turns grow, so that changing over costs little. Near a limit they must be short again.
    const double used = context_.meter.share_of_limit().value_or(0);
    const double round = std::max(cost_ / std::max(8.0, 100 * used), short_turn());
    const double fewest = 1 + short_turn() / 50;
    const double wanted = (first_ == nullptr ? 1 : account.share) * round / node_cost(account);
    if (first_ == nullptr) first_ = &account;

    const Gain best = context_.incumbent.best();
    const std::uint64_t nodes = context_.meter.nodes();
    const std::uint64_t work = context_.meter.work();
    const Clock::time_point start = Clock::now();
    account.search->run(static_cast<std::uint64_t>(std::clamp(wanted, fewest, 1e15)));
    const Seconds time = Clock::now() - start + std::chrono::nanoseconds(1);
    const double done = std::max(
        fewest, static_cast<double>(std::max(context_.meter.nodes() - nodes,
                                             (context_.meter.work() - work) / work_of_a_node)));

    account.time += time;
    account.nodes += done;
    nodes_ += done;
    const double cost = context_.meter.may_use_clock()
                            ? time / first_->time * first_->nodes * first_->node_cost
                            : done * account.node_cost;
    cost_ += cost;
    account.cost += cost;
    account.due += cost / account.share;
    const bool has_found = context_.incumbent.best() > best;
    if (has_found || account.search->has_paid()) account.cost_when_paid = account.cost;
    if (!has_found) return;
    last_finder_ = &account;
    nodes_at_last_find_ = nodes_;
}

}  // namespace bt::search
