#include "search/job/work_meter.hpp"

#include <algorithm>
#include <array>
#include <thread>

namespace bt::search {

std::uint64_t WorkMeter::lease_nodes() {
    const std::optional<std::uint64_t>& limit = resources_.limits.nodes;
    if (!limit) return stop_.is_set() ? 0 : UINT64_MAX;
    // While other threads hold the last nodes, they may yet give some back.
    for (; !stop_.is_set(); std::this_thread::yield()) {
        const std::scoped_lock lock(mutex_);
        const std::uint64_t used = done_.nodes;
        if (used >= *limit) {
            stop_.set(Stop::nodes);
        } else if (used + leased_ < *limit) {
            const std::uint64_t lease =
                std::max<std::uint64_t>(1, (*limit - used - leased_) / resources_.cores.total());
            leased_ += lease;
            return lease;
        }
    }
    return 0;
}

void WorkMeter::record(const Statistics& done, std::uint64_t lease) {
    if (done.solutions != 0) incumbent_.add_count(done.solutions);
    {
        const std::scoped_lock lock(mutex_);
        done_ += done;
        done_.solutions = 0;
        if (resources_.limits.nodes) leased_ -= lease;
    }
    const Clock::time_point now = Clock::now();
    if (resources_.limits.time &&
        now - stopwatch_.start + incumbent_.time_to_show() >= *resources_.limits.time)
        stop_.set(Stop::time);
    if (!resources_.memory.holds(now)) stop_.set(Stop::memory);
}

void WorkMeter::needs_to_end(Clock::duration time) {
    if (resources_.limits.time && elapsed() + time >= *resources_.limits.time)
        stop_.set(Stop::time);
}

void WorkMeter::uses_kernel(std::string_view name) {
    const std::scoped_lock lock(mutex_);
    if (kernels_.find(name) == std::string::npos)
        kernels_.append(kernels_.empty() ? "" : ", ").append(name);
}

std::uint64_t WorkMeter::nodes() const {
    const std::scoped_lock lock(mutex_);
    return done_.nodes + taken_.nodes;
}

std::uint64_t WorkMeter::work() const {
    const std::scoped_lock lock(mutex_);
    return done_.work + taken_.work;
}

std::uint64_t WorkMeter::depth() const {
    const std::scoped_lock lock(mutex_);
    return std::max(done_.depth, taken_.depth);
}

std::uint64_t WorkMeter::total_steps() const {
    const std::scoped_lock lock(mutex_);
    return done_.nodes + done_.refused + taken_.nodes + taken_.refused + earlier_.nodes +
           earlier_.refused;
}

std::optional<double> WorkMeter::earlier_rate() const {
    if (earlier_.nodes == 0 || stopwatch_.earlier <= Seconds{}) return std::nullopt;
    return static_cast<double>(earlier_.nodes) / stopwatch_.earlier.count();
}

bool WorkMeter::may_use_clock() const {
    const Limits& limits = resources_.limits;
    if (limits.nodes) return false;
    return resources_.cores.total() > 1 || (limits.time && elapsed() >= *limits.time / 50);
}

std::optional<double> WorkMeter::share_of_limit() const {
    const Limits& limits = resources_.limits;
    if (limits.nodes)
        return static_cast<double>(nodes()) / std::max(1.0, static_cast<double>(*limits.nodes));
    if (!limits.time || !may_use_clock()) return std::nullopt;
    return elapsed() / std::max<Seconds>(*limits.time, std::chrono::nanoseconds(1));
}

Statistics statistics_of(const bt_tally& tally) {
    const std::array<std::uint64_t, 2> count{tally.count_low, tally.count_high};
    Statistics result;
    result.nodes = tally.nodes;
    result.refused = tally.refused;
    result.cut = tally.cut;
    result.depth = tally.depth;
    result.lane_nodes = tally.lane_nodes;
    result.conflicts = tally.conflicts;
    result.restarts = tally.restarts;
    result.clauses = tally.clauses;
    result.propagations = tally.propagations;
    result.work = tally.work;
    result.solutions = Count::from_words(count);
    return result;
}

}  // namespace bt::search
