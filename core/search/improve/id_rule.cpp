#include "search/improve/id_rule.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "search/improve/id_mask.hpp"

namespace bt::search {
namespace {

using host::IdKind;

constexpr std::size_t most_choices = 1024;

bool offers_any(const host::Model& model, IdKind kind, const void* state,
                std::span<const std::uint64_t> ids) {
    const host::Choices choices = model.choices(state, most_choices);
    for (std::uint64_t position = 0; position < choices.size(); ++position) {
        if (std::ranges::count(
                ids, host::choice_id(model, kind, state, choices[position], position)) != 0)
            return true;
    }
    return false;
}

// How often the next choices are offered a step early, or after a step aside.
std::size_t times_recognised(const host::Model& model, IdKind kind, const host::Path& path) {
    const std::vector<std::uint64_t> ids = host::ids_along(model, kind, path);
    host::State state = model.origin(0).state;
    std::size_t times = 0;
    for (std::size_t depth = 0; depth + 2 < path.size(); ++depth) {
        const host::Choices choices =
            model.choices(state.get(), std::max(most_choices, path[depth] + 1));
        if (depth % (path.size() / 32 + 1) == 0) {
            times += offers_any(model, kind, state.get(), {&ids[depth + 1], 1}) ? 1U : 0U;
            std::uint64_t aside = 0;
            while (aside < choices.size() &&
                   (aside == path[depth] || !model.promising(state.get(), choices[aside])))
                ++aside;
            if (aside < choices.size()) {
                // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): apply changes it
                host::State other = state;
                model.apply(other.get(), choices[aside]);
                times += !model.complete(other.get()) &&
                                 offers_any(model, kind, other.get(), {&ids[depth + 1], 2})
                             ? 1U
                             : 0U;
            }
        }
        model.apply(state.get(), choices[path[depth]]);
    }
    return times;
}

}  // namespace

host::IdRule best_id_rule(const host::Model& model, const host::Path& solution) {
    if (model.type().choice_id != nullptr) return IdKind::own;
    if (const std::optional<host::ByteMask> mask = telling_bytes(model, solution))
        return host::IdRule(*mask);
    // Words are much slower, so they must be clearly better.
    const std::size_t by_bytes = times_recognised(model, IdKind::bytes, solution);
    if (model.type().print_choice != nullptr &&
        4 * times_recognised(model, IdKind::words, solution) > 5 * by_bytes)
        return IdKind::words;
    return by_bytes != 0 ? IdKind::bytes : IdKind::position;
}

}  // namespace bt::search
