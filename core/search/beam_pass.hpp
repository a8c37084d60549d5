// One pass of beam search, layer by layer. Whatever it drops or leaves goes into the bound that it
// proves, so a pass that drops nothing hopeful proves the best solution.
#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <vector>

#include "search/layer.hpp"
#include "search/origin.hpp"
#include "search/team.hpp"
#include "search/trail.hpp"

namespace bt::search {

class Beam {
public:
    Beam(Job& job, const OpenOrigin& root);

    // False when the memory budget ended the pass early.
    bool pass(std::size_t width);

private:
    struct Layer {
        std::vector<const void*> states;
        std::vector<Gain> gains;
        std::vector<Gain> ceilings;
        std::vector<Trail::Id> ids;
    };

    bool advance(std::size_t width);
    void expand(Brood& brood, std::size_t first, std::size_t count);
    void sift_part(const std::deque<Brood>& broods, std::size_t members, std::size_t part);
    void select(std::size_t parts, std::size_t width);
    void descend();

    Job& job_;
    const OpenOrigin& root_;
    std::size_t depth_ = 0;
    Layer layer_;
    std::vector<Trail::Id> parent_ids_;
    std::array<std::deque<Brood>, 2> broods_;  // by depth: the layer's states, and its children's
    std::vector<std::vector<Ranked>> parts_;
    std::vector<Ranked> survivors_;
    Trail trail_;
    std::size_t tidy_trail_at_ = 0;
    Gain dropped_ceiling_ = no_gain;
    std::atomic<bool> out_of_memory_ = false;
    Reservation reservation_;
    Team team_;
};

}  // namespace bt::search
