// A report's search tree, with a picture for each step. page/data.js has the type of its JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/report/pictures.hpp"
#include "host/model/replay.hpp"
#include "search/observe/outline.hpp"

namespace bt::cli {

class TreeSection {
public:
    // The answer may be null.
    TreeSection(const host::Model& model, search::Outline outline, const host::Replay* answer);

    // Nodes that are reached after `until` have no picture.
    void draw_states(Pictures& pictures, Clock::time_point until);
    // Each is drawn as the last choice of its parent's state, and is never applied. The page marks
    // what that adds to the parent's picture.
    void draw_refused_choices(Pictures& pictures, Clock::time_point until);

    std::string json() const;

private:
    using Node = search::Outline::Node;

    struct Walk {
        host::State state;
        std::uint64_t weight;  // of its start
        std::string choices{};
        std::size_t depth = 0;
    };
    Walk walk_to(const Node& node) const;
    void draw(bool refused, Pictures& pictures, Clock::time_point until);
    bool is_start(const Node& node) const;

    const host::Model& model_;
    search::Outline outline_;
    std::optional<Gain> best_;            // of the answer and of the solutions in the tree
    std::vector<std::uint64_t> weights_;  // of the starts and solutions of a count by symmetry
    std::vector<std::string> pictures_;
};

}  // namespace bt::cli
