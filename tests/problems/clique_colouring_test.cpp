#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <ranges>
#include <utility>
#include <vector>

#include "clique/colouring.hpp"
#include "clique/refutation.hpp"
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

template <std::size_t Words>
std::vector<bt::SmallSet<Words>> random_graph(std::size_t size, unsigned density,
                                              std::mt19937& random) {
    std::vector<bt::SmallSet<Words>> neighbours(size);
    for (std::size_t a = 0; a < size; ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (random() % 100 >= density) continue;
            neighbours[a].insert(b);
            neighbours[b].insert(a);
        }
    }
    return neighbours;
}

template <std::size_t Words, class Colour>
void expect_first_fit(const Colour& colour) {
    using Vertices = bt::SmallSet<Words>;
    std::mt19937 random(Words);
    for (const unsigned density : {0U, 20U, 50U, 80U, 97U, 100U}) {
        const auto neighbours =
            random_graph<Words>(std::min<std::size_t>(Vertices::capacity, 2150), density, random);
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

template <class Vertices>
bool has_clique(const std::vector<Vertices>& neighbours, Vertices among, std::int64_t size) {
    while (size > 0 && std::cmp_greater_equal(among.size(), size)) {
        const std::size_t vertex = among.first();
        among.erase(vertex);
        if (has_clique(neighbours, among & neighbours[vertex], size - 1)) return true;
    }
    return size == 0;
}

// Returns how many vertices were dropped from each list.
template <std::size_t Words, class Refute>
std::vector<std::size_t> expect_no_clique_is_lost(const Refute& refute) {
    using Vertices = bt::SmallSet<Words>;
    std::mt19937 random(Words);
    std::vector<std::size_t> dropped;
    // The sparsest have colours of over 64 vertices, and the next have over 64 in several colours.
    for (const auto& [density, most] :
         {std::pair{1U, 128U}, {8U, 128U}, {30U, 110U}, {60U, 60U}, {85U, 26U}}) {
        const auto neighbours = random_graph<Words>(Vertices::capacity, density, random);
        const clique::Colouring<Words> colouring(neighbours);
        for (std::size_t size = 0; size <= most; ++size) {
            Vertices candidates;
            while (candidates.size() < size) candidates.insert(random() % Vertices::capacity);
            for (std::int64_t unwanted = 0; unwanted < 16; ++unwanted) {
                std::vector<clique::Coloured> out(size);
                ColoursAndVertices kept;
                Vertices rest = candidates;
                for (const auto [vertex, shade] :
                     refute(colouring, neighbours.data(), candidates, unwanted, out.data())) {
                    kept.emplace_back(shade, vertex);
                    rest.erase(vertex);
                }
                const ColoursAndVertices all = first_fit(neighbours, candidates, unwanted);
                dropped.push_back(all.size() - kept.size());
                EXPECT_TRUE(std::ranges::equal(all | std::views::drop(dropped.back()), kept));
                EXPECT_FALSE(has_clique(neighbours, rest, unwanted + 1))
                    << "density " << density << ", size " << size << ", above " << unwanted;
            }
        }
    }
    EXPECT_GT(std::reduce(dropped.begin(), dropped.end()), 500U);
    return dropped;
}

TEST(CliqueColouring, RefutedVerticesAreInNoCliqueThatIsLargeEnough) {
    expect_no_clique_is_lost<4>(clique::colour_and_refute_by_bits<4>);
    expect_no_clique_is_lost<8>(clique::colour_and_refute_by_bits<8>);
}

#if defined(__x86_64__)
template <std::size_t Words>
void expect_the_same_refutations() {
    EXPECT_EQ(expect_no_clique_is_lost<Words>(clique::colour_and_refute_in_vectors<Words>),
              expect_no_clique_is_lost<Words>(clique::colour_and_refute_by_bits<Words>));
}

TEST(CliqueColouring, VectorsRefuteTheSameVertices) {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        GTEST_SKIP() << "this processor has no AVX2";
    expect_the_same_refutations<4>();
    expect_the_same_refutations<8>();
}

TEST(CliqueColouring, InVectorsIsFirstFit) {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        GTEST_SKIP() << "this processor has no AVX2";
    expect_first_fit<16>(clique::colour_in_vectors<16>);
    expect_first_fit<64>(clique::colour_in_vectors<64>);
}
#endif

}  // namespace
