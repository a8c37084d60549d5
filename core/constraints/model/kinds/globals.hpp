// The global constraints, other than those of scheduling. Positions and symbols count from 0.
#pragma once

#include <algorithm>
#include <bt/constraints/custom.hpp>
#include <bt/constraints/globals.hpp>
#include <memory>
#include <vector>

#include "constraints/model/kinds/valuation.hpp"

namespace bt::cp {

struct AllDifferent {
    static constexpr bool has_unordered_lists = true;
    std::vector<View> variables;

    const char* name() const { return "all_different"; }
    bool holds(const Valuation& value) const {
        std::vector<Value> values = value[variables];
        std::ranges::sort(values);
        return std::ranges::adjacent_find(values) == values.end();
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

// Only a value in one of the exempt ranges may be taken twice.
struct AllDifferentExcept {
    static constexpr bool has_unordered_lists = true;
    std::vector<View> variables;
    std::vector<Range> exempt;  // in order, and apart

    const char* name() const { return "all_different_except"; }
    bool holds(const Valuation& value) const {
        AllDifferent others{variables};
        std::erase_if(others.variables, [&](View x) {
            return std::ranges::any_of(exempt, [&](Range range) {
                return range.first <= value[x] && value[x] <= range.second;
            });
        });
        return others.holds(value);
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Table {
    std::vector<View> variables;
    std::shared_ptr<const std::vector<Value>> cells;  // row after row; copies share them
    std::size_t rows;

    const char* name() const { return "table"; }
    bool holds(const Valuation& value) const {
        const std::vector<Value> values = value[variables];
        for (std::size_t row = 0; row < rows; ++row) {
            if (std::ranges::equal(values,
                                   std::span(*cells).subspan(row * values.size(), values.size())))
                return true;
        }
        return false;
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Regular {
    static constexpr bool narrows_terms = true;
    std::vector<View> sequence;
    std::shared_ptr<const Automaton> automaton;  // its `first_symbol` is 0

    const char* name() const { return "regular"; }
    std::size_t symbols() const { return automaton->next.front().size(); }
    bool holds(const Valuation& value) const {
        Value state = automaton->start;
        for (const Value symbol : value[sequence]) {
            if (!is_position(symbol, symbols())) return false;
            state = automaton->next[as_index(state)][as_index(symbol)];
            if (state == Automaton::rejects) return false;
        }
        return std::ranges::count(automaton->accepting, state) != 0;
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Circuit {
    static constexpr bool narrows_terms = true;
    std::vector<View> successors;
    bool may_leave_out;  // a node that is its own successor

    const char* name() const { return "circuit"; }
    bool holds(const Valuation& value) const {
        if (!AllDifferent{successors}.holds(value)) return false;
        const std::vector<Value> next = value[successors];
        std::vector<Value> visited;
        for (std::size_t node = 0; node < next.size(); ++node) {
            if (!is_position(next[node], next.size())) return false;
            if (next[node] != as_value(node)) visited.push_back(as_value(node));
        }
        if (visited.size() != next.size() && !may_leave_out) return false;
        if (visited.empty()) return true;
        std::size_t length = 1;
        for (Value node = visited[0]; (node = next[as_index(node)]) != visited[0];) ++length;
        return length == visited.size();
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

// f[i] is j exactly when g[j] is i.
struct Inverse {
    static constexpr bool narrows_terms = true;
    std::vector<View> f, g;

    const char* name() const { return "inverse"; }
    bool holds(const Valuation& value) const {
        for (Value i = 0; const Value j : value[f]) {
            if (!is_position(j, g.size()) || value[g[as_index(j)]] != i++) return false;
        }
        return f.size() == g.size();
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

// x comes before y in the order of a dictionary.
struct Lex {
    std::vector<View> x, y;
    bool is_strict;

    const char* name() const { return "lex"; }
    bool holds(const Valuation& value) const {
        return is_strict ? value[x] < value[y] : value[x] <= value[y];
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Cardinality {
    static constexpr bool has_unordered_lists = true;
    struct Count {
        Value value;
        View times;
    };
    std::vector<View> variables;
    std::vector<Count> counts;

    const char* name() const { return "global_cardinality"; }
    bool holds(const Valuation& value) const {
        std::vector<Value> values = value[variables];
        std::ranges::sort(values);
        return std::ranges::all_of(counts, [&](const Count& count) {
            return std::ssize(std::ranges::equal_range(values, count.value)) == value[count.times];
        });
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

// Each load is the weight of the items in its bin.
struct BinPacking {
    static constexpr bool narrows_terms = true;
    struct Item {
        View bin;
        Value weight;
    };
    std::vector<Item> items;
    std::vector<View> loads;

    const char* name() const { return "bin_packing_load"; }
    bool holds(const Valuation& value) const {
        std::vector<Wide> totals(loads.size());
        for (const auto& [bin, weight] : items) {
            if (!is_position(value[bin], loads.size())) return false;
            totals[as_index(value[bin])] += weight;
        }
        return std::equal(totals.begin(), totals.end(), value[loads].begin());
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

// A user's own constraint. The views stand for its variables, in its order.
struct Custom {
    std::vector<View> variables;
    std::shared_ptr<const CustomConstraint> constraint;

    const char* name() const { return "a custom constraint"; }
    bool holds(const Valuation& value) const { return constraint->holds(value[variables]); }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

}  // namespace bt::cp
