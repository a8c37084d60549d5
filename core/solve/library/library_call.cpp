#include "solve/library/library_call.hpp"

#include <atomic>
#include <stop_token>
#include <thread>
#include <utility>

#include "host/model/choice_id.hpp"
#include "solve/instance_search.hpp"
#include "solve/turn_queue.hpp"
#include "system/thread.hpp"

namespace bt::solver {
namespace {

ReplayedSolution with_standing(host::Replay solution, const std::optional<Decimal>& bound,
                               Seconds time) {
    return {
        {digits_of(solution.objective()), digits_of(bound), solution.objectives(), time.count()},
        std::move(solution)};
}

// Gives the solutions of one job to the callback, one at a time, and tells of its progress.
class Delivery : public search::Listener {
public:
    Delivery(LibraryCall& call, const host::Model& model,
             const SolutionCallback<ReplayedSolution>& each, bool reports, Clock::time_point start)
        : call_(call), model_(model), each_(each), reports_(reports), start_(start) {}

    void stop_with(search::StopFlag& stop) { stop_ = &stop; }
    void begin_at(Gain best) { best_ = best; }
    bool is_declined() const { return state_ == State::declined; }

    // The callback has asked for no more, so what other threads found after that is not counted.
    void correct(search::JobSummary& summary) const {
        if (state_ != State::declined || model_.goal() == Goal::first) return;
        summary.stop = Stop::solutions;
        if (model_.goal() == Goal::all) summary.statistics.solutions = delivered_;
    }

private:
    enum class State : std::uint8_t { wanted, declined, failed };

    void listed(search::Path path, Gain /*gain*/) override {
        if (each_) deliver(arrivals_++, path);
    }
    void kept(std::uint64_t turn, const search::Path& path) override {
        if (each_) deliver(turn, path);
    }
    void note(std::string_view text) override { call_.log(LogLevel::info, text); }

    void improved(Gain gain, Seconds time, const char* /*finder*/) override {
        best_ = gain;
        report(time);
    }
    void bounded(Gain ceiling, Seconds time) override {
        if (ceiling == no_gain || ceiling >= ceiling_) return;
        ceiling_ = ceiling;
        if (reports_ && model_.caveat(ceiling).empty()) report(time);
    }

    void report(Seconds time) {
        if (!reports_) return;
        const host::StopScope never_stopped(nullptr);
        call_.report({model_.stage(), model_.objective_count(),
                      best_ == no_gain ? std::nullopt : std::optional(model_.value_of(best_)),
                      bound_of_stage(), time.count()});
    }

    // Until the search has proved one, the root may have one.
    std::optional<Decimal> bound_of_stage() const {
        if (model_.goal() != Goal::best) return std::nullopt;
        Gain ceiling = ceiling_;
        if ((ceiling == unlimited || best_ == no_gain) && model_.has_bound()) {
            const host::State root = model_.origin(0).state;
            if (!model_.complete(root.get())) {
                // The bound of a root that has failed is any number at all.
                if (model_.choices(root.get(), 1).size() == 0) return std::nullopt;
                ceiling = std::min(ceiling, model_.ceiling(root.get(), 0));
            }
        }
        if (ceiling == unlimited || !model_.caveat(ceiling).empty()) return std::nullopt;
        return model_.value_of(ceiling);
    }

    void deliver(std::uint64_t turn, const search::Path& path) {
        const TurnQueue::Turn held(queue_, turn);
        if (state_ != State::wanted) return;
        try {
            const ReplayedSolution solution = with_standing(
                host::Replay(model_, path),
                model_.stage() == 0 ? bound_of_stage() : model_.settled_objectives().front(),
                Clock::now() - start_);
            ++delivered_;
            if (call_user(solution)) return;
            state_ = State::declined;
            stop_->set(Stop::solutions);
        } catch (...) {
            state_ = State::failed;
            stop_->fail();
        }
    }

    // Wrapped, so that a std::bad_alloc from the callback is not taken for the memory limit.
    bool call_user(const ReplayedSolution& solution) const {
        try {
            return each_(solution);
        } catch (...) {
            throw host::PluginFailure("the callback threw").caused_by(std::current_exception());
        }
    }

    LibraryCall& call_;
    const host::Model& model_;
    const SolutionCallback<ReplayedSolution>& each_;
    bool reports_;
    Clock::time_point start_;
    // Written under the incumbent's lock, and read without it by `deliver`.
    std::atomic<Gain> best_ = no_gain;
    std::atomic<Gain> ceiling_ = unlimited;
    search::StopFlag* stop_ = nullptr;
    std::atomic<std::uint64_t> arrivals_ = 0;
    TurnQueue queue_;
    State state_ = State::wanted;
    std::uint64_t delivered_ = 0;
};

// A search looks at the clock only between slices, and slow members make those long.
std::jthread start_timer(search::Job& job, Clock::time_point start) {
    const std::optional<Seconds>& limit = job.resources().limits.time;
    if (!limit) return {};
    return system::start_thread(
        [&job, due = start + on_the_clock(*limit)](const std::stop_token& ended) {
            if (system::sleep_until(due, ended)) job.stop.set(Stop::time);
        });
}

}  // namespace

StartingPoint starting_point_of(const host::Replay& solution) {
    if (solution.is_assignment()) return {.values = solution.values(), .was_found = true};
    StartingPoint point{solution.path(), solution.ids()};
    if (point.choice_ids.empty()) {
        for (const std::string& words : solution.words())
            point.choice_ids.push_back(host::id_of_words(words));
    }
    return point;
}

LibraryCall::LibraryCall(const CheckedOptions& options)
    : options_(options),
      warn_([this](host::Severity severity, std::uint64_t line, std::string_view message) {
          log(severity == host::Severity::note ? LogLevel::info : LogLevel::warning,
              (line == 0 ? "" : "line " + std::to_string(line) + ": ").append(message));
      }) {}

void LibraryCall::log(LogLevel level, std::string_view text) {
    if (level == LogLevel::info && !options_.given.log) return;
    const std::scoped_lock lock(mutex_);
    if (level == LogLevel::warning) warned_.emplace_back(text);
    if (level == LogLevel::info && !notes_.emplace(text).second) return;
    if (options_.given.log) options_.given.log(level, text);
}

void LibraryCall::report(const Improvement& improvement) {
    const std::scoped_lock lock(mutex_);
    options_.given.progress(improvement);
}

Outcome LibraryCall::solve(host::Model& model, const Limits& limits, Clock::time_point start,
                           const SolutionCallback<ReplayedSolution>& each,
                           const std::function<void(const ReplayedSolution&)>& last) {
    const host::StopScope not_the_callers(nullptr);  // a member may itself call the library
    system::Cores cores(options_.threads);
    cores.take();
    const Options& given = options_.given;
    const search::Resources resources{cores,      options_.memory, limits,       {},
                                      given.seed, given.keep,      given.cutoff, given.start};
    require_suitable(model, resources);
    for (std::optional<search::Snapshot> earlier_stages;;) {
        Delivery delivery(*this, model, each, given.progress != nullptr, start);
        search::Job job(model, resources, delivery, start);
        delivery.stop_with(job.stop);
        if (earlier_stages) {
            delivery.begin_at(earlier_stages->summary.best);
            job.resume(std::move(*earlier_stages));
        }
        {
            const std::stop_callback on_stop(given.stop, [&] { job.stop.set(Stop::signal); });
            const std::jthread timer = start_timer(job, start);
            search_instance(job, options_.strategy, options_.strategy_options);
        }
        if (!delivery.is_declined()) {
            earlier_stages =
                enter_next_stage(model, job, [&] { return given.stop.stop_requested(); });
            if (earlier_stages) continue;
        }
        search::JobSummary summary = job.summary();
        if (summary.failure) std::rethrow_exception(summary.failure);
        delivery.correct(summary);
        return conclude(job, std::move(summary), last);
    }
}

Outcome LibraryCall::conclude(const search::Job& job, search::JobSummary summary,
                              const std::function<void(const ReplayedSolution&)>& last) {
    const host::Model& model = job.model();
    Conclusion conclusion = solver::conclude(model, std::move(summary), {}, [&] {
        return options_.given.stop.stop_requested() || job.is_out_of_time();
    });
    if (conclusion.solution)
        last(with_standing(*conclusion.solution, conclusion.bound, conclusion.time_to_best));
    for (search::ValuedPath& kept : conclusion.kept)
        last(with_standing(replayed(model, std::move(kept)), conclusion.bound, conclusion.time));
    Outcome outcome = outcome_of(std::move(conclusion));
    outcome.decimal_places =
        (model.stage() == 0 ? model.value_of(0) : model.settled_objectives().front()).places;
    outcome.model = model.type().name;
    return outcome;
}

Outcome LibraryCall::outcome_of(Conclusion conclusion) {
    Outcome outcome;
    outcome.goal = conclusion.goal;
    outcome.status = conclusion.status;
    outcome.stopped_by = conclusion.stopped_by;
    outcome.objective = digits_of(conclusion.objective);
    outcome.bound = digits_of(conclusion.bound);
    outcome.gap = conclusion.gap;
    outcome.objectives = std::move(conclusion.objectives);
    outcome.bounds = std::move(conclusion.bounds);
    outcome.conflict = std::move(conclusion.conflict);
    outcome.count = conclusion.count.value_or(0);
    outcome.reason = std::move(conclusion.reason);
    outcome.warnings = std::exchange(warned_, {});
    outcome.stats = std::move(conclusion.statistics);
    outcome.time = conclusion.time;
    outcome.time_to_best = conclusion.time_to_best;
    outcome.kernel = std::move(conclusion.kernel);
    return outcome;
}

}  // namespace bt::solver
