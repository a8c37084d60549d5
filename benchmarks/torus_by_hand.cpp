// Queens on a torus as a plain recursion. It prints the number of solutions found, or under `best`
// the score.
// Usage: torus_by_hand first|all|best N
#include <iostream>
#include <string>
#include <string_view>

#include "generality.hpp"

namespace {

using generality::Torus;
using Word = std::uint32_t;

template <bool FirstOnly>
std::uint64_t solutions(const Torus& torus, Word columns, Word rightward, Word leftward) {
    if (columns == torus.board) return 1;
    std::uint64_t found = 0;
    for (Word safe = torus.board & ~(columns | rightward | leftward); safe != 0; safe &= safe - 1) {
        const Word queen = safe & -safe;
        found += solutions<FirstOnly>(torus, columns | queen, torus.right(rightward | queen),
                                      torus.left(leftward | queen));
        if (FirstOnly && found != 0) break;
    }
    return found;
}

void improve(const Torus& torus, Word columns, Word rightward, Word leftward, Word dark,
             int rows_left, int score, int& best) {
    if (score + rows_left <= best) return;
    if (rows_left == 0) best = score;
    for (Word safe = torus.board & ~(columns | rightward | leftward); safe != 0; safe &= safe - 1) {
        const Word queen = safe & -safe;
        improve(torus, columns | queen, torus.right(rightward | queen),
                torus.left(leftward | queen), ~dark, rows_left - 1,
                score + ((queen & dark) != 0 ? 1 : 0), best);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const std::string_view goal = argv[1];
    const Torus torus(std::stoi(argv[2]));
    if (goal == "best") {
        int best = -1;
        improve(torus, 1, torus.right(1), torus.left(1), Torus::dark, torus.size - 1, 0, best);
        std::cout << best << '\n';
    } else {
        const auto search = goal == "first" ? solutions<true> : solutions<false>;
        std::cout << search(torus, 1, torus.right(1), torus.left(1)) << '\n';
    }
}
