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
    explicit TreeParts(const host::Model& model) : has_constraints_(model.has_constraints()) {}

    bool has_constraints() const { return has_constraints_; }

    // The others do not walk a tree from its root, so a picture of one would say nothing of them.
    bool walks_tree(std::string_view strategy) const {
        return strategy != "improve" && (strategy != "learning" || !has_constraints_);
    }

    // To optimise, a model made of constraints propagates its best value. The plain members that a
    // profile counts cannot, and so search another tree.
    bool has_profile(std::string_view strategy, Goal goal) const {
        return walks_tree(strategy) && (!has_constraints_ || goal != Goal::best);
    }

    bool has_tree(const Config& config) const {
        const auto walks = [&](const search::Strategy* each) { return walks_tree(each->name); };
        return config.compared.empty()
                   ? walks(config.strategy)
                   : std::ranges::any_of(config.compared, walks, &StrategyChoice::strategy);
    }

private:
    bool has_constraints_ = false;
};

}  // namespace bt::cli
