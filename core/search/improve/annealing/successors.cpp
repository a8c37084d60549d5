#include "search/improve/annealing/successors.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace bt::search {
namespace {

constexpr std::size_t dives = 32;
constexpr std::uint32_t never = UINT32_MAX;

// Where a choice was made in each dive.
struct Depths {
    std::uint64_t id;
    std::array<std::uint32_t, dives> in_dive;
    std::uint64_t sum = 0;
};
using DepthsById = std::unordered_map<std::uint64_t, Depths>;

std::optional<std::uint64_t> random_position(const host::Model& model, const void* state,
                                             const host::Choices& choices, Random& random) {
    const std::size_t first = random.below(choices.size());
    for (std::size_t tried = 0; tried < choices.size(); ++tried) {
        const std::size_t position = (first + tried) % choices.size();
        if (model.promising(state, choices[position])) return position;
    }
    return std::nullopt;
}

// False unless it makes all the choices that are in `depths`.
bool note_dive(std::size_t dive, DepthsById& depths, Context& context, PathTrial& trial,
               Random& random) {
    const host::Model& model = context.model;
    host::State state = model.origin(0).state;
    for (std::uint32_t depth = 0; depth < depths.size(); ++depth) {
        if (context.stop.is_set() || model.complete(state.get())) return false;
        const host::Choices& choices = trial.follower().choices(state.get());
        trial.add_work(2 + choices.size() / 8);
        const std::optional<std::uint64_t> position =
            random_position(model, state.get(), choices, random);
        if (!position) return false;
        const auto its =
            depths.find(trial.follower().id(state.get(), choices[*position], *position));
        if (its == depths.end() || its->second.in_dive.at(dive) != never) return false;
        its->second.in_dive.at(dive) = depth;
        its->second.sum += depth;
        model.apply(state.get(), choices[*position]);
    }
    return true;
}

}  // namespace

Successors::Successors(Context& context, PathTrial& trial, Random& random) {
    DepthsById depths;
    for (const bt_step& step : trial.steps()) {
        const auto [its, is_new] = depths.try_emplace(step.id, Depths{step.id, {}});
        its->second.in_dive.fill(never);
        if (!is_new) successors_.emplace(step.id, step.id);
    }
    if (!successors_.empty()) return;
    for (std::size_t dive = 0; dive < dives; ++dive) {
        if (!note_dive(dive, depths, context, trial, random)) return;
    }

    std::vector<const Depths*> in_order;
    for (const bt_step& step : trial.steps()) in_order.push_back(&depths.at(step.id));
    std::ranges::stable_sort(in_order, {}, &Depths::sum);
    if (!in_order.empty()) in_order.pop_back();  // it may only close the path, and so wait for all
    constexpr std::size_t furthest = 256;
    for (std::size_t first = 0; first < in_order.size(); ++first) {
        const auto later = std::span(in_order).subspan(first + 1);
        for (const Depths* other : later.first(std::min(later.size(), furthest))) {
            if (!std::ranges::equal(in_order[first]->in_dive, other->in_dive, std::less{}))
                continue;
            successors_.emplace(in_order[first]->id, other->id);
            break;
        }
    }
}

}  // namespace bt::search
