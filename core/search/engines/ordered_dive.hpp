// Depth-first search in an order that the strategy sets. The dive kernel keeps to the order of
// `choices`, so this one steps through the plain members, and is a few times slower on light nodes.
#pragma once

#include <bt/abi.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/engines/origin.hpp"
#include "search/job/context.hpp"
#include "search/tables/state_store.hpp"

namespace bt::search {

class OrderedDive {
public:
    // When a child counts as a node, is offered if it is a solution, and is cut by its bound.
    enum class Children : std::uint8_t {
        as_entered,
        all_at_once,  // when its parent is entered, by the expand kernel
    };

    // A promising choice. Without a guide or a bound, all have one guess.
    struct Child {
        std::uint64_t position;
        Gain guess;
        Gain ceiling;
        // These two only if it was made at once.
        Gain gain = 0;
        const void* state = nullptr;  // null unless it was kept
    };

    class Plan {
    public:
        virtual ~Plan() = default;
        // Puts a node's children in the order in which to try them, and returns how many to try.
        // `turns` is how often the path to it takes a child other than the first.
        virtual std::size_t arrange(std::span<Child> children, std::size_t turns) = 0;
        // Asked before each node.
        virtual bool has_had_enough(const OrderedDive& /*dive*/) { return false; }

        // From this depth down, only a dead end is backed out of. A solution or a cut ends the
        // descent, and the other children on the way to it are left out.
        std::size_t greedy_from = SIZE_MAX;
    };

    OrderedDive(Context& context, const OpenOrigin& root, Children children = Children::as_entered);

    // Searches from the root. True when it has done all that the plan asked.
    bool search(Plan& plan);
    // Of all that the last search has left out or has yet to try.
    Gain ceiling() const;

    // It has met more choices than it can hold to put in order, and searches no more.
    bool has_given_up() const { return has_given_up_; }

    std::uint64_t steps() const { return steps_; }        // nodes and refusals, in all searches
    std::uint64_t retreats() const { return retreats_; }  // nodes backed out of, in this one
    std::size_t greatest_depth() const { return greatest_depth_; }

    // For a plan, while it arranges the children of a node, as they are entered.
    const Path& path() const { return path_; }
    const void* state() { return state_at(path_.size()); }
    const void* choice(std::uint64_t position) const {
        return frames_[path_.size()].choices[position];
    }

    bool visit(const bt_node& node);  // for the expand kernel

private:
    struct Frame {
        std::optional<host::State> state;  // with `undo`, only the root's is used
        host::Choices choices;
        std::vector<Child> children;
        std::size_t next = 0, wanted = 0, turns = 0;
        std::size_t kept_end = 0;  // of its children, and its ancestors', in `kept_`
        Gain gain = 0, ceiling = unlimited;
        Bytes bytes = 0;  // the most that its lists have held
    };

    bool descend(Plan& plan);
    bool enter(const Child& child, Plan& plan);
    bool is_worth_opening(Frame& frame);
    bool open(Frame& frame, Plan& plan);
    bool list_children(Frame& frame);
    bool expand(Frame& frame, const Plan& plan);
    void end_greedy_descent(const Plan& plan);
    Gain make_again(const Child& child);
    void* make_child(const void* choice);
    void unmake();
    void* state_at(std::size_t depth);
    bool has_room_for(Frame& frame);
    bool take_node();
    void settle();
    void count(Fate fate);

    Context& context_;
    const host::Model& model_;
    const OpenOrigin& root_;
    bool at_once_;
    bool in_place_;
    bool has_given_up_ = false;
    std::vector<Frame> frames_;  // there is always one for the children of the deepest
    StateStore kept_;
    Bytes bytes_ = 0;
    system::Reservation reservation_;
    Path path_;
    std::size_t greatest_depth_ = 1;
    std::size_t open_frames_ = 0;  // those whose children are listed
    Gain left_out_ = no_gain;
    Gain being_opened_ = no_gain;  // the ceiling of a node that is in no list just now
    Statistics done_;
    DepthCounts counts_;
    std::uint64_t lease_ = 0, steps_ = 0, retreats_ = 0;
};

// The most hopeful first. Ties keep their order.
void sort_by_guess(std::span<OrderedDive::Child> children);

// For a strategy whose dives have given up. It does nothing if the job is over.
void finish_in_order_of_choices(ProvingContext& context);

}  // namespace bt::search
