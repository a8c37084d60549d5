// The successors form one cycle.
#include <algorithm>
#include <optional>
#include <vector>

#include "constraints/propagators/routing/no_short_cycle.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

class SuccessorGraph {
public:
    explicit SuccessorGraph(std::span<const View> successors)
        : successors_(successors.begin(), successors.end()) {}

    std::size_t size() const { return successors_.size(); }
    View operator[](std::size_t node) const { return successors_[node]; }
    std::uint32_t next(const Store& store, std::size_t node) const {
        const View x = successors_[node];
        return store.is_fixed(x) ? static_cast<std::uint32_t>(store.min(x)) : no_node;
    }
    bool may_take(const Store& store, std::size_t tail, std::size_t head) const {
        return store.contains(successors_[tail], as_value(head));
    }
    template <class Why>
    bool take(Store& store, std::size_t tail, std::size_t head, const Why& why) const {
        return store.assign(successors_[tail], as_value(head), why);
    }
    template <class Why>
    bool forbid(Store& store, std::size_t tail, std::size_t head, const Why& why) const {
        return store.remove(successors_[tail], as_value(head), why);
    }
    void add_taken(Explanation& why, std::size_t tail, std::size_t head) const {
        why.add_equal(successors_[tail], as_value(head));
    }
    void add_forbidden(Explanation& why, std::size_t tail, std::size_t head) const {
        why.add_not_equal(successors_[tail], as_value(head));
    }

private:
    std::vector<View> successors_;
};

// Each node of the cycle can be reached from a required one, and can reach it.
class Reachability final : public Propagator {
public:
    explicit Reachability(std::span<const View> successors)
        : successors_(successors), words_(words_for(successors.size())) {}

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

    SuccessorGraph successors_;
    std::size_t words_;
};

void add_tour(Builder& builder, std::span<const View> successors) {
    constexpr std::size_t most_nodes = 200;
    if (!builder.keeps_rows() || successors.size() > most_nodes) return;
    Tour tour{successors.size(), false, {}};
    for (std::uint32_t tail = 0; tail < successors.size(); ++tail) {
        for (const Value head : builder.values(successors[tail]))
            tour.arcs.push_back({tail, static_cast<std::uint32_t>(head),
                                 builder.indicator(successors[tail], head)});
    }
    builder.add_tour(std::move(tour));
}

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
    add_tour(builder, successors);
    builder.add(
        std::make_unique<NoShortCycle<SuccessorGraph>>(
            SuccessorGraph(successors), may_leave_out ? CycleOf::some_nodes : CycleOf::all_nodes),
        {Priority::linear, 4 + 2 * successors.size()});
    for (const View x : successors) may_leave_out ? builder.on_domain(x) : builder.on_fix(x);
    if (successors.size() > most_nodes_for_reachability || !enumerates) return;
    builder.add(std::make_unique<Reachability>(successors),
                {Priority::redundant, 4 * successors.size() * words_for(successors.size())});
    for (const View x : successors) builder.on_domain(x);
}

}  // namespace bt::cp
