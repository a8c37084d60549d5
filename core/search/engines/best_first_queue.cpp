#include "search/engines/best_first_queue.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "search/engines/expansion.hpp"
#include "search/tables/dominance.hpp"
#include "search/tables/hash.hpp"

namespace bt::search {
namespace {

std::optional<PathTree::Id> look_up_node(Sharded<MemoTable>& table, const std::string& name) {
    const std::uint64_t hash = hash_of(name);
    return table.with(hash, [&](const MemoTable& shard) {
        const MemoTable::Words found = shard.find(name, hash);
        return found.empty() ? std::nullopt : std::optional(found.front());
    });
}

void remember_node(Sharded<MemoTable>& table, const std::string& name, std::uint64_t id) {
    const std::uint64_t hash = hash_of(name);
    table.with(hash, [&](MemoTable& shard) { shard.store(name, hash, {&id, 1}, 1); });
}

}  // namespace

BestFirstQueue::BestFirstQueue(ProvingContext& context, const OpenOrigin& root, double weight)
    : context_(context),
      model_(context.model),
      weight_(weight),
      states_(model_, Bytes{1} << 16),
      reservation_(context.resources.memory),
      by_key_(MemoTable(context.resources.memory)),
      by_group_(MemoTable(context.resources.memory)) {
    context.meter.uses_kernel(host::expand_name(model_));
    states_.push(root.state.get());
    nodes_.push_back({0, none, false});
    open_.push_back({0, root.ceiling, 0, PathTree::root});
}

// Dominance keeps each key to one depth, and round a cycle there is no end to the depths.
std::uint32_t BestFirstQueue::names_wanted() const {
    const std::uint32_t names = names_to_merge_by(context_);
    return context_.cycles.has_seen_one() && (names & BT_SHOW_KEY) != 0 ? unsigned{BT_SHOW_KEY}
                                                                        : names;
}

// With nothing to order the nodes by, going deep first would wander round the graph.
bool BestFirstQueue::should_go_by_depth() const {
    return context_.cycles.has_seen_one() && !model_.has_guide() && model_.type().value == nullptr;
}

BestFirstQueue::End BestFirstQueue::search(std::uint64_t nodes) {
    const auto is_outdated = [&] {
        return context_.cycles.has_seen_one() &&
               (names_ != names_wanted() || goes_by_depth_ != should_go_by_depth());
    };
    lookups_ = {};
    for (visited_ = 0; !open_.empty() && !is_full_ && visited_ < nodes && !is_outdated();) {
        if (!expand_next()) break;
        is_full_ = !has_room();
        if (since_sweep_++ < open_.size() / 4 ||
            (swept_for_ == context_.incumbent.level() && !context_.resources.limits.gap))
            continue;
        sweep();
        since_sweep_ = 0;
    }
    context_.proof.prove(proved_ceiling_ = ceiling());
    done_.memo_size = by_key_.size();
    context_.meter.record(std::exchange(done_, {}));
    return is_full_ ? End::out_of_memory : is_outdated() ? End::met_cycle : End::paused;
}

bool BestFirstQueue::visit(const bt_node& child) {
    if (child.kind == BT_NODE_SOLUTION) {
        context_.incumbent.offer_state(child.state, paths_.path(parent_.id, child.position),
                                       child.gain);
        return true;
    }
    if (is_full_) return true;
    const bool uses_key = (names_ & BT_SHOW_KEY) != 0;
    const bool uses_dominance = (names_ & BT_SHOW_GROUP) != 0;
    const PathTree::Id id = nodes_.size();
    Node node{child.gain, none, false};
    if (uses_key && is_duplicate(child, node)) return true;
    if (uses_dominance && is_dominated(child, node)) return true;
    if (uses_key) remember_node(by_key_, key_, id);
    if (uses_dominance) remember_node(by_group_, group_, id);
    nodes_.push_back(node);
    paths_.add(parent_.id, child.position);
    states_.push(child.state);
    open_.push_back(
        {priority(child), std::min(child.ceiling, parent_.ceiling), parent_.depth + 1, id});
    std::ranges::push_heap(open_, std::less{});
    if (model_.states_own_memory() || id % 256 == 0)
        is_full_ = !has_room() || reservation_.budget().measures_overdrawn();
    return true;
}

Gain BestFirstQueue::priority(const bt_node& child) const {
    if (goes_by_depth_) return -static_cast<Gain>(parent_.depth);
    if (weight_ == 1) return child.guess;
    const auto gain = static_cast<double>(child.gain);
    // A guide is weighted so that depth is favoured: more for a cost, less for a profit.
    const double rest = static_cast<double>(child.guess) - gain;
    return std::llround(
        std::clamp(gain + (rest < 0 ? rest * weight_ : rest / weight_), -9e18, 9e18));
}

// False, with the node still open, when the job has stopped or the budget is spent.
bool BestFirstQueue::expand_next() {
    std::ranges::pop_heap(open_, std::less{});
    parent_ = open_.pop_back();
    if (nodes_[parent_.id].superseded || !context_.incumbent.may_improve(parent_.ceiling))
        return !context_.stop.is_set();
    if (context_.cycles.wants(parent_.depth)) context_.cycles.look_at(paths_.path(parent_.id));
    const void* state = states_[parent_.id];
    const Gain gain = nodes_[parent_.id].gain;
    const std::optional<bt_tally> tally =
        expand_batch(context_, {&state, 1}, {&gain, 1}, parent_.depth,
                     host::observer_of(*this, names_ | BT_SHOW_GUESS),
                     [&](std::size_t /*index*/) { return paths_.path(parent_.id); });
    if (tally) visited_ += tally->nodes;
    if (tally && !is_full_) return true;
    open_.push_back(parent_);
    return false;
}

// Dominance is sound only within one depth, since a state may dominate its own descendant. Keys
// must then keep to a depth too, or two nodes could each be dropped for the other's sake.
void BestFirstQueue::name(std::string& into, bt_bytes bytes) const {
    const std::size_t depth = parent_.depth + 1;
    into = host::view_of(bytes);
    if ((names_ & BT_SHOW_GROUP) != 0)
        into.append(reinterpret_cast<const char*>(&depth), sizeof depth);
}

bool BestFirstQueue::is_duplicate(const bt_node& child, const Node& node) {
    name(key_, child.key);
    const std::optional<PathTree::Id> twin = look_up_node(by_key_, key_);
    ++lookups_.all;
    if (!twin) return false;
    ++lookups_.repeats;
    ++done_.memo_hits;
    const bool has_gained = node.gain > nodes_[*twin].gain;
    // Closed keys hide a cycle from the watch, so it is told of a move that is taken back.
    if (*twin == paths_.parent(parent_.id) && (has_gained || !context_.cycles.has_seen_one()))
        context_.cycles.report(paths_.path(parent_.id, child.position), 2, has_gained);
    nodes_[*twin].superseded |= has_gained;
    return !has_gained;
}

// Only the latest rivals are asked, which keeps a large group from going quadratic.
bool BestFirstQueue::is_dominated(const bt_node& child, Node& node) {
    name(group_, child.group);
    node.older_rival = look_up_node(by_group_, group_).value_or(none);
    PathTree::Id id = node.older_rival;
    for (int asked = 0; id != none && asked < 16; id = nodes_[id].older_rival, ++asked) {
        Node& rival = nodes_[id];
        if (rival.superseded) continue;
        const Rival older{states_[id], rival.gain};
        const Rival newer{child.state, node.gain};
        if (supersedes(model_, older, newer)) {
            ++done_.dominated;
            return true;
        }
        if (supersedes(model_, newer, older)) {
            ++done_.dominated;
            rival.superseded = true;
        }
    }
    return false;
}

bool BestFirstQueue::has_room() {
    const Bytes bytes = states_.bytes() + nodes_.bytes() + paths_.bytes() + open_.bytes();
    return (bytes <= reservation_.bytes() || reservation_.try_resize(bytes)) &&
           !reservation_.budget().overdrawn();
}

void BestFirstQueue::sweep() {
    swept_for_ = context_.incumbent.level();
    const auto is_cut = [&](const Open& open) {
        return !context_.incumbent.may_improve(open.ceiling);
    };
    if (const std::size_t cut = std::ranges::remove_if(open_, is_cut).size()) {
        open_.truncate(open_.size() - cut);
        std::ranges::make_heap(open_, std::less{});
    }
    context_.proof.prove(ceiling());
}

Gain BestFirstQueue::ceiling() const {
    Gain result = no_gain;
    for (const Open& open : open_) result = std::max(result, open.ceiling);
    return result;
}

}  // namespace bt::search
