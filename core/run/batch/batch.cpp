#include "run/batch/batch.hpp"

#include <bt/errors.hpp>
#include <utility>

#include "run/batch/input.hpp"
#include "solve/instance_search.hpp"
#include "solve/turn_queue.hpp"
#include "system/thread.hpp"

namespace bt::run {

using solver::Phase;

class Batch::Listener : public search::Listener {
public:
    Listener(Batch& batch, std::uint64_t instance, const host::Model& model)
        : batch_(batch), instance_(instance), model_(model) {}

    void listed(host::Path path, Gain /*gain*/) override { write(std::move(path)); }
    void write(host::Path path) {
        const host::Replay solution(model_, std::move(path));
        if (observer_ != nullptr && model_.goal() == Goal::all)
            observer_->listed(instance_, solution);
        batch_.write(
            {instance_, batch_.reporter_.solution_text(instance_, model_, solution), true, false});
    }
    void kept(std::uint64_t turn, const host::Path& path) override {
        if (!batch_.request_.writes_improvements || model_.goal() != Goal::best) return;
        const solver::TurnQueue::Turn in_order(turns_, turn);
        write(path);
    }
    void improved(Gain gain, Seconds time, const char* finder) override {
        if (observer_ != nullptr && model_.stage() == 0)
            observer_->improved(instance_, model_.value_of(gain), time, finder);
        batch_.reporter_.improved(instance_, model_.value_of(gain), time, finder);
    }
    void bounded(Gain ceiling, Seconds time) override {
        if (observer_ != nullptr && ceiling != no_gain && model_.stage() == 0)
            observer_->bounded(instance_, model_.value_of(ceiling), time);
    }
    void note(std::string_view text) override { batch_.reporter_.note(text); }
    void advise(std::string_view text) override { batch_.reporter_.advise(text); }

private:
    Batch& batch_;
    std::uint64_t instance_;
    const host::Model& model_;
    Observer* observer_ = batch_.request_.observer;
    solver::TurnQueue turns_;
};

Batch::Batch(const Request& request, Reporter& reporter, ResumableSink& sink)
    : request_(request),
      reporter_(reporter),
      checkpoint_(request.saving ? std::make_optional<CheckpointWriter>(request, sink, reporter)
                                 : std::nullopt),
      output_(checkpoint_ ? static_cast<Sink&>(*checkpoint_) : sink,
              checkpoint_ ? checkpoint_->first_instance() : 1),
      instances_(
          request.plugin, request.arguments,
          [this](std::span<char> buffer) { return read_bytes(buffer); }, request.encoding),
      // A checkpoint can hold only what has been listed in order.
      threads_wanted_(request.one_at_a_time || request.scheduler ||
                              (checkpoint_ && request.goal() == Goal::all)
                          ? 0
                          : request.resources.cores.total() - 1) {}

Batch::~Batch() {
    for (BatchThread& thread : threads_) thread.handle = {};
}

void Batch::start() {
    if (start_thread()) return;
    ++running_;
    work(threads_.front());
}

BatchThread& Batch::add_thread() {
    const std::scoped_lock lock(threads_mutex_);
    return threads_.emplace_back();
}

bool Batch::start_thread() {
    BatchThread& thread = add_thread();
    ++running_;
    thread.handle = system::start_thread([this, &thread] { work(thread); });
    if (!thread.handle.joinable()) --running_;
    return thread.handle.joinable();
}

void Batch::work(BatchThread& thread) {
    const host::WarningScope warnings(request_.warn ? &request_.warn : nullptr);
    request_.scheduler ? request_.scheduler(*this, thread) : serve(thread);
    --running_;
    Supervision::wake();
}

void Batch::serve(BatchThread& thread) {
    system::Cores& cores = request_.resources.cores;
    while (!closed_) {
        std::uint64_t number = 0;
        bool holds_core = false;
        try {
            const std::optional<Item> item = read(thread, number);
            if (!item) break;
            cores.take();
            holds_core = true;
            solve(thread, *item, {});
        } catch (const Cancelled&) {
            close();
        } catch (...) {
            fail(number);
        }
        thread.watchdog.rest();
        if (holds_core) cores.give_back();
    }
}

// Before the instance has a job.
Stop Batch::reason_to_stop(const BatchThread& thread) const {
    if (interrupt_signal() != 0) return Stop::signal;
    const Clock::duration spent = thread.watchdog.busy_for().value_or(Clock::duration{});
    return solver::is_too_late_to_search(request_.resources.limits, spent) ? Stop::time
                                                                           : Stop::none;
}

// Time spent waiting for a pipe is not the instance's.
std::size_t Batch::read_bytes(std::span<char> buffer) {
    const Clock::duration spent = reader_->watchdog.rest();
    const std::size_t size = request_.input->read(buffer, [this] { return closed_.load(); });
    reader_->watchdog.begin(Phase::reading, Clock::now() - spent);
    return size;
}

std::optional<Batch::Item> Batch::read(BatchThread& thread, std::uint64_t& number, bool may_stop) {
    const std::scoped_lock lock(reading_mutex_);
    if (closed_) return std::nullopt;
    reader_ = &thread;
    const std::uint64_t first = checkpoint_ ? checkpoint_->first_instance() : 1;
    const host::StopQuery should_stop = [&] {
        return may_stop && number >= first && reason_to_stop(thread) != Stop::none;
    };
    const host::StopScope scope(&should_stop);
    try {
        while (true) {
            number = ++instances_read_;
            thread.watchdog.begin(Phase::reading);
            std::optional<host::Instance> instance = instances_.next();
            const Clock::duration spent = thread.watchdog.rest();
            if (!instance && number == 1) throw host::InputFailure("it holds no instance", 0);
            if (instance && number < first) continue;
            if (!instance || request_.input == nullptr || number == request_.most_instances) {
                read_everything_ = true;
                close();
            } else if (threads_wanted_ != 0) {
                --threads_wanted_;
                start_thread();
            }
            if (!instance) return std::nullopt;
            return Item{number, std::move(instance), spent};
        }
    } catch (const CallStopped&) {
        close();
        const Clock::duration spent = thread.watchdog.rest();
        if (interrupt_signal() != 0) throw Cancelled{};
        return Item{number, std::nullopt, spent};
    } catch (...) {
        close();  // before another thread can read past the fault
        throw;
    }
}

void Batch::solve(BatchThread& thread, const Item& item, Approach approach) {
    if (!item.instance) {
        write_unsearched(item.number, Stop::time, Phase::reading, item.reading_time);
        return;
    }
    const Clock::time_point start =
        Clock::now() -
        on_the_clock(approach.begun ? approach.begun->snapshot.summary.time : Seconds{});
    thread.watchdog.begin(Phase::set_up, start - item.reading_time);
    host::ModelRequest wanted = request_.model_to_search();
    if (checkpoint_ && wanted.name.empty()) wanted.name = checkpoint_->model_of(item.number);
    std::optional<host::Model> model;
    try {
        const host::StopQuery should_stop = [&] { return reason_to_stop(thread) != Stop::none; };
        const host::StopScope scope(&should_stop);
        model.emplace(*item.instance, wanted);
        model->require_name(request_.model.name);
        if (!approach.begun && checkpoint_)
            approach.begun = checkpoint_->recall(item.number, *model);
    } catch (...) {
        const Stop reason = solver::limit_behind_exception(Phase::set_up, interrupt_signal() != 0);
        write_unsearched(item.number, reason, Phase::set_up, Clock::now() - start);
        return;
    }
    while (search(thread, item, *model, start, approach)) {
    }
}

bool Batch::search(BatchThread& thread, const Item& item, host::Model& model,
                   Clock::time_point start, Approach& approach) {
    const std::uint64_t number = item.number;
    search::Resources resources = request_.resources_for(number);
    resources.limits = solver::after_reading(resources.limits, item.reading_time);
    resources.may_resume = checkpoint_.has_value();
    solver::require_suitable(model, resources);
    thread.watchdog.begin(Phase::search, start);
    Listener listener(*this, number, model);
    search::Job job(model, resources, listener, start);
    std::optional<Record>& record = approach.begun;
    const bool finished = record && record->finished;
    if (record) {
        const Stop stop = record->snapshot.summary.stop;
        job.resume(std::move(record->snapshot));
        if (finished && stop != Stop::none) job.stop.set(stop);
    }
    PublishedJob published(thread, number, job);
    if (number > last_instance_) return false;
    try {
        for (host::Path& path : std::exchange(approach.listed, {})) listener.write(std::move(path));
        if (!finished && !(record && (job.stop.is_set() || job.proof.is_complete()))) {
            if (model.stage() == 0) {
                reporter_.begin(number, job);
                if (request_.observer != nullptr) request_.observer->begin(number, job);
            }
            published.set_searching(true);
            approach.search ? approach.search(job)
                            : solver::search_instance(job, request_.strategy, request_.options);
        }
    } catch (...) {
        job.stop.fail();
    }
    published.set_searching(false);
    if (std::optional<search::Snapshot> next =
            solver::enter_next_stage(model, job, [] { return interrupt_signal() != 0; })) {
        record = Record{.model = {}, .method = {}, .snapshot = std::move(*next)};
        return true;
    }
    if (checkpoint_) keep(number, job);
    write_result(number, job);
    return false;
}

void Batch::keep(std::uint64_t instance, search::Job& job) {
    std::optional<Record> record = record_of(job, request_.strategy.name);
    if (!record) {
        checkpoint_->redo_from(instance);
        return;
    }
    const Stop stop = record->snapshot.summary.stop;
    const bool proved = job.proof.is_complete();
    record->finished = !is_limit(stop) || (proved && stop != Stop::solutions &&
                                           stop != Stop::target && !job.model().has_later_stage());
    if (proved || stop == Stop::found) {
        record->snapshot.frontier.clear();
        record->snapshot.clauses.clear();
    }
    checkpoint_->keep(instance, std::move(*record), job.model());
    if (stop == Stop::signal) checkpoint_->redo_from(instance + 1);
}

void Batch::write_unsearched(std::uint64_t instance, Stop reason, Phase phase, Seconds time) {
    if (checkpoint_) checkpoint_->redo_from(instance);
    write_conclusion(instance, nullptr,
                     solver::conclude_unsearched(request_.goal(), reason, phase, time));
}

void Batch::write_conclusion(std::uint64_t instance, const host::Model* model,
                             const solver::Conclusion& result) {
    const std::string text = reporter_.result_text(instance, model, result);
    if (request_.observer != nullptr) request_.observer->ended(instance, model, result);
    write({instance, text, result.solution.has_value(), true});
}

void Batch::write_result(std::uint64_t instance, const search::Job& job) {
    const host::Model& model = job.model();
    search::JobSummary summary = job.summary();
    const std::exception_ptr failure = summary.failure;
    const bool failed = failure || summary.stop == Stop::failure;
    if (failed) end_after(instance);
    if (failed && checkpoint_) checkpoint_->redo_from(instance);
    try {
        if (instance <= last_instance_ && (!failed || summary.statistics.solutions != 0)) {
            const auto is_late = [&] { return interrupt_signal() != 0 || job.is_out_of_time(); };
            write_conclusion(instance, &model,
                             solver::conclude(model, std::move(summary), request_.words, is_late));
        }
    } catch (...) {
        if (!failure) host::rethrow_with_path(model);
    }
    try {
        if (failure) std::rethrow_exception(failure);
    } catch (...) {
        host::rethrow_with_path(model);
    }
}

void Batch::write(const OrderedOutput::Piece& piece) {
    try {
        output_.write(piece);
    } catch (...) {
        fail(0);
    }
}

void Batch::fail(std::uint64_t instance) {
    try {
        rethrow_naming(request_.plugin, request_.input);
    } catch (...) {
        const std::scoped_lock lock(ending_mutex_);
        if (!ending_.failure || instance < ending_.failed_instance) {
            ending_.failure = std::current_exception();
            ending_.failed_instance = instance;
        }
    }
    end_after(instance);
}

void Batch::end_after(std::uint64_t instance) {
    close();
    for (std::uint64_t last = last_instance_;
         instance < last && !last_instance_.compare_exchange_weak(last, instance);) {
    }
    output_.end_after(instance);
    Supervision::wake();
}

void Batch::fall_out_of_step() {
    const std::scoped_lock lock(ending_mutex_);
    ending_.out_of_step = true;
}

Ending Batch::ending() {
    const std::scoped_lock lock(ending_mutex_);
    return ending_;
}

}  // namespace bt::run
