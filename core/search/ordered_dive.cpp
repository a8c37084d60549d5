#include "search/ordered_dive.hpp"

#include <algorithm>
#include <utility>

#include "search/depth_first.hpp"

namespace bt::search {

OrderedDive::OrderedDive(Job& job, const OpenOrigin& root)
    : job_(job),
      model_(job.model()),
      root_(root),
      in_place_(model_.type().undo != nullptr),
      frames_(1) {
    job.uses_kernel("ordered/plain");
}

void OrderedDive::search(Plan& plan) {
    frames_.front().state = root_.state;
    frames_.front().ceiling = root_.ceiling;
    path_.clear();
    left_out_ = no_gain;
    retreats_ = 0;
    try {
        const bool finished = descend(plan);
        settle();
        if (job_.profile != nullptr) job_.profile->add(std::exchange(counts_, {}), false);
        if (finished) job_.prove(left_out_);
    } catch (const host::PluginFailure& failure) {
        throw host::PluginFailure(failure.what(), path_);
    }
}

bool OrderedDive::descend(Plan& plan) {
    for (open(frames_.front(), plan); !has_given_up_;) {
        const std::size_t depth = path_.size();
        Frame& frame = frames_[depth];
        if (frame.next == frame.wanted || !job_.may_improve(frame.ceiling)) {
            if (frame.wanted < frame.children.size())
                left_out_ = std::max(left_out_, frame.ceiling);
            if (depth == 0) return true;
            unmake(frames_[depth - 1].choices[path_.back()]);
            ++retreats_;
            continue;
        }
        if (plan.has_had_enough(*this) || !take_node()) return false;

        path_.push_back(frame.children[frame.next++].position);
        const void* choice = frame.choices[path_.back()];
        const bool optimising = job_.goal() == Goal::best;
        const Gain gain = optimising ? model_.gain_after(state_at(depth), choice, frame.gain) : 0;
        const void* state = make_child(choice);
        Frame& child = frames_[depth + 1];
        child.gain = gain;
        child.turns = frame.turns + (frame.next > 1 ? 1 : 0);
        child.next = child.wanted = 0;
        child.children.clear();
        if (model_.complete(state)) {
            count(Fate::solution);
            if (gain > job_.best()) job_.offer(path_, gain);
            continue;
        }
        child.ceiling =
            optimising ? std::min(frame.ceiling, model_.ceiling(state, gain)) : unlimited;
        if (job_.may_improve(child.ceiling)) {
            open(child, plan);
            count(child.children.empty() ? Fate::dead_end : Fate::branched);
        } else {
            count(Fate::cut);
            ++done_.cut;
        }
    }
    return false;
}

void OrderedDive::open(Frame& frame, Plan& plan) {
    const std::size_t depth = path_.size();
    frame.choices = model_.useful_choices(state_at(depth), frame.gain, job_.best());
    has_given_up_ = frame.choices.size() == host::Choices::too_many;
    if (has_given_up_) return;
    frame.children.clear();
    for (std::uint64_t position = 0; position < frame.choices.size(); ++position) {
        const void* choice = frame.choices[position];
        path_.push_back(position);
        if (!model_.promising(state_at(depth), choice)) {
            ++done_.refused;
            ++steps_;
        } else if (!model_.has_guide() || job_.stopped()) {
            frame.children.push_back({position, 0});
        } else {
            const Gain gain = model_.gain_after(state_at(depth), choice, frame.gain);
            void* state = make_child(choice);
            frame.children.push_back(
                {position, model_.complete(state) ? gain : model_.guess(state, gain)});
            if (in_place_) model_.undo(state, choice);
            ++steps_;
        }
        path_.pop_back();
    }
    frame.next = 0;
    frame.wanted = plan.arrange(frame.children, frame.turns);
}

// The path already ends with the choice.
void* OrderedDive::make_child(const void* choice) {
    const std::size_t depth = path_.size();
    if (depth == frames_.size()) frames_.emplace_back();
    if (!in_place_) frames_[depth].state = frames_[depth - 1].state;
    model_.apply(state_at(depth), choice);
    return state_at(depth);
}

void OrderedDive::unmake(const void* choice) {
    if (in_place_) model_.undo(state_at(0), choice);
    path_.pop_back();
}

void* OrderedDive::state_at(std::size_t depth) {
    return frames_[in_place_ ? 0 : depth].state->get();
}

bool OrderedDive::take_node() {
    constexpr std::uint64_t between_looks = 256;
    if (done_.nodes == std::min(lease_, between_looks)) {
        settle();
        lease_ = job_.lease_nodes();
    }
    if (job_.stopped()) return false;
    ++done_.nodes;
    ++steps_;
    done_.depth = std::max<std::uint64_t>(done_.depth, path_.size() + 1);
    return true;
}

void OrderedDive::count(Fate fate) {
    if (job_.profile == nullptr) return;
    counts_.add(path_.size(), Fate::reached);
    counts_.add(path_.size(), fate);
}

void OrderedDive::settle() { job_.record(std::exchange(done_, {}), std::exchange(lease_, 0)); }

void finish_in_order_of_choices(Job& job) {
    if (job.over()) return;
    job.note("a state has too many choices to put in order; going on as dfs");
    depth_first(job);
}

}  // namespace bt::search
