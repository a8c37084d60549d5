// A model's own search on one thread, run a slice at a time under a job's limits. It offers the
// solutions that it finds.
#pragma once

#include <bt/abi.h>

#include <cstdint>

#include "host/model/model_search.hpp"
#include "search/job/context.hpp"

namespace bt::search {

class SearchRun {
public:
    struct Plan {
        bool optimises = false;
        std::uint64_t stream = 0;
        const char* name = nullptr;            // for the log, in place of its own
        const bt_shared* own_level = nullptr;  // in place of the job's
    };
    struct Slice {
        host::DiveEvent event = host::DiveEvent::paused;
        Gain ceiling = unlimited;  // on the solutions in its scope that have yet to be offered
        std::uint64_t nodes = 0, work = 0, conflicts = 0;
        double promise = 0;
        bool has_found = false;  // a better solution than the job had
    };

    SearchRun(Context& context, const bt_search_kernel& kernel, const Plan& plan);

    // For one short turn. `ceiling` is one that has been proved.
    Slice run(Gain ceiling);

    // Its caller must tell no one of what it has learnt, for that rests on a solution that a limit
    // has turned away.
    bool was_refused() const { return was_refused_; }
    // False once a call has been cut short.
    bool is_sound() const { return is_sound_; }
    host::ModelSearch& search() { return search_; }

private:
    Slice call(Gain ceiling, std::uint64_t lease);
    void follow_the_best();

    Context& context_;
    Plan plan_;
    bt_search_setup setup_;
    host::ModelSearch search_;
    system::Reservation memory_;
    bool may_end_in_proof_;
    Gain known_best_ = no_gain;
    bool was_refused_ = false;
    bool is_sound_ = true;
};

}  // namespace bt::search
