#include "support/solving.hpp"

#include <mutex>
#include <stdexcept>
#include <thread>

#include "run/cluster/cluster_batch.hpp"
#include "run/supervision/supervisor.hpp"
#include "support/files.hpp"
#include "support/in_process_links.hpp"

namespace support {
namespace {

class Collector : public bt::run::Reporter, public bt::run::ResumableSink {
public:
    std::vector<Answer> answers;

    std::string solution_text(std::uint64_t instance, const bt::host::Model& /*model*/,
                              const bt::host::Replay& solution) override {
        const std::scoped_lock lock(mutex_);
        answer(instance).listed.push_back(solution.path());
        return "";
    }

    std::string result_text(std::uint64_t instance, const bt::host::Model* /*model*/,
                            const bt::solver::Conclusion& result) override {
        const std::scoped_lock lock(mutex_);
        Answer& into = answer(instance);
        into.status = result.status;
        into.stopped_by = result.stopped_by;
        if (result.objective) into.objective = result.objective->digits;
        if (result.bound) into.bound = result.bound->digits;
        if (result.count) into.count = result.count->text();
        if (result.solution) {
            into.path = result.solution->path();
            into.text = result.solution->text();
        }
        into.kept = result.kept;
        into.statistics = result.statistics;
        return "";
    }

    void note(std::string_view /*text*/) override {}
    void write(std::string_view /*text*/) override {}
    void flush() override {}
    void after_solution() override {}
    void go_on_from(std::uint64_t /*bytes*/) override {}
    bool flush_for_save() override { return true; }
    void sync() override {}

private:
    Answer& answer(std::uint64_t instance) {
        if (answers.size() < instance) answers.resize(instance);
        return answers[instance - 1];
    }

    std::mutex mutex_;
};

bt::host::Arguments arguments_from(std::span<const bt::Parameter> declared, const Values& values) {
    bt::host::Arguments arguments(declared);
    for (const auto& [name, text] : values) {
        if (!arguments.set(name, text)) throw std::invalid_argument("the test sets a bad " + name);
    }
    return arguments;
}

}  // namespace

const bt::host::Plugin& plugin_named(const std::string& name) {
    static std::map<std::string, bt::host::Plugin> loaded;
    if (!loaded.contains(name))
        loaded.try_emplace(name, bt::host::load_entry(plugin_file(name)), name);
    return loaded.at(name);
}

namespace {

std::vector<Answer> solve_as(const Search& search, const bt::host::Plugin& plugin,
                             bt::run::Peers* peers) {
    const bt::search::Strategy& strategy = *bt::search::find_strategy(search.strategy);
    const bt::host::Arguments arguments = arguments_from(plugin.parameters(), search.params);
    const bt::host::Arguments options = arguments_from(strategy.options, search.options);
    std::optional<Folder> folder;
    std::optional<bt::run::Input> input;
    if (plugin.takes_input()) input.emplace(folder.emplace().write("input", search.input));
    bt::system::Cores cores(search.threads);
    bt::system::MemoryBudget memory(search.memory, bt::system::MemoryBudget::Covers::reservations);

    Collector collector;
    bt::run::Request request{
        plugin,
        arguments,
        input ? &*input : nullptr,
        "",
        {search.goal, search.cpu, search.model, search.cutoff.has_value(), search.keep.has_value()},
        strategy,
        options,
        {cores, memory, search.limits, search.pacing, 1, search.keep, search.cutoff}};
    request.starts[1] = search.starts;
    if (peers != nullptr) bt::run::spread_over(*peers, request);
    if (search.checkpoint && (peers == nullptr || peers->leads()))
        request.saving = {*search.checkpoint, std::chrono::microseconds(200), {}, {}, {}};
    const bt::run::Ending ending = bt::run::run_supervised(request, collector, collector);
    if (ending.abandoned) std::abort();
    if (ending.failure) std::rethrow_exception(ending.failure);
    return std::move(collector.answers);
}

}  // namespace

std::vector<Answer> solve_each(const Search& search) {
    const bt::host::Plugin& plugin = plugin_named(search.plugin);
    if (search.ranks == 1) return solve_as(search, plugin, nullptr);
    InProcessLinks links(search.ranks);
    const auto be_rank = [&](std::size_t rank) {
        InProcessLinks::End link(links, rank);
        bt::run::Peers peers(link);
        return solve_as(search, plugin, &peers);
    };
    std::vector<std::jthread> helpers;
    for (std::size_t rank = 1; rank < search.ranks; ++rank) helpers.emplace_back(be_rank, rank);
    return be_rank(0);
}

Answer solve(const Search& search) { return solve_each(search).at(0); }

std::string describe(const Search& search) {
    std::string text = search.plugin;
    for (const Values& values : {search.params, search.options}) {
        for (const auto& [name, value] : values)
            text.append(" ").append(name).append("=").append(value);
    }
    text.append(" ").append(bt::name_of(search.goal)).append(" ").append(search.strategy);
    text.append(" ").append(search.cpu ? name_of(*search.cpu) : "plain");
    return text + " ranks=" + std::to_string(search.ranks) +
           " threads=" + std::to_string(search.threads) +
           " memory=" + std::to_string(search.memory);
}

std::vector<std::optional<bt::host::Cpu>> cpu_levels() {
    std::vector<std::optional<bt::host::Cpu>> levels;
    for (int level = 0; level <= static_cast<int>(bt::host::machine_cpu()); ++level)
        levels.emplace_back(static_cast<bt::host::Cpu>(level));
    levels.emplace_back();
    return levels;
}

}  // namespace support
