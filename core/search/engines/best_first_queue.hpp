// A*: always expands the most hopeful open node. It goes on until no open node can beat the best
// solution, so a weight or a wild guide changes the order and never the answer.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>

#include "search/engines/origin.hpp"
#include "search/tables/growing_array.hpp"
#include "search/tables/memo_table.hpp"
#include "search/tables/path_tree.hpp"
#include "search/tables/sharded.hpp"
#include "search/tables/state_store.hpp"

namespace bt::search {

class BestFirstQueue {
public:
    enum class End : std::uint8_t {
        paused,  // or the job is over
        out_of_memory,
        met_cycle,  // and a new queue would work in another way
    };

    BestFirstQueue(ProvingContext& context, const OpenOrigin& root, double weight);

    // For about this many nodes. It proves the ceiling of what is then open.
    End search(std::uint64_t nodes = UINT64_MAX);

    // These are of the last call.
    Lookups lookups() const { return lookups_; }
    Gain proved_ceiling() const { return proved_ceiling_; }

    bool visit(const bt_node& child);  // for the expand kernel

private:
    static constexpr PathTree::Id none = SIZE_MAX;

    struct Node {
        Gain gain;
        PathTree::Id older_rival;  // the last one before it in its group
        bool superseded;
    };

    struct Open {
        Gain priority, ceiling;
        std::size_t depth;
        PathTree::Id id;

        // Among equals the deepest goes first, and then the earliest choice.
        bool operator<(const Open& other) const {
            return std::tie(priority, depth, other.id) < std::tie(other.priority, other.depth, id);
        }
    };

    std::uint32_t names_wanted() const;
    bool should_go_by_depth() const;
    Gain priority(const bt_node& child) const;
    bool expand_next();
    void name(std::string& into, bt_bytes bytes) const;
    bool is_duplicate(const bt_node& child, const Node& node);
    bool is_dominated(const bt_node& child, Node& node);
    bool has_room();
    void sweep();
    Gain ceiling() const;

    ProvingContext& context_;
    const host::Model& model_;
    double weight_;
    std::uint32_t names_ = names_wanted();
    bool goes_by_depth_ = should_go_by_depth();
    StateStore states_;  // these three share their numbering
    Blocks<Node> nodes_;
    PathTree paths_;
    GrowingArray<Open> open_;
    system::Reservation reservation_;
    Sharded<MemoTable> by_key_;    // to the node with the most gain
    Sharded<MemoTable> by_group_;  // to the latest node
    Open parent_{};
    std::string key_, group_;
    bool is_full_ = false;
    Gain swept_for_ = no_gain, proved_ceiling_ = unlimited;
    std::size_t since_sweep_ = 0;
    std::uint64_t visited_ = 0;
    Lookups lookups_;
    Statistics done_;
};

}  // namespace bt::search
