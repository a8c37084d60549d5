#include "search/job/cycle_watch.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "host/model/replay.hpp"

namespace bt::search {
namespace {

constexpr std::size_t first_depth_to_look_at = 64;

bool can_compare_states(const host::Model& model) {
    return model.has_key() || model.type().equal != nullptr || !model.states_own_memory();
}

bool is_same_state(const host::Model& model, const void* a, const void* b) {
    if (!can_compare_states(model)) return false;
    if (model.has_key()) return model.key(a) == model.key(b);
    if (model.type().equal != nullptr)
        return host::call_plugin(model.type().equal, model.self(), a, b);
    return std::memcmp(a, b, model.type().state_size) == 0;
}

// Of two states, between which a path has paid more than the bound said the whole rest would cost.
// A bound that never moves, such as 0, says nothing.
bool is_no_nearer(const host::Model& model, const void* before, const void* after, Gain gained,
                  bool& has_moved) {
    const Gain rest = model.ceiling(before, 0);
    const Gain rest_after = model.ceiling(after, 0);
    has_moved |= rest_after != rest;
    return has_moved && gained < rest && rest_after <= rest &&
           model.choices(before, 64).bytes == model.choices(after, 64).bytes;
}

}  // namespace

CycleWatch::CycleWatch(const host::Model& model, bool keeps_several, const StopFlag& stop)
    : model_(model),
      keeps_several_(keeps_several),
      stop_(stop),
      next_depth_((can_compare_states(model) || model.has_bound()) && !model.has_own_branching()
                      ? first_depth_to_look_at
                      : SIZE_MAX) {}

// Brent's method: each state is compared with the last whose depth is a power of two.
void CycleWatch::look_at(const host::Path& path) {
    if (!wants(path.size())) return;
    next_depth_ = 2 * path.size();
    const host::StopScope never_stopped(nullptr);
    std::size_t depth = model_.has_starts() ? 1 : 0;
    host::State state = model_.origin(depth == 0 ? 0 : path.front()).state;
    host::State earlier = state;
    std::size_t earlier_depth = depth;
    bool has_bound_moved = false;
    for (Gain gained = 0; depth < path.size() && !stop_.is_set();) {
        const host::Choices choices = model_.choices(state.get(), path[depth] + 1);
        if (path[depth] >= choices.size()) return;  // whoever replays this path will say so
        gained = gains::add_estimate(
            gained, model_.gain_after(state.get(), choices[path[depth]], 0), false);
        model_.apply(state.get(), choices[path[depth++]]);
        if (is_same_state(model_, earlier.get(), state.get()) && (gained > 0 || !has_seen_one()))
            report({path.begin(), path.begin() + static_cast<std::ptrdiff_t>(depth)},
                   depth - earlier_depth, gained > 0);
        if (model_.has_bound() && !model_.has_key() && !suspects_one_ && gained < 0 &&
            is_no_nearer(model_, earlier.get(), state.get(), gained, has_bound_moved))
            suspects_one_ = true;
        if (!std::has_single_bit(depth)) continue;
        earlier = state;
        earlier_depth = depth;
        gained = 0;
        has_bound_moved = false;
    }
}

void CycleWatch::report(const host::Path& path, std::size_t length, bool has_gained) {
    const bool wants_several = enumerates(model_.goal()) || keeps_several_;
    if (!wants_several && !has_gained && !is_refusing()) return tolerate_one();
    const std::string cycle =
        fmt::format("the last {} back to the same {}",
                    length == 1 ? "choice leads" : fmt::format("{} choices lead", length),
                    model_.has_key() ? "key" : "state");
    if (has_gained && !enumerates(model_.goal()))
        throw host::PluginFailure(
            cycle + " with a better objective, so going round again would always be better still",
            path);
    const std::string place =
        fmt::format("In this one, {}, at {}", cycle, host::describe_path(model_, path));
    if (!wants_several)
        throw host::EndlessStrategy(
            fmt::format("strategy '{}' cannot end on a model with cycles; use auto, deepening or "
                        "best-first. {}",
                        refusing_strategy_, place));
    throw host::UserFailure(fmt::format(
        "{} needs a model with no cycles; ask for one solution, with the goal first or best. {}",
        keeps_several_               ? "keep"
        : model_.goal() == Goal::all ? "the goal all"
                                     : "the goal count",
        place));
}

}  // namespace bt::search
