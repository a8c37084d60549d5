#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

#include "clique/colouring.hpp"
#include "clique/vector_colouring.hpp"

namespace {

using ColoursAndVertices = std::vector<std::pair<std::int64_t, std::size_t>>;

// Each vertex in turn joins the first colour in which it has no neighbour.
template <class Vertices>
ColoursAndVertices first_fit(const std::vector<Vertices>& neighbours, const Vertices& candidates,
                             std::int64_t unwanted) {
    std::vector<Vertices> colours(1);
    ColoursAndVertices wanted;
    candidates.for_each([&](std::size_t vertex) {
        std::size_t colour = 0;
        while (!(colours[colour] & neighbours[vertex]).empty()) ++colour;
        colours[colour].insert(vertex);
        if (colour + 1 == colours.size()) colours.emplace_back();
        if (std::cmp_greater(colour + 1, unwanted)) wanted.emplace_back(colour + 1, vertex);
    });
    std::ranges::sort(wanted);
    return wanted;
}

template <std::size_t Words, class Colour>
void expect_first_fit(const Colour& colour) {
    using Vertices = bt::SmallSet<Words>;
    std::mt19937 random(Words);
    for (const unsigned density : {0U, 20U, 50U, 80U, 97U, 100U}) {
        std::vector<Vertices> neighbours(std::min<std::size_t>(Vertices::capacity, 2150));
        for (std::size_t a = 0; a < neighbours.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (random() % 100 >= density) continue;
                neighbours[a].insert(b);
                neighbours[b].insert(a);
            }
        }
        const clique::Colouring<Words> colouring(neighbours);
        for (std::size_t size = 0; size < 80; ++size) {
            // Crowded into the last words, or spread over all.
            const std::size_t span = size % 2 == 0 ? size : neighbours.size();
            Vertices candidates;
            while (candidates.size() < size)
                candidates.insert(neighbours.size() - 1 - random() % span);
            for (const std::int64_t unwanted :
                 {INT64_MIN, std::int64_t{0}, static_cast<std::int64_t>(random() % 20),
                  INT64_MAX}) {
                std::vector<clique::Coloured> out(size);
                out.resize(colour(colouring, neighbours.data(), candidates, unwanted, out.data()));
                ColoursAndVertices found;
                for (const auto [vertex, shade] : out) found.emplace_back(shade, vertex);
                ASSERT_EQ(found, first_fit(neighbours, candidates, unwanted))
                    << "density " << density << ", size " << size << ", above " << unwanted;
            }
        }
    }
}

TEST(CliqueColouring, ByWordsIsFirstFit) {
    const auto by_words = [](const auto& colouring, const auto* /*neighbours*/, auto... rest) {
        return colouring(rest...);
    };
    expect_first_fit<4>(by_words);
    expect_first_fit<8>(by_words);
    expect_first_fit<16>(by_words);
    expect_first_fit<64>(by_words);
}

#if defined(__x86_64__)
TEST(CliqueColouring, InVectorsIsFirstFit) {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        GTEST_SKIP() << "this processor has no AVX2";
    expect_first_fit<8>(clique::colour_in_vectors<8>);
    expect_first_fit<16>(clique::colour_in_vectors<16>);
    expect_first_fit<64>(clique::colour_in_vectors<64>);
}
#endif

}  // namespace
