#include "search/improve/replay/path_trial.hpp"

#include <algorithm>
#include <cmath>

#include "host/model/whereabouts.hpp"

namespace bt::search {
namespace {

using host::Followed;

// a + (b - c), saturated.
Gain moved_by(Gain a, Gain b, Gain c) {
    __extension__ using Wide = __int128;
    return static_cast<Gain>(std::clamp<Wide>(Wide{a} + b - c, -unlimited, unlimited));
}

Path positions_of(std::span<const bt_step> steps) {
    Path path;
    for (const bt_step& step : steps) path.push_back(step.position);
    return path;
}

}  // namespace

PathTrial::PathTrial(Context& context, const host::IdRule& id_rule, NodeLease& lease)
    : context_(context),
      model_(context.model),
      lease_(lease),
      by_id_(model_, id_rule),
      by_position_(model_, host::IdKind::position),
      saved_(model_, Bytes{1} << 12),
      reservation_(context.resources.memory),
      state_(model_.origin(0).state),
      list_(host::sized<bt_follow>()) {
    list_.shared = &context.shared;
    saved_.push(state_.get());
    saved_gains_.push_back(0);
    context.meter.uses_kernel(by_id_.kernel_name());
}

bool PathTrial::load(const Path& path) {
    steps_.clear();
    positions_.clear();
    start_at(0);
    for (const std::uint64_t position : path) {
        if (context_.stop.is_set()) return false;
        const host::Choices choices = model_.choices(state_.get(), position + 1);
        if (position >= choices.size())
            throw host::PluginFailure("choices gave two answers for one state", path);
        steps_.push_back({by_id_.id(state_.get(), choices[position], position), position});
        positions_.push_back({position, position});
        list_.gain = model_.gain_after(state_.get(), choices[position], list_.gain);
        model_.apply(state_.get(), choices[position]);
    }
    gain_ = model_.final_gain(state_.get(), list_.gain);
    other_work_ += 4 * path.size();
    wanted_ = steps_;
    from_ = changed_end_ = 0;

    // Copying a state should cost no more than the steps that it spares, nor take much memory.
    const bool is_of_unknown_size =
        model_.states_own_memory() && model_.type().heap_bytes == nullptr;
    const Bytes bytes = model_.type().state_size + model_.heap_bytes(saved_[0]);
    const Bytes room = std::min(
        Bytes{8} << 20, context_.resources.memory.limit() / 16 / context_.resources.cores.total());
    copy_cost_ = 2 + bytes / 256 + (model_.states_own_memory() ? 4 : 0);
    // A trial replays half a stride to reach its start, and an accepted one saves its states.
    const double saved_for_each_trial =
        static_cast<double>(accepted_steps_) / static_cast<double>(begun_ + 1);
    const auto cheapest =
        static_cast<std::size_t>(std::sqrt(static_cast<double>(copy_cost_) * saved_for_each_trial));
    stride_ = std::max({std::size_t{1} + bytes / 256, std::min<std::size_t>(cheapest + 1, 16),
                        path.size() * bytes / std::max<Bytes>(room, 1) + 1,
                        is_of_unknown_size ? path.size() / 16 : 0});
    return save_states(0, steps_.size());
}

bool PathTrial::load_greedy() {
    steps_.clear();
    wanted_.clear();
    from_ = changed_end_ = 0;
    start_at(0);
    return finish(0, Repair::replace, no_gain) && load(positions_of({taken_.data(), list_.depth}));
}

void PathTrial::start_at(std::size_t saved) {
    state_.assign(saved_[saved]);
    other_work_ += copy_cost_;
    list_.state = state_.get();
    list_.gain = saved_gains_[saved];
    list_.next = list_.depth = saved * stride_;
}

// Goes on along the current path, to a depth short of its end.
bool PathTrial::retrace(std::size_t depth) {
    list_.wanted = positions_.data();
    list_.count = positions_.size();
    list_.lookahead = 1;
    if (follow(by_position_, depth) != Followed::paused)
        throw host::PluginFailure(
            "a path leads elsewhere when it is replayed; bt-run check may find why",
            positions_of(std::span(steps_).first(list_.depth)));
    return list_.depth == depth;
}

// Pauses short of `until` only when the job has stopped.
Followed PathTrial::follow(host::Follower& follower, std::size_t until) {
    Followed result = Followed::paused;
    while (result == Followed::paused && list_.depth < until) {
        const std::uint64_t nodes = lease_.available();
        if (nodes == 0) break;
        if (list_.depth >= taken_.size()) taken_.resize(2 * list_.depth + 64);
        const std::size_t before = list_.depth;
        list_.taken = taken_.data();
        list_.until = std::min({until, taken_.size(), before + nodes});
        const auto path_to = [&](std::size_t depth) {
            std::ranges::copy(std::span(steps_).first(std::min({from_, before, steps_.size()})),
                              taken_.begin());
            return positions_of({taken_.data(), depth});
        };
        const auto tell = [&] { return host::Whereabouts{&model_, path_to(list_.until)}; };
        const host::WhereaboutsQuery whereabouts = std::cref(tell);
        const host::WhereaboutsScope scope(&whereabouts);
        try {
            result = follower.follow(list_);
        } catch (const host::PluginFailure& failure) {
            throw failure.at(path_to(list_.depth));
        }
        lease_.spend(list_.depth - before);
    }
    return result;
}

void PathTrial::restore_wanted() {
    const std::size_t end =
        wanted_.size() == steps_.size() ? std::min(changed_end_, steps_.size()) : steps_.size();
    wanted_.resize(steps_.size());
    if (from_ < end) std::copy(steps_.data() + from_, steps_.data() + end, wanted_.data() + from_);
}

const void* PathTrial::begin(std::size_t depth) {
    if (context_.stop.is_set()) return nullptr;  // the saved states may be only half made
    ++begun_;
    restore_wanted();
    from_ = changed_end_ = depth;
    start_at(depth / stride_);
    return retrace(depth) ? state_.get() : nullptr;
}

std::optional<Gain> PathTrial::finish(std::size_t end, Repair repair, Gain least) {
    constexpr std::size_t far_ahead = 128;
    list_.wanted = wanted_.data();
    list_.count = wanted_.size();
    list_.lookahead = repair == Repair::defer || repair == Repair::any_order ? far_ahead : 1;
    list_.in_model_order = repair == Repair::any_order;
    list_.moved_end = end;
    changed_end_ = SIZE_MAX;
    has_rejoined_ = false;
    const bool may_meet =
        wanted_.size() == steps_.size() &&
        (model_.has_key() || model_.has_dominance() || model_.type().equal != nullptr);

    // A total is unknown until the end, so a trial is never seen to be losing before that. One that
    // the old path dominates only uses up slack, as in a schedule, and makes later gains rarer.
    const bool drops_dominated = model_.has_total() && least != no_gain && least <= gain_;

    // It looks for the old path just past the change, and then ever more seldom.
    for (std::size_t looks = 0;; ++looks) {
        const std::size_t past =
            std::max(list_.moved_end,
                     list_.depth + (std::size_t{1} << std::min<std::size_t>(looks / 2, 32)));
        const std::size_t look_at = (past + stride_ - 1) / stride_ * stride_;
        const std::size_t until = may_meet && look_at < steps_.size() ? look_at : SIZE_MAX;
        Followed result = follow(by_id_, until);
        while (result == Followed::missed && repair != Repair::give_up) {
            if (list_.depth > longest_repair(wanted_.size())) return std::nullopt;
            if (repair == Repair::replace && list_.next < list_.count) ++list_.next;
            result = take_most_valuable();
            if (result == Followed::missed) return std::nullopt;
            if (result == Followed::paused) result = follow(by_id_, until);
        }
        changed_end_ = list_.moved_end;
        if (result == Followed::solved) return trial_gain_ = list_.gain;
        if (result == Followed::missed || list_.depth != until) return std::nullopt;
        if (list_.next != list_.depth || list_.moved_end > list_.depth) continue;

        trial_gain_ = moved_by(list_.gain, gain_, saved_gains_[until / stride_]);
        const Comparison comparison = compare_with_old_path(trial_gain_ < least, drops_dominated);
        has_rejoined_ = comparison == Comparison::same_future;
        if (comparison == Comparison::dominated && drops_dominated) return std::nullopt;
        if (comparison != Comparison::unrelated) return trial_gain_;
        changed_end_ = SIZE_MAX;
    }
}

// Missed at a dead end, and when the job has stopped.
Followed PathTrial::take_most_valuable() {
    if (lease_.available() == 0) return Followed::missed;
    if (list_.depth >= taken_.size()) taken_.resize(2 * list_.depth + 64);
    void* state = state_.get();
    const host::Choices& choices = by_id_.choices(state);
    std::optional<std::uint64_t> picked;
    Gain gain = no_gain;
    for (std::uint64_t position = 0; position < choices.size() && !(picked && model_.has_total());
         ++position) {
        list_.offered += 4;
        if (!model_.promising(state, choices[position])) continue;
        if (const Gain its = model_.gain_after(state, choices[position], list_.gain); its > gain) {
            gain = its;
            picked = position;
        }
    }
    if (!picked) return Followed::missed;
    lease_.spend(1);
    taken_[list_.depth++] = {by_id_.id(state, choices[*picked], *picked), *picked};
    model_.apply(state, choices[*picked]);
    const bool complete = model_.complete(state);
    list_.gain = complete ? model_.final_gain(state, gain) : gain;
    return complete ? Followed::solved : Followed::paused;
}

PathTrial::Comparison PathTrial::compare_with_old_path(bool is_losing, bool seeks_dominance) {
    const void* old = saved_[list_.depth / stride_];
    const auto have_same = [&](auto append) {
        names_.clear();
        const std::size_t size = (model_.*append)(old, names_);
        (model_.*append)(state_.get(), names_);
        return std::string_view(names_).substr(0, size) == std::string_view(names_).substr(size);
    };
    other_work_ += 2;
    // The old tail is unlikely to do better from a state that the old one dominates.
    const auto is_dominated = [&] {
        return model_.has_dominance() && have_same(&host::Model::append_group) &&
               model_.dominates(old, state_.get());
    };
    if (is_losing && is_dominated()) return Comparison::dominated;
    const auto equal = model_.type().equal;
    if (model_.has_key()
            ? have_same(&host::Model::append_key)
            : equal != nullptr && host::call_plugin(equal, model_.self(), old, list_.state))
        return Comparison::same_future;
    return seeks_dominance && !is_losing && is_dominated() ? Comparison::dominated
                                                           : Comparison::unrelated;
}

std::size_t PathTrial::steps_changed() const {
    std::size_t count = 0;
    for (std::size_t depth = from_; depth < list_.depth; ++depth)
        count += depth >= steps_.size() || steps_[depth].id != taken_[depth].id ? 1U : 0U;
    return count;
}

void PathTrial::accept() {
    const std::size_t end = list_.depth;
    if (has_rejoined_) {
        const Gain old_gain = saved_gains_[end / stride_];
        for (Gain& later : std::span(saved_gains_).subspan(end / stride_))
            later = moved_by(later, list_.gain, old_gain);
    } else {
        steps_.resize(end);
        positions_.resize(end);
        changed_end_ = SIZE_MAX;
    }
    for (std::size_t depth = from_; depth < end; ++depth) {
        steps_[depth] = taken_[depth];
        positions_[depth] = {taken_[depth].position, taken_[depth].position};
    }
    changed_end_ = std::max(changed_end_, end);
    gain_ = trial_gain_;
    accepted_steps_ += end - from_;
    save_states(from_, end);
}

// Those after the depth `from`, and before `end`. A state past a meeting with the old path stays:
// the positions after it are its own.
bool PathTrial::save_states(std::size_t from, std::size_t end) {
    const std::size_t count = std::max<std::size_t>(1, (steps_.size() + stride_ - 1) / stride_);
    if (saved_.size() > count) saved_.truncate(count);
    saved_gains_.resize(count);
    start_at(from / stride_);
    for (std::size_t saved = from / stride_ + 1; saved * stride_ < end; ++saved) {
        if (!retrace(saved * stride_)) return false;
        saved == saved_.size() ? saved_.push(state_.get()) : saved_.replace(saved, state_.get());
        saved_gains_[saved] = list_.gain;
        other_work_ += copy_cost_;
    }
    if (saved_.bytes() > reservation_.bytes()) reservation_.resize(saved_.bytes());
    return true;
}

// States that were met by their key need not be equal, so a position may have changed its meaning;
// and two choices may share an id. One of the two replays all but always succeeds.
std::optional<ValuedPath> PathTrial::confirm(std::span<const bt_step> steps) {
    std::vector<bt_step> wanted(steps.begin(), steps.end());
    if (std::optional<ValuedPath> found = replay_steps(model_, by_id_, wanted)) return found;
    for (bt_step& step : wanted) step.id = step.position;
    return replay_steps(model_, by_position_, std::move(wanted));
}

std::optional<ValuedPath> replay_steps(const host::Model& model, host::Follower& follower,
                                       std::vector<bt_step> steps) {
    constexpr bt_shared never_stopped{no_gain, 0};
    std::vector<bt_step> taken(steps.size());
    host::State state = model.origin(0).state;
    auto list = host::sized<bt_follow>();
    list.shared = &never_stopped;
    list.state = state.get();
    list.wanted = steps.data();
    list.taken = taken.data();
    list.count = list.until = steps.size();
    list.lookahead = 1;
    if (follower.follow(list) != Followed::solved) return std::nullopt;
    return ValuedPath{positions_of({taken.data(), list.depth}), list.gain};
}

}  // namespace bt::search
