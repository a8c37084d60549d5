#include "run/together.hpp"

#include <atomic>
#include <condition_variable>
#include <thread>

#include "host/signal_stack.hpp"
#include "run/survey.hpp"
#include "run/trader.hpp"

namespace bt::run {
namespace {

using search::Clock;
using search::Stop;
using namespace std::chrono_literals;

class Courier {
public:
    Courier(Peers& peers, search::Job& job, std::uint64_t number)
        : peers_(peers),
          job_(job),
          pool_(job.pool()),
          seat_(pool_.join()),
          trader_(peers, job, seat_, number) {
        pool_.holds(seat_, unlimited);
    }

protected:
    void pass_on(const Order& order) {
        for (const std::size_t child : peers_.children()) peers_.send(child, pack(order));
        trader_.close(order.kind != Order::Kind::go);
    }

    Survey from_children() {
        Survey sum;
        for (const std::size_t child : peers_.children()) sum += unpack<Survey>(await(child));
        return sum;
    }

    void count_own_work(Survey& sum) const {
        sum.sent += trader_.sent();
        sum.received += trader_.received();
        sum.dry &= pool_.is_dry(seat_);
    }

    std::string await(std::size_t rank) {
        return peers_.await(rank, [&] { trader_.trade(); });
    }

    Peers& peers_;
    search::Job& job_;
    search::WorkPool& pool_;
    std::size_t seat_;
    Trader trader_;
};

class Leader : public Courier {
public:
    using Courier::Courier;

    std::atomic<bool> strategy_returned = false;

    void run() {
        Clock::duration interval = 100us;
        Clock::time_point bound_due = Clock::now();
        for (std::optional<std::uint64_t> quiet_at; !job_.stopped() && !strategy_returned;) {
            if (pool_.frozen()) {
                if (std::optional<search::Frontier> theirs = freeze_all())
                    pool_.park(seat_, std::move(*theirs));
            } else if (job_.resources().limits.gap && Clock::now() >= bound_due) {
                prove_bound();
                bound_due = Clock::now() + 200ms;
            }
            const Survey sum = survey(Order::Kind::go);
            // One survey may see a rank before work reaches it; two alike cannot both do so.
            const bool quiet = sum.dry && sum.sent == sum.received;
            if (quiet && quiet_at == sum.sent) break;
            quiet_at = quiet ? std::optional(sum.sent) : std::nullopt;
            interval = std::min<Clock::duration>(2 * interval, 10ms);
            for (const auto due = Clock::now() + interval;
                 !quiet && Clock::now() < due && !pool_.frozen() && !job_.stopped();)
                trader_.trade();
        }
        std::optional<search::Frontier> theirs = freeze_all();
        pass_on({Order::Kind::end});
        pool_.leave(seat_, std::move(theirs));
        job_.prove(pool_.ceiling());
        if (job_.proved()) job_.stop(Stop::proved);  // the strategy may be busy with a beam
    }

private:
    Survey survey(Order::Kind kind) {
        pass_on({kind, job_.best()});
        Survey sum = from_children();
        count_own_work(sum);
        try {
            absorb(sum);
        } catch (...) {
            job_.fail();
            lost_ = true;
        }
        lost_ |= sum.lost;
        return sum;
    }

    void absorb(Survey& sum) {
        for (Found& found : sum.solutions) {
            if (!job_.offer(found.path, found.gain) && !found.path.empty())
                pool_.give(search::task_to_reach(std::move(found.path)));
        }
        if (job_.goal() != Goal::count) sum.statistics.solutions = 0;  // `offer` has counted them
        job_.record(sum.statistics);
        if (const auto& limit = job_.resources().limits.nodes;
            limit && job_.nodes_this_sitting() >= *limit)
            job_.stop(Stop::nodes);
        if (sum.stop == Stop::failure) throw host::PluginFailure(sum.failure, sum.failure_path);
        if (sum.stop != Stop::none) job_.stop(sum.stop);
    }

    // No rank sends work after it has answered, so when the counts agree none is on its way.
    std::optional<search::Frontier> freeze_all() {
        while (true) {
            Survey sum = survey(Order::Kind::freeze);
            if (sum.sent == sum.received)
                return lost_ ? std::nullopt : std::optional(std::move(sum.frontier));
        }
    }

    void prove_bound() {
        const std::optional<search::Frontier> theirs = freeze_all();
        if (!theirs) return;
        pool_.holds(seat_, ceiling_of(*theirs));
        job_.prove(pool_.ceiling());
        pool_.holds(seat_, unlimited);
    }

    bool lost_ = false;
};

// A helper's listed solutions, until the next survey. When it is full the dives wait.
class Outbox : public search::Listener {
public:
    void listed(host::Path path) override {
        constexpr std::size_t most = 4096;
        std::unique_lock lock(mutex_);
        solutions_.push_back({std::move(path)});
        emptied_.wait(lock, [&] { return solutions_.size() < most || unbounded_; });
    }

    // So that the dives can come to a halt.
    void set_unbounded(bool unbounded) {
        const std::scoped_lock lock(mutex_);
        unbounded_ = unbounded;
        emptied_.notify_all();
    }

    std::vector<Found> take() {
        const std::scoped_lock lock(mutex_);
        emptied_.notify_all();
        return std::exchange(solutions_, {});
    }

private:
    std::mutex mutex_;
    std::condition_variable emptied_;
    std::vector<Found> solutions_;
    bool unbounded_ = false;
};

class Helper : public Courier {
public:
    Helper(Peers& peers, search::Job& job, std::uint64_t number, Outbox& outbox)
        : Courier(peers, job, number), outbox_(outbox) {}

    void run() {
        while (true) {
            const auto order = unpack<Order>(await(peers_.parent()));
            pass_on(order);
            if (order.kind == Order::Kind::end) break;
            const bool freezing = order.kind == Order::Kind::freeze;
            job_.hear_of(order.best);
            outbox_.set_unbounded(freezing);
            freezing ? pool_.freeze() : pool_.thaw();
            Survey sum = from_children();
            sum += own_survey(freezing);
            count_own_work(sum);
            peers_.send(peers_.parent(), pack(sum));
        }
        job_.stop(Stop::proved);
        pool_.thaw();
    }

private:
    Survey own_survey(bool freezing) {
        Survey own;
        while (freezing && !own.lost) {
            if (std::optional<search::Frontier> frontier = pool_.await_parked(10ms, seat_)) {
                own.frontier = std::move(*frontier);
                break;
            }
            own.lost = pool_.is_lost();
        }
        own.statistics = job_.take_statistics();
        own.solutions = outbox_.take();
        search::Standing standing = job_.standing();
        if (standing.solution && standing.best > told_)
            own.solutions.push_back({std::move(*standing.solution), told_ = standing.best});
        if (!name_of(standing.stop).empty()) own.stop = standing.stop;
        try {
            if (standing.failure) std::rethrow_exception(standing.failure);
        } catch (const std::exception& error) {
            const auto* failure = dynamic_cast<const host::PluginFailure*>(&error);
            own.stop = Stop::failure;
            own.failure = error.what();
            if (failure != nullptr) own.failure_path = failure->path();
        }
        return own;
    }

    Outbox& outbox_;
    Gain told_ = no_gain;
};

// Runs the strategy on this thread and the courier on another. Without a courier the other ranks
// would wait for ever, so a failure in it is left to end the process, and with that the job.
template <class AnyCourier, class After>
void search_beside(AnyCourier& courier, const Request& request, search::Job& job,
                   const After& after) {
    const std::jthread thread([&] {
        const host::SignalStack stack;
        courier.run();
    });
    try {
        request.strategy.search(job, request.options.view());
    } catch (...) {
        job.fail();
    }
    after();
}

}  // namespace

void lead_search(const Request& request, search::Job& job, std::uint64_t number) {
    Leader leader(*request.peers, job, number);
    search_beside(leader, request, job, [&] { leader.strategy_returned = true; });
}

void help_search(const Request& request, Solver& solver, const host::Instance& instance,
                 std::uint64_t number) {
    solver.busy_since = Clock::now();
    const host::Model model(instance, request.goal, request.cpu);
    search::Resources resources = request.resources;
    resources.limits = {};  // they are the leader's to keep
    Outbox outbox;
    search::Job job(model, resources, outbox, solver.busy_since);
    job.become_helper();
    job.pool().fill({});
    const OnShow on_show(solver, number, job);
    Helper helper(*request.peers, job, number, outbox);
    search_beside(helper, request, job, [&] { solver.busy_since = Solver::idle; });
}

}  // namespace bt::run
