// The path that a dive is on: a frame for each open node. Frames never move, so a range of choices
// may point into its state, and they are kept for reuse, so a state's heap is too.
#pragma once

#include <bt/abi.h>

#include <array>
#include <bit>
#include <bt/detail/cpu.hpp>
#include <bt/detail/kernels/cursor.hpp>
#include <bt/detail/members.hpp>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace bt::detail {

// The state at which a path begins. A start uses up the path's first position.
template <class M>
StateOf<M> origin(const M& model, std::uint32_t goal, const std::uint64_t*& position) {
    if constexpr (requires { model.plain_origin(position); }) return model.plain_origin(position);
    if constexpr (HasStarts<M>) {
        if (goal == BT_GOAL_COUNT) return model.symmetry_starts()[*position++].state;
    }
    if constexpr (HasRoot<M>) return model.root();
    throw std::logic_error("a model with no root can only count");
}

template <class M, bool Optimising>
class PathStack {
public:
    using State = StateOf<M>;
    using Choice = ChoiceOf<M>;
    using Range = RangeOfChoices<M, Optimising>;

    // With `undo` there is one state, and a frame holds the choice that led to it.
    static constexpr bool in_place = HasUndo<M>;

    struct Frame {
        Frame* parent;
        std::conditional_t<in_place, Choice, State> held;
        Frame* child = nullptr;
        Gain gain = 0;
        Gain ceiling = unlimited;
        std::uint64_t nodes_before = 0;
        std::size_t depth = 0;
        std::optional<Cursor<Range, Choice>> cursor;

        template <class Held>
        Frame(Frame* above, const Held& first_held) : parent(above), held(first_held) {}
    };

    Frame* top = nullptr;

    BT_INLINE State& state_at(Frame& frame) {
        if constexpr (in_place) {
            return *state_;
        } else {
            return frame.held;
        }
    }

    // Applies a choice, and returns the frame that now stands for the child. It is not yet open.
    BT_INLINE Frame& make_child(const M& model, Frame& frame, const Choice& choice) {
        if (frame.child == nullptr) [[unlikely]]
            add_frame(frame, choice);
        Frame& child = *frame.child;
        if constexpr (in_place) {
            child.held = choice;
        } else {
            child.held = frame.held;
        }
        apply_choice(model, state_at(child), choice);
        return child;
    }

    BT_INLINE void unmake(const M& model, const Frame& child) {
        if constexpr (in_place) model.undo(*state_, child.held);
    }

    template <class Level>
    BT_INLINE void open(const M& model, Frame& frame, Gain best) {
        frame.cursor.emplace(std::in_place, [&]() BT_INLINE -> Range {
            return useful_choices_at<Level, Optimising>(model, state_at(frame), frame.gain, best);
        });
    }

    // `passed(state, gain, depth)` is told of each state on the work's path.
    template <class Passed>
    [[gnu::noinline]] void begin(const M& model, std::uint32_t goal, const bt_work& work, Gain best,
                                 const Passed& passed) {
        top = nullptr;
        failure_.clear();
        frames_.clear();
        prefix_.assign(work.path, work.path + work.depth - work.level_count);
        const std::uint64_t* position = prefix_.data();
        state_.emplace(origin(model, goal, position));
        Gain gain = 0;
        for (; position != prefix_.data() + prefix_.size(); ++position) {
            passed(*state_, gain, static_cast<std::size_t>(position - prefix_.data()));
            gain = replay(model, *position, gain);
        }
        if constexpr (in_place) {
            frames_.emplace_front(nullptr,
                                  std::bit_cast<Choice>(std::array<std::byte, sizeof(Choice)>{}));
        } else {
            frames_.emplace_front(nullptr, *state_);
        }
        Frame* frame = bottom_ = &frames_.front();
        frame->depth = prefix_.size();
        frame->gain = gain;
        for (const bt_level* level = work.levels;; ++level) {
            const bool last = frame->depth == work.depth;
            frame->ceiling = last ? work.ceiling : level->ceiling;
            passed(state_at(*frame), gain, frame->depth);
            // A better solution must not take away the choice that the path goes on by.
            open<Unflattened>(model, *frame, last ? best : no_gain);
            frame->cursor->end_at(last ? work.to : level->to);
            frame->cursor->skip_to(last ? work.from : work.path[frame->depth]);
            top = frame;
            if (last) return;
            const Choice choice = take_again(*frame->cursor);
            gain = gain_after<Optimising>(model, state_at(*frame), choice, gain);
            frame = &make_child(model, *frame, choice);
            frame->gain = gain;
        }
    }

    // Makes frames for the path on which a recursion from the top frame was interrupted. No node on
    // it is counted again. The positions are the deepest first.
    template <class Level>
    [[gnu::cold, gnu::noinline]] void extend(const M& model,
                                             std::span<const std::uint64_t> positions, Gain best) {
        for (; positions.size() > 1; positions = positions.first(positions.size() - 1)) {
            Frame& frame = *top;
            frame.cursor->skip_to(positions.back());
            const Choice choice = take_again(*frame.cursor);
            const Gain gain = gain_after<Optimising>(model, state_at(frame), choice, frame.gain);
            Frame& child = make_child(model, frame, choice);
            child.gain = gain;
            child.ceiling = std::min(ceiling_at<Level, Optimising>(model, state_at(child), gain),
                                     frame.ceiling);
            open<Level>(model, child, best);
            top = &child;
        }
        top->cursor->skip_to(positions.front());
    }

    // A member threw in such a recursion, and `path` should lead to it.
    [[gnu::cold, gnu::noinline]] void fail_below(std::span<const std::uint64_t> positions) {
        failure_.assign(positions.rbegin(), positions.rend());
    }

    // A frame is made for each depth that is reached.
    std::size_t greatest_depth() const { return frames_.front().depth; }

    // The path to the last choice tried.
    [[gnu::cold, gnu::noinline]] void path(bt_work_sink sink, void* context) {
        write_path(top == nullptr ? prefix_.size() : top->depth + (failure_.empty() ? 1 : 0));
        for (const std::uint64_t position : failure_) path_.push_back(position);
        const bt_work work{sizeof work, path_.data(), path_.size(), 0, 0, unlimited, nullptr, 0};
        sink(context, &work);
    }

    [[gnu::cold, gnu::noinline]] void untried(bt_work_sink sink, void* context) {
        write_path(top->depth);
        std::vector<bt_level> levels(top->depth - prefix_.size() + 1);
        Frame* frame = bottom_;
        for (bt_level& level : levels) {
            auto& cursor = *frame->cursor;
            level = {cursor.more() ? cursor.limit() : cursor.position(), frame->ceiling};
            frame = frame->child;
        }
        const bt_work work{sizeof work,      path_.data(), top->depth,    top->cursor->position(),
                           levels.back().to, top->ceiling, levels.data(), levels.size() - 1};
        sink(context, &work);
    }

    // Gives up the later half of the shallowest untried choices, but never the last thing to do.
    [[gnu::cold, gnu::noinline]] void split(Gain best, bt_work_sink sink, void* context) {
        for (Frame* next = bottom_; next != top->child; next = next->child) {
            Frame& frame = *next;
            auto& cursor = *frame.cursor;
            if (!cursor.more() || frame.ceiling <= gains::cut_level(best)) continue;
            std::uint64_t from = cursor.position();
            if (cursor.limit() != no_position) from += (cursor.limit() - from) / 2;
            if (&frame == top && from == cursor.position()) return;
            write_path(frame.depth);
            const bt_work work{sizeof work,    path_.data(),  frame.depth, from,
                               cursor.limit(), frame.ceiling, nullptr,     0};
            sink(context, &work);
            cursor.end_at(from);
            return;
        }
    }

private:
    template <class AnyCursor>
    static Choice take_again(AnyCursor& cursor) {
        if (!cursor.more()) throw std::logic_error("choices gave two answers for one state");
        return cursor.take();
    }

    Gain replay(const M& model, std::uint64_t position, Gain gain) {
        const auto choices = [&]() -> decltype(auto) { return all_choices(model, *state_); };
        Cursor<decltype(choices()), Choice> cursor(std::in_place, choices);
        cursor.skip_to(position);
        const Choice choice = take_again(cursor);
        gain = gain_after<Optimising>(model, *state_, choice, gain);
        apply_choice(model, *state_, choice);
        return gain;
    }

    [[gnu::cold, gnu::noinline]] void add_frame(Frame& parent, Choice choice) {
        if constexpr (in_place) {
            parent.child = &frames_.emplace_front(&parent, choice);
        } else {
            parent.child = &frames_.emplace_front(&parent, parent.held);
        }
        parent.child->depth = parent.depth + 1;
    }

    [[gnu::cold, gnu::noinline]] void write_path(std::size_t depth) {
        path_.reserve(depth);
        path_ = prefix_;
        for (Frame* frame = bottom_; path_.size() < depth; frame = frame->child) {
            path_.push_back(frame->cursor->position() - 1);
        }
    }

    std::optional<State> state_;
    std::forward_list<Frame> frames_;  // the deepest first
    Frame* bottom_ = nullptr;
    std::vector<std::uint64_t> prefix_;
    std::vector<std::uint64_t> path_;
    std::vector<std::uint64_t> failure_;  // the positions below `top`
};

}  // namespace bt::detail
