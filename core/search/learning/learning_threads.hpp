// Learners on as many threads as are free. They last from one turn to the next.
#pragma once

#include <cstdint>
#include <deque>

#include "search/learning/learning_stream.hpp"

namespace bt::search {

class LearningThreads {
public:
    LearningThreads(ProvingContext& context, LearningMix mix) : context_(context), mix_(mix) {}

    // Until the first thread has done this much work. False when more would be of no use.
    bool search(std::uint64_t work);
    // Keeps what has been learnt for a later run, if there may be one.
    void save_knowledge();

private:
    LearningStream& stream(std::size_t number);
    bool wants_more_threads() const;

    ProvingContext& context_;
    LearningMix mix_;
    ClauseExchange exchange_;
    std::deque<LearningStream> streams_;
    Clock::duration saved_at_{};
};

}  // namespace bt::search
