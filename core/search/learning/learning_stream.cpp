#include "search/learning/learning_stream.hpp"

#include <algorithm>

namespace bt::search {

std::uint64_t LearningStream::take_slice() {
    const std::uint64_t slice = work_of_a_node * context_.resources.pacing.short_turn;
    const double share = share_of_neighbourhoods();
    const bool is_near = share == 1 || (share != 0 && near_credit_ > 0);
    const std::uint64_t work = is_near ? search_neighbourhoods(slice) : search_whole(slice);
    near_credit_ += (share - (is_near ? 1 : 0)) * static_cast<double>(work);
    return work;
}

double LearningStream::share_of_neighbourhoods() const {
    if (mix_ == LearningMix::whole || context_.incumbent.best() == no_gain) return 0;
    if (mix_ == LearningMix::neighbourhoods) return 1;
    // An easy model is proved before another learner would have been set up.
    if (whole_work_ <
        25 * work_of_a_node * static_cast<double>(context_.resources.pacing.short_turn))
        return 0;
    // Up to half of the work, and down to a twentieth once they have long found nothing.
    const double patience = 1e7 + near_work_at_last_find_;
    const double fruitless = near_work_ - near_work_at_last_find_;
    return std::max(0.05, 0.5 * std::min(1.0, patience / (1 + fruitless)));
}

// Each thread of each rank has its own settings.
std::uint64_t LearningStream::stream() const {
    return context_.resources.rank * context_.resources.cores.total() + number_;
}

void LearningStream::begin_whole() {
    whole_.emplace(context_, LearnerRun::Plan{LearnerRun::Scope::whole,
                                              context_.goal() == Goal::best, stream(), "learning"});
    const std::span<const StartingPoint> starts = context_.resources.starts;
    if (!starts.empty() && context_.incumbent.best() == no_gain)
        whole_->learner().hint(starts.front().values);
    if (const std::string saved = context_.knowledge.load(); !saved.empty())
        whole_->learner().hear(saved);
}

std::uint64_t LearningStream::search_whole(std::uint64_t work) {
    if (!whole_) begin_whole();
    // There the job's ceiling says nothing of the solutions that have been listed.
    const bool lists = enumerates(context_.goal());
    const bool has_ceiling = context_.model.is_valued() && !lists;
    const LearnerRun::Slice slice =
        whole_->run(work, has_ceiling ? context_.proof.ceiling() : unlimited);
    whole_work_ += static_cast<double>(slice.work);
    is_done_ = whole_->was_refused() || slice.event == host::DiveEvent::finished ||
               (slice.event == host::DiveEvent::solution && context_.goal() != Goal::best);
    if (whole_->was_refused()) return slice.work;
    if (has_ceiling || slice.ceiling == no_gain) context_.proof.prove(slice.ceiling);
    if (!is_done_ && exchange_.has_several()) {
        host::Learner& learner = whole_->learner();
        for (const auto& message : exchange_.trade(number_, learner.share(false)))
            learner.hear(*message);
    }
    return slice.work;
}

std::uint64_t LearningStream::search_neighbourhoods(std::uint64_t work) {
    if (!near_) {
        near_.emplace(context_, LearnerRun::Plan{LearnerRun::Scope::neighbourhoods, true, stream(),
                                                 "a neighbourhood"});
    }
    const LearnerRun::Slice slice = near_->run(work, unlimited);
    near_work_ += static_cast<double>(slice.work);
    if (slice.event == host::DiveEvent::solution) near_work_at_last_find_ = near_work_;
    if (slice.event == host::DiveEvent::finished) {
        is_done_ = mix_ == LearningMix::neighbourhoods;
        mix_ = LearningMix::whole;
    }
    return slice.work;
}

void LearningStream::save_knowledge() {
    if (!whole_ || !whole_->is_sound() || is_done_ || whole_->was_refused()) return;
    const host::StopScope never_stopped(nullptr);
    if (std::string bytes = whole_->learner().share(true); !bytes.empty())
        context_.knowledge.store(std::move(bytes));
}

}  // namespace bt::search
