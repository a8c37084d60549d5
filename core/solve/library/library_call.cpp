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

// Gives solutions to the callback, one at a time.
class Delivery : public search::Listener {
public:
    Delivery(LibraryCall& call, const host::Model& model,
             const SolutionCallback<host::Replay>& each)
        : call_(call), model_(model), each_(each) {}

    void stop_with(search::StopFlag& stop) { stop_ = &stop; }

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

    void deliver(std::uint64_t turn, const search::Path& path) {
        const TurnQueue::Turn held(queue_, turn);
        if (state_ != State::wanted) return;
        try {
            const host::Replay solution(model_, path);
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
    bool call_user(const host::Replay& solution) const {
        try {
            return each_(solution);
        } catch (...) {
            throw host::PluginFailure("the callback threw").caused_by(std::current_exception());
        }
    }

    LibraryCall& call_;
    const host::Model& model_;
    const SolutionCallback<host::Replay>& each_;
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
    if (solution.is_assignment()) return {.values = solution.values()};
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

Outcome LibraryCall::solve(const host::Model& model, const Limits& limits, Clock::time_point start,
                           const SolutionCallback<host::Replay>& each,
                           const std::function<void(const host::Replay&)>& last) {
    const host::StopScope not_the_callers(nullptr);  // a member may itself call the library
    system::Cores cores(options_.threads);
    cores.take();
    const Options& given = options_.given;
    const search::Resources resources{cores,      options_.memory, limits,       {},
                                      given.seed, given.keep,      given.cutoff, given.start};
    Delivery delivery(*this, model, each);
    search::Job job(model, resources, delivery, start);
    delivery.stop_with(job.stop);
    {
        const std::stop_callback on_stop(options_.given.stop, [&] { job.stop.set(Stop::signal); });
        const std::jthread timer = start_timer(job, start);
        search_instance(job, options_.strategy, options_.strategy_options);
    }
    search::JobSummary summary = job.summary();
    if (summary.failure) std::rethrow_exception(summary.failure);
    delivery.correct(summary);
    Conclusion conclusion = conclude(model, std::move(summary), {}, [&] {
        return given.stop.stop_requested() || job.is_out_of_time();
    });
    if (conclusion.solution) last(*conclusion.solution);
    for (search::ValuedPath& kept : conclusion.kept) last(replayed(model, std::move(kept)));
    Outcome outcome = outcome_of(std::move(conclusion));
    outcome.decimal_places = model.value_of(0).places;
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
