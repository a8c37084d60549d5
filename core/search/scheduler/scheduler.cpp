#include "search/scheduler/scheduler.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace bt::search {

Scheduler::Scheduler(Context& context, std::vector<ScheduledSearch> searches) : context_(context) {
    accounts_.reserve(searches.size());
    for (ScheduledSearch& search : searches) accounts_.push_back({std::move(search)});
    for (Account& account : accounts_) {
        const std::size_t streams =
            account.streamed != nullptr ? account.streamed->most_streams() : 1;
        for (std::size_t stream = 0; stream < streams; ++stream)
            runners_.push_back({&account, stream});
    }
}

void Scheduler::run(const std::function<bool()>& is_done) {
    while (!context_.is_over() && !(is_done && is_done())) {
        Runner* next = next_due();
        if (next == nullptr) break;
        Account& account = *next->account;
        context_.incumbent.credit(account.search->name());
        if (account.streamed != nullptr) {
            run_side_by_side(is_done);
        } else if (accounts_.size() == 1 && !is_done) {
            account.search->run(UINT64_MAX / 2 / work_of_a_node);
        } else {
            run_alone(*next);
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

void Scheduler::share_between_streams() {
    double streamed = 0;
    for (const Account& account : accounts_)
        streamed += account.streamed != nullptr ? account.share : 0;
    const double of_a_thread = streamed / threads_;
    for (Runner& runner : runners_) {
        const Account& account = *runner.account;
        const double rest = account.share - static_cast<double>(runner.stream) * of_a_thread;
        runner.share = account.streamed == nullptr ? account.share
                       : rest > 1e-6 * of_a_thread ? std::min(rest, of_a_thread)
                                                   : 0;
    }
}

Scheduler::Runner* Scheduler::next_due() {
    set_shares();
    share_between_streams();
    Runner* next = nullptr;
    for (Runner& runner : runners_) {
        if (runner.share == 0) continue;
        runner.is_set_up |=
            runner.share * threads_ * cost_ >= runner.account->set_up * short_turn();
        if (next == nullptr || (runner.is_set_up && runner.due < next->due)) next = &runner;
    }
    if (next == nullptr) return nullptr;
    next->is_set_up = true;
    // A search that has had nothing to do is owed nothing for that time.
    for (Runner& runner : runners_) runner.due = std::max(runner.due, next->due);
    // To end the streams may take as long as one needs for its first turn.
    const auto is_beginning = [](const Runner& runner) {
        return runner.is_running && !runner.has_run;
    };
    const bool can_run = next->account->streamed != nullptr
                             ? !next->is_running
                             : std::ranges::none_of(runners_, is_beginning);
    return can_run ? next : next_idle_stream();
}

// A thread that has nothing else to do may take one that has yet to pay for its set-up.
Scheduler::Runner* Scheduler::next_idle_stream() {
    const auto rank = [](const Runner& runner) {
        return std::tuple(!runner.is_set_up, runner.due, -runner.share);
    };
    Runner* next = nullptr;
    for (Runner& runner : runners_) {
        if (runner.share > 0 && !runner.is_running && runner.account->streamed != nullptr &&
            (next == nullptr || rank(runner) < rank(*next)))
            next = &runner;
    }
    return next;
}

double Scheduler::node_cost(const Account& account) const {
    if (account.nodes == 0 || first_->nodes == 0 || !context_.meter.may_use_clock())
        return account.node_cost;
    const double slowness = (account.time / account.nodes) / (first_->time / first_->nodes);
    return first_->node_cost * std::clamp(slowness, 1e-3, 1e4);
}

// Turns grow, so that changing over costs little. Near a limit they must be short again.
std::uint64_t Scheduler::length_of_turn(Runner& runner) {
    const double used = context_.meter.share_of_limit().value_or(0);
    const double round = std::max(cost_ / std::max(8.0, 100 * used), short_turn());
    const double wanted =
        (first_ == nullptr ? 1 : runner.share) * round / node_cost(*runner.account);
    if (first_ == nullptr) first_ = runner.account;
    runner.share_of_turn = runner.share;
    return static_cast<std::uint64_t>(std::clamp(wanted, fewest_nodes(), 1e15));
}

void Scheduler::run_alone(Runner& runner) {
    Search& search = *runner.account->search;
    const Gain best = context_.incumbent.best();
    const std::uint64_t nodes = context_.meter.nodes();
    const std::uint64_t work = context_.meter.work();
    const Clock::time_point start = Clock::now();
    search.run(length_of_turn(runner));
    charge(runner,
           {context_.meter.nodes() - nodes, context_.meter.work() - work,
            context_.incumbent.best() > best, search.has_paid()},
           Clock::now() - start);
}

// Until a search that has no streams is due.
void Scheduler::run_side_by_side(const std::function<bool()>& is_done) {
    must_streams_end_ = false;
    HelperThreads helpers(context_);
    try {
        run_streams(is_done, &helpers);
    } catch (...) {
        context_.stop.fail();
    }
    must_streams_end_ = true;
}

// Only the job's own thread starts helpers.
void Scheduler::run_streams(const std::function<bool()>& is_done, HelperThreads* helpers) {
    std::unique_lock lock(mutex_);
    while (!must_streams_end_ && !context_.is_over()) {
        Runner* next = next_due();
        if (next == nullptr) return;
        if (next->account->streamed == nullptr || (is_done && is_done())) break;
        if (helpers != nullptr) {
            while (context_.meter.elapsed() >= context_.resources.pacing.alone_for &&
                   helpers->try_start([&] { run_streams(is_done, nullptr); })) {
            }
            threads_ = static_cast<double>(1 + helpers->size());
        }
        const std::uint64_t nodes = length_of_turn(*next);
        next->is_running = true;
        lock.unlock();
        const Clock::time_point start = Clock::now();
        const Turn turn =
            next->account->streamed->run_stream(next->stream, nodes, must_streams_end_);
        const Seconds time = Clock::now() - start;
        lock.lock();
        next->is_running = false;
        charge(*next, turn, time / threads_);
    }
    must_streams_end_ = true;
}

void Scheduler::charge(Runner& runner, const Turn& turn, Seconds time) {
    Account& account = *runner.account;
    time += std::chrono::nanoseconds(1);
    const double done = std::max(
        fewest_nodes(), static_cast<double>(std::max(turn.nodes, turn.work / work_of_a_node)));
    account.time += time;
    account.nodes += done;
    nodes_ += done;
    const double cost = context_.meter.may_use_clock() && first_->nodes > 0
                            ? time / first_->time * first_->nodes * first_->node_cost
                            : done * account.node_cost;
    cost_ += cost;
    account.cost += cost;
    runner.due += cost / runner.share_of_turn;
    runner.has_run = true;
    if (turn.has_found || turn.has_paid) account.cost_when_paid = account.cost;
    if (!turn.has_found) return;
    last_finder_ = &account;
    nodes_at_last_find_ = nodes_;
}

}  // namespace bt::search
