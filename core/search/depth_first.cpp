#include "search/depth_first.hpp"

#include <algorithm>
#include <thread>

#include "search/crew.hpp"
#include "search/origin.hpp"
#include "search/spectator.hpp"

namespace bt::search {
namespace {

constexpr std::uint64_t first_slice = 64;

// A run on one thread is reproducible. A look at the search may end a slice at any moment, so
// whatever changes the course of the search is decided at a set number of nodes.
class Worker {
public:
    // Only the first worker has a crew.
    Worker(Job& job, const DepthFirst& plan, std::shared_ptr<Watcher> watcher, Crew* crew)
        : job_(job),
          pool_(job.pool()),
          plan_(plan),
          crew_(crew),
          seat_(pool_.join()),
          watcher_(std::move(watcher)),
          observer_(watcher_ ? host::observer_of(*watcher_, watcher_->shows()) : bt_observer{}),
          dive_(job.model(), job.shared(), watcher_ ? &observer_ : nullptr,
                job.resources().pacing.lanes),
          slice_(std::min(first_slice, job.resources().pacing.longest_slice)) {
        job.uses_kernel(dive_.name());
    }

    void run() {
        try {
            Frontier rest;
            while (std::optional<Task> task = pool_.take(seat_)) {
                if (search(*task)) continue;
                rest.push_back(std::move(*task));
                break;
            }
            pool_.leave(seat_, std::move(rest));
        } catch (...) {
            job_.fail();
            pool_.leave(seat_, std::nullopt);
        }
    }

private:
    // False when some of the task is left, which it then holds.
    bool search(Task& task) {
        if (task.of_origins) {
            const std::uint64_t lease = job_.lease_nodes();
            if (lease == 0) return false;
            std::optional<OpenOrigin> origin = visit_origin(job_, task.work.from, lease);
            if (!origin) return true;
            task = {{.path = std::move(origin->path), .ceiling = origin->ceiling}, origin->weight};
        }
        dive_.begin(task.work);
        if (watcher_) watcher_->begin(task.work);
        steps_since_split_ = 0;
        while (const std::uint64_t lease = job_.lease_nodes()) {
            const host::DiveEvent event = run_slice(task, lease);
            if (event == host::DiveEvent::finished) return true;
            if (job_.resources().limits.gap &&
                (event == host::DiveEvent::solution || nodes_ >= prove_at_))
                prove_bound();
            if (pool_.halted() || (job_.goal() == Goal::best && job_.proved())) break;
            if (pool_.frozen()) pool_.park(seat_, {{dive_.untried(), task.weight}});
            if (pool_.anyone_waits()) share(task);
            if (job_.profile != nullptr && !watcher_) sample();
        }
        // An earlier strategy's bound may have made the rest needless.
        if (!job_.stopped() && job_.proved()) return true;
        task.work = dive_.untried();
        return false;
    }

    host::DiveEvent run_slice(const Task& task, std::uint64_t lease) {
        job_.end_pause();
        std::this_thread::sleep_for(job_.resources().pacing.slice_pause);
        const std::uint64_t until =
            std::min(plan_.patience,
                     job_.resources().limits.gap ? std::max(prove_at_, nodes_ + 1) : UINT64_MAX);
        const bt_budget budget{sizeof budget, slice_, std::min(lease, until - nodes_),
                               job_.count_wanted(task.weight)};
        auto tally = host::sized<bt_tally>();
        const host::DiveEvent event = dive_.run(budget, tally);
        if (event == host::DiveEvent::solution && !job_.offer(dive_.path(), tally.gain))
            pool_.give(task_to_reach(dive_.path()));

        Statistics done = statistics_of(tally);
        if (watcher_) watcher_->flush(done);
        done.solutions = done.solutions.times(task.weight);
        job_.record(done, lease);

        nodes_ += tally.nodes;
        steps_ += tally.nodes + tally.refused;
        steps_since_split_ += tally.nodes + tally.refused;
        depth_ = tally.depth;
        slice_ = std::min(std::max(slice_, steps_), job_.resources().pacing.longest_slice);
        if (nodes_ >= plan_.patience || (plan_.is_done && plan_.is_done())) pool_.halt(true);
        recruit();
        return event;
    }

    void prove_bound() {
        pool_.holds(seat_, dive_.untried().highest_ceiling());
        job_.prove(pool_.ceiling());
        prove_at_ =
            nodes_ + std::clamp<std::uint64_t>(nodes_, 1, job_.resources().pacing.longest_slice);
    }

    // The taker replays the path, so waiting for as many steps keeps a deep tree linear.
    void share(const Task& task) {
        if (steps_since_split_ < depth_) return;
        steps_since_split_ = 0;
        while (pool_.anyone_waits()) {
            std::optional<host::Work> work = dive_.split();
            if (!work) return;
            if (watcher_) watcher_->split_at(work->path.size());
            pool_.give({std::move(*work), task.weight});
        }
    }

    // Samples take half a per cent of the time.
    void sample() {
        const Clock::time_point start = Clock::now();
        if (start < sample_after_) return;
        sample_for_profile(job_, dive_.untried());
        sample_after_ = start + 200 * (Clock::now() - start);
    }

    void recruit() {
        const Resources& resources = job_.resources();
        if (crew_ == nullptr || !resources.cores.any_free() ||
            job_.elapsed() < resources.pacing.alone_for)
            return;
        while (resources.cores.any_free() && !job_.stopped() && !pool_.halted()) {
            const std::shared_ptr<Watcher> watcher =
                plan_.make_watcher ? plan_.make_watcher() : nullptr;
            if (!crew_->recruit([&job = job_, &plan = plan_, watcher] {
                    Worker(job, plan, watcher, nullptr).run();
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
    std::uint64_t nodes_ = 0;
    std::uint64_t prove_at_ = 1;
    std::uint64_t steps_ = 0;
    std::uint64_t steps_since_split_ = 0;
    std::uint64_t depth_ = 0;
    Clock::time_point sample_after_;
};

void run_workers(Job& job, const DepthFirst& plan) {
    job.pool().halt(false);
    Crew crew(job);
    Worker(job, plan, plan.make_watcher ? plan.make_watcher() : nullptr,
           plan.alone ? nullptr : &crew)
        .run();
    crew.join();
    job.prove(job.pool().ceiling());
}

DepthFirst watched(Job& job, DepthFirst plan, Tracer* tracer) {
    plan.make_watcher = [&job, tracer, make_inner = std::move(plan.make_watcher)] {
        return std::make_unique<Spectator>(job, make_inner ? make_inner() : nullptr, tracer);
    };
    return plan;
}

}  // namespace

void depth_first(Job& job, const DepthFirst& plan) {
    if (job.tracer != nullptr && job.tracer->wants_more()) {
        DepthFirst traced = watched(job, plan, job.tracer);
        traced.alone = true;
        traced.is_done = [&] {
            return !job.tracer->wants_more() || (plan.is_done && plan.is_done());
        };
        run_workers(job, traced);
        if (job.over() || job.tracer->wants_more()) return;
    }
    if (job.profile != nullptr && (plan.make_watcher || job.profile->wants_every_node())) {
        DepthFirst counted = watched(job, plan, nullptr);
        if (!plan.make_watcher) {
            counted.alone = true;
            counted.patience = std::min(plan.patience, Profile::counted_at_first);
        }
        run_workers(job, counted);
        if (job.over() || counted.patience == plan.patience) return;
    }
    run_workers(job, plan);
}

}  // namespace bt::search
