#include "search/learning/learning_threads.hpp"

#include <algorithm>
#include <atomic>

#include "search/parallel/helper_threads.hpp"

namespace bt::search {

bool LearningThreads::search(std::uint64_t work) {
    using namespace std::chrono_literals;
    std::atomic<bool> is_turn_over = false;
    const auto goes_on = [&](const LearningStream& its) {
        if (its.is_done() || context_.is_over()) is_turn_over = true;
        if (context_.is_proved()) context_.stop.set(Stop::proved);
        return !is_turn_over;
    };
    LearningStream& own = stream(0);
    HelperThreads helpers(context_);
    try {
        for (std::uint64_t done = 0; done < work && goes_on(own);) {
            while (helpers.has_room() && wants_more_threads() &&
                   helpers.try_start([&, &its = stream(helpers.size() + 1)] {
                       while (goes_on(its)) its.take_slice();
                   })) {
            }
            done += 1 + own.take_slice();
            if (context_.meter.elapsed() >
                saved_at_ + std::clamp<Clock::duration>(saved_at_, 50ms, 2s))
                save_knowledge();
        }
        is_turn_over = true;
    } catch (...) {
        context_.stop.fail();
    }
    helpers.join();
    return std::ranges::none_of(streams_, &LearningStream::is_done);
}

void LearningThreads::save_knowledge() {
    saved_at_ = context_.meter.elapsed();
    if (context_.resources.may_resume && !enumerates(context_.goal()) && !streams_.empty() &&
        !context_.is_proved())
        streams_.front().save_knowledge();
}

LearningStream& LearningThreads::stream(std::size_t number) {
    if (number == streams_.size()) streams_.emplace_back(context_, exchange_, mix_);
    return streams_[number];
}

bool LearningThreads::wants_more_threads() const {
    const host::Model& model = context_.model;
    // To find the first solution in the model's own order, all would do the same.
    return context_.meter.elapsed() >= context_.resources.pacing.alone_for &&
           (context_.goal() == Goal::best || !model.follows_branching());
}

}  // namespace bt::search
