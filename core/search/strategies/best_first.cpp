// A*: always expands the most hopeful open node. It goes on until no open node can beat the best
// solution, so a weight or a wild guide changes the order and never the answer.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string>
#include <tuple>

#include "search/engines/beam_pass.hpp"
#include "search/engines/expansion.hpp"
#include "search/engines/memo_search.hpp"
#include "search/strategies/strategy.hpp"
#include "search/tables/dominance.hpp"
#include "search/tables/growing_array.hpp"
#include "search/tables/hash.hpp"
#include "search/tables/memo_table.hpp"
#include "search/tables/sharded.hpp"

namespace bt::search {
namespace {

class BestFirst {
public:
    BestFirst(ProvingContext& context, double weight)
        : context_(context),
          model_(context.model),
          weight_(weight),
          states_(model_, Bytes{1} << 16),
          reservation_(context.resources.memory),
          by_key_(MemoTable(context.resources.memory)),
          by_group_(MemoTable(context.resources.memory)) {}

    // False when the memory budget ends it.
    bool search(const OpenOrigin& root) {
        states_.push(root.state.get());
        nodes_.push_back({0, none, false});
        open_.push_back({0, root.ceiling, 0, PathTree::root});
        for (std::size_t since_sweep = 0; !open_.empty() && !is_full_; ++since_sweep) {
            if (!expand_next()) break;
            is_full_ = !has_room();
            if (since_sweep < open_.size() / 4 ||
                (swept_for_ == context_.incumbent.level() && !context_.resources.limits.gap))
                continue;
            sweep();
            since_sweep = 0;
        }
        context_.proof.prove(ceiling());
        Statistics done;
        done.memo_size = by_key_.size();
        done.memo_hits = duplicates_;
        done.dominated = dominated_;
        context_.meter.record(done);
        return !is_full_;
    }

    bool visit(const bt_node& child) {
        if (child.kind == BT_NODE_SOLUTION) {
            context_.incumbent.offer_state(child.state, paths_.path(parent_.id, child.position),
                                           child.gain);
            return true;
        }
        if (is_full_) return true;
        const PathTree::Id id = nodes_.size();
        Node node{child.gain, none, false};
        if (uses_key_ && is_duplicate(child, node)) return true;
        if (uses_dominance_ && is_dominated(child, node)) return true;
        if (uses_key_) remember(by_key_, key_, id);
        if (uses_dominance_) remember(by_group_, group_, id);
        nodes_.push_back(node);
        paths_.add(parent_.id, child.position);
        states_.push(child.state);
        open_.push_back(
            {priority(child), std::min(child.ceiling, parent_.ceiling), parent_.depth + 1, id});
        std::ranges::push_heap(open_, later);
        if (model_.states_own_memory() || id % 256 == 0)
            is_full_ = !has_room() || reservation_.budget().measures_overdrawn();
        return true;
    }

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
    };

    // Among equals the deepest goes first, and then the earliest choice.
    static constexpr auto later = [](const Open& a, const Open& b) {
        return std::tie(a.priority, a.depth, b.id) < std::tie(b.priority, b.depth, a.id);
    };

    Gain priority(const bt_node& child) const {
        if (weight_ == 1) return child.guess;
        const auto gain = static_cast<double>(child.gain);
        // A guide is weighted so that depth is favoured: more for a cost, less for a profit.
        const double rest = static_cast<double>(child.guess) - gain;
        return std::llround(
            std::clamp(gain + (rest < 0 ? rest * weight_ : rest / weight_), -9e18, 9e18));
    }

    // False, with the node still open, when the job has stopped or the budget is spent.
    bool expand_next() {
        std::ranges::pop_heap(open_, later);
        parent_ = open_.pop_back();
        if (nodes_[parent_.id].superseded || !context_.incumbent.may_improve(parent_.ceiling))
            return !context_.stop.is_set();
        const void* state = states_[parent_.id];
        const Gain gain = nodes_[parent_.id].gain;
        if (expand_batch(context_, {&state, 1}, {&gain, 1}, parent_.depth,
                         host::observer_of(*this, names_to_merge_by(context_) | BT_SHOW_GUESS),
                         [&](std::size_t /*index*/) { return paths_.path(parent_.id); }) &&
            !is_full_) {
            return true;
        }
        open_.push_back(parent_);
        return false;
    }

    // Dominance is sound only within one depth, since a state may dominate its own descendant. Keys
    // must then keep to a depth too, or two nodes could each be dropped for the other's sake.
    void name(std::string& into, bt_bytes bytes) const {
        const std::size_t depth = parent_.depth + 1;
        into = host::view_of(bytes);
        if (model_.has_dominance())
            into.append(reinterpret_cast<const char*>(&depth), sizeof depth);
    }

    static PathTree::Id look_up(Sharded<MemoTable>& table, const std::string& name) {
        const std::uint64_t hash = hash_of(name);
        return table.with(hash, [&](const MemoTable& shard) {
            const MemoTable::Words found = shard.find(name, hash);
            return found.empty() ? none : found.front();
        });
    }

    static void remember(Sharded<MemoTable>& table, const std::string& name, std::uint64_t id) {
        const std::uint64_t hash = hash_of(name);
        table.with(hash, [&](MemoTable& shard) { shard.store(name, hash, {&id, 1}, 1); });
    }

    bool is_duplicate(const bt_node& child, const Node& node) {
        name(key_, child.key);
        const PathTree::Id twin = look_up(by_key_, key_);
        if (twin == none) return false;
        ++duplicates_;
        if (nodes_[twin].gain >= node.gain) return true;
        nodes_[twin].superseded = true;
        return false;
    }

    // Only the latest rivals are asked, which keeps a large group from going quadratic.
    bool is_dominated(const bt_node& child, Node& node) {
        name(group_, child.group);
        node.older_rival = look_up(by_group_, group_);
        PathTree::Id id = node.older_rival;
        for (int asked = 0; id != none && asked < 16; id = nodes_[id].older_rival, ++asked) {
            Node& rival = nodes_[id];
            if (rival.superseded) continue;
            const Rival older{states_[id], rival.gain};
            const Rival newer{child.state, node.gain};
            if (supersedes(model_, older, newer)) {
                ++dominated_;
                return true;
            }
            if (supersedes(model_, newer, older)) {
                ++dominated_;
                rival.superseded = true;
            }
        }
        return false;
    }

    bool has_room() {
        const Bytes bytes = states_.bytes() + nodes_.bytes() + paths_.bytes() + open_.bytes();
        return (bytes <= reservation_.bytes() || reservation_.try_resize(bytes)) &&
               !reservation_.budget().overdrawn();
    }

    void sweep() {
        swept_for_ = context_.incumbent.level();
        const auto is_cut = [&](const Open& open) {
            return !context_.incumbent.may_improve(open.ceiling);
        };
        if (const std::size_t cut = std::ranges::remove_if(open_, is_cut).size()) {
            open_.truncate(open_.size() - cut);
            std::ranges::make_heap(open_, later);
        }
        context_.proof.prove(ceiling());
    }

    Gain ceiling() const {
        Gain result = no_gain;
        for (const Open& open : open_) result = std::max(result, open.ceiling);
        return result;
    }

    ProvingContext& context_;
    const host::Model& model_;
    double weight_;
    bool uses_key_ = (names_to_merge_by(context_) & BT_SHOW_KEY) != 0;
    bool uses_dominance_ = (names_to_merge_by(context_) & BT_SHOW_GROUP) != 0;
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
    Gain swept_for_ = no_gain;
    std::uint64_t duplicates_ = 0, dominated_ = 0;
};

// A* has no solution until its end. A narrow beam gives one to print at a limit, and to prune by.
void find_a_first_solution(ProvingContext& context, const OpenOrigin& root) {
    Beam beam(context, root);
    for (std::size_t width = 1; width <= 64 && context.incumbent.best() == no_gain &&
                                !context.is_proved() && !beam.is_out_of_memory();
         width *= 8)
        context.proof.prove(beam.pass(width));
}

void search(ProvingContext& context, const Parameters& options) {
    note_missing_order(context);
    context.meter.uses_kernel(host::expand_name(context.model));
    const std::optional<OpenOrigin> root = visit_root(context);
    if (root && context.goal() == Goal::best) find_a_first_solution(context, *root);
    if (!root || context.is_proved()) return;
    const Decimal weight = options.decimal("weight");
    if (!BestFirst(context, static_cast<double>(weight.digits) / std::pow(10, weight.places))
             .search(*root))
        go_on_depth_first(context);
}

constexpr std::array options{
    decimal_parameter("weight", "1", 1, 1000000,
                      "above 1 it favours depth: good solutions sooner, the proof later"),
};

}  // namespace

extern const Strategy best_first{
    .name = "best-first",
    .summary = "A* by value plus guide; at the memory budget it goes on depth-first",
    .options = options,
    .enumerates = false,
    .threaded = true,
    .dives = false,
    .search = search,
};

}  // namespace bt::search
