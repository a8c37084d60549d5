#include "search/improve/annealing/moves.hpp"

#include <algorithm>
#include <ranges>

namespace bt::search {
namespace {

using Kind = Move::Kind;

// The size is left out, so that the moves of all sizes share what is known of a change.
std::uint64_t number_of(const Move& move, std::size_t variant = 0) {
    return static_cast<std::uint64_t>(move.kind) | static_cast<std::uint64_t>(move.repair) << 8 |
           variant << 16;
}

std::optional<Gain> try_reordering(const Move& move, const MoveContext& context, Gain least) {
    const auto& [model, trial, memory, random, successors] = context;
    const std::span<const bt_step> steps = trial.steps();
    if (move.size >= steps.size()) return std::nullopt;
    const std::size_t reach =
        move.size + random.below(std::min(move.size, steps.size() - move.size));
    const std::size_t from = random.below(steps.size() - reach);
    if (move.kind == Kind::swap && steps[from].id == steps[from + reach].id) return std::nullopt;
    const std::size_t block =
        move.kind == Kind::shift_block ? 2 + random.below(std::min<std::size_t>(reach - 1, 3)) : 1;
    const bool shifts = move.kind == Kind::shift || move.kind == Kind::shift_block;
    const std::size_t forwards = shifts ? random.below(2) : 0;
    if (memory.rules_out({number_of(move, 2 * block + forwards), from, steps[from].id,
                          steps[from + reach].id}) ||
        trial.begin(from) == nullptr)
        return std::nullopt;
    const std::span<bt_step> stretch = std::span(trial.wanted()).subspan(from, reach + 1);
    if (shifts) {
        std::rotate(stretch.data(),
                    stretch.data() + (forwards != 0 ? block : stretch.size() - block),
                    stretch.data() + stretch.size());
    } else if (move.kind == Kind::swap) {
        std::swap(stretch.front(), stretch.back());
    } else {
        std::ranges::reverse(stretch);
    }
    return trial.finish(from + reach + 1, move.repair, least);
}

// One of the first `most` promising choices but the current one, each as likely as the next.
std::optional<bt_step> other_choice(const MoveContext& context, const void* state,
                                    std::uint64_t current, std::size_t most) {
    const auto& [model, trial, memory, random, successors] = context;
    const host::Choices& choices = trial.follower().choices(state);
    std::optional<std::uint64_t> picked;
    std::size_t seen = 0;
    std::uint64_t position = 0;
    for (; position < choices.size() && seen < most; ++position) {
        if (position != current && model.promising(state, choices[position]) &&
            random.below(++seen) == 0)
            picked = position;
    }
    trial.add_work(2 + position / 2);
    if (!picked) return std::nullopt;
    return bt_step{trial.follower().id(state, choices[*picked], *picked), *picked};
}

std::optional<Gain> try_other_choice(const Move& move, const MoveContext& context, Gain least) {
    const auto& [model, trial, memory, random, successors] = context;
    const std::size_t depth = random.below(trial.steps().size());
    const void* state = trial.begin(depth);
    if (state == nullptr) return std::nullopt;
    const std::optional<bt_step> other =
        other_choice(context, state, trial.steps()[depth].position, move.size);
    if (!other || memory.rules_out({number_of(move), depth, trial.steps()[depth].id, other->id}))
        return std::nullopt;
    std::vector<bt_step>& wanted = trial.wanted();
    const auto here = wanted.begin() + static_cast<std::ptrdiff_t>(depth);
    if (move.kind == Kind::replace) {
        *here = *other;
        return trial.finish(depth + 1, move.repair, least);
    }
    const auto later = std::ranges::find(here + 1, wanted.end(), other->id, &bt_step::id);
    const auto end = static_cast<std::size_t>(later - wanted.begin()) + 1;
    if (later == wanted.end()) {
        wanted.insert(here, *other);
    } else {
        std::copy_backward(here, later, later + 1);
        *here = *other;
    }
    return trial.finish(end, move.repair, least);
}

// The places of `least` choices from `depth` on, each the successor of the last, and of any more
// that come before `end`.
std::vector<std::size_t> chain_from(std::size_t depth, std::size_t least, std::size_t end,
                                    std::span<const bt_step> steps, const Successors& successors) {
    std::vector<std::size_t> chain{depth};
    while (const std::optional<std::uint64_t> id = successors.of(steps[chain.back()].id)) {
        const std::span<const bt_step> rest =
            steps.first(chain.size() < least ? steps.size() : end);
        std::size_t next = chain.back() + 1;
        while (next < rest.size() && rest[next].id != *id) ++next;
        if (next >= rest.size()) break;
        chain.push_back(next);
    }
    return chain;
}

std::optional<Gain> try_postponing(const Move& move, const MoveContext& context, Gain least) {
    const auto& [model, trial, memory, random, successors] = context;
    const std::span<const bt_step> steps = trial.steps();
    const std::size_t depth = random.below(steps.size());
    const void* state = trial.begin(depth);
    if (state == nullptr) return std::nullopt;
    const std::optional<bt_step> other =
        other_choice(context, state, steps[depth].position, SIZE_MAX);
    if (!other || memory.rules_out({number_of(move, move.size), depth, steps[depth].id, other->id}))
        return std::nullopt;
    const auto there = static_cast<std::size_t>(
        std::ranges::find(steps.subspan(depth + 1), other->id, &bt_step::id) - steps.begin());
    if (there == steps.size()) return std::nullopt;

    const std::vector<std::size_t> chain = chain_from(depth, move.size, there, steps, *successors);
    const std::size_t past = there - depth + 1;
    bt_step* const wanted = trial.wanted().data();
    std::size_t room = steps.size();
    for (const std::size_t place : chain | std::views::reverse) {
        room = std::min(room, place + past);
        std::rotate(wanted + place, wanted + place + 1, wanted + room--);
    }
    return trial.finish(std::min(steps.size(), chain.back() + past), move.repair, least);
}

std::optional<Gain> try_own_move(const Move& move, const MoveContext& context, Gain least) {
    const auto& [model, trial, memory, random, successors] = context;
    const std::span<const bt_step> steps = trial.steps();
    std::vector<std::uint64_t> ids(2 * steps.size() + 16);
    std::ranges::transform(steps, ids.begin(), &bt_step::id);
    ids.resize(std::min(ids.size(), host::call_plugin(model.type().move, model.self(), ids.data(),
                                                      steps.size(), ids.size(), random.next())));
    trial.add_work(4 + steps.size() / 4);
    const auto same = static_cast<std::size_t>(
        std::ranges::mismatch(ids, steps, {}, {}, &bt_step::id).in1 - ids.begin());
    if (same == steps.size()) return std::nullopt;
    const std::size_t from = move.repair == Repair::any_order ? 0 : same;
    if (trial.begin(from) == nullptr) return std::nullopt;
    std::vector<bt_step>& wanted = trial.wanted();
    wanted.resize(ids.size());
    std::size_t end = from;
    for (std::size_t depth = from; depth < ids.size(); ++depth) {
        if (std::exchange(wanted[depth].id, ids[depth]) != ids[depth]) end = depth + 1;
    }
    return trial.finish(ids.size() == steps.size() ? end : SIZE_MAX / 2, move.repair, least);
}

}  // namespace

std::vector<Move> moves_for(MoveSet set, const host::Model& model, std::size_t length) {
    std::vector<Move> moves;
    if (set == MoveSet::postponing) {
        for (const std::size_t size : {1U, 3U, 9U})
            moves.push_back({Kind::postpone, Repair::defer, size});
        return moves;
    }
    for (const Repair repair :
         {Repair::give_up, Repair::defer, Repair::replace, Repair::any_order}) {
        for (std::size_t size = 1; size < length && repair != Repair::any_order; size *= 2) {
            moves.push_back({Kind::shift, repair, size});
            if (size < 2) continue;
            for (const Kind kind : {Kind::shift_block, Kind::swap, Kind::reverse})
                moves.push_back({kind, repair, size});
        }
        for (const std::size_t size : {std::size_t{3}, SIZE_MAX}) {
            if (repair != Repair::replace) moves.push_back({Kind::insert, repair, size});
            moves.push_back({Kind::replace, repair, size});
        }
        if (model.type().move != nullptr) moves.push_back({Kind::own, repair, 0});
    }
    return moves;
}

std::optional<Gain> try_move(const Move& move, const MoveContext& context, Gain least) {
    if (move.kind == Kind::postpone) return try_postponing(move, context, least);
    if (move.kind == Kind::own) return try_own_move(move, context, least);
    if (move.kind == Kind::insert || move.kind == Kind::replace)
        return try_other_choice(move, context, least);
    return try_reordering(move, context, least);
}

}  // namespace bt::search
