#include "check/graph_explorer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "check/explorer.hpp"
#include "host/model/whereabouts.hpp"
#include "search/tables/hash.hpp"

namespace bt::check {
namespace {

constexpr std::size_t most_bytes = std::size_t{256} << 20;

}  // namespace

std::vector<GraphExplorer::Step> GraphExplorer::steps_from(const host::State& state, Id id) {
    const auto tell = [&] { return host::Whereabouts{&model_, paths_.path(id)}; };
    const host::WhereaboutsQuery whereabouts = std::cref(tell);
    const host::WhereaboutsScope scope(&whereabouts);
    ++findings_.coverage.states;
    std::vector<Step> steps;
    std::optional<std::uint64_t> position;
    try {
        const host::Choices choices = model_.choices(state.get(), host::Choices::too_many);
        for (position = 0; *position < choices.size(); ++*position) {
            const void* choice = choices[*position];
            if (!model_.promising(state.get(), choice)) continue;
            Step& step = steps.emplace_back(
                Step{state, *position, model_.gain_after(state.get(), choice, 0), std::nullopt});
            model_.apply(step.state.get(), choice);
            if (model_.complete(step.state.get())) {
                ++findings_.coverage.solutions;
                step.gain = model_.final_gain(step.state.get(), step.gain);
            } else {
                step.key = model_.key(step.state.get());
            }
        }
    } catch (const host::PluginFailure& failure) {
        throw failure.at(position ? paths_.path(id, *position) : paths_.path(id));
    }
    return steps;
}

// If each two states with equal keys have the same steps, they have the same future.
std::size_t GraphExplorer::meet(const std::string& key, const host::State& state, Id id,
                                const std::vector<Step>& steps) {
    std::vector<std::uint64_t> hashes;
    Gain best = no_gain;
    for (const Step& step : steps) {
        hashes.push_back(search::hash_of(
            fmt::format("{} {}{}", step.gain, step.key ? "key " : "", step.key.value_or(""))));
        if (!step.key) best = std::max(best, step.gain);
    }
    std::ranges::sort(hashes);
    hashes.erase(std::ranges::unique(hashes).begin(), hashes.end());
    const std::uint64_t digest = XXH3_64bits(hashes.data(), hashes.size() * sizeof(hashes[0]));
    const Gain ceiling = model_.ceiling(state.get(), 0);
    bytes_ += 64;

    const auto [place, is_new] = by_key_.try_emplace(key, vertices_.size());
    if (is_new) {
        vertices_.push_back({id, ceiling, steps.size(), digest, best});
        bytes_ += 2 * sizeof(Vertex) + key.size() +
                  steps.size() * (sizeof(Step) + key.size() + model_.type().state_size);
        return place->second;
    }
    Vertex& known = vertices_[place->second];
    ++findings_.coverage.key_pairs;
    if (known.digest != digest) {
        const std::string difference =
            known.step_count == steps.size()
                ? "their promising choices differ in value, or lead to other keys"
                : fmt::format("the first has {} promising choices and the second has {}",
                              known.step_count, steps.size());
        findings_.add("key", {"two states have equal keys, but " + difference +
                                  "; the key must hold all that the future depends on, such as a "
                                  "count of the moves or the last move, and bt needs neither",
                              paths_.path(known.id), paths_.path(id)});
    }
    return place->second;
}

bool GraphExplorer::may_go_on(Clock::time_point deadline) const {
    return findings_.faults.empty() && bytes_ < most_bytes && Clock::now() < deadline;
}

bool GraphExplorer::explore(const host::Path& solution, Clock::time_point deadline) {
    struct Arrival {
        Step step;
        Id id;
        std::optional<std::size_t> from;
        std::size_t depth;
        bool is_on_solution;
    };
    host::State root = model_.origin(0).state;
    std::string key = model_.key(root.get());
    std::deque<Arrival> queue;
    queue.push_back({{std::move(root), 0, 0, std::move(key)}, search::PathTree::root, {}, 0, true});
    while (!queue.empty() && may_go_on(deadline)) {
        const Arrival next = std::move(queue.front());
        queue.pop_front();
        std::vector<Step> steps = steps_from(next.step.state, next.id);
        const std::size_t known = vertices_.size();
        const std::size_t vertex = meet(next.step.key.value(), next.step.state, next.id, steps);
        if (next.from) vertices_[vertex].edges_in.push_back({*next.from, next.step.gain});
        findings_.coverage.depth = std::max<std::uint64_t>(findings_.coverage.depth, next.depth);
        for (Step& step : steps) {
            const bool is_on_solution = next.is_on_solution && next.depth < solution.size() &&
                                        solution[next.depth] == step.position;
            if (!step.key || (vertex < known && !is_on_solution)) continue;
            const Id id = paths_.add(next.id, step.position);
            queue.insert(is_on_solution ? queue.begin() : queue.end(),
                         {std::move(step), id, vertex, next.depth + 1, is_on_solution});
        }
    }
    return queue.empty();
}

void GraphExplorer::wander(Clock::time_point deadline) {
    constexpr std::size_t longest_walk = 1 << 14;
    // A small graph has soon been walked in every way.
    const std::size_t most_walks = 64 + vertices_.size();
    bytes_ /= 2;
    for (std::size_t walk = 1; walk <= most_walks && may_go_on(deadline); ++walk) {
        host::State state = model_.origin(0).state;
        std::string key = model_.key(state.get());
        Id id = search::PathTree::root;
        const std::size_t length = std::min(longest_walk, 256 * (walk & -walk));
        for (std::size_t depth = 0; depth < length && may_go_on(deadline); ++depth) {
            std::vector<Step> steps = steps_from(state, id);
            meet(key, state, id, steps);
            std::erase_if(steps, [](const Step& step) { return !step.key; });
            if (steps.empty()) break;
            Step& step = steps[random_() % steps.size()];
            id = paths_.add(id, step.position);
            state = std::move(step.state);
            key = std::move(step.key).value();
        }
    }
}

// Bellman and Ford's method, backwards from the solutions. A best way that is longer than the graph
// is large goes round a cycle that gains.
void GraphExplorer::test_values(Clock::time_point deadline) {
    if (!model_.has_objective() || !findings_.faults.empty()) return;
    std::deque<std::size_t> queue;
    std::vector<std::size_t> lengths(vertices_.size());
    std::vector<bool> is_queued(vertices_.size());
    for (std::size_t vertex = 0; vertex < vertices_.size(); ++vertex) {
        is_queued[vertex] = vertices_[vertex].best != no_gain;
        if (is_queued[vertex]) queue.push_back(vertex);
    }
    for (; !queue.empty() && Clock::now() < deadline; queue.pop_front()) {
        const std::size_t to = queue.front();
        is_queued[to] = false;
        if (lengths[to] > vertices_.size())
            return findings_.add("value", {"from this state a cycle can be reached that makes the "
                                           "objective better, so no solution is best",
                                           paths_.path(vertices_[to].id)});
        for (const auto [from, gain] : vertices_[to].edges_in) {
            const Gain best = gains::add_estimate(gain, vertices_[to].best, false);
            if (best <= vertices_[from].best) continue;
            vertices_[from].best = best;
            lengths[from] = lengths[to] + 1;
            if (!is_queued[from]) queue.push_back(from);
            is_queued[from] = true;
        }
    }
    for (const Vertex& vertex : vertices_) {
        if (model_.has_bound())
            test_bound(model_, vertex.ceiling, vertex.best, paths_, vertex.id, findings_);
    }
}

}  // namespace bt::check
