// Large neighbourhood search: a beam over a stretch of the solution, in which some choices are free
// and the rest are kept, joined to the old tail.
#pragma once

#include <array>
#include <bt/random.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/engines/beam_layer.hpp"
#include "search/improve/replay/path_trial.hpp"

namespace bt::search {

struct Neighbourhood {
    // Which steps are freed.
    enum class Pattern : std::uint8_t {
        window,     // all of a stretch
        tail,       // the last ones
        scattered,  // some, at random
    };

    Pattern pattern;
    // `replace` makes any choice at a free step. `defer` puts the freed choices anywhere among the
    // kept ones. `any_order` adds any choices to the kept ones.
    Repair repair;
    std::size_t freed;
    std::size_t width;
};

std::vector<Neighbourhood> neighbourhoods_for(std::size_t length);

class NeighbourhoodSearch {
public:
    NeighbourhoodSearch(Context& context, PathTrial& trial, NodeLease& lease, Random& random);

    // True if it has moved the trial to another solution that is at least as good. It gives up
    // after `most_nodes`.
    bool search(const Neighbourhood& neighbourhood, std::uint64_t most_nodes);

private:
    // A node's last step, and how far it has come through the kept choices.
    struct Link {
        std::size_t parent;
        bt_step step;
        std::size_t next_kept;
        std::uint64_t taken_ahead;  // a bit for each kept choice from the next on
    };
    struct Node {
        const void* state;
        Gain gain;
        std::size_t link;
    };
    struct Option {
        bt_step step;
        std::size_t rank;  // from the next kept choice
    };

    void free_steps(const Neighbourhood& neighbourhood);
    void list_options(const Node& node, std::size_t depth);
    void keep_allowed(std::size_t depth);
    bool expand(const Node& node, std::size_t depth, ChildBuffer& children);
    void select(const ChildBuffer& children, std::size_t width);
    std::vector<std::size_t> links_worth_joining(const std::string& old_name, std::size_t few);
    std::optional<Gain> join(std::size_t link, Gain least);
    std::string name_of(const void* state) const;

    Context& context_;
    const host::Model& model_;
    PathTrial& trial_;
    NodeLease& lease_;
    Random& random_;

    Repair repair_ = Repair::replace;
    std::size_t from_ = 0, end_ = 0;  // the stretch
    std::vector<bool> is_free_;       // by depth within it
    std::vector<std::uint64_t> kept_, freed_;

    std::array<ChildBuffer, 2> buffers_;
    host::State child_;
    std::vector<Node> layer_;
    std::vector<Link> links_, child_links_;
    std::vector<Option> options_;
    const host::Choices* choices_ = nullptr;
    std::vector<Ranked> ranked_;
    std::string names_;
    std::optional<Link> best_complete_;
    Gain best_complete_gain_ = no_gain;
};

}  // namespace bt::search
