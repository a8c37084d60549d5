// A clique has at most one vertex of each colour. Often it cannot have a further vertex together
// with one of each of a few colours, and unit propagation shows that (Li and Quan, 2010). Those
// colours then absorb the vertex: it adds nothing to the bound.
#pragma once

#include <algorithm>
#include <bt/small_set.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace clique {

template <std::size_t Words>
class Absorption {
public:
    using Vertices = bt::SmallSet<Words>;

    void clear() {
        colours_.clear();
        free_.clear();
    }

    void add_colour(const Vertices& vertices) {
        free_.push_back(static_cast<std::uint32_t>(colours_.size()));
        colours_.push_back(vertices);
    }

    // If it succeeds, the colours that it needed absorb no other vertex.
    bool absorb(std::size_t vertex, const Vertices* neighbours) {
        Vertices allowed = neighbours[vertex];
        open_ = free_;
        forced_.clear();
        for (std::size_t forced_before = SIZE_MAX; forced_.size() != forced_before;) {
            forced_before = forced_.size();
            std::size_t kept = 0;
            for (const std::uint32_t colour : open_) {
                const Vertices left = colours_[colour] & allowed;
                const std::size_t size = left.size();
                if (size > 1) {
                    open_[kept++] = colour;
                } else if (size == 1) {
                    const std::size_t only = left.first();
                    forced_.push_back({allowed - neighbours[only], colour, only});
                    allowed = allowed & neighbours[only];
                } else {
                    use_up(colour);
                    return true;
                }
            }
            open_.resize(kept);
        }
        return false;
    }

private:
    struct Forced {
        Vertices excluded;  // by this vertex, and by none before it
        std::uint32_t colour;
        std::size_t vertex;
    };

    // The colour that has no vertex left, and those whose forced vertices led to that.
    void use_up(std::uint32_t emptied) {
        std::erase(free_, emptied);
        Vertices to_explain = colours_[emptied];
        for (auto forced = forced_.rbegin(); forced != forced_.rend(); ++forced) {
            if ((to_explain & forced->excluded).empty()) continue;
            std::erase(free_, forced->colour);
            to_explain = to_explain | colours_[forced->colour];
            to_explain.erase(forced->vertex);
        }
    }

    std::vector<Vertices> colours_;
    std::vector<std::uint32_t> free_, open_;
    std::vector<Forced> forced_;
};

}  // namespace clique
