#include "search/engines/dive_worker.hpp"

#include <algorithm>
#include <bt/errors.hpp>
#include <chrono>
#include <utility>

#include "search/engines/origin.hpp"
#include "search/observe/trace_observer.hpp"
#include "search/parallel/helper_threads.hpp"

namespace bt::search {
namespace {

constexpr std::uint64_t first_slice = 64;

// To stop, a dive copies what is untried at each depth for the host and the pool, and frees its
// frames. On paths of millions of choices that took 100 to 250 ns a depth, and never longer than it
// had taken to get there.
constexpr Bytes bytes_to_leave_a_level = 3 * (sizeof(bt_level) + sizeof(std::uint64_t));
constexpr std::chrono::nanoseconds time_to_leave_a_level{250};

// Steps between looks at the memory, while the path grows.
constexpr std::uint64_t deepening_slice = 4096;

// What a dive holds for each depth that it has reached.
Bytes bytes_per_level(const host::Model& model, bool is_observed) {
    const Bytes frame = is_observed ? 176 : 96;
    if (model.has_own_branching() && !is_observed) return frame;
    const bt_model_type& type = model.type();
    if (type.undo != nullptr) return frame + type.choice_size;
    const bool has_heap = type.heap_bytes != nullptr && model.origin_count() != 0;
    return frame + type.state_size + (has_heap ? model.heap_bytes(model.origin(0).state.get()) : 0);
}

// A run on one thread is reproducible. A look at the search may end a slice at any moment, so
// whatever changes the course of the search is decided at a set number of nodes.
class DiveWorker {
public:
    // Only the first worker starts helpers.
    DiveWorker(const DiveAssignment& assignment, std::shared_ptr<NodeObserver> observer,
               HelperThreads* helpers)
        : assignment_(assignment),
          context_(assignment.context),
          pool_(assignment.pool),
          plan_(assignment.plan),
          helpers_(helpers),
          observer_(std::move(observer)),
          abi_observer_(observer_ ? host::observer_of(*observer_, observer_->shows())
                                  : bt_observer{}),
          level_bytes_(bytes_per_level(context_.model, observer_ != nullptr)),
          stack_(context_.resources.memory),
          slice_(std::min(first_slice, context_.resources.pacing.longest_slice)) {
        make_dive();
        slot_ = pool_.join();
    }

    DiveWorker(const DiveWorker&) = delete;
    DiveWorker& operator=(const DiveWorker&) = delete;
    ~DiveWorker() { stack_.budget().put_back(greatest_depth_ * bytes_to_leave_a_level); }

    void run() {
        try {
            Frontier rest;
            while (std::optional<Task> task = pool_.take(slot_)) {
                if (search(*task)) continue;
                rest.push_back(std::move(*task));
                break;
            }
            pool_.leave(slot_, std::move(rest));
        } catch (const CallStopped&) {
            pool_.leave(slot_, std::move(restart_point_));
        } catch (const std::bad_alloc&) {
            context_.stop.fail();
            pool_.leave(slot_, std::move(restart_point_));
        } catch (...) {
            context_.stop.fail();
            pool_.leave(slot_, std::nullopt);
        }
        if (lanes_failed_ && !context_.stop.failure())
            context_.note("a member threw inside vector lanes, so the search went on without them");
    }

private:
    void make_dive() {
        if (plan_.pass != nullptr) pass_ = plan_.pass->for_new_worker();
        dive_ = std::make_unique<host::Dive>(
            context_.model, plan_.own_level != nullptr ? *plan_.own_level : context_.shared,
            observer_ ? &abi_observer_ : nullptr,
            plan_.own_level == nullptr && context_.resources.pacing.lanes,
            plan_.pass != nullptr ? &pass_ : nullptr);
        context_.meter.uses_kernel(dive_->name());
    }

    // False when some of the task is left, which it then holds.
    bool search(Task& task) {
        restart_point_ = Frontier{task};
        if (task.of_origins) {
            const std::uint64_t lease = context_.meter.lease_nodes();
            if (lease == 0) return false;
            std::optional<OpenOrigin> origin = visit_origin(context_, task.work.from, lease);
            if (!origin) return true;
            if (!context_.model.has_starts()) prove(origin->ceiling);
            task = {{.path = std::move(origin->path), .ceiling = origin->ceiling}, origin->weight};
            restart_point_->front() = task;
        }
        if (observer_ && task.work.has_decisions()) {
            observer_.reset();
            make_dive();
        }
        if (!has_room_to_begin(task.work)) {
            context_.stop.set(Stop::memory);
            return false;
        }
        dive_->begin(task.work);
        if (observer_) observer_->begin(task.work);
        steps_since_split_ = 0;
        while (const std::uint64_t lease = context_.meter.lease_nodes()) {
            const host::DiveEvent event = run_slice(task, lease);
            if (event == host::DiveEvent::finished) return true;
            if (context_.cycles.wants(depth_)) context_.cycles.look_at(dive_->untried().path);
            if (watches_gap() && (event == host::DiveEvent::solution || nodes_ >= prove_at_))
                prove_bound();
            if (pool_.halted() || (context_.model.is_valued() && context_.is_proved())) break;
            if (pool_.frozen()) pool_.park(slot_, {{dive_->untried(), task.weight}});
            if (pool_.anyone_waits()) share(task);
            if (context_.observers.profile != nullptr && !observer_ &&
                !context_.model.has_own_branching())
                sample();
            if (host::plugin_call.asks_to_stop)
                restart_point_ = Frontier{{dive_->untried(), task.weight}};
        }
        // An earlier strategy's bound may have made the rest needless.
        if (!context_.stop.is_set() && context_.is_proved()) return true;
        task.work = dive_->untried();
        return false;
    }

    host::DiveEvent run_slice(const Task& task, std::uint64_t lease) {
        context_.stop.end_pause();
        const std::uint64_t until = std::min(
            plan_.node_budget, watches_gap() ? std::max(prove_at_, nodes_ + 1) : UINT64_MAX);
        const bt_budget budget{sizeof budget, slice_, std::min(lease, until - nodes_),
                               context_.incumbent.count_wanted(task.weight)};
        auto tally = host::sized<bt_tally>();
        if (times_slices()) slice_began_ = Clock::now();
        const host::DiveEvent event = dive_->run(budget, tally);
        restart_point_.reset();
        if (event == host::DiveEvent::solution &&
            !context_.incumbent.offer(dive_->path(), tally.gain))
            pool_.give(task_to_reach(dive_->path()));

        if (plan_.pass != nullptr) plan_.pass->hear(tally);
        Statistics done = statistics_of(tally);
        if (observer_) observer_->flush(done);
        done.solutions = done.solutions.times(task.weight);
        context_.meter.record(done, lease);

        lanes_failed_ |= tally.lane_failures != 0;
        nodes_ += tally.nodes;
        steps_ += tally.nodes + tally.refused;
        steps_since_split_ += tally.nodes + tally.refused;
        depth_ = tally.depth;
        resize_slice();
        if (depth_ > greatest_depth_) account_for_depth();
        context_.meter.needs_to_end(time_to_leave_);
        if (nodes_ >= plan_.node_budget || (plan_.is_done && plan_.is_done())) pool_.halt(true);
        start_helpers();
        return event;
    }

    // The frames of a path are all made in one call, so a long one must be paid for beforehand.
    bool has_room_to_begin(const host::Work& work) {
        system::MemoryBudget& budget = stack_.budget();
        const Bytes needed = work.levels.size() * (level_bytes_ + bytes_to_leave_a_level);
        if (work.levels.size() <= deepening_slice || needed <= stack_.bytes() + budget.limit() / 16)
            return true;
        budget.reclaim();
        return stack_.try_resize(needed);
    }

    void account_for_depth() {
        stack_.resize(depth_ * level_bytes_);
        stack_.budget().set_aside((depth_ - greatest_depth_) * bytes_to_leave_a_level);
        greatest_depth_ = depth_;
        time_to_leave_ = std::min<Clock::duration>(
            static_cast<std::int64_t>(depth_) * time_to_leave_a_level, Clock::now() - began_);
        if (depth_ > deepening_slice) slice_ = std::min(slice_, deepening_slice);
    }

    // Slices grow. They are kept to a few milliseconds where a stop would waste the one under way,
    // where the dive cannot see a stop, or where each new depth may take any amount of memory.
    bool times_slices() const {
        const bool copies_heap =
            context_.model.states_own_memory() && context_.model.type().undo == nullptr;
        return plan_.own_level != nullptr || host::plugin_call.asks_to_stop || copies_heap;
    }

    void resize_slice() {
        const std::uint64_t longest = context_.resources.pacing.longest_slice;
        if (!times_slices()) {
            slice_ = std::min(std::max(slice_, steps_), longest);
            return;
        }
        const bool was_long = Clock::now() - slice_began_ > std::chrono::milliseconds(5);
        slice_ = std::clamp<std::uint64_t>(was_long ? slice_ / 4 : 2 * slice_, 1, longest);
    }

    bool watches_gap() const {
        return context_.resources.limits.gap && context_.goal() == Goal::best;
    }

    void prove(Gain ceiling) const {
        if (assignment_.proof != nullptr) assignment_.proof->prove(ceiling);
    }

    void prove_bound() {
        pool_.holds(slot_, dive_->untried().highest_ceiling());
        prove(pool_.ceiling());
        prove_at_ =
            nodes_ + std::clamp<std::uint64_t>(nodes_, 1, context_.resources.pacing.longest_slice);
    }

    // The taker replays the path, so waiting for as many steps keeps a deep tree linear.
    void share(const Task& task) {
        if (steps_since_split_ < depth_) return;
        steps_since_split_ = 0;
        while (pool_.anyone_waits()) {
            std::optional<host::Work> work = dive_->split();
            if (!work) return;
            if (observer_) observer_->split_at(work->path.size());
            pool_.give({std::move(*work), task.weight});
        }
    }

    // Samples take half a per cent of the time.
    void sample() {
        const Clock::time_point start = Clock::now();
        if (start < sample_after_) return;
        const host::StopScope never_stopped(nullptr);
        sample_for_profile(context_, dive_->untried());
        sample_after_ = start + 200 * (Clock::now() - start);
    }

    void start_helpers() {
        const Resources& resources = context_.resources;
        if (helpers_ == nullptr || !helpers_->has_room() ||
            context_.meter.elapsed() < resources.pacing.alone_for)
            return;
        while (helpers_->has_room() && !context_.stop.is_set() && !pool_.halted()) {
            const std::shared_ptr<NodeObserver> observer =
                plan_.make_observer ? plan_.make_observer() : nullptr;
            if (!helpers_->try_start([&assignment = assignment_, observer] {
                    DiveWorker(assignment, observer, nullptr).run();
                })) {
                return;
            }
        }
    }

    const DiveAssignment& assignment_;
    Context& context_;
    WorkPool& pool_;
    const DepthFirst& plan_;
    HelperThreads* helpers_;
    std::shared_ptr<NodeObserver> observer_;
    bt_observer abi_observer_;
    bt_pass pass_{};
    std::unique_ptr<host::Dive> dive_;
    Bytes level_bytes_;
    system::Reservation stack_;
    std::size_t slot_ = 0;
    // What this worker held before the slice under way, if that is known. A member that is told to
    // stop spoils the dive, which is then no guide to what is left.
    std::optional<Frontier> restart_point_;
    std::uint64_t slice_;
    std::uint64_t nodes_ = 0;
    std::uint64_t prove_at_ = 1;
    std::uint64_t steps_ = 0;
    std::uint64_t steps_since_split_ = 0;
    std::uint64_t depth_ = 0;
    std::uint64_t greatest_depth_ = 0;
    bool lanes_failed_ = false;
    Clock::time_point began_ = Clock::now(), sample_after_, slice_began_;
    Clock::duration time_to_leave_{};
};

}  // namespace

Bytes bytes_per_depth(const host::Model& model) {
    return bytes_per_level(model, model.has_key()) + bytes_to_leave_a_level;
}

void run_dive_workers(const DiveAssignment& assignment) {
    const DepthFirst& plan = assignment.plan;
    assignment.pool.halt(false);
    HelperThreads helpers(assignment.context);
    DiveWorker(assignment, plan.make_observer ? plan.make_observer() : nullptr,
               plan.alone ? nullptr : &helpers)
        .run();
}

}  // namespace bt::search
