// Keeps a run's checkpoint up to date. The output passes through it, so that each record is saved
// with the place in the output that matches it. Any thread may call it.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "run/batch/ordered_output.hpp"
#include "run/batch/request.hpp"
#include "run/checkpoint/checkpoint_file.hpp"
#include "run/checkpoint/record.hpp"
#include "run/checkpoint/record_store.hpp"
#include "run/checkpoint/salvage.hpp"

namespace bt::run {

class CheckpointWriter : public Sink {
public:
    // Locks and loads the checkpoint, or refuses it.
    CheckpointWriter(const Request& request, ResumableSink& output, Reporter& reporter);

    // The output goes on from this instance, and those before it need only be read.
    std::uint64_t first_instance() const { return first_instance_; }
    bool has_record(std::uint64_t instance);
    // The name of the model that its record is of; empty without one.
    std::string model_of(std::uint64_t instance);
    // To go on from. One that this method left before the place at which the run resumes counts as
    // finished. The model enters the record's stage.
    std::optional<Record> recall(std::uint64_t instance, host::Model& model);

    // Under `all`, the instance's search stands still, and no earlier one is under way.
    void keep(std::uint64_t instance, Record record, const host::Model& model);
    // Under `first` and `best`, for a job that will not stand still: its best solution and bound,
    // with the open paths that were last kept.
    void keep_findings(std::uint64_t instance, const search::Job& job);
    // What this instance writes from now on, and any after it, is to be done again.
    void redo_from(std::uint64_t instance);
    // Every instance has its result, so the next sitting is for those that a limit stopped.
    void end_round();

    // Does nothing if nothing has changed. Throws a UserFailure if it cannot save.
    void save();

    void write(std::string_view text) override;
    void write_result(std::uint64_t instance, std::string_view text) override;
    void flush() override;
    void after_solution() override {
        const std::scoped_lock lock(output_mutex_);
        output_.after_solution();
    }

private:
    enum class FileState : std::uint8_t {
        current,
        outdated,
        refused,  // it is not this run's, and must be left as it is
    };

    // As far as can be told without the instance's model.
    Trust trust_in(const Record& record, const bt_model_type& type) const;
    void rewind_past_doubts(Checkpoint& checkpoint, const Request& request);
    // Says so, once, and keeps a copy of the file as it was.
    void give_up_saved_work(const std::string& also_kept = {});
    // Refuses the checkpoint, unless the user trusts the plugin.
    void distrust(const std::string& reason);
    void resume_from(Checkpoint checkpoint);
    std::optional<Record> find(std::uint64_t instance);
    void write_file();
    void mark(std::uint64_t instance);
    void changed();

    const Saving& saving_;
    const host::Plugin& plugin_;
    Goal goal_;
    Method method_;
    ResumableSink& output_;
    Reporter& reporter_;
    CheckpointFile file_;
    // These two stay as loading left them.
    std::uint64_t first_instance_ = 1;
    std::uint64_t resumed_at_ = 1;

    std::mutex saving_mutex_;
    ResumePoint on_disk_;  // the last that was saved with all of the output before it
    bool has_file_ = false;

    std::mutex output_mutex_;  // taken before the next
    std::mutex mutex_;
    Digest written_;
    std::uint64_t first_without_result_ = 1;
    ResumePoint resume_;
    std::optional<std::uint64_t>
        redo_from_;  // `resume_` never moves to this instance, or within it, again
    RecordStore records_;
    std::vector<ModelVersion> models_;
    bool has_warned_ = false;
    bool has_given_up_work_ = false;
    FileState state_ = FileState::current;
};

}  // namespace bt::run
