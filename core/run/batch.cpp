#include "run/batch.hpp"

#include <system_error>
#include <utility>

#include "host/signal_stack.hpp"
#include "run/blame.hpp"

namespace bt::run {

using search::Clock;
using search::Stop;

// Hears from one job, and lets the supervisor find the job for as long as it lives.
class Batch::Listener : public search::Listener {
public:
    Listener(Batch& batch, Solver& solver, std::uint64_t instance, const host::Model& model)
        : job(model, batch.request_.resources, *this, solver.busy_since),
          batch_(batch),
          solver_(solver) {
        const std::scoped_lock lock(solver.mutex);
        solver.job = &job;
        solver.instance = instance;
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() override {
        const std::scoped_lock lock(solver_.mutex);
        solver_.job = nullptr;
    }

    void listed(host::Path path) override {
        const host::Replay solution(job.model(), std::move(path));
        batch_.write({solver_.instance,
                      batch_.reporter_.solution_text(solver_.instance, job.model(), solution), true,
                      false});
    }
    void improved(Gain gain, search::Seconds time) override {
        batch_.reporter_.improved(solver_.instance, job.model().value_of(gain), time);
    }
    void bounded(Gain /*ceiling*/, search::Seconds /*time*/) override {}
    void note(std::string_view text) override { batch_.reporter_.note(text); }

    search::Job job;

private:
    Batch& batch_;
    Solver& solver_;
};

Batch::Batch(const Request& request, Reporter& reporter, Sink& sink)
    : request_(request),
      reporter_(reporter),
      output_(sink),
      instances_(request.plugin, request.arguments, [this](std::span<char> buffer) {
          reader_->busy_since = Solver::idle;
          const std::size_t size = request_.input->read(buffer, [this] { return closed_.load(); });
          reader_->busy_since = Clock::now();
          return size;
      }) {}

Batch::~Batch() {
    for (Solver& solver : solvers_) {
        if (solver.thread.joinable()) solver.thread.join();
    }
}

void Batch::start() {
    if (add_solver()) return;
    ++running_;
    serve(solvers_.front());
}

bool Batch::add_solver() {
    const std::scoped_lock lock(solvers_mutex_);
    Solver& solver = solvers_.emplace_back();
    ++running_;
    try {
        solver.thread = std::thread([this, &solver] {
            const host::SignalStack stack;
            serve(solver);
        });
        return true;
    } catch (const std::system_error&) {
        --running_;
        return false;
    }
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
            solve(solver, number, *instance);
        } catch (const Cancelled&) {
            close();
        } catch (...) {
            fail(number);
        }
        solver.busy_since = Solver::idle;
        if (holds_core) cores.give_back();
    }
    --running_;
    Supervision::wake();
}

std::optional<host::Instance> Batch::read(Solver& solver, std::uint64_t& number) {
    const std::scoped_lock lock(reading_mutex_);
    if (closed_) return std::nullopt;
    number = ++instances_read_;
    reader_ = &solver;
    solver.busy_since = Clock::now();
    try {
        std::optional<host::Instance> instance = instances_.next();
        solver.busy_since = Solver::idle;
        if (!instance && number == 1) throw host::InputFailure("it holds no instance", 0);
        if (!instance || request_.input == nullptr) {
            close();
        } else if (number < request_.resources.cores.total() && !request_.one_at_a_time) {
            add_solver();
        }
        return instance;
    } catch (...) {
        close();  // before another solver can read past the fault
        throw;
    }
}

void Batch::solve(Solver& solver, std::uint64_t number, const host::Instance& instance) {
    solver.busy_since = Clock::now();
    const host::Model model(instance, request_.goal, request_.cpu);
    Listener listener(*this, solver, number, model);
    search::Job& job = listener.job;
    if (number > last_instance_) return;
    try {
        request_.strategy.search(job, request_.options.view());
    } catch (...) {
        job.fail();
    }
    write_result(number, job);
}

void Batch::write_result(std::uint64_t instance, const search::Job& job) {
    const host::Model& model = job.model();
    search::Standing standing = job.standing();
    const std::exception_ptr failure = standing.failure;
    const bool failed = failure || standing.stop == Stop::failure;
    if (failed) end_after(instance);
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

Ending Batch::ending() {
    const std::scoped_lock lock(ending_mutex_);
    return ending_;
}

}  // namespace bt::run
