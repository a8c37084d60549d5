// The promises that take two states: equal keys have equal futures, and `dominates` holds.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/findings.hpp"
#include "search/tables/path_tree.hpp"

namespace bt::check {

class StatePairs {
public:
    StatePairs(const host::Model& model, const search::PathTree& paths, Findings& findings)
        : model_(model), paths_(paths), findings_(findings) {}

    // The exact completions of this very state, if it has been solved before.
    std::optional<Completions> recall(const std::string& key, const void* state) const {
        const auto found = by_key_.find(key);
        if (found == by_key_.end() || model_.type().equal == nullptr) return std::nullopt;
        for (const Known& known : found->second) {
            if (known.below.exact &&
                host::call_plugin(model_.type().equal, model_.self(), known.state.get(), state))
                return known.below;
        }
        return std::nullopt;
    }

    // Holds a state against those met before, and keeps it for those to come.
    void meet(const std::string& key, const void* state, search::PathTree::Id id,
              const Completions& below) {
        constexpr std::size_t most_bytes = std::size_t{64} << 20;
        if (!model_.has_key() && !model_.has_dominance()) return;
        if (bytes_ > most_bytes) {
            by_key_.clear();
            by_group_.clear();
            bytes_ = 0;
        }
        const Known met{host::State(model_, state), id, below};
        if (model_.has_key()) {
            std::vector<Known>& equals = by_key_[key];
            for (const Known& known : equals) {
                test_key(known, met);
                test_key(met, known);
            }
            findings_.coverage.key_pairs += equals.size();
            keep(equals, met, key.size());
        }
        if (model_.has_dominance()) {
            const std::string group = model_.group(state);
            std::vector<Known>& rivals = by_group_[group];
            for (const Known& known : rivals) {
                test_dominance(known, met);
                test_dominance(met, known);
            }
            keep(rivals, met, group.size());
        }
    }

private:
    struct Known {
        host::State state;
        search::PathTree::Id id;
        Completions below;
    };

    // Whether `b` has more than `a`, of which all is known.
    void test_key(const Known& a, const Known& b) {
        if (!a.below.exact) return;
        std::string text;
        if (b.below.best > a.below.best) {
            text = fmt::format("the first has at best {} and the second has {}",
                               a.below.best_text(model_), b.below.best_text(model_));
        } else if (b.below.exact ? b.below.count != a.below.count
                                 : b.below.count.clamped() > a.below.count.clamped()) {
            text =
                fmt::format("the first has {} solutions and the second {}{}", a.below.count.text(),
                            b.below.exact ? "" : "at least ", b.below.count.text());
        } else {
            return;
        }
        findings_.add("key", {"two states have equal keys, but " + text, paths_.path(a.id),
                              paths_.path(b.id)});
    }

    void test_dominance(const Known& a, const Known& b) {
        if (!a.below.exact || !model_.dominates(a.state.get(), b.state.get())) return;
        ++findings_.coverage.dominated_pairs;
        if (b.below.best <= a.below.best) return;
        findings_.add("dominates",
                      {fmt::format("the first state is said to dominate the second, but "
                                   "it has at best {} and the second has {}",
                                   a.below.best_text(model_), b.below.best_text(model_)),
                       paths_.path(a.id), paths_.path(b.id)});
    }

    void keep(std::vector<Known>& list, const Known& known, std::size_t name_size) {
        constexpr std::size_t longest_list = 24;
        if (list.size() == longest_list) {
            list[known.id % longest_list] = known;
            return;
        }
        list.push_back(known);
        bytes_ += 2 * sizeof(Known) + name_size + model_.type().state_size;
    }

    const host::Model& model_;
    const search::PathTree& paths_;
    Findings& findings_;
    std::unordered_map<std::string, std::vector<Known>> by_key_;
    std::unordered_map<std::string, std::vector<Known>> by_group_;
    std::size_t bytes_ = 0;
};

}  // namespace bt::check
