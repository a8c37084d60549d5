#include "search/job.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <thread>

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

Job::Job(const host::Model& model, const Resources& resources, Listener& listener,
         Clock::time_point start)
    : model_(model), resources_(resources), listener_(listener), start_(start) {
    if (const std::uint64_t origins = model.origin_count(); origins != 0)
        pool_.fill({{.work = {.to = origins}, .of_origins = true}});
}

void Job::resume(Snapshot snapshot) {
    pool_.fill(std::move(snapshot.frontier));
    pass_ = snapshot.pass;
    const std::scoped_lock lock(mutex_);
    standing_ = std::move(snapshot.standing);
    earlier_ = std::move(snapshot.earlier);
    earlier_time_ = snapshot.earlier_time;
    if (standing_.solution) take_best(standing_.best);
    add_solutions(0);
    check_gap();
}

std::optional<Snapshot> Job::snapshot(Clock::duration patience) {
    // The frontier first: what has been cut from it is then covered by the best solution.
    std::optional<Frontier> frontier = pool_.await_parked(patience);
    if (!frontier) return std::nullopt;
    const std::scoped_lock lock(mutex_);
    return Snapshot{this_sitting(), earlier_, earlier_time_, std::move(*frontier), pass_};
}

void Job::uses_kernel(std::string_view name) {
    const std::scoped_lock lock(mutex_);
    std::string& names = standing_.kernel;
    if (names.find(name) == std::string::npos) names.append(names.empty() ? "" : ", ").append(name);
}

bool Job::offer(Path path, Gain gain) {
    {
        const std::scoped_lock lock(mutex_);
        if (goal() == Goal::best && gain <= best()) return true;
        if (closed_) {
            turned_away_ = std::max(turned_away_, gain);
            return false;
        }
        accept(path, gain);
    }
    if (goal() == Goal::all) listener_.listed(std::move(path));
    return true;
}

void Job::accept(Path& path, Gain gain) {
    if (goal() != Goal::all) {
        standing_.solution = std::move(path);
        standing_.best = gain;
        standing_.time_to_best = earlier_time_ + elapsed();
        take_best(gain);
    }
    if (goal() == Goal::best) listener_.improved(gain, standing_.time_to_best);
    add_solutions(1);
    check_gap();
}

void Job::take_best(Gain gain) {
    if (goal() == Goal::first) {
        closed_ = true;
        stop_ = Stop::found;
        stop(Stop::found);
        return;
    }
    __atomic_store_n(&shared_.best, gain, __ATOMIC_RELAXED);
    const std::optional<Decimal>& target = resources_.limits.target;
    if (target && reaches(model_.value_of(gain), *target, model_.minimizes())) stop(Stop::target);
}

Statistics Job::take_statistics() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(standing_.statistics, {});
}

void Job::hear_of(Gain gain) {
    const std::scoped_lock lock(mutex_);
    if (gain > best()) __atomic_store_n(&shared_.best, gain, __ATOMIC_RELAXED);
}

void Job::add_solutions(const Count& count) {
    Count& total = standing_.statistics.solutions;
    total += count;
    const std::optional<std::uint64_t>& limit = resources_.limits.solutions;
    if (!limit || total.clamped() < *limit || goal() == Goal::first) return;
    closed_ = true;
    stop_ = Stop::solutions;  // it outranks any other stop, since the count is now cut short
    stop(Stop::solutions);
}

void Job::check_gap() {
    const std::optional<double>& gap = resources_.limits.gap;
    const Gain best = standing_.best;
    const Gain ceiling = standing_.ceiling;
    if (gap && best != no_gain && ceiling != unlimited && ceiling > best &&
        relative_gap(best, ceiling) <= *gap) {
        stop(Stop::gap);
    }
}

void Job::prove(Gain ceiling) {
    const std::scoped_lock lock(mutex_);
    if (ceiling >= standing_.ceiling) return;
    standing_.ceiling = ceiling;
    if (goal() == Goal::best)
        listener_.bounded(std::max({ceiling, standing_.best, turned_away_}),
                          earlier_time_ + elapsed());
    check_gap();
}

Gain Job::ceiling() const {
    const std::scoped_lock lock(mutex_);
    return standing_.ceiling;
}

std::uint64_t Job::lease_nodes() {
    const std::optional<std::uint64_t>& limit = resources_.limits.nodes;
    if (!limit) return stopped() ? 0 : UINT64_MAX;
    // While other threads hold the last nodes, they may yet give some back.
    for (; !stopped(); std::this_thread::yield()) {
        const std::scoped_lock lock(mutex_);
        const std::uint64_t used = standing_.statistics.nodes;
        if (used >= *limit) {
            stop(Stop::nodes);
        } else if (used + leased_ < *limit) {
            const std::uint64_t lease =
                std::max<std::uint64_t>(1, (*limit - used - leased_) / resources_.cores.total());
            leased_ += lease;
            return lease;
        }
    }
    return 0;
}

std::uint64_t Job::nodes_this_sitting() const {
    const std::scoped_lock lock(mutex_);
    return standing_.statistics.nodes;
}

std::uint64_t Job::count_wanted(std::uint64_t weight) const {
    const std::optional<std::uint64_t>& limit = resources_.limits.solutions;
    if (!limit || weight == 0) return UINT64_MAX;
    const std::scoped_lock lock(mutex_);
    const std::uint64_t left = *limit - std::min(*limit, standing_.statistics.solutions.clamped());
    return left / weight + (left % weight != 0 ? 1 : 0);
}

void Job::record(const Statistics& done, std::uint64_t lease) {
    {
        const std::scoped_lock lock(mutex_);
        standing_.statistics += done;
        if (resources_.limits.nodes) leased_ -= lease;
        add_solutions(0);
    }
    const Clock::time_point now = Clock::now();
    if (resources_.limits.time && now - start_ >= *resources_.limits.time) stop(Stop::time);
    if (!resources_.memory.holds(now)) stop(Stop::memory);
}

void Job::stop(Stop reason) {
    Stop none = Stop::none;
    stop_.compare_exchange_strong(none, reason);
    __atomic_fetch_or(&shared_.attention, BT_ATTENTION_STOP, __ATOMIC_RELAXED);
}

void Job::fail() {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        stop(Stop::memory);
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (!standing_.failure) standing_.failure = std::current_exception();
        stop(Stop::failure);
    }
}

Standing Job::this_sitting() const {
    Standing result = standing_;
    result.ceiling = std::max(result.ceiling, turned_away_);
    result.stop = stop_;
    result.time = elapsed();
    return result;
}

Standing Job::standing() const {
    const std::scoped_lock lock(mutex_);
    Standing result = this_sitting();
    if (const auto& limit = resources_.limits.solutions;
        limit && result.statistics.solutions.clamped() > *limit)
        result.statistics.solutions = *limit;
    result.statistics += earlier_;
    result.time += earlier_time_;
    return result;
}

}  // namespace bt::search
