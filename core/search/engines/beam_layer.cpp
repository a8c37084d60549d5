#include "search/engines/beam_layer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <numeric>
#include <tuple>

#include "host/model/kernels.hpp"
#include "search/tables/dominance.hpp"
#include "search/tables/hash.hpp"

namespace bt::search {
namespace {

std::string_view group_of(const Ranked& r) { return {r.name, r.child->group_size}; }
std::string_view key_of(const Ranked& r) {
    return {r.name + r.child->group_size, r.child->key_size};
}

// Names are a few words long and mostly differ, so a call to memcmp would cost more than this.
inline bool same(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    std::size_t at = 0;
    for (; at + 8 <= a.size(); at += 8) {
        if (std::memcmp(&a[at], &b[at], 8) != 0) return false;
    }
    if (at + 4 == a.size()) return std::memcmp(&a[at], &b[at], 4) == 0;
    return at == a.size() || a.substr(at) == b.substr(at);
}

// The order is total.
constexpr auto comes_before = [](const Ranked& a, const Ranked& b) {
    if (a.hash != b.hash) return a.hash < b.hash;
    if (a.rank != b.rank) return a.rank > b.rank;
    return std::tie(b.child->guess, a.child->parent, a.child->position) <
           std::tie(a.child->guess, b.child->parent, b.child->position);
};

// Hashes are spread evenly, so dealing the children into as many buckets nearly sorts them.
void sort_by_hash(std::vector<Ranked>& children) {
    if (children.size() < 32) {
        std::ranges::sort(children, comes_before);
        return;
    }
    std::uint64_t least = UINT64_MAX;
    std::uint64_t most = 0;
    for (const Ranked& child : children) {
        least = std::min(least, child.hash);
        most = std::max(most, child.hash);
    }
    const auto shift = static_cast<unsigned>(std::bit_width((most - least) / children.size() / 2));
    std::vector<std::size_t> ends(((most - least) >> shift) + 1);
    for (const Ranked& child : children) ++ends[(child.hash - least) >> shift];
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
    const std::vector<Ranked> unsorted = children;
    for (const Ranked& child : unsorted) children[ends[(child.hash - least) >> shift]++] = child;
    for (std::size_t begin = 0; const std::size_t end : ends) {
        if (end - begin > 1)
            std::sort(children.data() + begin, children.data() + end, comes_before);
        begin = end;
    }
}

}  // namespace

void ChildBuffer::reset(std::size_t parts, std::size_t width) {
    states_.truncate(0);
    children_.truncate(0);
    names_.clear();
    parts_.resize(parts);
    for (std::vector<Member>& part : parts_) part.clear();
    room_ = 8 * width + 64;
    next_threshold_at_ = 2 * room_;
    threshold_ = no_gain;
    dropped_ceiling_ = no_gain;
}

bool ChildBuffer::add(const bt_node& node, std::size_t parent, Gain ceiling) {
    if (node.guess <= threshold_) {
        dropped_ceiling_ = std::max(dropped_ceiling_, ceiling);
        return true;
    }
    const std::string_view group = host::view_of(node.group);
    const std::string_view key = host::view_of(node.key);
    states_.push(node.state);
    children_.push_back({states_[states_.size() - 1], node.gain, ceiling, node.guess, parent,
                         node.position, names_.size(), static_cast<std::uint32_t>(group.size()),
                         static_cast<std::uint32_t>(key.size())});
    names_.append(group).append(key);
    const std::uint64_t hash = hash_of(by_group_ ? group : key);
    parts_[(hash >> 32) * parts_.size() >> 32].push_back({hash, &children_[children_.size() - 1]});
    if (children_.size() == next_threshold_at_) raise_threshold();
    if (owns_memory_) return fits() && !reservation_.budget().measures_overdrawn();
    return children_.size() % 256 != 0 || fits();
}

void ChildBuffer::raise_threshold() {
    std::vector<Gain> guesses(children_.size());
    for (std::size_t index = 0; index < guesses.size(); ++index)
        guesses[index] = children_[index].guess;
    const auto last_wanted = guesses.begin() + static_cast<std::ptrdiff_t>(room_);
    std::ranges::nth_element(guesses, last_wanted, std::greater{});
    threshold_ = *last_wanted;
    next_threshold_at_ += room_;
}

// Besides what is here, each child takes room in a part, in a sorted list and among the survivors.
bool ChildBuffer::fits() {
    const Bytes lists = children_.size() * (2 * sizeof(Member) + 2 * sizeof(Ranked));
    const Bytes bytes = states_.bytes() + children_.bytes() + 2 * names_.capacity() + lists;
    return bytes <= reservation_.bytes() || reservation_.try_resize(bytes);
}

void ChildBuffer::list_part(std::size_t part, std::vector<Ranked>& into) const {
    for (const auto [hash, child] : parts_[part])
        into.push_back({hash, child->gain, child, names_.data() + child->name_start});
}

DroppedChildren drop_redundant(const host::Model& model, std::vector<Ranked>& children) {
    DroppedChildren dropped;
    if (!model.has_key() && !model.has_dominance()) return dropped;
    sort_by_hash(children);

    // In order of gain, a child is held against the last few that were kept. With one resource to
    // trade against gain the very last decides, and the limit keeps a large group from going
    // quadratic. A child that slips through costs time, and never the answer.
    constexpr std::size_t most_rivals = 8;
    std::size_t kept = 0;
    const bool by_key = model.has_key();
    const bool by_dominance = model.has_dominance();
    for (const Ranked next : children) {
        const std::string_view key = key_of(next);
        const std::string_view group = group_of(next);
        bool survives = true;
        for (std::size_t back = 1; survives && back <= std::min(kept, most_rivals); ++back) {
            Ranked& rival = children[kept - back];
            if (rival.hash != next.hash) break;
            if (by_key && same(key_of(rival), key)) {
                ++dropped.duplicates;
                survives = false;
            } else if (by_dominance && same(group_of(rival), group)) {
                const Rival older{rival.child->state, rival.rank};
                const Rival newer{next.child->state, next.rank};
                survives = !supersedes(model, older, newer);
                if (survives && supersedes(model, newer, older)) {
                    rival = next;
                    survives = false;
                }
                dropped.dominated += survives ? 0 : 1;
            }
        }
        if (survives) children[kept++] = next;
    }
    children.resize(kept);
    return dropped;
}

}  // namespace bt::search
