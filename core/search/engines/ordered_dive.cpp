#include "search/engines/ordered_dive.hpp"

#include <algorithm>
#include <utility>

#include "host/model/whereabouts.hpp"
#include "search/engines/depth_first.hpp"
#include "search/engines/expansion.hpp"

namespace bt::search {

OrderedDive::OrderedDive(Context& context, const OpenOrigin& root, Children children)
    : context_(context),
      model_(context.model),
      root_(root),
      at_once_(children == Children::all_at_once),
      in_place_(model_.type().undo != nullptr),
      frames_(3),
      kept_(model_),
      reservation_(context.resources.memory) {
    context.meter.uses_kernel(at_once_ ? host::expand_name(model_) : "ordered/plain");
}

bool OrderedDive::search(Plan& plan) {
    frames_.front().state = root_.state;
    being_opened_ = frames_.front().ceiling = root_.ceiling;
    path_.clear();
    open_frames_ = 0;
    left_out_ = no_gain;
    retreats_ = 0;
    const host::WhereaboutsQuery whereabouts = [this] { return host::Whereabouts{&model_, path_}; };
    const host::WhereaboutsScope scope(&whereabouts);
    try {
        const bool finished = descend(plan);
        settle();
        if (Profile* profile = context_.observers.profile)
            profile->add(std::exchange(counts_, {}), false);
        return finished;
    } catch (const host::PluginFailure& failure) {
        throw failure.at(failure.path().value_or(path_));
    }
}

Gain OrderedDive::ceiling() const {
    Gain highest = std::max(left_out_, being_opened_);
    for (std::size_t depth = 0; depth < open_frames_; ++depth) {
        for (const Child& child : std::span(frames_[depth].children).subspan(frames_[depth].next))
            highest = std::max(highest, child.ceiling);
    }
    return highest;
}

bool OrderedDive::descend(Plan& plan) {
    if (!open(frames_.front(), plan)) return false;
    while (true) {
        const std::size_t depth = path_.size();
        Frame& frame = frames_[depth];
        if (frame.next == frame.wanted) {
            for (const Child& child : std::span(frame.children).subspan(frame.next))
                left_out_ = std::max(left_out_, child.ceiling);
            open_frames_ = depth;
            if (depth == 0) return true;
            unmake();
            ++retreats_;
        } else if (!context_.incumbent.may_improve(frame.children[frame.next].ceiling)) {
            frame.next = at_once_ ? frame.next + 1 : frame.wanted;  // or else all have one ceiling
            end_greedy_descent(plan);
        } else if (plan.has_had_enough(*this) || !take_node() ||
                   !enter(Child(frame.children[frame.next++]), plan)) {
            return false;
        }
    }
}

// False when the search must end.
bool OrderedDive::enter(const Child& child, Plan& plan) {
    const std::size_t depth = path_.size();
    if (depth + 2 == frames_.size()) frames_.emplace_back();
    Frame& parent = frames_[depth];
    being_opened_ = child.ceiling;
    Gain gain = child.gain;
    if (child.state == nullptr) {
        gain = make_again(child);
    } else {
        path_.push_back(child.position);
        if (!frames_[depth + 1].state) frames_[depth + 1].state = parent.state;
        model_.copy(frames_[depth + 1].state->get(), child.state);
    }
    Frame& frame = frames_[depth + 1];
    frame.gain = gain;
    frame.ceiling = child.ceiling;
    frame.turns = parent.turns + (parent.next > 1 ? 1 : 0);
    frame.next = frame.wanted = 0;
    frame.children.clear();
    if (at_once_) return open(frame, plan);
    if (!is_worth_opening(frame)) {
        being_opened_ = no_gain;
        end_greedy_descent(plan);
        return true;
    }
    const bool opened = open(frame, plan);
    count(frame.children.empty() ? Fate::dead_end : Fate::branched);
    return opened;
}

Gain OrderedDive::make_again(const Child& child) {
    Frame& parent = frames_[path_.size()];
    const void* state = state_at(path_.size());
    if (at_once_ && child.position >= parent.choices.size())
        parent.choices = model_.choices(state, child.position + 1);
    path_.push_back(child.position);
    if (at_once_ && child.position >= parent.choices.size())
        throw host::PluginFailure("choices gave two answers for one state");
    const void* choice = parent.choices[child.position];
    const Gain gain = at_once_ || !model_.is_valued()
                          ? child.gain
                          : model_.gain_after(state, choice, parent.gain);
    make_child(choice);
    return gain;
}

bool OrderedDive::is_worth_opening(Frame& frame) {
    const void* state = state_at(path_.size());
    const bool optimising = model_.is_valued();
    if (model_.complete(state)) {
        count(Fate::solution);
        const Gain gain = optimising ? model_.final_gain(state, frame.gain) : 0;
        if (gain > context_.incumbent.level()) context_.incumbent.offer_state(state, path_, gain);
        return false;
    }
    if (optimising) frame.ceiling = std::min(frame.ceiling, model_.ceiling(state, frame.gain));
    if (context_.incumbent.may_improve(frame.ceiling)) return true;
    count(Fate::cut);
    ++done_.cut;
    return false;
}

bool OrderedDive::open(Frame& frame, Plan& plan) {
    frame.children.clear();
    frame.next = frame.wanted = 0;
    if (!(at_once_ ? expand(frame, plan) : list_children(frame))) return false;
    has_given_up_ = !has_room_for(frame);
    if (has_given_up_) return false;
    context_.cycles.look_at(path_);
    frame.wanted = plan.arrange(frame.children, frame.turns);
    open_frames_ = path_.size() + 1;
    being_opened_ = no_gain;
    return true;
}

bool OrderedDive::list_children(Frame& frame) {
    const std::size_t depth = path_.size();
    frame.choices = model_.useful_choices(state_at(depth), frame.gain, context_.incumbent.level());
    has_given_up_ = frame.choices.size() == host::Choices::too_many;
    if (has_given_up_) return false;
    for (std::uint64_t position = 0; position < frame.choices.size(); ++position) {
        const void* choice = frame.choices[position];
        path_.push_back(position);
        if (!model_.promising(state_at(depth), choice)) {
            ++done_.refused;
            ++steps_;
        } else if (!model_.has_guide() || context_.stop.is_set()) {
            frame.children.push_back({position, 0, frame.ceiling});
        } else {
            const Gain gain = model_.gain_after(state_at(depth), choice, frame.gain);
            void* state = make_child(choice);
            const Gain guess =
                model_.complete(state) ? model_.final_gain(state, gain) : model_.guess(state, gain);
            frame.children.push_back({position, guess, frame.ceiling});
            if (in_place_) model_.undo(state, choice);
            ++steps_;
        }
        path_.pop_back();
    }
    return true;
}

bool OrderedDive::expand(Frame& frame, const Plan& plan) {
    frame.choices = {};
    kept_.truncate(path_.empty() ? 0 : frames_[path_.size() - 1].kept_end);
    const bool may_drop =
        model_.type().choices_to_beat != nullptr && context_.incumbent.level() != no_gain;
    const void* state = state_at(path_.size());
    const std::optional<bt_tally> tally = expand_batch(
        context_, {&state, 1}, {&frame.gain, 1}, path_.size(),
        host::observer_of(*this, BT_SHOW_GUESS), [&](std::size_t /*index*/) { return path_; });
    if (!tally) return false;
    frame.kept_end = kept_.size();
    const bool dead_end = tally->nodes == 0 && !may_drop;
    if (frame.children.empty() && !dead_end) end_greedy_descent(plan);
    return true;
}

// Plain states are kept, within a few megabytes. Any other child is made again if it is entered.
bool OrderedDive::visit(const bt_node& node) {
    Frame& frame = frames_[path_.size()];
    if (node.kind == BT_NODE_SOLUTION) {
        Path path = path_;
        path.push_back(node.position);
        context_.incumbent.offer_state(node.state, std::move(path), node.gain);
    } else {
        frame.children.push_back({node.position, model_.has_guide() ? node.guess : 0,
                                  std::min(node.ceiling, frame.ceiling), node.gain});
        constexpr Bytes most_kept = Bytes{4} << 20;
        const bt_model_type& type = model_.type();
        if (in_place_ || type.copy != nullptr || (kept_.size() + 1) * type.state_size > most_kept)
            return true;
        kept_.push(node.state);
        frame.children.back().state = kept_[kept_.size() - 1];
    }
    return true;
}

void OrderedDive::end_greedy_descent(const Plan& plan) {
    for (std::size_t depth = plan.greedy_from; depth < open_frames_; ++depth)
        frames_[depth].wanted = frames_[depth].next;
}

// The path already ends with the choice.
void* OrderedDive::make_child(const void* choice) {
    const std::size_t depth = path_.size();
    greatest_depth_ = std::max(greatest_depth_, depth + 1);
    if (!in_place_) frames_[depth].state = frames_[depth - 1].state;
    model_.apply(state_at(depth), choice);
    return state_at(depth);
}

void OrderedDive::unmake() {
    if (in_place_) model_.undo(state_at(0), frames_[path_.size() - 1].choices[path_.back()]);
    path_.pop_back();
}

void* OrderedDive::state_at(std::size_t depth) {
    return frames_[in_place_ ? 0 : depth].state->get();
}

bool OrderedDive::has_room_for(Frame& frame) {
    if (model_.states_own_memory() && !in_place_ && !reservation_.budget().holds(Clock::now()))
        context_.stop.set(Stop::memory);
    const Bytes bytes = frame.choices.bytes.capacity() + frame.children.capacity() * sizeof(Child);
    if (bytes <= frame.bytes) return true;
    bytes_ += bytes - std::exchange(frame.bytes, bytes);
    constexpr Bytes always = Bytes{4} << 20;
    return bytes_ <= always || reservation_.try_resize(bytes_);
}

bool OrderedDive::take_node() {
    if (at_once_) return !context_.stop.is_set();
    constexpr std::uint64_t between_looks = 256;
    if (done_.nodes == std::min(lease_, between_looks)) {
        settle();
        lease_ = context_.meter.lease_nodes();
    }
    if (context_.stop.is_set()) return false;
    ++done_.nodes;
    ++steps_;
    done_.depth = std::max<std::uint64_t>(done_.depth, path_.size() + 1);
    return true;
}

void OrderedDive::count(Fate fate) {
    if (context_.observers.profile == nullptr) return;
    counts_.add(path_.size(), Fate::reached);
    counts_.add(path_.size(), fate);
}

void OrderedDive::settle() {
    context_.meter.record(std::exchange(done_, {}), std::exchange(lease_, 0));
}

// Most lists are so short that std::stable_sort would spend longer on getting its buffer.
void sort_by_guess(std::span<OrderedDive::Child> children) {
    constexpr auto guess = &OrderedDive::Child::guess;
    if (children.size() > 16) {
        std::ranges::stable_sort(children, std::greater{}, guess);
        return;
    }
    for (auto next = children.begin(); next != children.end(); ++next) {
        const OrderedDive::Child child = *next;
        auto place = next;
        for (; place != children.begin() && place[-1].guess < child.guess; --place)
            *place = place[-1];
        *place = child;
    }
}

void finish_in_order_of_choices(ProvingContext& context) {
    if (context.is_over()) return;
    context.note("there are too many choices to put in order; going on as dfs");
    context.resources.memory.reclaim();
    depth_first(context);
}

}  // namespace bt::search
