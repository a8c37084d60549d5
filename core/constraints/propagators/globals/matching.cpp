// Régin's filter for all_different, on sets of values that fit in a word. It matches each variable
// with a value. The values from which no free one can be reached then form Hall sets. A variable
// that may take an exempt value is left out.
#include <array>
#include <vector>

#include "constraints/propagators/globals/all_different.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

struct ValueGraph {
    // Gives the variable a value, moving others if it must. `visited` gains the values it tried.
    bool augment(unsigned variable, std::uint64_t& visited) {
        if (const std::uint64_t free = domains[variable] & ~matched) {
            owners[*Bits(free)] = variable;
            matched |= free & -free;
            return true;
        }
        const std::uint64_t fresh = domains[variable] & ~visited;
        visited |= fresh;
        for (const unsigned value : Bits(fresh)) {
            if (!augment(owners[value], visited)) continue;
            owners[value] = variable;
            return true;
        }
        return false;
    }

    std::uint64_t reached_from(unsigned value) const {
        std::uint64_t reached = bit_at(value);
        for (std::uint64_t done = 0; done != reached;) {
            const unsigned next = *Bits(reached & ~done);
            done |= bit_at(next);
            reached |= domains[owners[next]];
        }
        return reached;
    }

    // The targets, and those of the candidates that lead to them.
    std::uint64_t reaching(std::uint64_t targets, std::uint64_t candidates) const {
        for (std::uint64_t before = 0; before != targets;) {
            before = targets;
            for (const unsigned value : Bits(candidates & ~targets)) {
                if ((domains[owners[value]] & targets) != 0) targets |= bit_at(value);
            }
        }
        return targets;
    }

    std::array<View, 64> variables;
    std::array<std::uint64_t, 64> domains;
    std::array<unsigned, 64> owners;
    std::uint64_t matched;
};

class Matching final : public Propagator {
public:
    Matching(std::span<const View> variables, Value base, const Exempt& exempt)
        : variables_(variables.begin(), variables.end()), base_(base) {
        for (std::size_t place = 0; place < 64; ++place) {
            if (exempt.has(base + as_value(place))) exempt_ |= bit_at(place);
        }
    }

    bool propagate(Store& store) const override {
        ValueGraph& graph = store.scratch<ValueGraph>(0, 1).front();
        graph.matched = 0;
        const auto explain_set = [&](Explanation& why, std::uint64_t values) {
            for (const unsigned value : Bits(values))
                why.add_within(graph.variables[graph.owners[value]], base_, values);
        };
        unsigned count = 0;
        for (const View x : variables_) {
            if (store.is_fixed(x)) continue;
            graph.variables[count] = x;
            graph.domains[count] = store.mask(x, base_);
            if ((graph.domains[count] & exempt_) != 0) continue;
            std::uint64_t visited = 0;
            if (graph.augment(count++, visited)) continue;
            return store.fail([&](Explanation& why) {
                explain_set(why, visited);
                why.add_within(x, base_, visited);
            });
        }
        std::uint64_t left = graph.matched & ~graph.reaching(~graph.matched, graph.matched);
        while (left != 0) {
            const std::uint64_t hall_set = graph.reached_from(*Bits(left));
            left &= ~graph.reaching(left & -left, hall_set);
            Cause cause;
            for (const unsigned value : Bits(graph.matched & ~hall_set)) {
                const View x = graph.variables[graph.owners[value]];
                const std::uint64_t lost = graph.domains[graph.owners[value]] & hall_set;
                if (lost == 0) continue;
                if (cause.kind == Cause::decision)
                    cause = store.cause_of([&](Explanation& why) { explain_set(why, hall_set); });
                if (!store.remove_all(x, base_, lost, [&](Value) { return cause; })) return false;
                graph.domains[graph.owners[value]] &= ~lost;
            }
        }
        return true;
    }

private:
    std::vector<View> variables_;
    Value base_;
    std::uint64_t exempt_ = 0;
};

}  // namespace

void add_matching(Builder& builder, std::span<const View> variables, Value base, Priority priority,
                  const Exempt& exempt) {
    for (const View x : variables) builder.enumerate(x, 64);
    builder.add(std::make_unique<Matching>(variables, base, exempt),
                {priority, 8 + 4 * variables.size(),
                 priority != Priority::redundant && exempt.ranges.empty() &&
                     are_distinct(builder, variables)});
    for (const View x : variables) builder.on_domain(x);
}

}  // namespace bt::cp
