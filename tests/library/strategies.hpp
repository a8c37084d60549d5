#pragma once

#include <bt/solve.hpp>
#include <vector>

// Each strategy that serves the goal, with options under which it proves its result.
inline std::vector<bt::Options> exact_strategies(bt::Goal goal) {
    std::vector<bt::Options> all;
    for (const std::string& name : bt::strategy_names(goal)) {
        if (name == "improve" && goal == bt::Goal::best) continue;
        all.push_back({.goal = goal, .strategy = name});
        if (name == "heuristic") all.back().strategy_options["exact_depth"] = 1000;
    }
    return all;
}
