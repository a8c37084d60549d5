// Keeps a run's checkpoint up to date. The output passes through it, so that each record is saved
// with the place in the output that matches it. Any thread may call it.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "run/checkpoint.hpp"
#include "run/ordered_output.hpp"
#include "run/record.hpp"
#include "run/request.hpp"

namespace bt::run {

class Ledger : public Sink {
public:
    // Locks and loads the checkpoint, or refuses it.
    Ledger(const Saving& saving, Goal goal, ResumableSink& output, Reporter& reporter);

    // The output goes on from this instance, and those before it need only be read.
    std::uint64_t first_instance() const { return first_instance_; }
    bool has_record(std::uint64_t instance);
    // For a new sitting. One from before the place at which the run resumes counts as finished.
    std::optional<Record> recall(std::uint64_t instance, const host::Model& model,
                                 std::string_view strategy);

    // Under `all`, the instance's search stands still, and no earlier one is under way.
    void keep(std::uint64_t instance, const Record& record);
    // What this instance writes from now on, and any after it, is to be done again.
    void pin(std::uint64_t instance);
    // Every instance has its result, so the next sitting is for those that a limit stopped.
    void end_round();

    // Does nothing if nothing has changed. A failure is reported, and is no reason to stop.
    void save();

    void write(std::string_view text) override;
    void write_result(std::uint64_t instance, std::string_view text) override;
    void flush() override;
    void after_solution() override {
        const std::scoped_lock lock(output_mutex_);
        output_.after_solution();
    }

private:
    void resume_from(Checkpoint checkpoint, Goal goal);
    void mark(std::uint64_t instance);
    void forget_old_results();

    const Saving& saving_;
    ResumableSink& output_;
    Reporter& reporter_;
    CheckpointFile file_;
    std::uint64_t first_instance_ = 1;
    std::uint64_t resumed_at_ = 1;

    std::mutex output_mutex_;  // taken before the other
    std::mutex mutex_;
    Digest written_;
    std::uint64_t head_ = 1;  // the first instance without a result
    std::uint64_t pinned_ = UINT64_MAX;
    Mark resume_;
    std::optional<Mark> retry_;
    std::map<std::uint64_t, Checkpoint::Entry> entries_;
    std::size_t entry_bytes_ = 0;
    std::uint64_t forgotten_before_ = 0;
    bool changed_ = false;
};

}  // namespace bt::run
