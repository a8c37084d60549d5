#include "search/model_searches/threaded_search.hpp"

#include <algorithm>
#include <utility>

#include "search/parallel/helper_threads.hpp"

namespace bt::search {

bool ThreadedSearch::is_ready() {
    if (is_done_) return false;
    if (proving_ == nullptr)
        return kernel_.weight != nullptr || context_.incumbent.best() != no_gain;
    // Where all solutions are wanted, it serves only to show that there is none.
    return !enumerates(context_.goal()) ||
           (proving_->role == Role::leader && !context_.incumbent.has_any());
}

void ThreadedSearch::run(std::uint64_t nodes) {
    using namespace std::chrono_literals;
    const std::uint64_t work = work_of_a_node * for_each_thread(context_, nodes);
    std::atomic<bool> is_turn_over = false;
    const auto goes_on = [&] {
        if (context_.is_proved()) context_.stop.set(Stop::proved);
        return !is_turn_over && !is_done_ && !context_.stop.is_set();
    };
    const Gain ceiling = proving_ != nullptr ? proving_->proof.ceiling() : unlimited;
    Stream& own = stream(0);
    HelperThreads helpers(context_);
    try {
        for (std::uint64_t done = 0; done < work && goes_on();) {
            while (helpers.has_room() && wants_more_threads() &&
                   helpers.try_start([&, &its = stream(helpers.size() + 1)] {
                       while (goes_on()) run_slice(its);
                   })) {
            }
            done += 1 + run_slice(own);
            if (context_.meter.elapsed() >
                saved_at_ + std::clamp<Clock::duration>(saved_at_, 50ms, 2s))
                save_clauses();
        }
    } catch (...) {
        context_.stop.fail();
    }
    is_turn_over = true;
    helpers.join();
    if (proving_ != nullptr) note_progress(ceiling);
}

void ThreadedSearch::note_progress(Gain ceiling_before) {
    constexpr double worthwhile_share = 0.3;
    const auto gap_below = [&](Gain ceiling) {
        return static_cast<double>(ceiling) - static_cast<double>(context_.incumbent.best());
    };
    if (context_.incumbent.best() != no_gain && gap_below(ceiling_before) > 0)
        closed_share_ += 1 - gap_below(proving_->proof.ceiling()) / gap_below(ceiling_before);
    has_paid_ = closed_share_ >= worthwhile_share;
    if (has_paid_) closed_share_ = 0;
}

ThreadedSearch::Stream& ThreadedSearch::stream(std::size_t number) {
    if (number == streams_.size()) streams_.emplace_back().number = exchange_.join();
    return streams_[number];
}

bool ThreadedSearch::wants_more_threads() const {
    // To find the first solution in the model's own order, all would do the same.
    return context_.meter.elapsed() >= context_.resources.pacing.alone_for &&
           (context_.goal() == Goal::best || !context_.model.has_fixed_order());
}

void ThreadedSearch::begin(Stream& stream) {
    const Resources& resources = context_.resources;
    const SearchRun::Plan plan{.optimises = context_.goal() == Goal::best,
                               .stream = resources.rank * resources.cores.total() + stream.number};
    host::ModelSearch& search = stream.run.emplace(context_, kernel_, plan).search();
    if (proving_ == nullptr || kernel_.weight != nullptr) return;
    if (!resources.starts.empty() && context_.incumbent.best() == no_gain)
        search.hint(resources.starts.front().values);
    if (const std::string saved = proving_->clauses.load(); !saved.empty()) search.hear(saved);
}

// Returns the work that it did.
std::uint64_t ThreadedSearch::run_slice(Stream& stream) {
    if (!stream.run) begin(stream);
    SearchRun& run = *stream.run;
    // Where all solutions are wanted, the job's ceiling says nothing of those that have been
    // listed.
    const bool has_ceiling =
        proving_ != nullptr && context_.model.is_valued() && !enumerates(context_.goal());
    const SearchRun::Slice slice = run.run(has_ceiling ? proving_->proof.ceiling() : unlimited);
    if (run.was_refused() || slice.event == host::DiveEvent::finished ||
        (slice.event == host::DiveEvent::solution && context_.goal() != Goal::best))
        is_done_ = true;
    if (stream.number == 0) promise_ = slice.promise;
    if (proving_ == nullptr || run.was_refused()) return slice.work;
    if (has_ceiling || slice.ceiling == no_gain) proving_->proof.prove(slice.ceiling);
    if (!is_done_ && exchange_.has_several()) {
        for (const auto& message : exchange_.trade(stream.number, run.search().share(false)))
            run.search().hear(*message);
    }
    return slice.work;
}

// For a later run, if there may be one.
void ThreadedSearch::save_clauses() {
    saved_at_ = context_.meter.elapsed();
    if (proving_ == nullptr || kernel_.weight != nullptr || !context_.resources.may_resume ||
        enumerates(context_.goal()) || is_done_ || context_.is_proved() || streams_.empty())
        return;
    std::optional<SearchRun>& run = streams_.front().run;
    if (!run || !run->is_sound()) return;
    const host::StopScope never_stopped(nullptr);
    if (std::string bytes = run->search().share(true); !bytes.empty())
        proving_->clauses.store(std::move(bytes));
}

void find_optimum(ProvingContext& context, const bt_search_kernel& complete) {
    bt_shared strict{no_gain, 0};
    SearchRun run(context, complete, {.optimises = true, .own_level = &strict});
    for (Gain ceiling = unlimited; !context.is_over() && ceiling != no_gain;) {
        strict.best = std::max(context.incumbent.level(), context.incumbent.best());
        if (ceiling <= strict.best) return;
        ceiling = std::min(ceiling, run.run(ceiling).ceiling);
        if (run.was_refused()) return;
        context.proof.prove(std::max({ceiling, strict.best, context.incumbent.best()}));
    }
}

}  // namespace bt::search
