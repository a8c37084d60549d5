// One thread's learners: one that searches the whole model, and one that searches neighbourhoods of
// the best solution. They share the work by what is paying.
#pragma once

#include <cstdint>
#include <optional>

#include "search/learning/clause_exchange.hpp"
#include "search/learning/learner_run.hpp"

namespace bt::search {

enum class LearningMix : std::uint8_t {
    whole,
    both,
    neighbourhoods,  // once there is a solution
};

class LearningStream {
public:
    LearningStream(ProvingContext& context, ClauseExchange& exchange, LearningMix mix)
        : context_(context), exchange_(exchange), mix_(mix), number_(exchange.join()) {}

    // Returns the work that it did.
    std::uint64_t take_slice();
    void save_knowledge();

    // More work would be of no use.
    bool is_done() const { return is_done_; }

private:
    double share_of_neighbourhoods() const;
    std::uint64_t search_whole(std::uint64_t work);
    std::uint64_t search_neighbourhoods(std::uint64_t work);
    void begin_whole();
    std::uint64_t stream() const;

    ProvingContext& context_;
    ClauseExchange& exchange_;
    LearningMix mix_;
    std::size_t number_;
    std::optional<LearnerRun> whole_, near_;
    bool is_done_ = false;
    double whole_work_ = 0;
    double near_work_ = 0, near_work_at_last_find_ = 0;
    double near_credit_ = 0;  // work that the neighbourhoods are owed
};

}  // namespace bt::search
