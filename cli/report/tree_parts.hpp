// Which of a report's parts about the search tree say anything of a search.
#pragma once

#include <algorithm>
#include <string_view>

#include "cli/config/config.hpp"
#include "host/model/model.hpp"

namespace bt::cli {

class TreeParts {
public:
    TreeParts() = default;
    explicit TreeParts(const host::Model& model)
        : has_own_search_(model.complete_search() != nullptr),
          has_own_branching_(model.has_own_branching()) {}

    bool has_own_branching() const { return has_own_branching_; }

    // The others do not walk a tree from its root, so a picture of one would say nothing of them.
    bool walks_tree(std::string_view strategy) const {
        return strategy != "improve" && (strategy != "learning" || !has_own_search_);
    }

    // To optimise, a model's own dive propagates its best value. The plain members that a
    // profile counts cannot, and so search another tree.
    bool has_profile(std::string_view strategy, Goal goal) const {
        return walks_tree(strategy) && (!has_own_branching_ || goal != Goal::best);
    }

    bool has_tree(const Config& config) const {
        const auto walks = [&](const search::Strategy* each) { return walks_tree(each->name); };
        return config.compared.empty()
                   ? walks(config.strategy)
                   : std::ranges::any_of(config.compared, walks, &StrategyChoice::strategy);
    }

private:
    bool has_own_search_ = false, has_own_branching_ = false;
};

}  // namespace bt::cli
