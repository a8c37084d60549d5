#include "search/model_searches/threaded_search.hpp"

#include <algorithm>
#include <utility>

namespace bt::search {

bool ThreadedSearch::is_ready() {
    if (is_done_) return false;
    if (proving_ == nullptr)
        return kernel_.weight != nullptr || context_.incumbent.best() != no_gain;
    // Where all solutions are wanted, it serves only to show that there is none.
    return !enumerates(context_.goal()) ||
           (proving_->role == Role::leader && !context_.incumbent.has_any());
}

// To find the first solution in the model's own order, all would do the same.
std::size_t ThreadedSearch::most_streams() const {
    return context_.goal() == Goal::best || !context_.model.has_fixed_order() ? streams_.size() : 1;
}

Turn ThreadedSearch::run_stream(std::size_t number, std::uint64_t nodes,
                                const std::atomic<bool>& is_cut_short) {
    using namespace std::chrono_literals;
    constexpr double worthwhile_share = 0.3;
    Stream& stream = streams_[number];
    const auto first_ceiling = static_cast<double>(proved_ceiling());
    double fall = 0;  // of the ceiling, by its own work
    Turn turn;
    for (std::uint64_t slices = 0; turn.work + slices < work_of_a_node * (nodes + 1); ++slices) {
        if (context_.is_proved()) context_.stop.set(Stop::proved);
        if (is_cut_short || is_done_ || context_.stop.is_set()) break;
        if (!stream.run) begin(number);
        const Gain ceiling = proved_ceiling();
        const SearchRun::Slice slice = run_slice(stream, ceiling);
        fall +=
            static_cast<double>(ceiling) - static_cast<double>(std::min(ceiling, slice.ceiling));
        turn.nodes += slice.nodes;
        turn.work += slice.work;
        turn.has_found |= slice.has_found;
        if (number != 0) continue;
        promise_ = slice.promise;
        if (context_.meter.elapsed() > saved_at_ + std::clamp<Clock::duration>(saved_at_, 50ms, 2s))
            save_clauses();
    }
    const Gain best = context_.incumbent.best();
    if (const double gap = first_ceiling - static_cast<double>(best);
        proving_ != nullptr && best != no_gain && gap > 0)
        stream.closed_share += fall / gap;
    turn.has_paid = stream.closed_share >= worthwhile_share;
    if (turn.has_paid) stream.closed_share = 0;
    return turn;
}

// Where all solutions are wanted, the job's ceiling says nothing of those that have been listed.
bool ThreadedSearch::has_ceiling() const {
    return proving_ != nullptr && context_.model.is_valued() && !enumerates(context_.goal());
}

void ThreadedSearch::begin(std::size_t number) {
    const Resources& resources = context_.resources;
    const SearchRun::Plan plan{.optimises = context_.goal() == Goal::best,
                               .stream = resources.rank * resources.cores.total() + number};
    streams_[number].inbox = exchange_.join();
    host::ModelSearch& search = streams_[number].run.emplace(context_, kernel_, plan).search();
    if (proving_ == nullptr || kernel_.weight != nullptr) return;
    if (!resources.starts.empty() && context_.incumbent.best() == no_gain)
        search.hint(resources.starts.front().values);
    if (const std::string saved = proving_->clauses.load(); !saved.empty()) search.hear(saved);
}

SearchRun::Slice ThreadedSearch::run_slice(Stream& stream, Gain ceiling) {
    SearchRun& run = *stream.run;
    const SearchRun::Slice slice = run.run(ceiling);
    if (run.was_refused() || slice.event == host::DiveEvent::finished ||
        (slice.event == host::DiveEvent::solution && context_.goal() != Goal::best))
        is_done_ = true;
    if (proving_ == nullptr || run.was_refused()) return slice;
    if (has_ceiling() || slice.ceiling == no_gain) proving_->proof.prove(slice.ceiling);
    if (!is_done_ && exchange_.has_several()) {
        for (const auto& message : exchange_.trade(stream.inbox, run.search().share(false)))
            run.search().hear(*message);
    }
    return slice;
}

// For a later run, if there may be one.
void ThreadedSearch::save_clauses() {
    saved_at_ = context_.meter.elapsed();
    if (proving_ == nullptr || kernel_.weight != nullptr || !context_.resources.may_resume ||
        enumerates(context_.goal()) || is_done_ || context_.is_proved())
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
