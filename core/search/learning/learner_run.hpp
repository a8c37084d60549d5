// One learner, run a slice at a time under a job's limits. It offers the solutions that it finds.
#pragma once

#include <bt/abi.h>

#include <cstdint>

#include "host/model/learner.hpp"
#include "search/job/context.hpp"

namespace bt::search {

// The units of a learner's work that take as long as a node of a plugin with a small state.
inline constexpr std::uint64_t work_of_a_node = 40;

class LearnerRun {
public:
    enum class Scope : std::uint8_t { whole = BT_LEARN_WHOLE, neighbourhoods };
    struct Plan {
        Scope scope = Scope::whole;
        bool optimises = false;
        std::uint64_t stream = 0;
        const char* name = nullptr;            // for the log
        const bt_shared* own_level = nullptr;  // in place of the job's
    };
    struct Slice {
        host::DiveEvent event = host::DiveEvent::paused;
        Gain ceiling = unlimited;  // on the solutions in its scope that have yet to be offered
        std::uint64_t work = 0, conflicts = 0;
    };

    LearnerRun(Context& context, const Plan& plan);

    // `ceiling` is one that has been proved.
    Slice run(std::uint64_t work, Gain ceiling);

    // Its caller must tell no one of what it has learnt, for that rests on a solution that a limit
    // has turned away.
    bool was_refused() const { return was_refused_; }
    // False once a call has been cut short.
    bool is_sound() const { return is_sound_; }
    host::Learner& learner() { return learner_; }

private:
    Slice call(std::uint64_t work, Gain ceiling, std::uint64_t lease);
    void follow_the_best();

    Context& context_;
    Plan plan_;
    bt_learner_setup setup_;
    host::Learner learner_;
    system::Reservation memory_;
    Gain known_best_ = no_gain;
    bool was_refused_ = false;
    bool is_sound_ = true;
};

}  // namespace bt::search
