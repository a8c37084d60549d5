#include "search/depth_first.hpp"

#include <algorithm>

#include "search/crew.hpp"
#include "search/origin.hpp"
#include "search/work_pool.hpp"

namespace bt::search {
namespace {

// Slices are measured in steps and never in time, so that a run on one thread is reproducible.
constexpr std::uint64_t first_slice = 64;

class Worker {
public:
    // Only the first worker has a crew.
    Worker(Job& job, WorkPool& pool, const DepthFirst& plan, std::shared_ptr<Watcher> watcher,
           Crew* crew)
        : job_(job),
          pool_(pool),
          plan_(plan),
          crew_(crew),
          seat_(pool.join()),
          watcher_(std::move(watcher)),
          observer_(watcher_ ? host::observer_of(*watcher_, watcher_->shows()) : bt_observer{}),
          dive_(job.model(), job.shared(), watcher_ ? &observer_ : nullptr,
                job.resources().pacing.lanes),
          slice_(std::min(first_slice, job.resources().pacing.longest_slice)) {
        job.uses_kernel(dive_.name());
    }

    void run() {
        try {
            while (std::optional<Task> task = pool_.take(seat_)) {
                if (!search(*task)) break;
            }
        } catch (...) {
            job_.fail();
        }
        pool_.wake();
    }

private:
    // False when some of the task is left.
    bool search(Task& task) {
        if (task.origin) {
            const std::uint64_t lease = job_.lease_nodes();
            if (lease == 0) return false;
            std::optional<OpenOrigin> origin = visit_origin(job_, *task.origin, lease);
            if (!origin) return true;
            task.work.path = std::move(origin->path);
            task.work.ceiling = origin->ceiling;
            task.weight = origin->weight;
        }
        dive_.begin(task.work);
        if (watcher_) watcher_->begin(task.work);
        steps_since_split_ = 0;
        while (const std::uint64_t lease = job_.lease_nodes()) {
            if (run_slice(task, lease) == host::DiveEvent::finished) return true;
            if (job_.resources().limits.gap) {
                pool_.holds(seat_, std::max(dive_.untried_ceiling(), -unlimited));
                job_.prove(pool_.ceiling());
            }
            if (steps_ >= plan_.patience || (job_.goal() == Goal::best && job_.proved())) break;
            if (pool_.anyone_waits()) share(task);
        }
        // An earlier strategy's bound may have made the rest needless.
        if (!job_.stopped() && job_.proved()) return true;
        pool_.holds(seat_, dive_.untried_ceiling());
        return false;
    }

    host::DiveEvent run_slice(const Task& task, std::uint64_t lease) {
        job_.end_pause();
        const bt_budget budget{sizeof budget, slice_, lease, job_.count_wanted()};
        auto tally = host::sized<bt_tally>();
        const host::DiveEvent event = dive_.run(budget, tally);
        if (event == host::DiveEvent::solution) job_.offer(dive_.path(), tally.gain);

        Statistics done = statistics_of(tally);
        if (watcher_) watcher_->flush(done);
        done.solutions = done.solutions.times(task.weight);
        job_.record(done, lease);

        steps_ += tally.nodes + tally.refused;
        steps_since_split_ += tally.nodes + tally.refused;
        depth_ = tally.depth;
        slice_ = std::min(std::max(slice_, steps_), job_.resources().pacing.longest_slice);
        recruit();
        return event;
    }

    // The taker replays the path, so waiting for as many steps keeps a deep tree linear.
    void share(const Task& task) {
        if (steps_since_split_ < depth_) return;
        steps_since_split_ = 0;
        while (pool_.anyone_waits()) {
            std::optional<host::Work> work = dive_.split();
            if (!work) return;
            if (watcher_) watcher_->split_at(work->path.size());
            pool_.give({std::move(*work), task.weight, std::nullopt});
        }
    }

    void recruit() {
        const Resources& resources = job_.resources();
        if (crew_ == nullptr || !resources.cores.any_free() ||
            job_.elapsed() < resources.pacing.alone_for)
            return;
        while (resources.cores.any_free() && !job_.stopped()) {
            const std::shared_ptr<Watcher> watcher =
                plan_.make_watcher ? plan_.make_watcher() : nullptr;
            if (!crew_->recruit([&job = job_, &pool = pool_, &plan = plan_, watcher] {
                    Worker(job, pool, plan, watcher, nullptr).run();
                })) {
                return;
            }
        }
    }

    Job& job_;
    WorkPool& pool_;
    const DepthFirst& plan_;
    Crew* crew_;
    std::size_t seat_;
    std::shared_ptr<Watcher> watcher_;
    bt_observer observer_;
    host::Dive dive_;
    std::uint64_t slice_;
    std::uint64_t steps_ = 0;
    std::uint64_t steps_since_split_ = 0;
    std::uint64_t depth_ = 0;
};

}  // namespace

void depth_first(Job& job, const DepthFirst& plan) {
    WorkPool pool(job, job.model().origin_count());
    Crew crew(job);
    const bool alone = plan.patience != UINT64_MAX;
    Worker(job, pool, plan, plan.make_watcher ? plan.make_watcher() : nullptr,
           alone ? nullptr : &crew)
        .run();
    crew.join();
    job.prove(pool.ceiling());
}

}  // namespace bt::search
