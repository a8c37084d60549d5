#include "run/ledger.hpp"

#include <fmt/core.h>

#include <utility>

namespace bt::run {
namespace {

// Of records, past which the oldest finished ones are dropped: some 50,000 small instances.
constexpr std::size_t most_record_bytes = std::size_t{4} << 20;

}  // namespace

Ledger::Ledger(const Saving& saving, Goal goal, ResumableSink& output, Reporter& reporter)
    : saving_(saving), output_(output), reporter_(reporter), file_(saving.file) {
    if (std::optional<Checkpoint> checkpoint = file_.load())
        resume_from(std::move(*checkpoint), goal);
}

void Ledger::resume_from(Checkpoint checkpoint, Goal goal) {
    if (const auto different = difference(checkpoint.fingerprint, saving_.fingerprint))
        file_.refuse("it is another run's: " + *different);
    resume_ = checkpoint.resume;
    resumed_at_ = resume_.instance;
    for (Checkpoint::Entry& entry : checkpoint.entries) {
        const std::uint64_t instance = entry.instance;
        if (goal == Goal::all && instance > resumed_at_) continue;  // its listing is past the mark
        entry_bytes_ += entry.record.size();
        entries_.emplace(instance, std::move(entry));
    }
    // A mark on standard output says nothing of a file, even if it is at the very start.
    const bool same_kind = saving_.output_file && checkpoint.file_format == saving_.format;
    if (same_kind) written_.add_file(*saving_.output_file, resume_.bytes);

    if (same_kind && written_.size() == resume_.bytes && written_.hash() == resume_.hash) {
        output_.go_on_from(resume_.bytes);
        first_instance_ = resumed_at_;
        retry_ = checkpoint.retry;
    } else if (saving_.output_file && goal == Goal::all) {
        file_.refuse(
            fmt::format("'{}' does not hold the solutions that were listed before, in this format",
                        saving_.output_file->string()));
    } else {
        // The output starts again, with the earlier results that are still on record. A file must
        // be whole, so for a file the others are solved again.
        written_ = {};
        if (!saving_.output_file) {
            for (first_instance_ = resumed_at_; entries_.contains(first_instance_ - 1);)
                --first_instance_;
        }
        if (first_instance_ > 1) {
            reporter_.warn(
                fmt::format("the results before instance {} were printed by an earlier sitting and "
                            "are not kept; output.file would keep all",
                            first_instance_));
        }
    }
    head_ = first_instance_;
    reporter_.note(
        fmt::format("resuming from {}{}", file_.name(),
                    resumed_at_ == 1 ? "" : fmt::format(" at instance {}", resumed_at_)));
}

bool Ledger::has_record(std::uint64_t instance) {
    const std::scoped_lock lock(mutex_);
    return entries_.contains(instance);
}

std::optional<Record> Ledger::recall(std::uint64_t instance, const host::Model& model,
                                     std::string_view strategy) {
    const std::scoped_lock lock(mutex_);
    const auto entry = entries_.find(instance);
    if (entry == entries_.end()) return std::nullopt;
    try {
        auto record = unpack<Record>(entry->second.record);
        require_fit(record, model);
        search::Snapshot& snapshot = record.snapshot;
        snapshot.earlier += std::exchange(snapshot.standing.statistics, {});
        snapshot.earlier_time += snapshot.standing.time;
        if (record.strategy != strategy) {
            snapshot.pass = 0;
            record.finished = false;
        }
        record.finished |= instance < resumed_at_;
        return record;
    } catch (const std::runtime_error& error) {
        pinned_ = 0;
        file_.refuse(error.what());
    }
}

void Ledger::keep(std::uint64_t instance, const Record& record) {
    Checkpoint::Entry entry{instance, record.finished, pack(record)};
    const std::scoped_lock lock(mutex_);
    Checkpoint::Entry& slot = entries_[instance];
    entry_bytes_ += entry.record.size() - slot.record.size();
    slot = std::move(entry);
    changed_ = true;
    if (instance == head_) mark(instance);
    forget_old_results();
}

void Ledger::mark(std::uint64_t instance) {
    if (instance >= pinned_) return;
    if (instance > resume_.instance && !retry_) {
        const auto before = entries_.find(resume_.instance);
        if (before != entries_.end() && !before->second.finished) retry_ = resume_;
    }
    resume_ = {instance, written_.size(), written_.hash()};
    changed_ = true;
}

void Ledger::forget_old_results() {
    for (auto entry = entries_.lower_bound(forgotten_before_); entry_bytes_ > most_record_bytes &&
                                                               entry != entries_.end() &&
                                                               entry->first < resume_.instance;) {
        forgotten_before_ = entry->first + 1;
        if (!entry->second.finished) {
            ++entry;
            continue;
        }
        entry_bytes_ -= entry->second.record.size();
        entry = entries_.erase(entry);
    }
}

void Ledger::pin(std::uint64_t instance) {
    const std::scoped_lock lock(mutex_);
    pinned_ = std::min(pinned_, instance);
}

void Ledger::end_round() {
    const std::scoped_lock lock(mutex_);
    if (!retry_ || pinned_ != UINT64_MAX) return;
    resume_ = *std::exchange(retry_, std::nullopt);
    changed_ = true;
}

void Ledger::save() {
    try {
        Checkpoint checkpoint{
            saving_.fingerprint, saving_.output_file ? saving_.format : "", {}, {}, {}};
        {
            const std::scoped_lock lock(mutex_);
            if (!std::exchange(changed_, false) || pinned_ == 0) return;
            checkpoint.resume = resume_;
            checkpoint.retry = retry_;
            for (const auto& entry : entries_) checkpoint.entries.push_back(entry.second);
        }
        // The output first: a checkpoint must never claim more of it than the disk holds.
        {
            const std::scoped_lock lock(output_mutex_);
            if (!output_.flush_for_save()) return;
        }
        output_.sync();
        file_.save(checkpoint);
    } catch (const std::exception& error) {
        reporter_.save_failed(fmt::format(
            "{}: cannot save the checkpoint: {}; the last good one stands, and the search goes on",
            file_.name(), error.what()));
        const std::scoped_lock lock(mutex_);
        changed_ = true;
    }
}

void Ledger::write(std::string_view text) {
    const std::scoped_lock output_lock(output_mutex_);
    output_.write(text);
    const std::scoped_lock lock(mutex_);
    written_.add(text);
}

void Ledger::write_result(std::uint64_t instance, std::string_view text) {
    const std::scoped_lock output_lock(output_mutex_);
    output_.write_result(instance, text);
    const std::scoped_lock lock(mutex_);
    mark(instance);
    written_.add(text);
    head_ = instance + 1;
}

void Ledger::flush() {
    const std::scoped_lock lock(output_mutex_);
    output_.flush();
}

}  // namespace bt::run
