#include "run/batch.hpp"

#include <system_error>
#include <utility>

#include "host/signal_stack.hpp"
#include "run/blame.hpp"
#include "run/convoy.hpp"

namespace bt::run {

using search::Clock;
using search::Stop;

class Batch::Listener : public search::Listener {
public:
    Listener(Batch& batch, std::uint64_t instance, const host::Model& model)
        : batch_(batch), instance_(instance), model_(model) {}

    void listed(host::Path path) override {
        const host::Replay solution(model_, std::move(path));
        batch_.write(
            {instance_, batch_.reporter_.solution_text(instance_, model_, solution), true, false});
    }
    void improved(Gain gain, search::Seconds time) override {
        batch_.reporter_.improved(instance_, model_.value_of(gain), time);
    }
    void bounded(Gain ceiling, search::Seconds time) override {
        if (ceiling != no_gain) batch_.reporter_.bounded(instance_, model_.value_of(ceiling), time);
    }
    void note(std::string_view text) override { batch_.reporter_.note(text); }

private:
    Batch& batch_;
    std::uint64_t instance_;
    const host::Model& model_;
};

Batch::Batch(const Request& request, Reporter& reporter, ResumableSink& sink)
    : request_(request),
      reporter_(reporter),
      ledger_(request.saving
                  ? std::make_optional<Ledger>(*request.saving, request.goal, sink, reporter)
                  : std::nullopt),
      output_(ledger_ ? static_cast<Sink&>(*ledger_) : sink,
              ledger_ ? ledger_->first_instance() : 1),
      instances_(request.plugin, request.arguments,
                 [this](std::span<char> buffer) {
                     reader_->busy_since = Solver::idle;
                     const std::size_t size =
                         request_.input->read(buffer, [this] { return closed_.load(); });
                     reader_->busy_since = Clock::now();
                     return size;
                 }),
      // A checkpoint can hold only what has been listed in order.
      solvers_wanted_(request.one_at_a_time || request.peers != nullptr ||
                              (ledger_ && request.goal == Goal::all)
                          ? 0
                          : request.resources.cores.total() - 1) {}

Batch::~Batch() {
    for (Solver& solver : solvers_) {
        if (solver.thread.joinable()) solver.thread.join();
    }
}

void Batch::start() {
    if (start_solver()) return;
    ++running_;
    work(solvers_.front());
}

Solver& Batch::add_solver() {
    const std::scoped_lock lock(solvers_mutex_);
    return solvers_.emplace_back();
}

bool Batch::start_solver() {
    Solver& solver = add_solver();
    ++running_;
    try {
        solver.thread = std::thread([this, &solver] {
            const host::SignalStack stack;
            work(solver);
        });
        return true;
    } catch (const std::system_error&) {
        --running_;
        return false;
    }
}

void Batch::work(Solver& solver) {
    request_.peers == nullptr ? serve(solver) : serve_with_peers(*this, solver);
    --running_;
    Supervision::wake();
}

void Batch::serve(Solver& solver) {
    search::Cores& cores = request_.resources.cores;
    while (!closed_) {
        std::uint64_t number = 0;
        bool holds_core = false;
        try {
            const std::optional<host::Instance> instance = read(solver, number);
            if (!instance) break;
            cores.take();
            holds_core = true;
            solve(solver, number, *instance, {});
        } catch (const Cancelled&) {
            close();
        } catch (...) {
            fail(number);
        }
        solver.busy_since = Solver::idle;
        if (holds_core) cores.give_back();
    }
}

std::optional<host::Instance> Batch::read(Solver& solver, std::uint64_t& number) {
    const std::scoped_lock lock(reading_mutex_);
    if (closed_) return std::nullopt;
    reader_ = &solver;
    try {
        const std::uint64_t first = ledger_ ? ledger_->first_instance() : 1;
        while (true) {
            number = ++instances_read_;
            solver.busy_since = Clock::now();
            std::optional<host::Instance> instance = instances_.next();
            solver.busy_since = Solver::idle;
            if (!instance && number == 1) throw host::InputFailure("it holds no instance", 0);
            if (instance && number < first) continue;
            if (!instance || request_.input == nullptr || number == request_.most_instances) {
                read_everything_ = true;
                close();
            } else if (solvers_wanted_ != 0) {
                --solvers_wanted_;
                start_solver();
            }
            return instance;
        }
    } catch (...) {
        close();  // before another solver can read past the fault
        throw;
    }
}

void Batch::solve(Solver& solver, std::uint64_t number, const host::Instance& instance,
                  Approach approach) {
    const Clock::time_point start =
        Clock::now() -
        std::chrono::round<Clock::duration>(approach.begun ? approach.begun->snapshot.standing.time
                                                           : search::Seconds{});
    solver.busy_since = start;
    const host::Model model(instance, request_.goal, request_.cpu);
    Listener listener(*this, number, model);
    search::Job job(model, request_.resources, listener, start);
    std::optional<Record>& record = approach.begun;
    if (!record && ledger_) record = ledger_->recall(number, model, request_.strategy.name);
    const bool finished = record && record->finished;
    if (record) {
        const Stop stop = record->snapshot.standing.stop;
        job.resume(std::move(record->snapshot));
        if (finished && stop != Stop::none) job.stop(stop);
    }
    OnShow on_show(solver, number, job);
    if (number > last_instance_) return;
    try {
        for (host::Path& path : approach.listed) listener.listed(std::move(path));
        if (!finished && !(record && job.over())) {
            reporter_.begin(number, job);
            on_show.set_searching(true);
            approach.search ? approach.search(job)
                            : request_.strategy.search(job, request_.options.view());
        }
    } catch (...) {
        job.fail();
    }
    on_show.set_searching(false);
    if (ledger_) keep(number, job);
    write_result(number, job);
}

void Batch::keep(std::uint64_t instance, search::Job& job) {
    std::optional<Record> record = record_of(job, request_.strategy.name);
    if (!record) {
        ledger_->pin(instance);
        return;
    }
    const Stop stop = record->snapshot.standing.stop;
    const bool proved = job.proved();
    record->finished =
        name_of(stop).empty() || (proved && stop != Stop::solutions && stop != Stop::target);
    if (proved || stop == Stop::found) record->snapshot.frontier.clear();
    ledger_->keep(instance, *record);
    if (stop == Stop::signal) ledger_->pin(instance + 1);
}

void Batch::write_result(std::uint64_t instance, const search::Job& job) {
    const host::Model& model = job.model();
    search::Standing standing = job.standing();
    const std::exception_ptr failure = standing.failure;
    const bool failed = failure || standing.stop == Stop::failure;
    if (failed) end_after(instance);
    if (failed && ledger_) ledger_->pin(instance);
    try {
        if (instance <= last_instance_ && (!failed || standing.statistics.solutions != 0)) {
            const Result result = conclude(model, std::move(standing));
            write({instance, reporter_.result_text(instance, model, result),
                   result.solution.has_value(), true});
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
