#include "run/cluster/cluster_search.hpp"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "run/checkpoint/record.hpp"
#include "run/cluster/work_stealing.hpp"
#include "solve/instance_search.hpp"
#include "system/thread.hpp"

namespace bt::run {
struct PollRequest {
    enum class Kind : std::uint8_t { go, freeze, end };
    Kind kind = Kind::go;
    Gain level = no_gain;
    std::optional<search::ValuedPath> solution{};  // the best, when it is new
    std::uint64_t pass = 0;
    Gain ceiling = unlimited;
};

// Of one rank, or of all under it, since the last poll.
struct PollAnswer {
    Statistics statistics;
    std::vector<search::ValuedPath> solutions;
    std::uint64_t sent = 0, received = 0;  // tasks, since the search began
    bool out_of_work = true;
    search::Frontier frontier;  // after `freeze`
    bool lost = false;          // some of it is missing
    Stop stop = Stop::none;
    std::string failure;
    std::optional<host::Path> failure_path;
    Gain ceiling = unlimited;  // on the whole tree, but for the solutions that have been sent

    PollAnswer& operator+=(PollAnswer other) {
        statistics += other.statistics;
        std::ranges::move(other.solutions, std::back_inserter(solutions));
        std::ranges::move(other.frontier, std::back_inserter(frontier));
        sent += other.sent;
        received += other.received;
        out_of_work &= other.out_of_work;
        lost |= other.lost;
        ceiling = std::min(ceiling, other.ceiling);
        if (other.stop > stop) {
            stop = other.stop;
            failure = std::move(other.failure);
            failure_path = std::move(other.failure_path);
        }
        return *this;
    }
};

template <class Side>
void transfer(Side& side, PollRequest& poll) {
    side(poll.kind, poll.level, poll.solution, poll.pass, poll.ceiling);
}

template <class Side>
void transfer(Side& side, PollAnswer& s) {
    side(s.statistics, s.solutions, s.sent, s.received, s.out_of_work, s.frontier, s.lost, s.stop,
         s.failure, s.failure_path, s.ceiling);
}

namespace {

using namespace std::chrono_literals;

class RankAgent {
public:
    RankAgent(Peers& peers, search::Job& job, std::uint64_t number)
        : peers_(peers),
          job_(job),
          pool_(job.frontier),
          slot_(pool_.join()),
          // No two searches of a run have the same number.
          stealer_(peers, job, slot_, number + (job.model().stage() << 48)) {
        pool_.holds(slot_, unlimited);
    }

protected:
    void pass_on(const PollRequest& poll) {
        for (const std::size_t child : peers_.children()) peers_.send(child, pack(poll));
        stealer_.close(poll.kind != PollRequest::Kind::go);
    }

    PollAnswer from_children() {
        PollAnswer sum;
        for (const std::size_t child : peers_.children()) sum += unpack<PollAnswer>(await(child));
        return sum;
    }

    void count_own_work(PollAnswer& sum) const {
        sum.sent += stealer_.sent();
        sum.received += stealer_.received();
        sum.out_of_work &= pool_.is_out_of_work(slot_);
    }

    // A model's complete search bounds the whole tree on any rank. Read it before the solutions.
    Gain ceiling_to_share() const {
        return job_.model().complete_search() != nullptr ? job_.proof.ceiling() : unlimited;
    }

    std::string await(std::size_t rank) {
        return peers_.await(rank, [&] { stealer_.exchange(); });
    }

    Peers& peers_;
    search::Job& job_;
    search::WorkPool& pool_;
    std::size_t slot_;
    WorkStealer stealer_;
};

class Leader : public RankAgent {
public:
    using RankAgent::RankAgent;

    std::atomic<bool> strategy_returned = false;

    void run() {
        Clock::duration interval = 100us;
        Clock::time_point bound_due = Clock::now();
        for (std::optional<std::uint64_t> quiet_at; !job_.stop.is_set() && !strategy_returned;) {
            if (pool_.frozen()) {
                if (std::optional<search::Frontier> theirs = freeze_all())
                    pool_.park(slot_, std::move(*theirs));
            } else if (job_.resources().limits.gap && Clock::now() >= bound_due) {
                prove_bound();
                bound_due = Clock::now() + 200ms;
            }
            const PollAnswer sum = poll_ranks(PollRequest::Kind::go);
            // One poll may see a rank before work reaches it; two alike cannot both do so.
            const bool quiet = sum.out_of_work && sum.sent == sum.received;
            if (quiet && quiet_at == sum.sent) break;
            quiet_at = quiet ? std::optional(sum.sent) : std::nullopt;
            interval = std::min<Clock::duration>(2 * interval, 10ms);
            for (const auto due = Clock::now() + interval;
                 !quiet && Clock::now() < due && !pool_.frozen() && !job_.stop.is_set();)
                stealer_.exchange();
        }
        std::optional<search::Frontier> theirs = freeze_all();
        pass_on({PollRequest::Kind::end});
        pool_.leave(slot_, std::move(theirs));
        job_.proof.prove(pool_.ceiling());
        if (job_.proof.is_complete())
            job_.stop.set(Stop::proved);  // the strategy may be busy with a beam
    }

private:
    PollAnswer poll_ranks(PollRequest::Kind kind) {
        const Gain ceiling = ceiling_to_share();
        PollRequest request{kind, job_.incumbent.level(), std::nullopt, job_.pass(), ceiling};
        if (job_.incumbent.best() > told_) {
            request.solution = job_.incumbent.solution();
            told_ = request.solution->gain;
        }
        pass_on(request);
        PollAnswer sum = from_children();
        count_own_work(sum);
        try {
            absorb(sum);
        } catch (...) {
            job_.stop.fail();
            lost_ = true;
        }
        lost_ |= sum.lost;
        return sum;
    }

    void absorb(PollAnswer& sum) {
        for (search::ValuedPath& found : sum.solutions) {
            if (!job_.incumbent.offer(found.path, found.gain, "another rank") &&
                !found.path.empty())
                pool_.give(search::task_to_reach(std::move(found.path)));
        }
        if (job_.goal() != Goal::count) sum.statistics.solutions = 0;  // `offer` has counted them
        job_.meter.record(sum.statistics);
        if (const auto& limit = job_.resources().limits.nodes;
            limit && job_.meter.nodes() >= *limit)
            job_.stop.set(Stop::nodes);
        if (sum.stop == Stop::failure) throw host::PluginFailure(sum.failure, sum.failure_path);
        if (sum.stop != Stop::none) job_.stop.set(sum.stop);
        if (!lost_) job_.proof.prove(sum.ceiling);
    }

    // No rank sends work after it has answered, so when the counts agree none is on its way.
    std::optional<search::Frontier> freeze_all() {
        while (true) {
            PollAnswer sum = poll_ranks(PollRequest::Kind::freeze);
            if (sum.sent == sum.received)
                return lost_ ? std::nullopt : std::optional(std::move(sum.frontier));
        }
    }

    void prove_bound() {
        const std::optional<search::Frontier> theirs = freeze_all();
        if (!theirs) return;
        pool_.holds(slot_, ceiling_of(*theirs));
        job_.proof.prove(pool_.ceiling());
        pool_.holds(slot_, unlimited);
    }

    bool lost_ = false;
    Gain told_ = no_gain;
};

// A helper's solutions, until the next poll. When it is full the dives wait.
class UnsentSolutions : public search::Listener {
public:
    // Before any dive can cut by it, so that no frontier reaches the leader without it.
    void accepted(const host::Path& path, Gain gain) override {
        const std::scoped_lock lock(mutex_);
        solutions_.push_back({path, gain});
    }

    void listed(host::Path path, Gain gain) override {
        constexpr std::size_t most = 4096;
        std::unique_lock lock(mutex_);
        solutions_.push_back({std::move(path), gain});
        emptied_.wait(lock, [&] { return solutions_.size() < most || unbounded_; });
    }

    // So that the dives can come to a halt.
    void set_unbounded(bool unbounded) {
        const std::scoped_lock lock(mutex_);
        unbounded_ = unbounded;
        emptied_.notify_all();
    }

    std::vector<search::ValuedPath> take() {
        const std::scoped_lock lock(mutex_);
        emptied_.notify_all();
        return std::exchange(solutions_, {});
    }

private:
    std::mutex mutex_;
    std::condition_variable emptied_;
    std::vector<search::ValuedPath> solutions_;
    bool unbounded_ = false;
};

class Helper : public RankAgent {
public:
    Helper(Peers& peers, search::Job& job, std::uint64_t number, UnsentSolutions& unsent)
        : RankAgent(peers, job, number), unsent_(unsent) {}

    void run() {
        while (true) {
            const auto poll = unpack<PollRequest>(await(peers_.parent()));
            pass_on(poll);
            if (poll.kind == PollRequest::Kind::end) break;
            const bool freezing = poll.kind == PollRequest::Kind::freeze;
            job_.hear_of(poll.level, poll.solution, poll.pass);
            job_.proof.prove(poll.ceiling);
            unsent_.set_unbounded(freezing);
            freezing ? pool_.freeze() : pool_.thaw();
            PollAnswer sum = from_children();
            sum += own_answer(freezing);
            count_own_work(sum);
            peers_.send(peers_.parent(), pack(sum));
        }
        job_.stop.set(Stop::proved);
        pool_.thaw();
    }

private:
    PollAnswer own_answer(bool freezing) {
        PollAnswer own;
        while (freezing && !own.lost) {
            if (std::optional<search::Frontier> frontier = pool_.await_parked(10ms, slot_)) {
                own.frontier = std::move(*frontier);
                break;
            }
            own.lost = pool_.is_lost();
        }
        own.ceiling = ceiling_to_share();
        own.statistics = job_.take_statistics();
        own.solutions = unsent_.take();
        if (is_limit(job_.stop.reason())) own.stop = job_.stop.reason();
        try {
            if (const std::exception_ptr failure = job_.stop.failure())
                std::rethrow_exception(failure);
        } catch (const std::exception& error) {
            const auto* failure = dynamic_cast<const host::PluginFailure*>(&error);
            own.stop = Stop::failure;
            own.failure = error.what();
            if (failure != nullptr) own.failure_path = failure->path();
        }
        return own;
    }

    UnsentSolutions& unsent_;
};

// Runs the strategy on this thread and the agent on another. Without an agent the other ranks
// would wait for ever, so a failure in it is left to end the process, and with that the job.
template <class Agent, class After>
void search_beside(Agent& agent, const Request& request, search::Job& job, const After& after) {
    const std::jthread thread = system::start_thread([&] { agent.run(); });
    if (!thread.joinable())
        throw std::runtime_error("the system gives no thread to talk to the other ranks");
    solver::search_instance(job, request.strategy, request.options);
    after();
}

}  // namespace

void lead_search(const Request& request, Peers& peers, search::Job& job, std::uint64_t number) {
    Leader leader(peers, job, number);
    search_beside(leader, request, job, [&] { leader.strategy_returned = true; });
}

void help_search(const Request& request, Peers& peers, BatchThread& thread,
                 const host::Instance& instance, std::uint64_t number, const SharedModel& shared) {
    const Clock::time_point start = Clock::now();
    thread.watchdog.begin(solver::Phase::set_up, start);
    host::ModelRequest wanted = request.model_to_search();
    wanted.name = shared.name;
    host::Model model(instance, wanted);
    if (shared.stage != 0) model.enter_stage(shared.stage, shared.solution);
    thread.watchdog.begin(solver::Phase::search, start);
    search::Resources resources = request.resources;
    resources.limits = {};  // they are the leader's to keep
    resources.rank = peers.rank();
    UnsentSolutions unsent;
    search::Job job(model, resources, unsent, start, search::Role::helper);
    const PublishedJob published(thread, number, job);
    Helper helper(peers, job, number, unsent);
    search_beside(helper, request, job, [&] { thread.watchdog.rest(); });
}

}  // namespace bt::run
