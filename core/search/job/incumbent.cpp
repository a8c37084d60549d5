#include "search/job/incumbent.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/model/replay.hpp"

namespace bt::search {

Gain level_below(Decimal value, const host::Model& model) {
    __extension__ using Wide = __int128;
    const auto unit = [](int places) {
        return Wide{Decimal{1, places}.with_places(Decimal::max_places).value_or(1)};
    };
    const Wide wanted = (model.minimizes() ? -1 : 1) * Wide{value.digits} * unit(value.places);
    const Wide step = unit(model.value_of(0).places);
    const Wide least = wanted / step + (wanted % step > 0 ? 1 : 0);
    return static_cast<Gain>(std::clamp<Wide>(least - 1, no_gain, unlimited));
}

double relative_gap(Gain best, Gain ceiling) {
    if (ceiling <= best) return 0;
    const auto low = static_cast<long double>(best);
    return static_cast<double>((static_cast<long double>(ceiling) - low) / std::abs(low));
}

Incumbent::Incumbent(const host::Model& model, const Resources& resources, bt_shared& shared,
                     StopFlag& stop, Listener& listener, const Stopwatch& stopwatch)
    : model_(model),
      limits_(resources.limits),
      shared_(shared),
      stop_(stop),
      listener_(listener),
      stopwatch_(stopwatch) {
    if (resources.keep) kept_.emplace(*resources.keep, resources.memory);
    if (resources.cutoff) raise_level(level_below(*resources.cutoff, model));
}

std::optional<ValuedPath> Incumbent::solution() const {
    const std::scoped_lock lock(mutex_);
    if (!findings_.solution) return std::nullopt;
    return ValuedPath{*findings_.solution, findings_.best};
}

Gain Incumbent::best() const {
    const std::scoped_lock lock(mutex_);
    return findings_.best;
}

bool Incumbent::has_any() const {
    const std::scoped_lock lock(mutex_);
    return findings_.count != 0;
}

bool Incumbent::offer_state(const void* state, Path path, Gain gain) {
    return offer(model_.has_assignments() ? host::assignment_of(model_, state) : std::move(path),
                 gain);
}

bool Incumbent::offer(Path path, Gain gain, const char* finder) {
    if (model_.has_assignments() && !host::is_assignment(path)) {
        const host::StopScope never_stopped(nullptr);
        path = host::Replay(model_, std::move(path)).path();
    }
    const Goal goal = model_.goal();
    std::uint64_t turn = 0;
    {
        const std::scoped_lock lock(mutex_);
        if (model_.is_valued() && gain <= level()) return true;
        if (closed_) {
            findings_.turned_away = std::max(findings_.turned_away, gain);
            return false;
        }
        if (kept_ && !kept_->add({path, gain})) return true;
        if (kept_) raise_level(kept_->level());
        if (kept_) estimate_time_to_show(path);
        if (!enumerates(goal)) listener_.accepted(path, gain);
        if (!enumerates(goal) && findings_.solution && gain <= findings_.best) return true;
        if (!enumerates(goal)) {
            findings_.solution = path;
            findings_.best = gain;
            findings_.time_to_best = stopwatch_.total();
            take_best(gain);
        }
        if (goal == Goal::best)
            listener_.improved(gain, findings_.time_to_best,
                               finder != nullptr ? finder : finder_.load());
        findings_.count += 1;
        check_limits();
        turn = turns_++;
    }
    // The listener replays the solution, and a stop must not cut that short.
    const host::StopScope never_stopped(nullptr);
    if (!enumerates(goal)) listener_.kept(turn, path);
    if (goal == Goal::all) listener_.listed(std::move(path), gain);
    return true;
}

// To copy, print and free a kept solution took six to twelve times as long as to replay it, on a
// job shop with a million ties.
void Incumbent::estimate_time_to_show(const Path& sample) {
    constexpr std::size_t worth_timing = 1000;
    constexpr int replays = 12;
    if (kept_->size() >= worth_timing && time_to_show_one_ == Clock::duration{}) {
        const host::StopScope never_stopped(nullptr);
        Clock::duration least = Clock::duration::max();
        for (int round = 0; round < 3; ++round) {
            const Clock::time_point start = Clock::now();
            for (int replay = 0; replay < replays; ++replay)
                const host::Replay solution(model_, sample);
            least = std::min(least, Clock::now() - start);
        }
        time_to_show_one_ = least;
    }
    time_to_show_ = static_cast<std::int64_t>(kept_->size()) * time_to_show_one_;
}

void Incumbent::raise_level(Gain level) {
    if (level > this->level()) __atomic_store_n(&shared_.best, level, __ATOMIC_RELAXED);
}

void Incumbent::take_best(Gain gain) {
    if (model_.goal() == Goal::first) {
        closed_ = true;
        stop_.override(Stop::found);
        return;
    }
    if (!kept_) raise_level(gain);
    if (limits_.target && gain > level_below(*limits_.target, model_)) stop_.set(Stop::target);
}

void Incumbent::check_limits() {
    if (limits_.solutions && findings_.count.clamped() >= *limits_.solutions &&
        model_.goal() != Goal::first) {
        closed_ = true;
        stop_.override(Stop::solutions);  // whatever else stopped it, the count is now cut short
    }
    const Gain best = findings_.best;
    if (limits_.gap && model_.goal() == Goal::best && best != no_gain && ceiling_ != unlimited &&
        ceiling_ > best && relative_gap(best, ceiling_) <= *limits_.gap) {
        stop_.set(Stop::gap);
    }
}

std::uint64_t Incumbent::count_wanted(std::uint64_t weight) const {
    if (!limits_.solutions || weight == 0) return UINT64_MAX;
    const std::scoped_lock lock(mutex_);
    const std::uint64_t left =
        *limits_.solutions - std::min(*limits_.solutions, findings_.count.clamped());
    return left / weight + (left % weight != 0 ? 1 : 0);
}

Incumbent::Findings Incumbent::findings() const {
    const std::scoped_lock lock(mutex_);
    Findings findings = findings_;
    findings.level = level();
    if (kept_) findings.kept = kept_->best_first();
    return findings;
}

void Incumbent::resume(Findings findings) {
    const std::scoped_lock lock(mutex_);
    if (kept_) {
        for (const ValuedPath& solution : std::exchange(findings.kept, {})) kept_->add(solution);
        raise_level(kept_->level());
    }
    findings_ = std::move(findings);
    if (findings_.solution) take_best(findings_.best);
    check_limits();
}

void Incumbent::hear_of(Gain level, std::optional<ValuedPath> solution) {
    const std::scoped_lock lock(mutex_);
    raise_level(level);
    if (!solution || solution->gain <= findings_.best) return;
    findings_.solution = std::move(solution->path);
    findings_.best = solution->gain;
}

void Incumbent::add_count(const Count& count) {
    const std::scoped_lock lock(mutex_);
    findings_.count += count;
    check_limits();
}

Count Incumbent::take_count() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(findings_.count, {});
}

void Incumbent::meet_ceiling(Gain ceiling) {
    const std::scoped_lock lock(mutex_);
    ceiling_ = ceiling;
    if (model_.goal() == Goal::best) {
        listener_.bounded(std::max({ceiling, findings_.best, findings_.turned_away}),
                          stopwatch_.total());
    }
    check_limits();
}

}  // namespace bt::search
