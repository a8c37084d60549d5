// The promises that take two states: equal keys have equal futures, and `dominates` holds.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/completions.hpp"
#include "check/findings.hpp"
#include "search/tables/path_tree.hpp"

namespace bt::check {

class StatePairs {
public:
    StatePairs(const host::Model& model, const search::PathTree& paths, Findings& findings)
        : model_(model), paths_(paths), findings_(findings) {}

    // The exact completions of this very state, if it has been solved before.
    std::optional<Completions> recall(const std::string& key, const void* state) const;

    // Holds a state against those met before, and keeps it for those to come.
    void meet(const std::string& key, const void* state, search::PathTree::Id id,
              const Completions& below);

private:
    struct Known {
        host::State state;
        search::PathTree::Id id;
        Completions below;
    };

    void test_key(const Known& a, const Known& b);
    void test_dominance(const Known& a, const Known& b);
    void keep(std::vector<Known>& list, const Known& known, std::size_t name_size);

    const host::Model& model_;
    const search::PathTree& paths_;
    Findings& findings_;
    std::unordered_map<std::string, std::vector<Known>> by_key_;
    std::unordered_map<std::string, std::vector<Known>> by_group_;
    std::size_t bytes_ = 0;
};

}  // namespace bt::check
