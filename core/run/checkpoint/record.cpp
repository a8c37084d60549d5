#include "run/checkpoint/record.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bt::run {

std::optional<Record> record_of(search::Job& job, std::string_view strategy,
                                Clock::duration longest_wait) {
    std::optional<search::Snapshot> snapshot = job.snapshot(longest_wait);
    if (!snapshot || snapshot->summary.failure || snapshot->summary.stop == Stop::failure)
        return std::nullopt;
    const bt_model_type& type = job.model().type();
    return Record{{type.name, type.version}, {std::string(strategy)}, false, std::move(*snapshot)};
}

bool Record::is_settled() const {
    const search::JobSummary& summary = snapshot.summary;
    return finished &&
           (summary.stop == Stop::found || summary.ceiling <= gains::cut_level(summary.level));
}

void require_fit(const Record& record, const host::Model& model) {
    if (record.model.name != model.type().name) {
        throw host::UserFailure(
            fmt::format("it was saved under model {}, and the plugin now uses {}",
                        record.model.name, model.type().name));
    }
    const std::uint64_t origins = model.origin_count();
    const auto fits = [&](const search::Task& task) {
        const host::Work& work = task.work;
        if (task.of_origins) return work.from < work.to && work.to <= origins;
        return !model.has_starts() || (work.base_depth() != 0 && work.path.front() < origins);
    };
    if (!std::ranges::all_of(record.snapshot.frontier, fits))
        throw host::UserFailure("it names a start that the plugin's model does not have");
}

}  // namespace bt::run
