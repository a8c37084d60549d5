#include "search/job/incumbent.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bt::search {
namespace {

bool reaches(Decimal value, Decimal target, bool minimize) {
    __extension__ using Wide = __int128;
    const auto widen = [](Decimal number) {
        return Wide{number.digits} *
               Decimal{1, number.places}.with_places(Decimal::max_places).value_or(1);
    };
    return minimize ? widen(value) <= widen(target) : widen(value) >= widen(target);
}

}  // namespace

double relative_gap(Gain best, Gain ceiling) {
    if (ceiling <= best) return 0;
    const auto low = static_cast<long double>(best);
    return static_cast<double>((static_cast<long double>(ceiling) - low) / std::abs(low));
}

Incumbent::Incumbent(const host::Model& model, const Limits& limits, bt_shared& shared,
                     StopFlag& stop, Listener& listener, const Stopwatch& stopwatch)
    : model_(model),
      limits_(limits),
      shared_(shared),
      stop_(stop),
      listener_(listener),
      stopwatch_(stopwatch) {}

bool Incumbent::offer(Path path, Gain gain) {
    const Goal goal = model_.goal();
    std::uint64_t turn = 0;
    {
        const std::scoped_lock lock(mutex_);
        if (goal == Goal::best && gain <= best()) return true;
        if (closed_) {
            findings_.turned_away = std::max(findings_.turned_away, gain);
            return false;
        }
        if (goal != Goal::all) {
            findings_.solution = path;
            findings_.best = gain;
            findings_.time_to_best = stopwatch_.total();
            take_best(gain);
        }
        if (goal == Goal::best) listener_.improved(gain, findings_.time_to_best);
        findings_.count += 1;
        check_limits();
        turn = turns_++;
    }
    // The listener replays the solution, and a stop must not cut that short.
    const host::StopScope never_stopped(nullptr);
    goal == Goal::all ? listener_.listed(std::move(path)) : listener_.kept(turn, path);
    return true;
}

void Incumbent::take_best(Gain gain) {
    if (model_.goal() == Goal::first) {
        closed_ = true;
        stop_.override(Stop::found);
        return;
    }
    __atomic_store_n(&shared_.best, gain, __ATOMIC_RELAXED);
    if (limits_.target && reaches(model_.value_of(gain), *limits_.target, model_.minimizes()))
        stop_.set(Stop::target);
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
    return findings_;
}

void Incumbent::resume(Findings findings) {
    const std::scoped_lock lock(mutex_);
    findings_ = std::move(findings);
    if (findings_.solution) take_best(findings_.best);
    check_limits();
}

void Incumbent::hear_of(Gain gain) {
    const std::scoped_lock lock(mutex_);
    if (gain > best()) __atomic_store_n(&shared_.best, gain, __ATOMIC_RELAXED);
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
