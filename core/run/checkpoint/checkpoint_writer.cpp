#include "run/checkpoint/checkpoint_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace bt::run {
namespace {

// Format 1 has no hashes to tell by.
bool has_other_choices(const Record& record, const host::Model& model) {
    return record.plugin_hash != 0 &&
           (record.choices_hash == 0 ||
            record.choices_hash != hash_of_choices(model, record.snapshot));
}

// Gives the record of a model that the plugin no longer has to this one. False if that has another
// tree, in which the record's paths mean nothing.
bool hand_over(Record& record, const host::Model& model) {
    const ModelVersion old = std::exchange(record.model, {model.type().name, model.type().version});
    return model.answers_to(old.name) && old.version == record.model.version &&
           !has_other_choices(record, model);
}

}  // namespace

CheckpointWriter::CheckpointWriter(const Request& request, ResumableSink& output,
                                   Reporter& reporter)
    : saving_(*request.saving),
      plugin_(request.plugin),
      goal_(request.model.goal_without_objective == Goal::all ? Goal::all : request.goal()),
      method_(method_of(request.strategy, request.options)),
      output_(output),
      reporter_(reporter),
      file_(saving_.file) {
    if (std::optional<Checkpoint> checkpoint = file_.load()) {
        if (const auto different = difference(checkpoint->fingerprint, saving_.fingerprint))
            file_.refuse("it is another run's: " + *different);
        if (checkpoint->plugin_hash != saving_.plugin_hash) {
            // A shipped plugin may drop a model. `recall` decides what becomes of its work.
            std::erase_if(checkpoint->models, [&](const ModelVersion& model) {
                return saving_.is_shipped && type_of(model, plugin_) == nullptr;
            });
            if (const auto reason = why_not_vouched_for(checkpoint->models, request.plugin);
                reason && checkpoint->plugin_hash != 0)
                distrust("the plugin has changed, and " + *reason);
            rewind_past_doubts(*checkpoint, request);
        }
        resume_from(std::move(*checkpoint));
        has_file_ = true;
    }
    on_disk_ = resume_;
}

Trust CheckpointWriter::trust_in(const Record& record, const bt_model_type& type) const {
    if (record.plugin_hash == saving_.plugin_hash) return Trust::work;
    // Its open work is in the engine's numbers, which no author can vouch for.
    if (type.branching != nullptr)
        return declares_version(type) || saving_.trusts_plugin ? Trust::results : Trust::solutions;
    // Format 1 has no hashes, by which any other change would have been refused.
    return record.plugin_hash != 0 || saving_.is_shipped || saving_.trusts_plugin ? Trust::work
                                                                                  : Trust::results;
}

// The output cannot be kept past a result that is searched again, nor past the solutions that an
// instance will list a second time. Neither has a mark of its own, so the output starts again.
void CheckpointWriter::rewind_past_doubts(Checkpoint& checkpoint, const Request& request) {
    bool rewinds = false;
    bool lists_again = false;
    for (const Checkpoint::Entry& entry : checkpoint.entries) {
        Record record;
        try {
            record = unpack<Record>(entry.record);
        } catch (const Malformed& malformed) {
            file_.refuse(malformed.what());
        }
        const bt_model_type* type = type_of(record.model, request.plugin);
        const Trust trust = type == nullptr ? Trust::solutions : trust_in(record, *type);
        if (trust == Trust::work || (trust == Trust::results && entry.settled)) continue;
        rewinds |= trust == Trust::solutions;
        lists_again |= goal_ == Goal::all &&
                       (request.model.goal || type == nullptr || type->sense == BT_SENSE_NONE);
    }
    if (lists_again) {
        const bool has_listed = saving_.output_file && exists(*saving_.output_file);
        give_up_saved_work(has_listed ? ", and the output as " + copy_beside(*saving_.output_file)
                                      : "");
        checkpoint.entries.clear();
    }
    if (rewinds || lists_again) checkpoint.resume = {};
}

void CheckpointWriter::give_up_saved_work(const std::string& also_kept) {
    if (has_given_up_work_) return;
    const std::string copy = copy_beside(file_.name());
    has_given_up_work_ = true;
    reporter_.warn(fmt::format(
        "{}: some of the saved work may mean something else to this build of the plugin, so it is "
        "searched again; the checkpoint as it was is kept as {}{}",
        file_.name(), copy, also_kept));
}

void CheckpointWriter::distrust(const std::string& reason) {
    if (!saving_.trusts_plugin) {
        state_ = FileState::refused;
        file_.refuse(reason +
                     " (checkpoint.trust_plugin resumes it anyway, at the risk of a false result)");
    }
    if (!std::exchange(has_warned_, true))
        reporter_.warn(
            fmt::format("{}: {}; going on, as checkpoint.trust_plugin asks", file_.name(), reason));
}

void CheckpointWriter::resume_from(Checkpoint checkpoint) {
    models_ = std::move(checkpoint.models);
    resume_ = checkpoint.resume;
    if (checkpoint.method != method_ && resume_.unproved) resume_.go_to(*resume_.unproved);
    const OutputPosition position = resume_.position;
    resumed_at_ = position.instance;
    for (Checkpoint::Entry& entry : checkpoint.entries) {
        // Under `all`, a later instance has listed solutions past the position.
        if (goal_ != Goal::all || entry.instance <= resumed_at_) records_.put(std::move(entry));
    }
    // A position on standard output says nothing of a file, even if it is at the very start.
    const bool same_kind = saving_.output_file && checkpoint.file_format == saving_.format;
    if (same_kind) written_ = Digest(*saving_.output_file, position.bytes);

    if (same_kind && written_.size() == position.bytes && written_.hash() == position.hash) {
        output_.go_on_from(position.bytes);
        first_instance_ = resumed_at_;
    } else if (saving_.output_file && goal_ == Goal::all) {
        file_.refuse(
            fmt::format("'{}' does not hold the solutions that were listed before, in this format",
                        saving_.output_file->string()));
    } else {
        // The output starts again, with the earlier results. Any that are not on record are solved
        // again, and marks are set again as they are written.
        written_ = {};
        resume_ = {position};
    }
    first_without_result_ = first_instance_;
    reporter_.advise(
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
        return entry == nullptr ? "" : unpack<Record>(entry->record).model.name;
    } catch (const Malformed&) {
        return "";  // `recall` will refuse it
    }
}

std::optional<Record> CheckpointWriter::find(std::uint64_t instance) {
    const std::scoped_lock lock(mutex_);
    const Checkpoint::Entry* entry = records_.find(instance);
    return entry == nullptr ? std::nullopt : std::optional(unpack<Record>(entry->record));
}

std::optional<Record> CheckpointWriter::recall(std::uint64_t instance, host::Model& model) {
    std::optional<Record> record;
    bool has_same_tree = true;
    try {
        record = find(instance);
        if (!record) return std::nullopt;
        if (type_of(record->model, plugin_) == nullptr) has_same_tree = hand_over(*record, model);
        if (has_same_tree) require_fit(*record, model);
    } catch (const std::runtime_error& error) {
        const std::scoped_lock lock(mutex_);
        state_ = FileState::refused;
        file_.refuse(error.what());
    }
    search::Snapshot& snapshot = record->snapshot;
    Trust trust = has_same_tree ? trust_in(*record, model.type()) : Trust::solutions;
    if (!return_to_stage(snapshot, trust, model)) trust = Trust::solutions;
    const bool is_other_build = record->plugin_hash != saving_.plugin_hash;
    const bool choices_differ =
        is_other_build && has_same_tree && has_other_choices(*record, model);
    if (model.has_own_branching() && trust == Trust::results && !choices_differ)
        trust = Trust::work;
    const bool is_whole =
        (trust == Trust::work && !(is_other_build && model.has_own_branching())) ||
        salvage(*record, trust, model);
    const std::scoped_lock lock(mutex_);
    if (record->model.version != model.type().version)
        distrust(
            fmt::format("it was saved under model {} version {}, and the plugin now has version {}",
                        record->model.name, record->model.version, model.type().version));
    if (choices_differ && !model.has_own_branching())
        distrust("the plugin has changed, and no longer gives the same choices on the saved paths");

    if (!is_whole) give_up_saved_work();
    snapshot.earlier += std::exchange(snapshot.summary.statistics, {});
    snapshot.earlier_time += snapshot.summary.time;
    if (record->method.strategy != method_.strategy) snapshot.pass = 0;
    if (record->method == method_ && is_whole) {
        record->finished |= instance < resumed_at_ || saving_.results_stand;
    } else if (!record->is_settled()) {
        record->finished = false;
    }
    return record;
}

void CheckpointWriter::keep_findings(std::uint64_t instance, const search::Job& job) {
    const bt_model_type& type = job.model().type();
    Record record;
    record.model = {type.name, type.version};
    record.snapshot.summary = job.summary();
    record.snapshot.stage = job.model().stage();
    record.snapshot.frontier = search::whole_tree(job.model());
    if (record.snapshot.summary.failure) return;
    if (std::optional<Record> last = find(instance); last &&
                                                     last->plugin_hash == saving_.plugin_hash &&
                                                     last->snapshot.stage == record.snapshot.stage)
        record.snapshot.frontier = std::move(last->snapshot.frontier);
    keep(instance, std::move(record), job.model());
}

void CheckpointWriter::keep(std::uint64_t instance, Record record, const host::Model& model) {
    record.method = method_;
    record.plugin_hash = saving_.plugin_hash;
    record.choices_hash = hash_of_choices(model, record.snapshot);
    Checkpoint::Entry entry{instance, record.finished, record.is_settled(), pack(record)};
    const std::scoped_lock lock(mutex_);
    records_.put(std::move(entry));
    if (std::ranges::find(models_, record.model) == models_.end()) models_.push_back(record.model);
    changed();
    if (instance == first_without_result_) mark(instance);
    // Only a file has the earlier results without them.
    if (saving_.output_file) records_.trim(resume_.position.instance);
}

void CheckpointWriter::changed() {
    if (state_ == FileState::current) state_ = FileState::outdated;
}

void CheckpointWriter::mark(std::uint64_t instance) {
    if (redo_from_ && instance >= *redo_from_) return;
    const Checkpoint::Entry* left = records_.find(resume_.position.instance);
    if (left != nullptr && instance > left->instance) resume_.pass(left->finished, left->settled);
    resume_.go_to({instance, written_.size(), written_.hash()});
    changed();
}

void CheckpointWriter::redo_from(std::uint64_t instance) {
    const std::scoped_lock lock(mutex_);
    redo_from_ = std::min(instance, redo_from_.value_or(instance));
}

void CheckpointWriter::end_round() {
    const std::scoped_lock lock(mutex_);
    if (!resume_.retry || redo_from_) return;
    resume_.go_to(*resume_.retry);
    changed();
}

void CheckpointWriter::save() {
    const std::scoped_lock one_at_a_time(saving_mutex_);
    try {
        write_file();
    } catch (const std::exception& error) {
        const std::scoped_lock lock(mutex_);
        changed();
        throw host::UserFailure(
            fmt::format("{}: cannot save the checkpoint: {}; {}", file_.name(), error.what(),
                        has_file_ ? "the last good one stands" : "nothing has been saved"));
    }
}

void CheckpointWriter::write_file() {
    Checkpoint checkpoint{saving_.fingerprint, saving_.output_file ? saving_.format : ""};
    {
        const std::scoped_lock lock(mutex_);
        if (state_ != FileState::outdated) return;
        state_ = FileState::current;
        checkpoint.resume = resume_;
        checkpoint.entries = records_.all();
        checkpoint.models = models_;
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
        checkpoint.resume = on_disk_;
    }
    checkpoint.method = method_;
    checkpoint.plugin_hash = saving_.plugin_hash;
    file_.save(checkpoint);
    on_disk_ = checkpoint.resume;
    has_file_ = true;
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
