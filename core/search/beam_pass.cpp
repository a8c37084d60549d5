#include "search/beam_pass.hpp"

#include <algorithm>
#include <tuple>

#include "search/expansion.hpp"

namespace bt::search {
namespace {

constexpr std::size_t least_tidying = 1 << 16;

}  // namespace

Beam::Beam(Job& job, const OpenOrigin& root)
    : job_(job), root_(root), reservation_(job.resources().memory), team_(job) {
    job.uses_kernel(host::expand_name(job.model()));
}

bool Beam::pass(std::size_t width) {
    depth_ = 0;
    layer_ = {{root_.state.get()}, {0}, {root_.ceiling}, {Trail::root}};
    trail_ = Trail();
    tidy_trail_at_ = least_tidying;
    dropped_ceiling_ = no_gain;
    while (!layer_.states.empty() && advance(width)) {
    }
    Gain ceiling = dropped_ceiling_;
    for (const Gain left : layer_.ceilings) ceiling = std::max(ceiling, left);
    job_.prove(ceiling);
    return !out_of_memory_;
}

// False, with the layer as it was, when the search must end.
bool Beam::advance(std::size_t width) {
    const std::size_t size = layer_.states.size();
    const bool alone = size < job_.resources().pacing.nodes_worth_a_thread;
    const std::size_t members = alone ? 1 : team_.grow();
    std::deque<Brood>& broods = broods_.at(depth_ % 2);
    while (broods.size() < members) broods.emplace_back(job_.model(), job_.resources().memory);
    // Many small parts keep each sort in the cache, and the wait at a stop short.
    const std::size_t parts = std::max(members == 1 ? 1 : 4 * members, size / 512);
    for (std::size_t member = 0; member < members; ++member) broods[member].reset(parts, width);

    const std::size_t batch =
        members == 1 ? 256 : std::clamp<std::size_t>(size / (8 * members), 1, 256);
    team_.for_each((size + batch - 1) / batch, alone, [&](std::size_t member, std::size_t index) {
        if (!out_of_memory_)
            expand(broods[member], index * batch, std::min(batch, size - index * batch));
    });
    if (out_of_memory_) return false;

    parts_.resize(parts);
    team_.for_each(parts, alone, [&](std::size_t /*member*/, std::size_t part) {
        sift_part(broods, members, part);
    });
    if (job_.stopped()) return false;

    for (std::size_t member = 0; member < members; ++member)
        dropped_ceiling_ = std::max(dropped_ceiling_, broods[member].dropped_ceiling());
    select(parts, width);
    if (job_.stopped()) return false;
    descend();
    return !out_of_memory_;
}

void Beam::expand(Brood& brood, std::size_t first, std::size_t count) {
    struct Collector {
        Beam& beam;
        Brood& brood;
        std::size_t first;

        bool visit(const bt_node& node) {
            const std::size_t parent = first + node.parent;
            if (node.kind == BT_NODE_SOLUTION) {
                beam.job_.offer(beam.trail_.path(beam.layer_.ids[parent], node.position),
                                node.gain);
            } else if (const Gain ceiling = std::min(node.ceiling, beam.layer_.ceilings[parent]);
                       beam.job_.may_improve(ceiling)) {
                brood.add(node, parent, ceiling);
            }
            return true;
        }
    } collector{*this, brood, first};
    expand_batch(job_, std::span(layer_.states).subspan(first, count),
                 std::span(layer_.gains).subspan(first, count), depth_,
                 host::observer_of(collector, names_shown(job_.model()) | BT_SHOW_GUESS),
                 [&](std::size_t index) { return trail_.path(layer_.ids[first + index]); });
    if (!brood.fits() || job_.resources().memory.overdrawn()) out_of_memory_ = true;
}

void Beam::sift_part(const std::deque<Brood>& broods, std::size_t members, std::size_t part) {
    std::vector<Ranked>& children = parts_[part];
    children.clear();
    for (std::size_t member = 0; member < members; ++member)
        broods[member].list_part(part, children);
    const Sifted sifted = sift(job_.model(), children);
    std::erase_if(children, [&](const Ranked& r) { return !job_.may_improve(r.child->ceiling); });
    for (Ranked& ranked : children) ranked.rank = ranked.child->guess;
    Statistics done;
    done.memo_hits = sifted.duplicates;
    done.dominated = sifted.dominated;
    job_.record(done);
}

void Beam::select(std::size_t parts, std::size_t width) {
    survivors_.clear();
    for (std::size_t part = 0; part < parts; ++part)
        survivors_.insert(survivors_.end(), parts_[part].begin(), parts_[part].end());
    if (survivors_.size() <= width) return;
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
        layer_.ids[index] = trail_.add(parent_ids_[child.parent], child.position);
    }
    if (trail_.size() >= tidy_trail_at_) {
        trail_.keep_only(layer_.ids);
        tidy_trail_at_ = 3 * trail_.size() + least_tidying;
    }
    // Tidying the trail takes half as much again.
    const Bytes bytes = trail_.bytes() * 3 / 2 + 5 * sizeof(Gain) * layer_.states.capacity();
    if (bytes > reservation_.bytes() && !reservation_.try_resize(bytes)) out_of_memory_ = true;
}

}  // namespace bt::search
