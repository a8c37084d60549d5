// Searches and checks of the instances of one input, for btsolve/_search.py.
#include "python/native/search/search.hpp"

#include <bt/errors.hpp>
#include <bt/fields.hpp>
#include <filesystem>

#include "host/loading/plugin_path.hpp"
#include "python/native/errors.hpp"
#include "python/native/search/keywords.hpp"
#include "python/native/search/result_objects.hpp"
#include "solve/instance_search.hpp"
#include "solve/library/library_call.hpp"

namespace bt::python {
namespace {

using std::chrono::milliseconds;

// What a worker leaves for the calling thread. The later members refer to the earlier.
struct Findings {
    std::optional<solver::CheckedOptions> checked;
    std::optional<host::Instance> instance;
    std::optional<host::Model> model;
    std::vector<solver::ReplayedSolution> solutions;
    std::optional<Outcome> outcome;
    check::Outcome of_check;
};

class Search {
public:
    // `input` is bytes, or a function that reads at most so many. `place` is the input's name.
    Search(py::handle problem, const py::dict& keywords, py::object input, py::handle place,
           py::object log, bool logs_notes, bool is_check)
        : problem_(problem, caller_, is_check),
          input_(std::move(input)),
          place_(utf8_of(place)),
          log_(std::move(log)) {
        if (problem_.has_members()) options_.threads = 1;
        set_options(options_, grace_, keywords);
        options_.stop = caller_.stop().get_token();
        options_.log = [this, logs_notes](LogLevel level, std::string_view text) {
            if (level == LogLevel::warning || logs_notes)
                caller_.call([&] { log_(level == LogLevel::warning, text_object(text)); });
        };
        if (problem_.is_loaded()) {
            open_instances();
        } else if (!options_.params.empty() || !options_.encoding.empty()) {
            refuse_keyword("params and encoding are for a plugin");
        }
    }

    // These two return (what was found, the exception that stopped it). Either may be None, and at
    // the end of the input both are.
    py::tuple solve_next(py::object callback, py::handle starts, bool is_only, bool watches) {
        options_.start = starting_points_of(starts);
        callback_ = std::move(callback);
        // Members need the lock all the time, and Python finds Ctrl-C while it runs them.
        const Where where = problem_.has_members() && options_.threads == 1U ? Where::under_lock
                            : watches                                        ? Where::on_worker
                                                                             : Where::here;
        return run(
            where, std::chrono::duration_cast<milliseconds>(grace_),
            [this, is_only] { search(is_only); },
            [&]() -> py::object {
                if (!found_->outcome) return py::none();
                py::list solutions;
                for (const solver::ReplayedSolution& solution : found_->solutions)
                    solutions.append(solution_tuple(problem_, *found_->model, solution));
                return result_tuple(*found_->outcome, solutions);
            });
    }

    py::tuple check_input() {
        return run(
            Where::on_worker, milliseconds(0), [this] { check(); },
            [&]() -> py::object {
                py::list reports;
                for (const check::ModelReport& report : found_->of_check.reports)
                    reports.append(report_tuple(report));
                return py::make_tuple(found_->of_check.instances, reports);
            });
    }

    // It is called with the fields of each bt::Improvement.
    void report_progress_to(py::object progress) {
        progress_ = std::move(progress);
        options_.progress = [this](const Improvement& improvement) {
            caller_.call([&] { called(progress_, improvement_tuple(improvement)); });
        };
    }

    void stop() { caller_.stop().request_stop(); }

    // In the child of a fork, which has none of its threads. It can neither end nor be freed.
    void abandon() {
        py::cast(this).inc_ref();
        if (ConstraintModel* constraints = problem_.constraints(); constraints != nullptr && found_)
            --constraints->searches;
    }

private:
    enum class Where : std::uint8_t { under_lock, here, on_worker };

    void open_instances() {
        const host::Plugin& plugin = problem_.plugin();
        const std::string owner = "problem " + quote(plugin.name());
        if (plugin.takes_input() == input_.is_none())
            refuse_keyword(owner + (plugin.takes_input()
                                        ? " needs an input; give input=PATH or text=TEXT"
                                        : " takes no input"));
        arguments_.emplace(
            solver::checked_arguments(plugin.parameters(), options_.params, "params", owner));
        host::ReadBytes read = [this](std::span<char> buffer) {
            std::size_t size = 0;
            if (!caller_.call([&] {
                    const py::bytes piece = input_(buffer.size());
                    size = std::string_view(piece).copy(buffer.data(), buffer.size());
                }))
                throw CallStopped();
            return size;
        };
        if (PyBytes_Check(input_.ptr()) != 0) read = host::read_from(py::bytes(input_));
        instances_.emplace(plugin, *arguments_, std::move(read), options_.encoding);
    }

    py::tuple run(Where where, milliseconds patience, const Caller::Task& body,
                  const std::function<py::object()>& as_object) {
        found_.emplace();
        if (ConstraintModel* constraints = problem_.constraints()) ++constraints->searches;
        py::object found = py::none();
        try {
            if (where == Where::under_lock) {
                body();
            } else if (where == Where::here) {
                const InterpreterUnlock released;
                body();
            } else if (!caller_.run_on_worker(
                           body, problem_.has_members() ? std::nullopt : std::optional(patience))) {
                py::cast(this).inc_ref();  // the worker goes on using this
                return py::make_tuple(found, caller_.take_error());
            }
            if (!caller_.has_failed() || caller_.is_interrupted()) found = as_object();
        } catch (const CallStopped&) {
            found = py::none();
        } catch (...) {
            // What follows from an exception in a member or a callback is of no interest.
            if (!caller_.has_failed()) rethrow_with_place();
        }
        finish();
        return py::make_tuple(found, caller_.take_error());
    }

    void finish() {
        problem_.use_memory(nullptr);
        found_.reset();
        callback_ = py::none();
        if (ConstraintModel* constraints = problem_.constraints()) --constraints->searches;
    }

    [[noreturn]] void rethrow_with_place() {
        finish();
        try {
            throw;
        } catch (const host::InputFailure& failure) {
            const std::string line = std::to_string(failure.line());
            const std::string place = failure.line() == 0 ? place_
                                      : place_.empty()    ? "line " + line
                                                          : place_ + ':' + line;
            throw host::UserFailure((place.empty() ? "" : place + ": ") + failure.what());
        } catch (const host::PluginFailure& failure) {
            const std::string owner =
                problem_.is_loaded() ? "plugin " + quote(problem_.plugin().name()) : "the model";
            throw host::PluginFailure(owner + " failed: " + failure.what());
        }
    }

    std::optional<host::Instance> next_instance() {
        std::optional<host::Instance> instance = instances_   ? instances_->next()
                                                 : read_ == 0 ? std::optional(problem_.instance())
                                                              : std::nullopt;
        if (!instance && read_ == 0) throw host::InputFailure("the input holds no instance", 0);
        return instance;
    }

    void search(bool is_only) {
        if (is_cut_short_) return;
        const solver::CheckedOptions& checked =
            found_->checked.emplace(options_, problem_.plugin().has_objective());
        problem_.use_memory(&checked.memory);
        solver::LibraryCall call(checked);
        const Clock::time_point start = Clock::now();
        const host::StopQuery should_stop = [&] {
            return options_.stop.stop_requested() ||
                   solver::is_too_late_to_search(options_.limits, Clock::now() - start);
        };
        const host::StopScope scope(&should_stop);
        solver::Phase phase = solver::Phase::reading;
        try {
            std::optional<host::Instance> instance = next_instance();
            if (!instance) return;
            ++read_;
            found_->instance.emplace(std::move(*instance));
            if (is_only && next_instance())
                throw host::InputFailure(
                    "the input holds more than one instance; use btsolve.solve_each", 0);
            phase = solver::Phase::set_up;
            search_instance(call, checked,
                            solver::after_reading(options_.limits, Clock::now() - start));
        } catch (...) {
            const Stop reason =
                solver::limit_behind_exception(phase, options_.stop.stop_requested());
            is_cut_short_ = phase == solver::Phase::reading;
            if (is_cut_short_ && reason == Stop::time)
                call.log(LogLevel::warning,
                         "stopped by time during reading, so the rest of the input was not read");
            const Goal goal =
                options_.goal.value_or(problem_.plugin().default_goal().value_or(Goal::best));
            found_->solutions.clear();
            found_->outcome = call.outcome_of(
                solver::conclude_unsearched(goal, reason, phase, Clock::now() - start));
        }
        is_cut_short_ = is_cut_short_ || options_.stop.stop_requested();
    }

    void search_instance(solver::LibraryCall& call, const solver::CheckedOptions& checked,
                         const Limits& limits) {
        const Clock::time_point start = Clock::now();
        host::Model& model = found_->model.emplace(*found_->instance, checked.model_request());
        model.require_name(options_.model);
        SolutionCallback<solver::ReplayedSolution> each;
        if (!callback_.is_none()) {
            each = [&](const solver::ReplayedSolution& solution) {
                bool wants_more = true;
                caller_.call([&] {
                    const py::object answer =
                        called(callback_, solution_tuple(problem_, model, solution));
                    wants_more = !is_truth_value(answer) || py::bool_(answer);
                });
                return wants_more;
            };
        }
        try {
            found_->outcome = call.solve(model, limits, start, each, [&](const auto& solution) {
                found_->solutions.push_back(solution);
            });
        } catch (...) {
            const host::StopScope never_stopped(nullptr);
            host::rethrow_with_path(model);
        }
    }

    void check() {
        const solver::CheckedOptions checked(options_, problem_.plugin().has_objective());
        const solver::LibraryCall warnings(checked);
        const auto next = [&] {
            std::optional<host::Instance> instance = next_instance();
            if (instance) ++read_;
            return instance;
        };
        const Seconds time = options_.limits.time.value_or(check::default_time);
        found_->of_check = check::check_instances(
            next, {checked.model_request(), options_.seed, on_the_clock(time)}, options_.stop);
    }

    Caller caller_;
    Problem problem_;
    py::object input_;
    std::string place_;
    py::object log_;
    py::object callback_ = py::none();
    py::object progress_;
    Options options_;
    Seconds grace_{};  // how long Ctrl-C waits for native code that never asks whether to stop
    std::optional<host::Arguments> arguments_;
    std::optional<host::Instances> instances_;
    std::uint64_t read_ = 0;
    bool is_cut_short_ = false;
    std::optional<Findings> found_;
};

std::shared_ptr<host::Plugin> load_plugin(const py::bytes& name, const py::bytes& folders,
                                          const py::bytes& prefix) {
    std::filesystem::path file;
    try {
        file = host::PluginPath(host::folders_in(folders), std::string(prefix)).find(name);
    } catch (const host::PluginFailure& failure) {
        throw host::UserFailure(failure.what());
    }
    return std::make_shared<host::Plugin>(host::load_entry(file), file.string());
}

}  // namespace

void add_search(py::module_& module) {
    py::class_<host::Plugin, std::shared_ptr<host::Plugin>>(module, "Plugin")
        .def(py::init(&load_plugin))
        .def("name", [](const host::Plugin& plugin) { return text_object(plugin.name()); });
    py::class_<Search>(module, "Search")
        .def(
            py::init<py::handle, const py::dict&, py::object, py::handle, py::object, bool, bool>())
        .def("solve_next", &Search::solve_next)
        .def("check", &Search::check_input)
        .def("report_progress_to", &Search::report_progress_to)
        .def("stop", &Search::stop)
        .def("abandon", &Search::abandon);
    module.def("should_stop", [] { return host::services().should_stop(); });
}

}  // namespace bt::python
