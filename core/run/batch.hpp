// Solves each instance of an input as it is read, side by side while there are cores for that.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "host/instances.hpp"
#include "run/ledger.hpp"
#include "run/ordered_output.hpp"
#include "run/request.hpp"
#include "run/solver.hpp"

namespace bt::run {

class Batch {
public:
    Batch(const Request& request, Reporter& reporter, ResumableSink& sink);
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch();

    // Returns at once, unless there is no thread to be had; then it does all the work itself.
    void start();
    bool finished() const { return running_ == 0; }

    // No more instances are read; those under way go on.
    void close() { closed_ = true; }
    // The run ends with this instance, and with the current exception unless an earlier one failed.
    // Instance 0 stands for the output, and ends everything.
    void fail(std::uint64_t instance);
    std::uint64_t last_instance() const { return last_instance_; }

    // The next instance that needs a result; nothing at the end, and once the batch is closed.
    std::optional<host::Instance> read(Solver& solver, std::uint64_t& number);

    // How a cluster has an instance solved: from what a rank has done on it, and by all of them.
    struct Approach {
        std::optional<Record> begun{};
        std::vector<host::Path> listed{};
        std::function<void(search::Job&)> search{};
    };
    // Searches an instance, or recalls its result, and writes that.
    void solve(Solver& solver, std::uint64_t number, const host::Instance& instance,
               Approach approach);

    // Writes where a job stands, though its strategy may not have returned.
    void write_result(std::uint64_t instance, const search::Job& job);

    // One that the caller gives a thread.
    Solver& add_solver();
    template <class Use>
    void each_solver(const Use& use) {
        const std::scoped_lock lock(solvers_mutex_);
        for (Solver& solver : solvers_) use(solver);
    }

    const Request& request() const { return request_; }
    Reporter& reporter() { return reporter_; }
    OrderedOutput& output() { return output_; }
    Ledger* ledger() { return ledger_ ? &*ledger_ : nullptr; }
    bool read_everything() const { return read_everything_; }
    void fall_out_of_step();
    Ending ending();

private:
    class Listener;

    bool start_solver();
    void work(Solver& solver);
    void serve(Solver& solver);
    void keep(std::uint64_t instance, search::Job& job);
    void write(const OrderedOutput::Piece& piece);
    void end_after(std::uint64_t instance);

    const Request& request_;
    Reporter& reporter_;
    std::optional<Ledger> ledger_;
    OrderedOutput output_;
    std::atomic<bool> closed_ = false;
    std::atomic<bool> read_everything_ = false;
    std::atomic<std::uint64_t> last_instance_ = UINT64_MAX;
    std::atomic<unsigned> running_ = 0;

    std::mutex reading_mutex_;
    host::Instances instances_;
    std::uint64_t instances_read_ = 0;
    unsigned solvers_wanted_;  // more, each of which starts when there is an instance for it
    Solver* reader_ = nullptr;

    std::mutex solvers_mutex_;
    std::deque<Solver> solvers_;

    std::mutex ending_mutex_;
    Ending ending_;
};

}  // namespace bt::run
