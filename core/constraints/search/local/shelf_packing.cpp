#include "constraints/search/local/shelf_packing.hpp"

#include <algorithm>

namespace bt::cp {

void hint_shelves(const NoOverlap& kind, const Store& root, std::vector<VariableValue>& hints) {
    using Box = NoOverlap::Box;
    std::vector<Box> boxes = kind.boxes;
    std::erase_if(boxes, [&](const Box& box) {
        return root.min(box.x.present) == 0 || root.min(box.y.present) == 0 ||
               (root.is_fixed(box.x.start) && root.is_fixed(box.y.start));
    });
    std::ranges::stable_sort(boxes, std::greater{},
                             [&](const Box& box) { return root.min(box.y.size); });
    std::vector<VariableValue> places;
    Value right = -largest_value;
    Value floor = -largest_value;
    Value top = -largest_value;
    for (const auto& [x, y] : boxes) {
        if (right > root.max(x.start)) {
            right = -largest_value;
            floor = top;
        }
        const Value left = std::max(right, root.min(x.start));
        const Value bottom = std::max(floor, root.min(y.start));
        if (bottom > root.max(y.start)) return;
        places.insert(places.end(), {{x.size, root.min(x.size)},
                                     {y.size, root.min(y.size)},
                                     {x.start, left},
                                     {y.start, bottom}});
        right = left + root.min(x.size);
        top = std::max(top, bottom + root.min(y.size));
    }
    hints.insert(hints.end(), places.begin(), places.end());
}

}  // namespace bt::cp
