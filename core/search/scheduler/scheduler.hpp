// Shares a job's time between searches, which share its best solution and its bound. Each gets time
// in proportion to its weight (stride scheduling), and one rule gives the weights:
//
// - A search has its most weight until it has gone without a better solution for as long as it took
//   to find its last. Then the weight falls, down to the search's least, or to what its promise
//   earns.
// - One search is the prover. It gets more weight the nearer its proof seems.
//
// Streamed searches run side by side, each on as few streams as its share needs: one stream that
// goes on for twice as long mostly does better than two. Any other search has all the threads for
// its turn.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "search/parallel/helper_threads.hpp"
#include "search/scheduler/search.hpp"

namespace bt::search {

struct ScheduledSearch {
    std::unique_ptr<Search> search;
    double least_weight = 1, most_weight = 1;
    // Of those that are ready and have a horizon, the last is the prover. Its extra weight grows
    // from 0, at `horizon` doublings from a proof, to `proof_weight`.
    double horizon = 0, proof_weight = 0;
    // A guess at the time of one of its nodes, for when the clock may not steer the search.
    double node_cost = 1;
    // In short turns. It waits until its share has paid for this, so it never holds up a quick
    // proof.
    double set_up = 0.02 * node_cost;
};

class Scheduler {
public:
    // The first that is ready goes first.
    Scheduler(Context& context, std::vector<ScheduledSearch> searches);

    // Until the job is over, no search is ready, or `is_done` holds between two turns.
    void run(const std::function<bool()>& is_done = {});

    double nodes() const { return nodes_; }
    double nodes_at_last_find() const { return nodes_at_last_find_; }
    // The name of the search that found the best solution, if it may well find more. Else null.
    const char* paying_search() const;
    bool is_proof_near() const { return proof_weight_ > 8; }

private:
    struct Account : ScheduledSearch {
        StreamedSearch* streamed = dynamic_cast<StreamedSearch*>(search.get());
        double nodes = 0;
        Seconds time{};  // on all the threads, or as long on fewer
        double cost = 0, cost_when_paid = 0;
        double share = 0;
    };
    // What takes turns: a stream, or the whole of a search that has none.
    struct Runner {
        Account* account;
        std::size_t stream;
        double share = 0, share_of_turn = 0;  // now, and when its last turn began
        double due = 0;  // its cost over its share, summed over its turns; the lowest goes next
        bool is_set_up = false;  // its share has paid for that
        bool has_run = false, is_running = false;
    };

    double short_turn() const { return static_cast<double>(context_.resources.pacing.short_turn); }
    double fewest_nodes() const { return 1 + short_turn() / 50; }
    double payoff(const Account& account) const;
    void set_shares();
    void share_between_streams();
    Runner* next_due();
    Runner* next_idle_stream();
    double node_cost(const Account& account) const;
    std::uint64_t length_of_turn(Runner& runner);
    void run_alone(Runner& runner);
    void run_side_by_side(const std::function<bool()>& is_done);
    void run_streams(const std::function<bool()>& is_done, HelperThreads* helpers);
    void charge(Runner& runner, const Turn& turn, Seconds time);

    Context& context_;
    std::vector<Account> accounts_;
    std::vector<Runner> runners_;
    std::mutex mutex_;  // for all of it, while streams run
    std::atomic<bool> must_streams_end_ = false;
    double threads_ = 1;              // that last ran streams
    const Account* first_ = nullptr;  // to have had a turn; its pace turns seconds into nodes
    const Account* last_finder_ = nullptr;
    double cost_ = 0;  // of all turns so far, in nodes whose `node_cost` is 1
    double nodes_ = 0, nodes_at_last_find_ = 0;
    double proof_weight_ = 0;
};

}  // namespace bt::search
