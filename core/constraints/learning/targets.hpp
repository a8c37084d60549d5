// The value that a search tries first for each variable: its last one, or that of the best
// solution.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "constraints/branching/branching.hpp"
#include "constraints/engine/engine.hpp"

namespace bt::cp {

class Targets {
public:
    // The engine is at its root.
    Targets(const Engine& engine, const Branching& branching);

    bool has_best() const { return !best_.empty(); }
    Value best(View x) const { return value_in(best_, x); }
    Value saved(View x) const { return value_in(saved_, x); }

    // Of changes that are about to be undone.
    void save(std::span<const Change> changes);
    void save(View x, Value value);
    // The bounds fix the first variables of the network. The others follow from those.
    void take_best(std::span<const Value> bounds);

private:
    static Value value_in(const std::vector<Value>& values, View x) {
        return x.offset + ((x.var & 1) != 0 ? -values[x.var >> 1] : values[x.var >> 1]);
    }

    const Network& network_;
    std::vector<Value> saved_, best_;
};

}  // namespace bt::cp
