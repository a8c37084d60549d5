#include "search/improve/warm_start.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "search/engines/ordered_dive.hpp"
#include "search/improve/replay/path_trial.hpp"
#include "search/model_searches/start_by_values.hpp"

namespace bt::search {
namespace {

// Tries first the choices that the start has, and the others by the guide.
class NearStart : public OrderedDive::Plan {
public:
    NearStart(Context& context, OrderedDive& dive, host::IdKind kind,
              std::span<const bt_step> steps, Repair repair, std::uint64_t most_retreats)
        : context_(context),
          dive_(dive),
          kind_(kind),
          steps_(steps),
          repair_(repair),
          most_retreats_(most_retreats),
          is_used_(steps.size() + 1) {
        for (std::size_t place = 0; place < steps.size(); ++place)
            places_[steps[place].id].push_back(place);
    }

private:
    std::size_t arrange(std::span<OrderedDive::Child> children, std::size_t /*turns*/) override {
        const std::size_t depth = dive_.path().size();
        while (used_.size() >= std::max<std::size_t>(depth, 1)) {
            is_used_[used_.back()] = false;
            used_.pop_back();
        }
        if (depth != 0)
            is_used_[used_.emplace_back(place_by_position_[depth - 1].at(dive_.path().back()))] =
                true;
        place_by_position_.resize(depth + 1);
        auto& places = place_by_position_[depth];
        places.clear();
        for (const OrderedDive::Child& child : children)
            places[child.position] = place_of(child.position, depth);
        if (repair_ != Repair::any_order) sort_by_guess(children);
        std::ranges::stable_sort(children, {}, [&](const OrderedDive::Child& child) {
            const std::size_t place = places.at(child.position);
            return repair_ == Repair::any_order && place != steps_.size() ? 0 : place;
        });
        return children.size();
    }

    // Where the start has this choice, or else its length.
    std::size_t place_of(std::uint64_t position, std::size_t depth) {
        const std::uint64_t id =
            host::choice_id(context_.model, kind_, dive_.state(), dive_.choice(position), position);
        if (repair_ == Repair::replace)
            return depth < steps_.size() && steps_[depth].id == id ? depth : steps_.size();
        for (const std::size_t place : places_[id]) {
            if (!is_used_[place]) return place;
        }
        return steps_.size();
    }

    bool has_had_enough(const OrderedDive& dive) override {
        return dive.retreats() > most_retreats_ ||
               dive.path().size() > longest_repair(steps_.size()) ||
               context_.incumbent.best() > best_before_;
    }

    Context& context_;
    OrderedDive& dive_;
    host::IdKind kind_;
    std::span<const bt_step> steps_;
    Repair repair_;
    std::uint64_t most_retreats_;
    Gain best_before_ = context_.incumbent.best();
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> places_;
    std::vector<std::unordered_map<std::uint64_t, std::size_t>> place_by_position_;  // by depth
    std::vector<std::size_t> used_;
    std::vector<bool> is_used_;
};

std::vector<bt_step> steps_of(const StartingPoint& start) {
    const std::vector<std::uint64_t>& ids =
        start.choice_ids.empty() ? start.path : start.choice_ids;
    std::vector<bt_step> steps;
    steps.reserve(ids.size());
    for (const std::uint64_t id : ids)
        steps.push_back({id, steps.size() < start.path.size() ? start.path[steps.size()] : 0});
    return steps;
}

host::IdKind id_kind_of(const StartingPoint& start, const host::Model& model) {
    return start.choice_ids.empty() ? host::IdKind::position : host::lasting_id_kind(model);
}

void repair(Context& context, const StartingPoint& start) {
    const host::Model& model = context.model;
    const OpenOrigin root{model.origin(0).state, {}, 1, unlimited};
    const std::vector<bt_step> steps = steps_of(start);
    for (const Repair rule : {Repair::defer, Repair::replace, Repair::any_order}) {
        if (context.stop.is_set() || (start.choice_ids.empty() && rule != Repair::replace))
            continue;
        OrderedDive dive(context, root);
        // Once there is a solution, another rule gets just the one descent.
        NearStart plan(context, dive, id_kind_of(start, model), steps, rule,
                       context.incumbent.best() == no_gain ? 1000 + 10 * steps.size() : 0);
        dive.search(plan);
    }
}

}  // namespace

void follow_hint(Context& context) {
    const host::Model& model = context.model;
    if (enumerates(context.goal())) return;
    if (model.type().hinted_solution != nullptr) start_at_hinted_values(context);
    if (model.type().hint == nullptr || model.complete(model.origin(0).state.get())) return;
    StartingPoint hint;
    std::vector<std::uint64_t>& ids = hint.choice_ids;
    std::size_t size = 1024;
    while (size > ids.size()) {
        ids.resize(size);
        size = host::call_plugin(model.type().hint, model.self(), ids.data(), ids.size());
    }
    ids.resize(size);
    if (ids.empty()) return;
    context.incumbent.credit("the model's hint");
    host::Follower follower(model, id_kind_of(hint, model));
    if (std::optional<ValuedPath> found = replay_steps(model, follower, steps_of(hint))) {
        context.incumbent.offer(std::move(found->path), found->gain);
    } else {
        context.note("the model's hint is no solution, and was followed as far as it goes");
        repair(context, hint);
    }
    context.incumbent.credit(nullptr);
}

void follow_starts(Context& context) {
    const host::Model& model = context.model;
    const std::span<const StartingPoint> starts = context.resources.starts;
    if (starts.empty() || model.complete(model.origin(0).state.get())) return;
    constexpr std::size_t most_repaired = 4;
    std::vector<const StartingPoint*> stale;
    context.incumbent.credit("the start");
    for (const StartingPoint& start : starts) {
        if (context.stop.is_set()) break;
        // A changed input may number the variables differently, and then only their names hold.
        if (model.has_assignments() && !start.values.empty()) {
            if (std::cmp_less(&start - starts.data(), most_repaired)
                    ? start_near_values(context, start)
                    : start_at_values(context, start))
                continue;
            context.advise("a start does not give the model's variables");
        }
        if (model.has_assignments() && start.path.empty()) continue;
        host::Follower follower(model, id_kind_of(start, model));
        std::optional<ValuedPath> found = replay_steps(model, follower, steps_of(start));
        if (found) context.incumbent.offer(std::move(found->path), found->gain);
        if (!found && stale.size() < most_repaired) stale.push_back(&start);
    }
    context.incumbent.credit("repairing the start");
    for (const StartingPoint* start : stale) repair(context, *start);
    context.incumbent.credit(nullptr);
    if (stale.empty()) return;
    context.advise(context.incumbent.best() != no_gain
                       ? "a start no longer fits the input, and was followed as far as it does"
                       : "a start no longer fits the input, and no solution was found near it");
}

}  // namespace bt::search
