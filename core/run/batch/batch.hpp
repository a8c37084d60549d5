// Solves each instance of an input as it is read, side by side while there are cores for that.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "host/input/instances.hpp"
#include "run/batch/batch_thread.hpp"
#include "run/batch/ordered_output.hpp"
#include "run/batch/request.hpp"
#include "run/checkpoint/checkpoint_writer.hpp"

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

    struct Item {
        std::uint64_t number;
        std::optional<host::Instance> instance;  // nothing if the time limit ended its reading
        Clock::duration reading_time;
    };
    // The next instance that needs a result; nothing at the end, and once the batch is closed. It
    // sets `number` first, so that the caller knows which one failed.
    std::optional<Item> read(BatchThread& thread, std::uint64_t& number, bool may_stop = true);

    // How a cluster has an instance solved: from what a rank has done on it, and by all of them.
    struct Approach {
        std::optional<Record> begun{};
        std::vector<host::Path> listed{};
        std::function<void(search::Job&)> search{};
    };
    // Searches an instance, or recalls its result, and writes that.
    void solve(BatchThread& thread, const Item& item, Approach approach);

    // Writes where a job stands, though its strategy may not have returned.
    void write_result(std::uint64_t instance, const search::Job& job);

    // One that the caller gives a thread.
    BatchThread& add_thread();
    template <class Use>
    void each_thread(const Use& use) {
        const std::scoped_lock lock(threads_mutex_);
        for (BatchThread& thread : threads_) use(thread);
    }

    const Request& request() const { return request_; }
    Reporter& reporter() { return reporter_; }
    OrderedOutput& output() { return output_; }
    CheckpointWriter* checkpoint() { return checkpoint_ ? &*checkpoint_ : nullptr; }
    bool read_everything() const { return read_everything_; }
    // Other processes wait for this one in vain.
    void fall_out_of_step();
    Ending ending();

private:
    class Listener;

    bool start_thread();
    void work(BatchThread& thread);
    void serve(BatchThread& thread);
    Stop reason_to_stop(const BatchThread& thread) const;
    // Of the model's stage. It is true if another follows, and then the approach is for that one.
    bool search(BatchThread& thread, const Item& item, host::Model& model, Clock::time_point start,
                Approach& approach);
    void write_unsearched(std::uint64_t instance, Stop reason, solver::Phase phase, Seconds time);
    void write_conclusion(std::uint64_t instance, const host::Model* model,
                          const solver::Conclusion& result);
    std::size_t read_bytes(std::span<char> buffer);
    void keep(std::uint64_t instance, search::Job& job);
    void write(const OrderedOutput::Piece& piece);
    void end_after(std::uint64_t instance);

    const Request& request_;
    Reporter& reporter_;
    std::optional<CheckpointWriter> checkpoint_;
    OrderedOutput output_;
    std::atomic<bool> closed_ = false;
    std::atomic<bool> read_everything_ = false;
    std::atomic<std::uint64_t> last_instance_ = UINT64_MAX;
    std::atomic<unsigned> running_ = 0;

    std::mutex reading_mutex_;
    host::Instances instances_;
    std::uint64_t instances_read_ = 0;
    unsigned threads_wanted_;  // more, each of which starts when there is an instance for it
    BatchThread* reader_ = nullptr;

    std::mutex threads_mutex_;
    std::deque<BatchThread> threads_;

    std::mutex ending_mutex_;
    Ending ending_;
};

}  // namespace bt::run
