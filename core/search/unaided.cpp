#include "search/unaided.hpp"

#include "host/kernels.hpp"

namespace bt::search {
namespace {

void search_unaided(Job& job, const Parameters& /*options*/) {
    const host::Model& model = job.model();
    if (model.complete(model.origin(0).state.get())) return;
    const bt_shared nothing_to_beat{no_gain, 0};
    host::Dive dive(model, nothing_to_beat, nullptr, false);
    dive.begin({});
    while (!job.stopped()) {
        auto tally = host::sized<bt_tally>();
        const host::DiveEvent event =
            dive.run({sizeof(bt_budget), 256, UINT64_MAX, UINT64_MAX}, tally);
        if (event == host::DiveEvent::solution && tally.gain > job.best())
            job.offer(dive.path(), tally.gain);
        job.record(statistics_of(tally));
        if (event == host::DiveEvent::finished) return;
    }
}

}  // namespace

const Strategy unaided{
    .name = "a search with no bound, key or dominance",
    .summary = "",
    .options = {},
    .enumerates = false,
    .threaded = false,
    .dives = false,
    .search = search_unaided,
};

}  // namespace bt::search
