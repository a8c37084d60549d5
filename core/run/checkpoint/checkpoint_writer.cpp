#include "run/checkpoint/checkpoint_writer.hpp"

#include <fmt/format.h>

#include <utility>

namespace bt::run {

CheckpointWriter::CheckpointWriter(const Saving& saving, Goal goal, ResumableSink& output,
                                   Reporter& reporter)
    : saving_(saving), goal_(goal), output_(output), reporter_(reporter), file_(saving.file) {
    if (std::optional<Checkpoint> checkpoint = file_.load())
        resume_from(std::move(*checkpoint), goal);
    on_disk_ = resume_;
}

void CheckpointWriter::resume_from(Checkpoint checkpoint, Goal goal) {
    if (const auto different = difference(checkpoint.fingerprint, saving_.fingerprint))
        file_.refuse("it is another run's: " + *different);
    const OutputPosition position = checkpoint.resume;
    resume_ = {position, std::nullopt};
    resumed_at_ = position.instance;
    for (Checkpoint::Entry& entry : checkpoint.entries) {
        // Under `all`, a later instance has listed solutions past the position.
        if (goal != Goal::all || entry.instance <= resumed_at_) records_.put(std::move(entry));
    }
    // A position on standard output says nothing of a file, even if it is at the very start.
    const bool same_kind = saving_.output_file && checkpoint.file_format == saving_.format;
    if (same_kind) written_.add_file(*saving_.output_file, position.bytes);

    if (same_kind && written_.size() == position.bytes && written_.hash() == position.hash) {
        output_.go_on_from(position.bytes);
        first_instance_ = resumed_at_;
        resume_ = {position, checkpoint.retry};
    } else if (saving_.output_file && goal == Goal::all) {
        file_.refuse(
            fmt::format("'{}' does not hold the solutions that were listed before, in this format",
                        saving_.output_file->string()));
    } else {
        // The output starts again, with the earlier results that are still on record. A file must
        // be whole, so for a file the others are solved again.
        written_ = {};
        if (!saving_.output_file) {
            for (first_instance_ = resumed_at_; records_.find(first_instance_ - 1) != nullptr;)
                --first_instance_;
        }
        if (first_instance_ > 1) {
            reporter_.warn(
                fmt::format("the results before instance {} were printed by an earlier sitting and "
                            "are not kept; output.file would keep all",
                            first_instance_));
        }
    }
    first_without_result_ = first_instance_;
    reporter_.note(
        fmt::format("resuming from {}{}", file_.name(),
                    resumed_at_ == 1 ? "" : fmt::format(" at instance {}", resumed_at_)));
}

bool CheckpointWriter::has_record(std::uint64_t instance) {
    const std::scoped_lock lock(mutex_);
    return records_.find(instance) != nullptr;
}

std::string CheckpointWriter::model_of(std::uint64_t instance) {
    const std::scoped_lock lock(mutex_);
    const Checkpoint::Entry* entry = records_.find(instance);
    try {
        return entry == nullptr ? "" : unpack<Record>(entry->record).model;
    } catch (const Malformed&) {
        return "";  // `recall` will refuse it
    }
}

std::optional<Record> CheckpointWriter::recall(std::uint64_t instance, const host::Model& model,
                                               std::string_view strategy) {
    const std::scoped_lock lock(mutex_);
    const Checkpoint::Entry* entry = records_.find(instance);
    if (entry == nullptr) return std::nullopt;
    try {
        auto record = unpack<Record>(entry->record);
        require_fit(record, model);
        search::Snapshot& snapshot = record.snapshot;
        snapshot.earlier += std::exchange(snapshot.summary.statistics, {});
        snapshot.earlier_time += snapshot.summary.time;
        if (record.strategy != strategy) {
            snapshot.pass = 0;
            record.finished = false;
        }
        record.finished |= instance < resumed_at_;
        return record;
    } catch (const std::runtime_error& error) {
        state_ = FileState::refused;
        file_.refuse(error.what());
    }
}

void CheckpointWriter::keep(std::uint64_t instance, const Record& record) {
    Checkpoint::Entry entry{instance, record.finished, pack(record)};
    const std::scoped_lock lock(mutex_);
    records_.put(std::move(entry));
    changed();
    if (instance == first_without_result_) mark(instance);
    records_.trim(resume_.position().instance);
}

void CheckpointWriter::changed() {
    if (state_ == FileState::current) state_ = FileState::outdated;
}

void CheckpointWriter::mark(std::uint64_t instance) {
    const Checkpoint::Entry* left = records_.find(resume_.position().instance);
    if (resume_.move_to({instance, written_.size(), written_.hash()},
                        left != nullptr && !left->finished))
        changed();
}

void CheckpointWriter::redo_from(std::uint64_t instance) {
    const std::scoped_lock lock(mutex_);
    resume_.redo_from(instance);
}

void CheckpointWriter::end_round() {
    const std::scoped_lock lock(mutex_);
    if (resume_.go_back_to_retry()) changed();
}

void CheckpointWriter::save() {
    try {
        Checkpoint checkpoint{
            saving_.fingerprint, saving_.output_file ? saving_.format : "", {}, {}, {}};
        {
            const std::scoped_lock lock(mutex_);
            if (state_ != FileState::outdated) return;
            state_ = FileState::current;
            checkpoint.resume = resume_.position();
            checkpoint.retry = resume_.retry();
            checkpoint.entries = records_.all();
        }
        // The output first: a checkpoint must never claim more of it than the disk holds.
        std::unique_lock output_lock(output_mutex_);
        const bool output_is_whole = output_.flush_for_save();
        output_lock.unlock();
        if (output_is_whole) {
            output_.sync();
        } else {
            // Results can be printed again from their records, but listed solutions cannot.
            if (goal_ == Goal::all) return;
            checkpoint.resume = on_disk_.position();
            checkpoint.retry = on_disk_.retry();
        }
        file_.save(checkpoint);
        on_disk_ = {checkpoint.resume, checkpoint.retry};
    } catch (const std::exception& error) {
        reporter_.save_failed(fmt::format(
            "{}: cannot save the checkpoint: {}; the last good one stands, and the search goes on",
            file_.name(), error.what()));
        const std::scoped_lock lock(mutex_);
        changed();
    }
}

void CheckpointWriter::write(std::string_view text) {
    const std::scoped_lock output_lock(output_mutex_);
    output_.write(text);
    const std::scoped_lock lock(mutex_);
    written_.add(text);
}

void CheckpointWriter::write_result(std::uint64_t instance, std::string_view text) {
    const std::scoped_lock output_lock(output_mutex_);
    output_.write_result(instance, text);
    const std::scoped_lock lock(mutex_);
    mark(instance);
    written_.add(text);
    first_without_result_ = instance + 1;
}

void CheckpointWriter::flush() {
    const std::scoped_lock lock(output_mutex_);
    output_.flush();
}

}  // namespace bt::run
