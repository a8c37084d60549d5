// One pass of beam search, layer by layer.
#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "search/engines/beam_layer.hpp"
#include "search/engines/origin.hpp"
#include "search/parallel/parallel_for.hpp"
#include "search/tables/path_tree.hpp"

namespace bt::search {

class Beam {
public:
    Beam(Context& context, const OpenOrigin& root);

    // Returns the ceiling of all that it dropped or left. So a pass that drops nothing hopeful
    // proves the best solution.
    Gain pass(std::size_t width);
    // The same, a layer at a time. `go_on` is false once the pass is over.
    void begin(std::size_t width);
    bool go_on();
    Gain ceiling() const;
    // Gives back the cores that it holds, until it goes on.
    void rest() { parallel_.reset(); }

    // The memory budget has ended a pass early.
    bool is_out_of_memory() const { return out_of_memory_; }
    // By how much its layers were too narrow, in doublings, summed over the layers.
    double overflow() const { return overflow_; }

private:
    struct Layer {
        system::LargeVector<const void*> states;
        system::LargeVector<Gain> gains;
        system::LargeVector<Gain> ceilings;
        system::LargeVector<PathTree::Id> ids;
    };

    bool advance(std::size_t width);
    void expand(ChildBuffer& buffer, std::size_t first, std::size_t count);
    void filter_part(const std::deque<ChildBuffer>& buffers, std::size_t members, std::size_t part);
    void select(std::size_t parts, std::size_t width);
    void descend();

    Context& context_;
    const OpenOrigin& root_;
    std::size_t width_ = 1, depth_ = 0;
    double overflow_ = 0;
    Layer layer_;
    system::LargeVector<PathTree::Id> parent_ids_;
    std::array<std::deque<ChildBuffer>, 2>
        buffers_;  // by depth: the layer's states, and its children's
    std::vector<std::vector<Ranked>> parts_;
    system::LargeVector<Ranked> survivors_;
    PathTree paths_;
    std::size_t compact_paths_at_ = 0;
    Gain dropped_ceiling_ = no_gain;
    std::atomic<bool> out_of_memory_ = false;
    system::Reservation reservation_;
    std::optional<ParallelFor> parallel_;
};

}  // namespace bt::search
