#include <bit>
#include <bt/plugin.hpp>
#include <numeric>
#include <random>
#include <set>

#include "clique/absorption.hpp"
#include "clique/colouring.hpp"
#include "problems/optimising.hpp"
#include "support/test.hpp"

namespace {

using namespace std::string_literals;
using optimising::numbers_in;
using support::holds;
using support::refused;

struct SeededGraph {
    explicit SeededGraph(unsigned seed, unsigned size) : closed(size) {
        std::mt19937 random(seed);
        for (unsigned a = 0; a < size; ++a) {
            closed[a] |= 1U << a;
            weights.push_back(static_cast<int>(random() % (seed % 2 == 0 ? 4 : 90)));
            for (unsigned b = 0; b < a; ++b) {
                if (random() % 10 > seed % 10 || b == seed % 20) continue;
                closed[a] |= 1U << b;
                closed[b] |= 1U << a;
                edges += "e " + std::to_string(a + 1) + ' ' + std::to_string(b + 1) + '\n';
            }
        }
        for (unsigned subset = 0; subset >> size == 0; ++subset) {
            unsigned common = (1U << size) - 1;
            int weight = 0;
            for (const unsigned bit : bt::each_bit(subset)) {
                common &= closed[static_cast<std::size_t>(std::countr_zero(bit))];
                weight += weights[static_cast<std::size_t>(std::countr_zero(bit))];
            }
            if ((common & subset) != subset) continue;
            largest = std::max(largest, std::popcount(subset));
            heaviest = std::max(heaviest, weight);
            maximal += common == subset ? 1 : 0;
        }
    }

    // Any vertices past its own have no edges.
    std::string dimacs(std::size_t vertices) const {
        return "p edge " + std::to_string(vertices) + " 0\n" + edges;
    }

    std::vector<unsigned> closed;  // each vertex with its neighbours
    std::vector<int> weights;
    std::string edges;
    int largest = 0, heaviest = 0, maximal = 0;
};

std::string count_of(support::Search search) {
    search.goal = bt::Goal::count;
    return support::solve(search).count;
}

TEST(Clique, SeededGraphsMatchTheBruteForce) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        const SeededGraph graph(seed, seed % 14);
        const support::Search search{.plugin = "clique", .input = graph.dimacs(seed % 14)};
        optimising::expect_optimum(search, graph.largest);
        EXPECT_EQ(count_of(search), std::to_string(graph.maximal));
    }
}

using Word = bt::SmallSet<1>;

std::size_t largest_clique_among(const std::vector<Word>& neighbours, Word candidates) {
    std::size_t largest = 0;
    Word(candidates).for_each([&](std::size_t vertex) {
        candidates.erase(vertex);
        largest = std::max(largest,
                           1 + largest_clique_among(neighbours, candidates & neighbours[vertex]));
    });
    return largest;
}

// Local search finds the optimum of a small graph, so a whole run would hide a false bound.
TEST(Clique, AbsorbedVerticesMakeNoCliqueLargerThanTheColours) {
    std::mt19937 random(1);
    std::size_t absorbed = 0;
    for (unsigned graph = 0; graph < 300; ++graph) {
        std::vector<Word> neighbours(26);
        for (std::size_t a = 0; a < neighbours.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (random() % 100 >= 45 + graph % 35) continue;
                neighbours[a].insert(b);
                neighbours[b].insert(a);
            }
        }
        const Word all{{(1U << neighbours.size()) - 1}};
        // With one colour too few, some vertex must be left out.
        const std::size_t colours = largest_clique_among(neighbours, all) - 1;
        const clique::Colouring<1> colouring(neighbours);
        clique::Absorption<1> absorption;
        Word rest = all;
        for (std::size_t colour = 0; colour < colours; ++colour)
            absorption.add_colour(colouring.next_colour(rest));
        Word(rest).for_each([&](std::size_t vertex) {
            if (!absorption.absorb(vertex, neighbours.data())) return;
            rest.erase(vertex);
            ++absorbed;
        });
        ASSERT_LE(largest_clique_among(neighbours, all - rest), colours) << "graph " << graph;
    }
    EXPECT_GT(absorbed, 300U);
}

TEST(Clique, WeightedGraphsMatchTheBruteForce) {
    for (unsigned seed = 0; seed < 26; ++seed) {
        const SeededGraph graph(seed, 1 + seed % 13);
        support::Search search{.plugin = "clique",
                               .params = {{"weighted", "true"}},
                               .input = graph.dimacs(graph.weights.size())};
        for (std::size_t vertex = 0; vertex < graph.weights.size(); ++vertex)
            search.input += support::cat("n ", std::to_string(vertex + 1), " ",
                                         std::to_string(graph.weights[vertex]), "\n");
        optimising::expect_optimum(search, graph.heaviest);
        EXPECT_EQ(count_of(search), std::to_string(graph.maximal));
    }
}

// A clique lies within one piece, so the pieces' brute forces give the whole network's answers.
TEST(Clique, ANetworkOfShuffledPiecesMatchesTheirBruteForces) {
    constexpr unsigned piece_size = 9;
    constexpr unsigned pieces = 500;
    for (unsigned seed = 0; seed < 4; ++seed) {
        std::vector<unsigned> labels(std::size_t{piece_size} * pieces);
        std::iota(labels.begin(), labels.end(), 1);
        std::ranges::shuffle(labels, std::mt19937(seed));
        support::Search search{.plugin = "clique",
                               .input = "p edge " + std::to_string(labels.size()) + " 0\n"};
        int largest = 0;
        int maximal = 0;
        for (unsigned piece = 0; piece < pieces; ++piece) {
            const SeededGraph graph(10 * (seed * pieces + piece) + piece % (3 + seed), piece_size);
            largest = std::max(largest, graph.largest);
            maximal += graph.maximal;
            for (unsigned pair = 0; pair < piece_size * piece_size; ++pair) {
                const unsigned a = pair / piece_size;
                const unsigned b = pair % piece_size;
                if ((graph.closed[a] >> b & 1) == 0) continue;
                search.input +=
                    support::cat("e ", std::to_string(labels[piece * piece_size + a]), " ",
                                 std::to_string(labels[piece * piece_size + b]), "\n");
            }
        }
        search.threads = 1 + seed % 2;
        EXPECT_EQ(support::solve(search).objective, largest);
        EXPECT_EQ(count_of(search), std::to_string(maximal));
    }
}

// Where every vertex of one part is joined to every vertex of the others, a clique is one from each
// part. This makes neighbourhoods of several words, with answers that a brute force can still give.
TEST(Clique, AJoinOfGraphsMatchesTheirBruteForces) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        std::string edges;
        std::string weights;
        int largest = 0;
        int heaviest = 0;
        unsigned size = 0;
        for (unsigned part = 0; part < 3 + seed % 4; ++part) {
            const SeededGraph graph(10 * (7 * seed + part) + 1 + (seed + part) % 5, 14);
            largest += graph.largest;
            heaviest += graph.heaviest;
            for (unsigned a = 0; a < 14; ++a) {
                const std::string vertex = std::to_string(size + a + 1);
                weights += support::cat("n ", vertex, " ", std::to_string(graph.weights[a]), "\n");
                for (unsigned b = 0; b < size + a; ++b) {
                    if (b < size || (graph.closed[a] >> (b - size) & 1) != 0)
                        edges += support::cat("e ", vertex, " ", std::to_string(b + 1), "\n");
                }
            }
            size += 14;
        }
        for (const unsigned vertices : {size, 200U, 300U, 600U, 1100U, 5000U}) {
            const std::string input =
                support::cat("p edge ", std::to_string(vertices), " 0\n", edges);
            EXPECT_EQ(support::solve({.plugin = "clique", .input = input}).objective, largest);
        }
        const std::string input =
            support::cat("p edge ", std::to_string(size), " 0\n", weights, edges);
        EXPECT_EQ(
            support::solve({.plugin = "clique", .params = {{"weighted", "true"}}, .input = input})
                .objective,
            heaviest);
    }
}

class CliqueFile : public testing::Test, public support::Shell {
protected:
    support::Ran with(const std::string& text) const {
        write("graph", text);
        return run("bt-run --problem clique --input graph --log-level warn --format json");
    }
};

TEST_F(CliqueFile, VerticesAreNumberedAsInTheFile) {
    EXPECT_EQ(with("c\np col 4  8\t\ne 1 2\ne 2 3\ne 3 4\ne 2 4\n").json("/solution/data/vertices"),
              "[2,3,4]");
    EXPECT_EQ(with("11\np edge 4 4\n\x00\x80\x40\x60"s).json("/solution/data/vertices"), "[2,3,4]");
    EXPECT_EQ(with("# list\n5,0\n0 900\n900 5\n7 5\n7 7\n").json("/solution/data/vertices"),
              "[0,5,900]");
}

// A ring has no triangle, so the one chord makes the only one.
TEST_F(CliqueFile, EachSizeOfModelFindsTheOnlyTriangle) {
    for (const int size : {256, 257, 513, 1025, 4096, 4097, 70000}) {
        std::string text = "1 " + std::to_string(size - 1) + '\n';
        for (int vertex = 1; vertex <= size; ++vertex)
            text += std::to_string(vertex) + ' ' + std::to_string(vertex % size + 1) + '\n';
        EXPECT_EQ(with(text).json("/solution/data/vertices"),
                  "[1," + std::to_string(size - 1) + ',' + std::to_string(size) + ']');
    }
}

TEST_F(CliqueFile, WhatIsWrongOrAmbiguousIsSaid) {
    EXPECT_TRUE(
        refused(with("p edge 10000001 1\n"), "graph:1: the number of vertices is '10000001'"));
    EXPECT_TRUE(refused(with("p edge 3 1\ne 0 1\n"),
                        "graph:2: a vertex is '0'; expected a whole number from 1 to 3"));
    EXPECT_TRUE(refused(with("e 1 2\n"), "graph:1: expected 'p edge VERTICES EDGES' first"));
    EXPECT_TRUE(refused(with("11\np edge 4 4\n\x00\x80"s), "the binary matrix is cut short"));
    EXPECT_TRUE(
        holds(with("p edge 3 3\ne 1 2\n").err, "graph:1: this says 3 edges, but there are 1"));
    EXPECT_TRUE(holds(with("3 2\n1 2\n1 3\n").err, "graph:1: this line is ambiguous"));
}

TEST_F(CliqueFile, WhatIsGuessedOrIgnoredIsSaid) {
    EXPECT_TRUE(holds(with("p edge 3 2\ne 1 2\ne 1 3\ne 2 3\n").err,
                      "graph:1: this says 2 edges, but there are 3"));
    EXPECT_TRUE(holds(with("5 2\n1 2\n2 1\n1 3\n3 1\n").err, "graph:1: this line is ambiguous"));
    EXPECT_TRUE(holds(with("2 5\n1 2\n1 3\n").err, "graph:1: this line is ambiguous"));
    EXPECT_TRUE(refused(with("7 999\n7 1.000\n"), "graph:2: '1.000' is ambiguous"));
    write("graph", "p edge 3 6\ne 1 2\ne 2 1\ne 3 3\n");
    const std::string log = run("bt-run --problem clique --input graph --verbose").err;
    EXPECT_TRUE(holds(log, "read as DIMACS text: vertices 3, undirected edges 1"));
    EXPECT_TRUE(holds(log, "line 1 says 6 edges, but there are 3"));
}

bool has_edge(const std::string& file, std::size_t high, std::size_t low) {
    if (file[0] == 'c' || file[0] == 'p') {
        const auto lists = [&](std::size_t a, std::size_t b) {
            const std::string edge = "\ne " + std::to_string(a) + ' ' + std::to_string(b);
            for (std::size_t at = file.find(edge); at != std::string::npos;
                 at = file.find(edge, at + 1)) {
                if (file[at + edge.size()] < '0') return true;
            }
            return false;
        };
        return lists(high, low) || lists(low, high);
    }
    std::size_t at = file.find('\n') + 1 + std::stoul(file);
    for (std::size_t row = 0; row + 1 < high; ++row) at += row / 8 + 1;
    return (file.at(at + (low - 1) / 8) & 0x80 >> (low - 1) % 8) != 0;
}

double size_of(const std::string& input, const support::Ran& ran, int /*instance*/) {
    const std::vector<double> listed = numbers_in(ran.json("/solution/data/vertices"));
    const std::set<std::size_t> vertices(listed.begin(), listed.end());
    // A short text with only the edges that could matter, since each is searched for.
    std::string edges = input[0] == 'c' || input[0] == 'p' ? "p" : input;
    for (const std::string& line : support::split(edges == "p" ? input : "", '\n')) {
        if (line.starts_with("e ") && vertices.contains(std::stoul(line.substr(2))))
            edges += '\n' + line;
    }
    for (const std::size_t high : vertices) {
        for (const std::size_t low : vertices)
            EXPECT_TRUE(low >= high || has_edge(edges, high, low)) << high << ' ' << low;
    }
    return static_cast<double>(vertices.size());
}

const optimising::Family clique_family{
    "clique", 0, false,
    [](const std::string& file) {
        return !holds(file, "brock400") && !holds(file, "C250.9") && !holds(file, "p_hat500-3");
    },
    size_of};

TEST(Clique, NothingFalseIsSaidOfThePublicInstances) {
    expect_published_values(clique_family, false);
}
TEST(WideClique, ThePublicInstancesAreProved) { expect_published_values(clique_family, true); }

}  // namespace
