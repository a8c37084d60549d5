#include "search/engines/beam_pass.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "search/engines/expansion.hpp"

namespace bt::search {
namespace {

constexpr std::size_t least_to_compact = 1 << 16;

}  // namespace

Beam::Beam(Context& context, const OpenOrigin& root)
    : context_(context), root_(root), reservation_(context.resources.memory) {
    context.meter.uses_kernel(host::expand_name(context.model));
}

Gain Beam::pass(std::size_t width) {
    begin(width);
    while (go_on()) {
    }
    return ceiling();
}

void Beam::begin(std::size_t width) {
    width_ = width;
    overflow_ = 0;
    depth_ = 0;
    layer_ = {{root_.state.get()}, {0}, {root_.ceiling}, {PathTree::root}};
    paths_ = PathTree();
    compact_paths_at_ = least_to_compact;
    dropped_ceiling_ = no_gain;
}

bool Beam::go_on() {
    if (!parallel_) parallel_.emplace(context_);
    return advance(width_) && !layer_.states.empty();
}

Gain Beam::ceiling() const {
    Gain ceiling = dropped_ceiling_;
    for (const Gain left : layer_.ceilings) ceiling = std::max(ceiling, left);
    return ceiling;
}

// False, with the layer as it was, when the search must end.
bool Beam::advance(std::size_t width) {
    const std::size_t size = layer_.states.size();
    const bool alone = size < context_.resources.pacing.nodes_worth_a_thread;
    const std::size_t members = alone ? 1 : parallel_->grow();
    std::deque<ChildBuffer>& buffers = buffers_.at(depth_ % 2);
    while (buffers.size() < members)
        buffers.emplace_back(context_.model, context_.resources.memory);
    // Many small parts keep each sort in the cache, and the wait at a stop short.
    const std::size_t parts = std::max(members == 1 ? 1 : 4 * members, size / 512);
    for (std::size_t member = 0; member < members; ++member) buffers[member].reset(parts, width);

    // A batch is expanded to its end, even if its first child fills the memory.
    const std::size_t most = context_.model.states_own_memory() ? 4 : 256;
    const std::size_t batch =
        members == 1 ? most : std::clamp<std::size_t>(size / (8 * members), 1, most);
    parallel_->for_each(
        (size + batch - 1) / batch, alone, [&](std::size_t member, std::size_t index) {
            if (!out_of_memory_)
                expand(buffers[member], index * batch, std::min(batch, size - index * batch));
        });
    if (out_of_memory_) return false;

    parts_.resize(parts);
    parallel_->for_each(parts, alone, [&](std::size_t /*member*/, std::size_t part) {
        filter_part(buffers, members, part);
    });
    if (context_.stop.is_set()) return false;

    for (std::size_t member = 0; member < members; ++member)
        dropped_ceiling_ = std::max(dropped_ceiling_, buffers[member].dropped_ceiling());
    select(parts, width);
    if (context_.stop.is_set()) return false;
    descend();
    if (context_.cycles.wants(depth_) && !layer_.ids.empty())
        context_.cycles.look_at(paths_.path(layer_.ids.front()));
    return !out_of_memory_;
}

void Beam::expand(ChildBuffer& buffer, std::size_t first, std::size_t count) {
    struct Collector {
        Beam& beam;
        ChildBuffer& buffer;
        std::size_t first;

        bool visit(const bt_node& node) {
            const std::size_t parent = first + node.parent;
            if (node.kind == BT_NODE_SOLUTION) {
                beam.context_.incumbent.offer_state(
                    node.state, beam.paths_.path(beam.layer_.ids[parent], node.position),
                    node.gain);
            } else if (beam.out_of_memory_) {
                return true;
            } else if (const Gain ceiling = std::min(node.ceiling, beam.layer_.ceilings[parent]);
                       beam.context_.incumbent.may_improve(ceiling)) {
                if (!buffer.add(node, parent, ceiling)) beam.out_of_memory_ = true;
            }
            return true;
        }
    } collector{*this, buffer, first};
    expand_batch(context_, std::span(layer_.states).subspan(first, count),
                 std::span(layer_.gains).subspan(first, count), depth_,
                 host::observer_of(collector, names_to_merge_by(context_) | BT_SHOW_GUESS),
                 [&](std::size_t index) { return paths_.path(layer_.ids[first + index]); });
    if (!buffer.fits() || context_.resources.memory.overdrawn()) out_of_memory_ = true;
}

void Beam::filter_part(const std::deque<ChildBuffer>& buffers, std::size_t members,
                       std::size_t part) {
    std::vector<Ranked>& children = parts_[part];
    children.clear();
    for (std::size_t member = 0; member < members; ++member)
        buffers[member].list_part(part, children);
    const DroppedChildren dropped = names_to_merge_by(context_) == 0
                                        ? DroppedChildren{}
                                        : drop_redundant(context_.model, children);
    std::erase_if(children, [&](const Ranked& r) {
        return !context_.incumbent.may_improve(r.child->ceiling);
    });
    for (Ranked& ranked : children) ranked.rank = ranked.child->guess;
    Statistics done;
    done.memo_hits = dropped.duplicates;
    done.dominated = dropped.dominated;
    context_.meter.record(done);
}

void Beam::select(std::size_t parts, std::size_t width) {
    survivors_.clear();
    for (std::size_t part = 0; part < parts; ++part)
        survivors_.insert(survivors_.end(), parts_[part].begin(), parts_[part].end());
    if (survivors_.size() <= width) return;
    overflow_ += std::log2(static_cast<double>(survivors_.size()) / static_cast<double>(width));
    const auto first_dropped = survivors_.begin() + static_cast<std::ptrdiff_t>(width);
    std::ranges::nth_element(survivors_, first_dropped, [](const Ranked& a, const Ranked& b) {
        if (a.rank != b.rank) return a.rank > b.rank;
        return std::tie(b.child->ceiling, a.child->parent, a.child->position) <
               std::tie(a.child->ceiling, b.child->parent, b.child->position);
    });
    for (auto dropped = first_dropped; dropped != survivors_.end(); ++dropped) {
        dropped_ceiling_ = std::max(dropped_ceiling_, dropped->child->ceiling);
    }
    survivors_.resize(width);
}

// The survivors become the layer. Their states stay where they were made.
void Beam::descend() {
    ++depth_;
    parent_ids_.swap(layer_.ids);
    const std::size_t size = survivors_.size();
    layer_.states.resize(size);
    layer_.gains.resize(size);
    layer_.ceilings.resize(size);
    layer_.ids.resize(size);
    for (std::size_t index = 0; index < size; ++index) {
        if (index + 8 < size) __builtin_prefetch(survivors_[index + 8].child);
        const Child& child = *survivors_[index].child;
        layer_.states[index] = child.state;
        layer_.gains[index] = child.gain;
        layer_.ceilings[index] = child.ceiling;
        layer_.ids[index] = paths_.add(parent_ids_[child.parent], child.position);
    }
    if (paths_.size() >= compact_paths_at_) {
        paths_.keep_only(layer_.ids);
        compact_paths_at_ = 3 * paths_.size() + least_to_compact;
    }
    // Compacting the paths takes half as much again.
    const Bytes bytes = paths_.bytes() * 3 / 2 + 5 * sizeof(Gain) * layer_.states.capacity();
    if (bytes > reservation_.bytes() && !reservation_.try_resize(bytes)) out_of_memory_ = true;
}

}  // namespace bt::search
