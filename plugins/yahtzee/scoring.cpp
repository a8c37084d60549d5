#include "scoring.hpp"

namespace yahtzee {

// Four bits for each face, from the ones up: how many dice show it.
std::uint32_t faces_of(const Roll& roll) {
    std::uint32_t faces = 0;
    for (const std::uint8_t die : roll) faces += 1U << (4 * (die - 1));
    return faces;
}

Scores score(const Rolls& rolls, bool five_is_full_house) {
    Scores scores{};
    for (std::size_t roll = 0; roll < rounds; ++roll) {
        const std::uint32_t faces = faces_of(rolls[roll]);
        std::size_t category = 0;
        const auto next_category = [&](unsigned points) {
            scores[category++][roll] = static_cast<std::int16_t>(points);
        };

        unsigned sum = 0;
        unsigned shown = 0;   // bit f: face f + 1 is there
        unsigned counts = 0;  // bit n: some face is there exactly n times
        for (unsigned face = 0; face < upper_categories; ++face) {
            const unsigned count = faces >> (4 * face) & 15;
            next_category(count * (face + 1));
            sum += count * (face + 1);
            shown |= (count != 0 ? 1U : 0U) << face;
            counts |= 1U << count;
        }
        const unsigned runs_of_four = shown & shown >> 1 & shown >> 2 & shown >> 3;
        const bool five = counts >> 5 != 0;
        const bool three_and_two = (counts & 0b1100) == 0b1100;
        next_category(sum);
        next_category(counts >> 3 != 0 ? sum : 0);
        next_category(counts >> 4 != 0 ? sum : 0);
        next_category(five ? 50 : 0);
        next_category(runs_of_four != 0 ? 25 : 0);
        next_category((runs_of_four & shown >> 4) != 0 ? 35 : 0);
        next_category(three_and_two || (five && five_is_full_house) ? 40 : 0);
    }
    return scores;
}

}  // namespace yahtzee
