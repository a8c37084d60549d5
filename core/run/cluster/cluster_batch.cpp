#include "run/cluster/cluster_batch.hpp"

#include <algorithm>
#include <atomic>
#include <deque>

#include "run/cluster/cluster_search.hpp"
#include "run/cluster/peers.hpp"
#include "solve/instance_search.hpp"
#include "system/thread.hpp"

namespace bt::run {

// What the leader tells the others to do next.
struct Step {
    enum class Kind : std::uint8_t { deal, together, end };
    Kind kind = Kind::end;
    std::uint64_t first = 0, last = 0;   // instances: the window, or the one to search together
    std::vector<std::uint64_t> dealt{};  // those of the window that get a turn
    SharedModel model{};                 // of the one to search together
};

// What came of an instance's turn.
struct Turn {
    std::optional<Record> record;  // nothing after a failure, which the leader will meet again
    std::vector<host::Path> listed;
};

template <class Side>
void transfer(Side& side, Step& step) {
    side(step.kind, step.first, step.last, step.dealt, step.model.name, step.model.stage,
         step.model.solution);
}

template <class Side>
void transfer(Side& side, Turn& turn) {
    side(turn.record, turn.listed);
}

namespace {

constexpr Seconds longest_turn{0.1};
constexpr std::size_t most_listed_in_a_turn = 1000;
constexpr std::size_t largest_window = 1 << 14;

class ShortSearch : public search::Listener {
public:
    ShortSearch(const Request& request, const host::Model& model, std::uint64_t instance)
        : request_(request),
          resources_{one_core_,
                     request.resources.memory,
                     request.resources.limits,
                     request.resources.pacing,
                     request.resources.seed,
                     request.resources.keep,
                     request.resources.cutoff,
                     request.resources_for(instance).starts},
          job_(model, resources_, *this, start_) {
        one_core_.take();
        resources_.limits.time =
            std::min(longest_turn, resources_.limits.time.value_or(longest_turn));
    }

    Turn take(BatchThread& thread, std::uint64_t instance) {
        const PublishedJob published(thread, instance, job_);
        thread.watchdog.begin(solver::Phase::search, start_);
        solver::search_instance(job_, request_.strategy, request_.options);
        turn_.record = record_of(job_, request_.strategy.name);
        if (!turn_.record) return {};
        search::JobSummary& summary = turn_.record->snapshot.summary;
        if (summary.stop == Stop::time &&
            summary.time < request_.resources.limits.time.value_or(Seconds::max())) {
            summary.stop = Stop::none;  // only the turn is over
        } else {
            turn_.record->finished = true;
        }
        return std::move(turn_);
    }

    void kept(std::uint64_t /*turn*/, const host::Path& path) override {
        if (request_.writes_improvements && job_.goal() == Goal::best) turn_.listed.push_back(path);
    }
    void listed(host::Path path, Gain /*gain*/) override {
        turn_.listed.push_back(std::move(path));
        if (turn_.listed.size() == most_listed_in_a_turn) job_.stop.set(Stop::time);
    }

private:
    const Request& request_;
    Clock::time_point start_ = Clock::now();
    system::Cores one_core_{1};
    search::Resources resources_;
    search::Job job_;
    Turn turn_;
};

class ClusterBatch {
public:
    ClusterBatch(Batch& batch, BatchThread& thread, Peers& peers)
        : batch_(batch), request_(batch.request()), peers_(peers), thread_(thread) {
        request_.resources.cores.take();
    }

    void lead() {
        const std::size_t smallest = peers_.size() * request_.resources.cores.total();
        for (std::size_t size = smallest; read_window(size);) {
            const Clock::time_point start = Clock::now();
            Step step{Step::Kind::deal, first_, first_ + window_.size() - 1};
            for (std::uint64_t number = step.first; window_.size() > 1 && number <= step.last;
                 ++number) {
                if (batch_.checkpoint() == nullptr || !batch_.checkpoint()->has_record(number))
                    step.dealt.push_back(number);
            }
            peers_.broadcast(pack(step));
            write_results(step, deal(step));
            const bool quick = Clock::now() - start < longest_turn;
            size = std::max(smallest, quick ? std::min(2 * size, largest_window) : size / 2);
        }
        peers_.broadcast(pack(Step{}));
        if (unread_ && !interrupted_) batch_.solve(thread_, *unread_, {});
    }

    void follow() {
        for (Step step; (step = unpack<Step>(peers_.broadcast(""))).kind != Step::Kind::end;) {
            if (step.kind == Step::Kind::together) {
                help_search(request_, peers_, thread_, *window_.at(step.first - first_).instance,
                            step.first, step.model);
                continue;
            }
            window_.clear();
            first_ = step.first;
            for (std::uint64_t number = 0; number < step.last;) {
                std::optional<Batch::Item> instance = batch_.read(thread_, number, false);
                if (!instance) throw host::InputFailure("it has changed since the run began", 0);
                if (number >= first_) window_.push_back(std::move(*instance));
            }
            deal(step);
        }
    }

private:
    // A malformed instance ends the window, and the results before it stand.
    bool read_window(std::size_t size) {
        window_.clear();
        std::uint64_t number = 0;
        try {
            while (window_.size() < size && interrupt_signal() == 0) {
                std::optional<Batch::Item> instance = batch_.read(thread_, number);
                if (!instance) break;
                if (!instance->instance) {
                    unread_.emplace(std::move(*instance));
                    break;
                }
                if (window_.empty()) first_ = number;
                window_.push_back(std::move(*instance));
            }
        } catch (const Cancelled&) {
            batch_.close();
        } catch (...) {
            batch_.fail(number);
        }
        return !window_.empty();
    }

    // The leader gets each rank's turns, in order.
    std::vector<std::vector<Turn>> deal(const Step& step) {
        std::vector<std::uint64_t> mine;
        for (std::size_t index = peers_.rank(); index < step.dealt.size(); index += peers_.size())
            mine.push_back(step.dealt[index]);
        std::vector<std::vector<Turn>> all;
        if (step.dealt.empty()) return all;
        for (const std::string& bytes : peers_.gather(pack(take_turns(mine)))) {
            if (peers_.leads()) all.push_back(unpack<std::vector<Turn>>(bytes));
        }
        return all;
    }

    std::vector<Turn> take_turns(const std::vector<std::uint64_t>& numbers) {
        std::vector<Turn> turns(numbers.size());
        std::atomic<std::size_t> next = 0;
        const auto work = [&](BatchThread& thread) {
            for (std::size_t index = next++; index < numbers.size() && interrupt_signal() == 0;
                 index = next++) {
                thread.watchdog.begin(solver::Phase::set_up);
                try {
                    const host::Model model(*window_[numbers[index] - first_].instance,
                                            request_.model_to_search());
                    turns[index] =
                        ShortSearch(request_, model, numbers[index]).take(thread, numbers[index]);
                } catch (const std::exception&) {
                    turns[index] = {};
                }
                thread.watchdog.rest();
            }
        };
        std::vector<std::jthread> threads;
        while (threads.size() + 1 <
               std::min<std::size_t>(numbers.size(), request_.resources.cores.total())) {
            if (threads.size() == others_.size()) others_.push_back(&batch_.add_thread());
            threads.push_back(
                system::start_thread([&, &thread = *others_[threads.size()]] { work(thread); }));
            if (threads.back().joinable()) continue;
            batch_.reporter().note("the system gives no more threads; going on with fewer");
            break;
        }
        work(thread_);
        threads.clear();
        return turns;
    }

    void write_results(const Step& step, std::vector<std::vector<Turn>> turns) {
        std::size_t index = 0;
        for (std::uint64_t number = step.first;
             number <= std::min(step.last, batch_.last_instance()) && !interrupted_; ++number) {
            Turn turn;
            if (index < step.dealt.size() && step.dealt[index] == number) {
                turn = std::move(turns.at(index % peers_.size()).at(index / peers_.size()));
                ++index;
            }
            interrupted_ = interrupt_signal() != 0 ||
                           (turn.record && turn.record->snapshot.summary.stop == Stop::signal);
            const auto together = [&](search::Job& job) {
                SharedModel shared{job.model().type().name, job.model().stage()};
                if (shared.stage != 0) shared.solution = job.incumbent.solution().value().path;
                peers_.broadcast(pack(Step{
                    .kind = Step::Kind::together, .first = number, .model = std::move(shared)}));
                lead_search(request_, peers_, job, number);
                interrupted_ |= job.summary().stop == Stop::signal;
            };
            try {
                batch_.solve(thread_, window_[number - first_],
                             {std::move(turn.record), std::move(turn.listed), together});
            } catch (...) {
                batch_.fail(number);
            }
            thread_.watchdog.rest();
            if (!interrupted_) continue;
            batch_.close();
            if (batch_.checkpoint() != nullptr) batch_.checkpoint()->redo_from(number + 1);
        }
    }

    Batch& batch_;
    const Request& request_;
    Peers& peers_;
    BatchThread& thread_;
    std::vector<BatchThread*> others_;
    std::deque<Batch::Item> window_;
    std::optional<Batch::Item> unread_;  // the time limit ended its reading, and so the batch
    std::uint64_t first_ = 0;            // the number of the window's first instance
    bool interrupted_ = false;           // a signal may reach only some ranks
};

}  // namespace

void spread_over(Peers& peers, Request& request) {
    request.scheduler = [&peers](Batch& batch, BatchThread& thread) {
        try {
            ClusterBatch cluster_batch(batch, thread, peers);
            peers.leads() ? cluster_batch.lead() : cluster_batch.follow();
        } catch (...) {
            batch.fail(0);
            batch.fall_out_of_step();
        }
    };
}

}  // namespace bt::run
