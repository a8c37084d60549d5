// The usual bitboard recursion, without symmetry.
#include <cstdint>
#include <iostream>
#include <string>

namespace {

using Word = std::uint32_t;

std::uint64_t count(Word board, Word columns, Word rightward, Word leftward) {
    if (columns == board) return 1;
    std::uint64_t total = 0;
    for (Word safe = board & ~(columns | rightward | leftward); safe != 0; safe &= safe - 1) {
        const Word queen = safe & -safe;
        total += count(board, columns | queen, (rightward | queen) << 1, (leftward | queen) >> 1);
    }
    return total;
}

}  // namespace

int main(int argc, char** argv) {
    const int size = argc > 1 ? std::stoi(argv[1]) : 16;
    std::cout << count((Word{1} << size) - 1, 0, 0, 0) << '\n';
}
