#include "check/sample_tests.hpp"

#include <fmt/format.h>

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

#include "host/model/kernels.hpp"
#include "search/engines/expansion.hpp"
#include "search/job/work_meter.hpp"
#include "search/tables/hash.hpp"
#include "system/thread.hpp"

namespace bt::check {
namespace {

// What a dive does in a few thousand nodes. Every kernel visits the same ones, lanes included.
std::string dive_summary(const host::Model& model, const Sample& sample, bool lanes) {
    constexpr std::uint64_t most_nodes = 3000;
    bt_shared shared{no_gain, 0};
    host::Dive dive(model, shared, nullptr, lanes);
    dive.begin({.path = sample.path});
    Statistics total;
    for (auto event = host::DiveEvent::paused; event != host::DiveEvent::finished &&
                                               total.nodes < most_nodes &&
                                               total.refused < 1000 * most_nodes;) {
        auto tally = host::sized<bt_tally>();
        event =
            dive.run({sizeof(bt_budget), most_nodes, most_nodes - total.nodes, UINT64_MAX}, tally);
        total += search::statistics_of(tally);
        if (event != host::DiveEvent::solution) continue;
        total.solutions += 1;
        if (model.goal() == Goal::best) shared.best = tally.gain;
    }
    return fmt::format(
        "{} nodes and {} solutions{}", total.nodes, total.solutions.text(),
        shared.best == no_gain ? "" : ", the best worth " + model.value_of(shared.best).text());
}

struct Children {
    std::uint64_t count = 0;
    std::uint64_t digest = 0;

    bool visit(const bt_node& node) {
        const bool open = node.kind == BT_NODE_OPEN;
        ++count;
        digest = search::hash_of(fmt::format(
            "{} {} {} {} {} {} {} {}", digest, node.kind, node.position, node.gain,
            node.ceiling == unlimited ? 0 : node.ceiling, node.guess,
            open ? host::view_of(node.key) : "", open ? host::view_of(node.group) : ""));
        return true;
    }
};

std::string expand_summary(const host::Model& model, const Sample& sample) {
    const bt_shared shared{no_gain, 0};
    const void* state = sample.state.get();
    Children children;
    host::Expansion(model, shared, {&state, 1}, {&sample.gain, 1})
        .run(host::observer_of(children, search::names_shown(model) | BT_SHOW_GUESS), 1000);
    return fmt::format("{} children that hash to {:08x}", children.count,
                       children.digest & UINT32_MAX);
}

}  // namespace

void test_threads(const host::Model& model, std::span<const Sample> samples,
                  Clock::time_point deadline, Findings& findings) {
    std::vector<StateSignature> alone;
    for (std::size_t index = 0; index < samples.size() && (index < 2 || Clock::now() < deadline);
         ++index) {
        alone.push_back(signature_of(model, samples[index].state.get()));
    }
    if (alone.empty()) return;
    std::mutex mutex;
    std::atomic<bool> found = false;
    const auto look = [&](std::size_t turn) {
        do {
            const std::size_t index = turn++ % alone.size();
            std::optional<Difference> change;
            try {
                change = difference(alone[index], signature_of(model, samples[index].state.get()));
            } catch (const std::exception& error) {
                change = Difference{"threads", std::string("one fails: ") + error.what()};
            }
            if (!change) continue;
            const std::scoped_lock lock(mutex);
            if (!found.exchange(true)) {
                findings.add(change->member, {"the members disagree when several threads call them "
                                              "(is something mutable or static shared?): " +
                                                  change->text,
                                              samples[index].path});
            }
        } while (!found && Clock::now() < deadline);
    };
    std::vector<std::jthread> threads(4);
    for (std::size_t index = 0; index < threads.size(); ++index) {
        threads[index] = system::start_thread([&look, index] { look(index * 61); });
        // With no threads to be had, the report says that this was not covered.
        if (!threads[index].joinable()) return;
    }
    threads.clear();
    findings.coverage.threaded_states += alone.size();
}

void test_constraints(const host::Model& model, std::uint64_t seed, Clock::time_point deadline,
                      Findings& findings) {
    constexpr std::uint64_t work_of_a_round = 2'000'000;
    constexpr std::uint64_t most_rounds = 20;
    std::string fault;
    const bt_text out = host::text_into(fault);
    for (std::uint64_t round = 0;
         round == 0 || (fault.empty() && round < most_rounds && Clock::now() < deadline); ++round) {
        findings.coverage.constraint_cases += host::call_plugin(
            model.type().check, model.self(), seed + round, work_of_a_round, &out);
    }
    if (!fault.empty()) findings.add("constraints", {fault, {}});
}

void test_kernels(const host::Instance& instance, const host::Model& plain, host::Cpu cpu,
                  std::span<const Sample> samples, Clock::time_point deadline, Findings& findings) {
    if (plain.type().kernels == nullptr) return;
    std::vector<std::unique_ptr<host::Model>> levels;
    for (int level = 0; level <= static_cast<int>(cpu); ++level) {
        levels.push_back(std::make_unique<host::Model>(
            instance,
            host::ModelRequest{plain.goal(), static_cast<host::Cpu>(level), plain.type().name}));
    }
    for (const Sample& sample : samples) {
        if (Clock::now() >= deadline) return;
        const std::string dived = dive_summary(plain, sample, false);
        const bool expands = plain.goal() != Goal::count;
        const std::string expanded = expands ? expand_summary(plain, sample) : "";
        for (const auto& model : levels) {
            const auto compare = [&](const char* kernel, const std::string& theirs,
                                     const std::string& truth) {
                if (theirs == truth) return;
                findings.add("kernel",
                             {fmt::format("{}/{} gives {}, where the plain members give {}", kernel,
                                          model->cpu_name(), theirs, truth),
                              sample.path});
            };
            compare("dive", dive_summary(*model, sample, false), dived);
            if (host::has_lanes(plain.type(), cpu))
                compare("lanes", dive_summary(*model, sample, true), dived);
            // The state belongs to the plain model, which was made from the same instance.
            if (expands) compare("expand", expand_summary(*model, sample), expanded);
        }
        ++findings.coverage.kernel_subtrees;
    }
}

}  // namespace bt::check
