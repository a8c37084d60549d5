#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace exact_cover {

// Uses, in order, each element that passes a test. Up to 64 are tested before any is used, with no
// branch to mispredict and no store for the next load to wait on.
template <class Elements, class Test, class Use>
void each_that(const Elements& elements, const Test& test, const Use& use) {
    for (std::size_t first = 0; first < elements.size(); first += 64) {
        std::uint64_t passed = 0;
        for (std::size_t at = std::min(first + 64, elements.size()); at-- > first;)
            passed = 2 * passed + (test(elements[at]) ? 1 : 0);
        for (; passed != 0; passed &= passed - 1)
            use(elements[first + static_cast<std::size_t>(std::countr_zero(passed))]);
    }
}

}  // namespace exact_cover
