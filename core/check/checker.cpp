#include "check/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <random>

#include "check/explorer.hpp"
#include "check/graph_explorer.hpp"
#include "check/sample_tests.hpp"
#include "host/model/kernels.hpp"
#include "host/model/replay.hpp"
#include "solve/instance_search.hpp"

namespace bt::check {
namespace {

using namespace std::chrono_literals;

search::JobSummary search_for(const host::Instance& instance, const host::ModelRequest& request,
                              const char* strategy_name, Clock::duration time) {
    const host::Model model(instance, request);
    system::Cores cores(1);
    cores.take();
    system::MemoryBudget memory(system::resident_memory() + (Bytes{256} << 20),
                                system::MemoryBudget::Covers::process);
    const search::Resources resources{cores, memory, {.time = time}, {.longest_slice = 1024}};
    search::Listener no_listener;
    search::Job job(model, resources, no_listener, Clock::now());
    const search::Strategy& strategy = *search::find_strategy(strategy_name);
    solver::search_instance(job, strategy, host::Arguments(strategy.options));
    search::JobSummary summary = job.summary();
    if (summary.failure) std::rethrow_exception(summary.failure);
    return summary;
}

bool uses_symmetry(const host::Model& model) {
    return model.has_starts() || model.type().symmetry_weight != nullptr;
}

class Checker {
public:
    Checker(const host::Instance& instance, const host::Model& model, const Plan& plan,
            Clock::duration time)
        : instance_(instance),
          model_(model),
          plan_(plan),
          time_(time),
          random_(plan.seed),
          explorer_(model, findings_, plan.seed) {}

    Findings run() {
        const Clock::time_point start = Clock::now();
        if (model_.type().check != nullptr) {
            test_constraints(model_, plan_.seed, start + time_ / 10, findings_);
            if (!sound()) return std::move(findings_);
        }
        // Whole first, so that a small instance is done at once.
        findings_.coverage.whole_tree = explore_whole(start + time_ / 5);
        if (explorer_.met_cycle()) {
            explore_graph(start + time_ * 7 / 10);
        } else if (!findings_.coverage.whole_tree) {
            if (sound() && model_.goal() != Goal::count)
                explore_good_solution(start + time_ * 2 / 5);
            explore_at_random(start + time_ * 7 / 10);
        }
        if (sound())
            test_threads(model_, explorer_.samples(),
                         Clock::now() + std::min<Clock::duration>(time_ / 20, 100ms), findings_);
        // The nodes of a dive that branches in its own way are not the plain ones.
        if (sound() && !model_.has_own_branching())
            test_kernels(instance_, model_, *plan_.model.cpu, explorer_.samples(),
                         Clock::now() + time_ / 10, findings_);
        if (sound() && uses_symmetry(model_)) test_symmetry((start + time_ - Clock::now()) / 2);
        return std::move(findings_);
    }

private:
    bool sound() const { return findings_.faults.empty(); }

    bool explore_whole(Clock::time_point deadline) {
        for (std::uint64_t origin = 0; origin < model_.origin_count(); ++origin) {
            if (!explorer_.explore({.origin = origin, .states = UINT32_MAX}, deadline).exact)
                return false;
        }
        return true;
    }

    std::optional<host::Path> good_solution(Clock::duration time) const {
        const Goal goal = enumerates(model_.goal()) ? Goal::first : model_.goal();
        if (&host::Model(instance_, {goal, std::nullopt, model_.type().name}).type() !=
            &model_.type())
            return std::nullopt;
        return search_for(instance_, {goal, plan_.model.cpu, model_.type().name}, "auto", time)
            .solution;
    }

    void explore_graph(Clock::time_point deadline) {
        if (model_.has_starts()) return;
        const auto part_way = [&](int parts) {
            return Clock::now() + (deadline - Clock::now()) / parts;
        };
        GraphExplorer graph(model_, findings_, plan_.seed);
        // A small graph needs no search for a solution.
        findings_.coverage.whole_tree = graph.explore({}, part_way(8));
        if (!findings_.coverage.whole_tree && sound()) {
            const std::optional<host::Path> good = good_solution((deadline - Clock::now()) / 4);
            if (good) graph.explore(*good, part_way(4));
        }
        graph.test_values(part_way(2));
        graph.wander(deadline);
    }

    // A bound is tight along good solutions, and elsewhere its slack can hide a fault.
    void explore_good_solution(Clock::time_point deadline) {
        const std::optional<host::Path> good = good_solution((deadline - Clock::now()) / 2);
        if (!good) return;
        explorer_.explore({.first_steps = *good, .guided = true, .states = 2000}, deadline);
        while (!good->empty() && sound() && Clock::now() < deadline) {
            const auto length = static_cast<std::ptrdiff_t>(random_() % good->size());
            host::Path steps(good->begin(), good->begin() + length);
            steps.push_back(random_() % (2 + 2 * (*good)[steps.size()]));
            explorer_.explore({.first_steps = steps, .guided = true, .states = 100}, deadline);
        }
    }

    // Many short walks reach the states near the root, and a few long ones solve larger subtrees.
    // After a fault, a little more time goes to finding a shorter path to it.
    void explore_at_random(Clock::time_point deadline) {
        for (std::uint64_t round = 1; Clock::now() < deadline && !explorer_.met_nondeterminism();
             ++round) {
            if (!sound()) deadline = std::min(deadline, Clock::now() + 300ms);
            const host::Path steps{random_() % 16, random_() % 8, random_() % 4};
            explorer_.explore(
                {random_() % model_.origin_count(), round % 3 == 0 ? steps : host::Path{},
                 round % 3 != 1, 30 * (round & -round)},
                deadline);
        }
    }

    void test_symmetry(Clock::duration time) {
        const search::JobSummary weighted =
            search_for(instance_, {Goal::count, plan_.model.cpu, model_.type().name}, "dfs", time);
        if (weighted.ceiling != no_gain) return;
        search::JobSummary plain;
        try {
            plain = search_for(instance_, {Goal::all, plan_.model.cpu}, "dfs", time);
        } catch (const host::InputFailure&) {
            return;  // the plugin only counts
        }
        if (plain.ceiling != no_gain) return;
        ++findings_.coverage.symmetry_totals;
        if (weighted.statistics.solutions == plain.statistics.solutions) return;
        findings_.add(
            model_.has_starts() ? "symmetry_starts" : "symmetry_weight",
            {fmt::format("the weights add up to {} solutions, but plain counting finds {}",
                         weighted.statistics.solutions.text(), plain.statistics.solutions.text()),
             {}});
    }

    const host::Instance& instance_;
    const host::Model& model_;
    const Plan& plan_;
    Clock::duration time_;
    std::mt19937_64 random_;
    Findings findings_;
    Explorer explorer_;
};

// One for each model type, and one more where counting has a kernel or starts of its own.
std::vector<std::unique_ptr<host::Model>> models_of(const host::Instance& instance,
                                                    const Plan& plan) {
    std::vector<std::unique_ptr<host::Model>> models;
    using Wanted = std::optional<Goal>;
    for (const Wanted goal : std::initializer_list<Wanted>{plan.model.goal, Goal::best, Goal::all,
                                                           Goal::first, Goal::count}) {
        if (goal == Goal::best && !instance.plugin().has_objective()) continue;
        std::unique_ptr<host::Model> model;
        try {
            model = std::make_unique<host::Model>(
                instance, host::ModelRequest{goal, std::nullopt, plan.model.name});
            model->require_name(plan.model.name);
        } catch (const host::InputFailure&) {
            if (models.empty()) throw;
            continue;
        }
        const bool counts_apart =
            goal == Goal::count &&
            (uses_symmetry(*model) || host::has_lanes(model->type(), *plan.model.cpu));
        const auto covers = [&](const auto& known) {
            return &known->type() == &model->type() &&
                   (counts_apart || known->has_starts() ? known->goal() == model->goal() : true);
        };
        if (std::ranges::none_of(models, covers)) models.push_back(std::move(model));
    }
    return models;
}

std::string fault_text(const host::Model& model, const std::string& member, const Fault& fault) {
    std::string text =
        fmt::format("{}: {}\n  at {}", member, fault.text, host::describe_path(model, fault.path));
    if (fault.other_path) text += "\n  and at " + host::describe_path(model, *fault.other_path);
    return text;
}

void check_instance(const host::Instance& instance, const Plan& plan,
                    std::vector<ModelReport>& reports) {
    const Clock::time_point deadline = Clock::now() + plan.time;
    const auto models = models_of(instance, plan);
    for (const auto& model : models) {
        // The goal that was asked for comes first, and has most of the time.
        const Clock::duration left = std::max<Clock::duration>(deadline - Clock::now(), 0s);
        Findings findings;
        try {
            findings =
                Checker(instance, *model, plan, model == models.back() ? left : left * 2 / 3).run();
        } catch (const host::PluginFailure&) {
            host::rethrow_with_path(*model);
        }
        ModelReport report{&model->type(), model->goal(), findings.coverage, {}};
        for (const auto& [member, fault] : findings.faults)
            report.faults.push_back(fault_text(*model, member, fault));
        const auto same = std::ranges::find_if(reports, [&](const ModelReport& other) {
            return other.type == report.type && other.goal == report.goal;
        });
        if (same != reports.end()) report.coverage += same->coverage;
        const auto place = same == reports.end() ? reports.emplace(same) : same;
        *place = std::move(report);
        if (!findings.faults.empty()) return;
    }
}

}  // namespace

std::vector<Promise> ModelReport::promises() const {
    const bool symmetric = goal == Goal::count &&
                           (type->symmetry_start != nullptr || type->symmetry_weight != nullptr);
    const char* no_solution = "no solution was reached";
    return {
        {"determinism", true, coverage.states, "states", "there was no time"},
        {"threads", true, coverage.threaded_states, "states", "the root is complete"},
        {"overflow", type->value != nullptr, coverage.solutions, "solutions", no_solution},
        {"undo", type->undo != nullptr, coverage.undos, "choices", "no choice was promising"},
        {"bound", type->bound != nullptr, coverage.bounds, "states", no_solution},
        {"dropped tails", type->choices_to_beat != nullptr, coverage.tails, "choices", no_solution},
        {"key", type->key != nullptr, coverage.key_pairs, "pairs",
         "no two different states had equal keys"},
        {"dominates", type->dominates != nullptr, coverage.dominated_pairs, "pairs",
         "no solved state dominated another"},
        {"symmetry", symmetric, coverage.symmetry_totals, "total",
         "counting takes too long; check a smaller instance"},
        {"constraints", type->check != nullptr, coverage.constraint_cases, "cases",
         "the model has no constraint of its own, and no solution was found"},
        {"kernels", type->kernels != nullptr && type->branching == nullptr,
         coverage.kernel_subtrees, "subtrees", "there was no subtree, or no time"},
    };
}

Outcome check_instances(const std::function<std::optional<host::Instance>()>& next,
                        const Plan& plan, const std::stop_token& stop) {
    const Clock::time_point deadline = Clock::now() + plan.time;
    Outcome outcome;
    std::optional<host::Instance> instance = next();
    if (!instance) throw host::InputFailure("it holds no instance", 0);
    while (instance && outcome.faulty() == nullptr && !stop.stop_requested()) {
        const Clock::duration left = deadline - Clock::now();
        if (outcome.instances != 0 && left < plan.time / 10) return outcome;
        std::optional<host::Instance> following = next();
        if (plan.before_instance) plan.before_instance(outcome.instances + 1);
        check_instance(*instance,
                       {plan.model, plan.seed + outcome.instances++, following ? left / 4 : left},
                       outcome.reports);
        instance.reset();
        if (following) instance.emplace(std::move(*following));
    }
    outcome.read_all = !instance;
    return outcome;
}

}  // namespace bt::check
