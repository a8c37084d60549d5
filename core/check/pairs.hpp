// The promises that take two states: equal keys have equal futures, and `dominates` holds.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/findings.hpp"
#include "check/future.hpp"
#include "search/trail.hpp"

namespace bt::check {

class Pairs {
public:
    Pairs(const host::Model& model, const search::Trail& trail, Findings& findings)
        : model_(model), trail_(trail), findings_(findings) {}

    // The exact future of this very state, if it has been solved before.
    std::optional<Future> recall(const std::string& key, const void* state) const;

    // Holds a state against those met before, and keeps it for those to come.
    void meet(const std::string& key, const void* state, search::Trail::Id id,
              const Future& future);

private:
    struct Known {
        host::State state;
        search::Trail::Id id;
        Future future;
    };

    void test_key(const Known& a, const Known& b);
    void test_dominance(const Known& a, const Known& b);
    void keep(std::vector<Known>& list, const Known& known, std::size_t name_size);

    const host::Model& model_;
    const search::Trail& trail_;
    Findings& findings_;
    std::unordered_map<std::string, std::vector<Known>> by_key_;
    std::unordered_map<std::string, std::vector<Known>> by_group_;
    std::size_t bytes_ = 0;
};

}  // namespace bt::check
