// Solves each instance of an input as it is read, side by side while there are cores for that.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <thread>

#include "host/instances.hpp"
#include "run/ordered_output.hpp"
#include "run/request.hpp"

namespace bt::run {

// A thread that takes one instance after another.
struct Solver {
    static constexpr auto idle = search::Clock::time_point::max();

    std::thread thread;
    std::atomic<search::Clock::time_point> busy_since = idle;  // in the plugin's hands
    std::mutex mutex;                                          // keeps `job` alive
    search::Job* job = nullptr;
    std::uint64_t instance = 0;
};

class Batch {
public:
    Batch(const Request& request, Reporter& reporter, Sink& sink);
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

    // Writes where a job stands, though its strategy may not have returned.
    void write_result(std::uint64_t instance, const search::Job& job);

    template <class Use>
    void each_solver(const Use& use) {
        const std::scoped_lock lock(solvers_mutex_);
        for (Solver& solver : solvers_) use(solver);
    }

    const Request& request() const { return request_; }
    OrderedOutput& output() { return output_; }
    Ending ending();

private:
    class Listener;

    bool add_solver();
    void serve(Solver& solver);
    std::optional<host::Instance> read(Solver& solver, std::uint64_t& number);
    void solve(Solver& solver, std::uint64_t number, const host::Instance& instance);
    void write(const OrderedOutput::Piece& piece);
    void end_after(std::uint64_t instance);

    const Request& request_;
    Reporter& reporter_;
    OrderedOutput output_;
    std::atomic<bool> closed_ = false;
    std::atomic<std::uint64_t> last_instance_ = UINT64_MAX;
    std::atomic<unsigned> running_ = 0;

    std::mutex reading_mutex_;
    host::Instances instances_;
    std::uint64_t instances_read_ = 0;
    Solver* reader_ = nullptr;

    std::mutex solvers_mutex_;
    std::deque<Solver> solvers_;

    std::mutex ending_mutex_;
    Ending ending_;
};

}  // namespace bt::run
