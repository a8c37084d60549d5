#include <algorithm>

#include "run/checkpoint/checkpoint_file.hpp"
#include "run/checkpoint/record.hpp"

namespace bt::run {

void migrate_from_format_1(Checkpoint& checkpoint) {
    bool has_unproved_result = false;
    for (Checkpoint::Entry& entry : checkpoint.entries) {
        auto record = unpack<Record>(entry.record, 1);
        // These had no options, so it is known that none was set.
        for (const char* name : {"auto", "dfs", "memoized", "discrepancy"}) {
            if (record.method.strategy == name) record.method.options = "";
        }
        record.snapshot.summary.level = record.snapshot.summary.best;
        entry.settled = record.is_settled();
        has_unproved_result |= record.finished && !entry.settled;
        if (std::ranges::find(checkpoint.models, record.model) == checkpoint.models.end())
            checkpoint.models.push_back(record.model);
        if (!entry.settled) {
            const bool agrees =
                checkpoint.method.strategy.empty() || checkpoint.method == record.method;
            checkpoint.method = agrees ? record.method : Method{"several"};
        }
        entry.record = pack(record);
    }
    // Format 1 did not mark where in the output a finished result is, so the output begins again.
    checkpoint.resume.unproved = has_unproved_result ? OutputPosition{} : checkpoint.resume.retry;
}

}  // namespace bt::run
