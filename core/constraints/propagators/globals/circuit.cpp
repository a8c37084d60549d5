// The successors form one cycle.
#include <algorithm>
#include <optional>
#include <vector>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// The first node that must be in the cycle, of those that pass the test.
template <class Test>
std::optional<std::size_t> required_node(const Store& store, std::span<const View> successors,
                                         const Test& passes) {
    for (std::size_t node = 0; node < successors.size(); ++node) {
        if (passes(node) && !store.contains(successors[node], as_value(node))) return node;
    }
    return std::nullopt;
}

// A chain of fixed successors may close only if all other nodes can be left out.
class NoShortCycle final : public Propagator {
public:
    NoShortCycle(std::span<const View> successors, bool may_leave_out)
        : successors_(successors.begin(), successors.end()), may_leave_out_(may_leave_out) {}

    bool propagate(Store& store) const override {
        const std::size_t size = successors_.size();
        const std::span<Node> nodes = store.scratch<Node>(0, size);
        std::ranges::fill(nodes, Node{});
        for (std::size_t node = 0; node < size; ++node) {
            if (!store.is_fixed(successors_[node])) continue;
            const auto next = static_cast<std::uint32_t>(store.min(successors_[node]));
            if (nodes[next].is_entered) return true;  // all_different will fail
            nodes[next].is_entered = true;
            if (next != node) nodes[node].next = next;
        }
        // What is left after the open chains is a cycle.
        for (const bool is_cycle : {false, true}) {
            for (std::uint32_t first = 0; first < size; ++first) {
                const Node& node = nodes[first];
                if (node.next == none || node.chain != none || node.is_entered != is_cycle)
                    continue;
                if (!follow_chain(store, nodes, first)) return false;
            }
        }
        return true;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    struct Node {
        std::uint32_t next = none, chain = none;
        bool is_entered = false;
    };

    bool follow_chain(Store& store, std::span<Node> nodes, std::uint32_t first) const {
        std::uint32_t last = first;
        nodes[first].chain = first;
        std::size_t length = 1;
        for (; nodes[last].next != none && nodes[last].next != first; ++length) {
            last = nodes[last].next;
            nodes[last].chain = first;
        }
        const auto is_outside = [&](std::size_t node) { return nodes[node].chain != first; };
        const auto add_links = [&](Explanation& why) {
            for (std::uint32_t node = first; node != last; node = nodes[node].next)
                why.add_equal(successors_[node], nodes[node].next);
        };
        if (!store.contains(successors_[last], first)) return true;
        if (!may_leave_out_) {
            return length == nodes.size() || store.remove(successors_[last], first, add_links);
        }
        if (const auto required = required_node(store, successors_, is_outside)) {
            return store.remove(successors_[last], first, [&](Explanation& why) {
                add_links(why);
                why.add_not_equal(successors_[*required], as_value(*required));
            });
        }
        if (nodes[last].next == none) return true;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (is_outside(node) &&
                !store.assign(successors_[node], as_value(node), [&](Explanation& why) {
                    add_links(why);
                    why.add_equal(successors_[last], first);
                }))
                return false;
        }
        return true;
    }

    std::vector<View> successors_;
    bool may_leave_out_;
};

// Each node of the cycle can be reached from a required one, and can reach it.
class Reachability final : public Propagator {
public:
    explicit Reachability(std::span<const View> successors)
        : successors_(successors.begin(), successors.end()), words_(words_for(successors.size())) {}

    bool propagate(Store& store) const override {
        const auto root = required_node(store, successors_, [](std::size_t) { return true; });
        if (!root) return true;
        const std::size_t size = successors_.size();
        const std::span<std::uint64_t> arcs = store.scratch<std::uint64_t>(0, size * words_);
        for (std::size_t index = 0; index < arcs.size(); ++index)
            arcs[index] = store.mask(successors_[index / words_], as_value(64 * (index % words_)));
        const std::span<std::uint64_t> found = store.scratch<std::uint64_t>(1, words_);
        for (const bool is_forward : {true, false}) {
            std::ranges::fill(found, 0);
            found[*root / 64] = bit_at(*root);
            const std::size_t count = is_forward ? reach_from(store, *root, arcs, found)
                                                 : reach_backwards(store, arcs, found);
            if (count != size) return leave_out(store, *root, found, is_forward);
        }
        return true;
    }

private:
    static bool has(std::span<const std::uint64_t> nodes, std::size_t node) {
        return (nodes[node / 64] & bit_at(node)) != 0;
    }

    // These two return how many nodes they have found.
    std::size_t reach_from(Store& store, std::size_t root, std::span<const std::uint64_t> arcs,
                           std::span<std::uint64_t> found) const {
        const std::span<std::size_t> queue = store.scratch<std::size_t>(2, successors_.size());
        std::size_t count = 0;
        queue[count++] = root;
        for (std::size_t done = 0; done < count && count < queue.size(); ++done) {
            for (std::size_t word = 0; word < words_; ++word) {
                const std::uint64_t fresh = arcs[queue[done] * words_ + word] & ~found[word];
                found[word] |= fresh;
                for (const unsigned place : Bits(fresh)) queue[count++] = 64 * word + place;
            }
        }
        return count;
    }

    std::size_t reach_backwards(Store& store, std::span<const std::uint64_t> arcs,
                                std::span<std::uint64_t> found) const {
        std::size_t count = 1;
        for (std::size_t before = 0; before != count && count < successors_.size();) {
            before = count;
            store.charge(successors_.size() / 2);
            for (std::size_t node = 0; node < successors_.size(); ++node) {
                for (std::size_t word = 0; word < words_ && !has(found, node); ++word) {
                    if ((arcs[node * words_ + word] & found[word]) == 0) continue;
                    found[node / 64] |= bit_at(node);
                    ++count;
                }
            }
        }
        return count;
    }

    // No arc leaves the nodes that were found going forwards, or enters those found backwards.
    bool leave_out(Store& store, std::size_t root, std::span<const std::uint64_t> found,
                   bool is_forward) const {
        const std::size_t size = successors_.size();
        const auto reason = [&](Explanation& why) {
            why.add_not_equal(successors_[root], as_value(root));
            for (std::size_t from = 0; from < size; ++from) {
                if (has(found, from) != is_forward) continue;
                if (why.is_fixed(successors_[from])) {
                    why.add_equal(successors_[from], why.min(successors_[from]));
                    continue;
                }
                for (std::size_t to = 0; to < size; ++to) {
                    if (has(found, to) != is_forward)
                        why.add_not_equal(successors_[from], as_value(to));
                }
            }
        };
        for (std::size_t node = 0; node < size; ++node) {
            if (!has(found, node) && !store.assign(successors_[node], as_value(node), reason))
                return false;
        }
        return true;
    }

    std::vector<View> successors_;
    std::size_t words_;
};

}  // namespace

void Circuit::post(Builder& builder, const Enforcement& enforcement) const {
    constexpr std::size_t most_nodes_for_reachability = 512;
    // A search that learns would need a Boolean for each arc.
    const bool enumerates =
        !builder.learns() || builder.may_decompose(successors.size() * successors.size());
    for (std::size_t node = 0; node < successors.size(); ++node) {
        builder.require_between(successors[node], 0, std::ssize(successors) - 1);
        if (!may_leave_out) builder.exclude(successors[node], as_value(node));
        if (enumerates) builder.enumerate(successors[node], successors.size());
    }
    AllDifferent{successors}.post(builder, enforcement);
    // It takes four nodes to make two cycles.
    if (successors.size() < 4) return;
    builder.add(std::make_unique<NoShortCycle>(successors, may_leave_out),
                {Priority::linear, 4 + 2 * successors.size()});
    for (const View x : successors) may_leave_out ? builder.on_domain(x) : builder.on_fix(x);
    if (successors.size() > most_nodes_for_reachability || !enumerates) return;
    builder.add(std::make_unique<Reachability>(successors),
                {Priority::redundant, 4 * successors.size() * words_for(successors.size())});
    for (const View x : successors) builder.on_domain(x);
}

}  // namespace bt::cp
