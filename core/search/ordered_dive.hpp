// Depth-first search in an order that the strategy sets. The dive kernel keeps to the order of
// `choices`, so this one calls the plain members, and is a few times slower on light nodes.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "search/job.hpp"
#include "search/origin.hpp"

namespace bt::search {

class OrderedDive {
public:
    // A promising choice. Without a guide or a bound, all have one guess.
    struct Child {
        std::uint64_t position;
        Gain guess;
    };

    class Plan {
    public:
        virtual ~Plan() = default;
        // Puts a node's children in the order in which to try them, and returns how many to try.
        // `turns` is how often the path to it takes a child other than the first.
        virtual std::size_t arrange(std::span<Child> children, std::size_t turns) = 0;
        // Asked before each node.
        virtual bool has_had_enough(const OrderedDive& /*dive*/) { return false; }
    };

    OrderedDive(Job& job, const OpenOrigin& root);

    // Searches from the root, and proves what it can: all, if it has left nothing out.
    void search(Plan& plan);

    // It has met a state with too many choices to put in order, and searches no more.
    bool has_given_up() const { return has_given_up_; }

    std::uint64_t steps() const { return steps_; }        // nodes and refusals, in all searches
    std::uint64_t retreats() const { return retreats_; }  // nodes backed out of, in this one
    std::size_t greatest_depth() const { return frames_.size(); }

private:
    struct Frame {
        std::optional<host::State> state;  // with `undo`, only the root's is used
        host::Choices choices;
        std::vector<Child> children;
        std::size_t next = 0, wanted = 0, turns = 0;
        Gain gain = 0, ceiling = unlimited;
    };

    bool descend(Plan& plan);
    void open(Frame& frame, Plan& plan);
    void* make_child(const void* choice);
    void unmake(const void* choice);
    void* state_at(std::size_t depth);
    bool take_node();
    void settle();
    void count(Fate fate);

    Job& job_;
    const host::Model& model_;
    const OpenOrigin& root_;
    bool in_place_;
    bool has_given_up_ = false;
    std::deque<Frame> frames_;
    Path path_;
    Gain left_out_ = no_gain;
    Statistics done_;
    DepthCounts counts_;
    std::uint64_t lease_ = 0, steps_ = 0, retreats_ = 0;
};

// For a strategy whose dives have given up. It does nothing if the job is over.
void finish_in_order_of_choices(Job& job);

}  // namespace bt::search
