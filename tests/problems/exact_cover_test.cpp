#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "search/strategies/strategy.hpp"
#include "support/solving.hpp"
#include "support/test.hpp"

namespace {

using support::holds;
using support::refused;

struct RandomMatrix {
    using Option = std::map<unsigned, unsigned>;  // item to colour, 0 for none
    unsigned primaries, items;
    std::vector<Option> options;

    explicit RandomMatrix(unsigned seed) : primaries(1 + seed % 5), items(primaries + seed % 4) {
        std::mt19937 random(seed);
        options.resize(seed % 13);
        for (Option& option : options) {
            option[static_cast<unsigned>(random() % primaries)] = 0;
            for (unsigned item = 0; item < items; ++item) {
                if (random() % (item < primaries ? 5 : 2) == 0)
                    option[item] = item < primaries ? 0 : static_cast<unsigned>(random() % 3);
            }
        }
    }

    // Padding changes the model, and no count: there are so many secondary items that no option
    // uses, and options that a forced one rules out.
    std::string text(unsigned padding) const {
        std::string result = padding == 0 ? "" : "forced ";
        for (unsigned item = 0; item < items + padding; ++item)
            result += (item == primaries ? "| i" : "i") + std::to_string(item) + ' ';
        const std::string last = " i" + std::to_string(items + padding - 1);
        for (int option = 0; padding != 0 && option < 260; ++option)
            result += (option == 0 ? "\nforced" : "\ni0") + last;
        for (const Option& option : options) {
            result += '\n';
            for (const auto& [item, colour] : option)
                result += " i" + std::to_string(item) +
                          (colour == 0 ? "" : ":c" + std::to_string(colour));
        }
        return result;
    }

    bool is_cover(unsigned subset) const {
        Option taken;
        for (unsigned index = 0; index < options.size(); ++index) {
            for (const auto& [item, colour] :
                 (subset >> index & 1) != 0 ? options[index] : Option{}) {
                const auto [earlier, is_new] = taken.emplace(item, colour);
                if (!is_new && (colour == 0 || earlier->second != colour)) return false;
            }
        }
        return std::ranges::count_if(
                   taken, [&](const auto& use) { return use.first < primaries; }) == primaries;
    }
};

TEST(ExactCover, SeededMatricesMatchTheBruteForceInEveryModel) {
    unsigned with_solutions = 0;
    for (unsigned seed = 0; seed < 130; ++seed) {
        const RandomMatrix matrix(seed);
        unsigned covers = 0;
        for (unsigned subset = 0; subset >> matrix.options.size() == 0; ++subset)
            covers += matrix.is_cover(subset) ? 1U : 0U;
        with_solutions += covers != 0 ? 1 : 0;
        for (const unsigned padding : {0U, 1U, 150U, 300U}) {
            support::Search search{.plugin = "exact-cover",
                                   .threads = 1 + seed % 3,
                                   .pacing = support::fine_pacing,
                                   .input = matrix.text(padding)};
            for (const bt::search::Strategy* strategy : bt::search::strategies()) {
                search.strategy = strategy->name;
                search.goal = strategy->enumerates ? bt::Goal::count : bt::Goal::first;
                const support::Answer answer = solve(search);
                SCOPED_TRACE(describe(search) + '\n' + search.input);
                ASSERT_EQ(answer.count, strategy->enumerates ? std::to_string(covers) : "");
                ASSERT_EQ(answer.path.has_value(), !strategy->enumerates && covers != 0);
            }
        }
    }
    EXPECT_GT(with_solutions, 50U);
}

// Each cover takes one of the copies of each of its options.
TEST(ExactCover, LongColumnsCountEachCopyOfAnOption) {
    for (unsigned seed = 0; seed < 130; ++seed) {
        RandomMatrix matrix(seed);
        constexpr std::uint64_t copies = 200;
        std::uint64_t covers = 0;
        for (unsigned subset = 0; subset >> matrix.options.size() == 0; ++subset) {
            if (matrix.is_cover(subset))
                covers += ((subset & 1) != 0 ? copies : 1) * ((subset & 2) != 0 ? copies : 1);
        }
        for (std::size_t option = 0; option < std::min<std::size_t>(2, seed % 13); ++option)
            matrix.options.insert(matrix.options.end(), copies - 1,
                                  RandomMatrix::Option(matrix.options[option]));
        for (const unsigned padding : {0U, 300U}) {
            ASSERT_EQ(support::solve({.plugin = "exact-cover",
                                      .goal = bt::Goal::count,
                                      .threads = 2,
                                      .input = matrix.text(padding)})
                          .count,
                      std::to_string(covers))
                << seed;
        }
    }
}

// Algorithm X as its description has it: the options of the first item that has the fewest.
struct PlainCoverSearch {
    std::vector<std::vector<unsigned>> options;
    std::vector<bool> covered;
    bt::host::Path path{};
    std::vector<bt::host::Path> solutions{};
    std::uint64_t nodes = 0;

    void search() {
        ++nodes;
        std::vector<std::vector<std::size_t>> columns(covered.size());
        for (std::size_t option = 0; option < options.size(); ++option) {
            bool is_live = true;
            for (const unsigned item : options[option]) is_live = is_live && !covered[item];
            if (!is_live) continue;
            for (const unsigned item : options[option]) columns[item].push_back(option);
        }
        std::optional<std::size_t> scarcest;
        for (std::size_t item = 0; item < covered.size(); ++item) {
            if (!covered[item] && (!scarcest || columns[item].size() < columns[*scarcest].size()))
                scarcest = item;
        }
        if (!scarcest) return solutions.push_back(path);
        const std::vector<std::size_t> column = columns[*scarcest];
        columns = {};
        for (std::size_t at = 0; at < column.size(); ++at) {
            for (const unsigned item : options[column[at]]) covered[item] = true;
            path.push_back(at);
            search();
            path.pop_back();
            for (const unsigned item : options[column[at]]) covered[item] = false;
        }
    }
};

// Checkpoints hold positions, so the tree that serves many items must pick what a scan would. Each
// of a few items stands for a hundred that options use together.
TEST(ExactCover, WithThousandsOfItemsItStillBranchesOnTheFirstOfTheScarcest) {
    constexpr unsigned groups = 21;
    constexpr unsigned items = 100 * groups;
    for (unsigned seed = 0; seed < 6; ++seed) {
        std::mt19937 random(seed);
        std::vector<unsigned> group_of(items);
        for (unsigned item = 0; item < items; ++item)
            group_of[item] = (item / 100 + (random() % 20 == 0 ? 1U : 0U)) % groups;
        PlainCoverSearch plain{{}, std::vector<bool>(items)};
        std::string input;
        for (unsigned item = 0; item < items; ++item) input += std::to_string(item) + ' ';
        for (unsigned option = 0; option < 36; ++option) {
            // The first seven options are a cover, and the next seven another.
            const unsigned first = option < 14 ? 3 * option + option / 7 : 0;
            std::set<unsigned> used{first % groups, (first + 1) % groups, (first + 2) % groups};
            if (option >= 14)
                used = {static_cast<unsigned>(random() % groups),
                        static_cast<unsigned>(random() % groups)};
            plain.options.emplace_back();
            input += '\n';
            for (unsigned item = 0; item < items; ++item) {
                if (!used.contains(group_of[item])) continue;
                plain.options.back().push_back(item);
                input += std::to_string(item) + ' ';
            }
        }
        plain.search();
        const support::Answer answer =
            support::solve({.plugin = "exact-cover", .goal = bt::Goal::all, .input = input});
        EXPECT_GE(plain.solutions.size(), 2U);
        EXPECT_EQ(answer.listed, plain.solutions) << seed;
        EXPECT_EQ(answer.statistics.nodes, plain.nodes) << seed;
    }
}

TEST(ExactCover, ListedOptionsAreTheBruteForcesCovers) {
    const support::Shell shell;
    for (const unsigned seed : {11U, 38U, 51U, 77U, 103U}) {
        const RandomMatrix matrix(seed);
        std::multiset<std::string> covers;
        for (unsigned subset = 0; subset >> matrix.options.size() == 0; ++subset) {
            std::string numbers;
            for (unsigned index = 0; index < 13; ++index)
                numbers += (subset >> index & 1) != 0 ? ',' + std::to_string(index + 1) : "";
            if (matrix.is_cover(subset)) covers.insert('[' + numbers.substr(1) + ']');
        }
        shell.write("m", matrix.text(0));
        const support::Ran ran =
            shell.run("bt-run --problem exact-cover --input m --goal all --format json");
        std::multiset<std::string> listed;
        for (const std::string& line : ran.lines()) {
            if (const support::Ran one{0, line, ""}; one.json("/type") == "solution")
                listed.insert(one.json("/solution/data/options"));
        }
        EXPECT_EQ(listed, covers);
        shell.write("m", matrix.text(seed % 4 * 100));
        EXPECT_EQ(shell.run("bt-run check --problem exact-cover --input m").status, 0);
    }
}

TEST(ExactCover, TheMemoCountsDominoTilingsOfTwelveByTwelve) {
    std::string items;
    std::string options;
    const auto cell = [](int index) { return 'c' + std::to_string(index) + ' '; };
    for (int index = 0; index < 144; ++index) {
        items += cell(index);
        if (index % 12 != 11) options += '\n' + cell(index) + cell(index + 1);
        if (index < 132) options += '\n' + cell(index) + cell(index + 12);
    }
    for (const char* strategy : {"memoized", "auto"}) {
        EXPECT_EQ(support::solve({.plugin = "exact-cover",
                                  .goal = bt::Goal::count,
                                  .strategy = strategy,
                                  .threads = 2,
                                  .input = items + options})
                      .count,
                  "53060477521960000");  // OEIS A004003
    }
}

class ExactCoverFile : public testing::Test, public support::Shell {
protected:
    support::Ran with(const std::string& text, const std::string& flags = "") const {
        write("m", text);
        return run("bt-run --problem exact-cover --input m --log-level warn " + flags);
    }
};

TEST_F(ExactCoverFile, OptionsArePrintedAsWrittenInBothDialects) {
    EXPECT_EQ(with("| note\na (0,1) | s\n a   s:RED\n| note\na (0,1) s\n", "--goal all").out,
              "a (0,1) s\ninstance 1: complete, 1 solution\n");
    EXPECT_EQ(with("// note\n\na b \\\n| s // here\nb   s:R\na\\\n s:R\n").out,
              "b   s:R\na s:R\ninstance 1: feasible\n");
}

// Each name has one option, so two that were taken for one would leave no solution.
TEST_F(ExactCoverFile, NamesThatStartAlikeAreToldApart) {
    std::string items;
    std::string options;
    for (std::size_t length = 1; length < 16; ++length) {
        for (int number = 0; number < 100; ++number) {
            const std::string name = std::string(length, 'x') + std::to_string(number);
            items += name + ' ';
            options += '\n' + name;
        }
    }
    EXPECT_EQ(with(items + options, "--goal count").out, "instance 1: complete, 1 solution\n");
    EXPECT_TRUE(refused(with(items + "\nxxxxxxxxxxxxxxx100"), "m:2: unknown item"));
}

TEST_F(ExactCoverFile, AFaultNamesItsLine) {
    EXPECT_TRUE(refused(with("a b\na\nb c\n"), "m:3: unknown item 'c'"));
    EXPECT_TRUE(refused(with("a b\na \\\nb a\n"), "m:2: item 'a' is in this option twice"));
    EXPECT_TRUE(refused(with("a | s\na s:1 s:2\n"), "m:2: item 's' is in this option twice"));
    EXPECT_TRUE(refused(with("| x\na b a\n"), "m:2: item 'a' is named twice"));
    EXPECT_TRUE(refused(with("a | s\n\na:1\n"), "m:3: primary item 'a' has a colour"));
    EXPECT_TRUE(refused(with("a | s\na s:\n"), "m:2: no colour"));
    EXPECT_TRUE(refused(with("a | s | t\n"), "m:1: the item line has a second"));
    EXPECT_TRUE(refused(with("2|a b\n"), "multiplicities"));
    EXPECT_TRUE(refused(with("| only a comment\n"), "no instance"));
}

TEST_F(ExactCoverFile, ANameThatEndsInABackslashNeverJoinsTwoOptionsInSilence) {
    // The covers are the first two options together, and the third alone.
    const support::Ran ran = with("a\\ b\na\\\nb\nb a\\\n", "--goal count");
    EXPECT_EQ(ran.out + ran.err, "instance 1: complete, 2 solutions\n");
    EXPECT_TRUE(refused(with("a\\ a b\na\\\nb\n"), "m:2: 'a\\' is ambiguous"));
    EXPECT_TRUE(refused(with("a \\ b\na \\\nb\n"), "m:2: '\\' is ambiguous"));
    EXPECT_TRUE(refused(with("a b | s\na s:x\\\nb\n"), "m:2: the '\\' of 's:x\\' could continue"));
    EXPECT_TRUE(refused(with("a b\\\nc\na b c\n"), "m:1: the '\\' of 'b\\' could continue"));
}

TEST_F(ExactCoverFile, WhatIsCutOrSplitIsSaid) {
    EXPECT_TRUE(refused(with("a http://b c\na http://b\n", "--log-level warn"),
                        "m:1: the '//' after 'http:' could start a comment"));
    EXPECT_TRUE(refused(with("\"a b\" c\n\"a b\" c\n"), "m:1: 'a b' could be one item or several"));
    EXPECT_TRUE(refused(with("a b\na \\\n"), "m:2: this line ends in '\\', but nothing follows"));
    EXPECT_TRUE(holds(with("a | s\ns\na\ns\n").err, "never chosen; there are 2"));
    EXPECT_TRUE(holds(with("| note\na b | s\na b\n", "--log-level info").err,
                      "items on line 2: primary items 2, secondary 1, options 1"));
}

TEST_F(ExactCoverFile, AnItemInNoOptionIsTheReason) {
    EXPECT_EQ(with("a b\na\n").out, "instance 1: infeasible: item 'b' is in no option\n");
    EXPECT_EQ(with("a b\na\n", "--goal count --format json").json("/reason"),
              "item 'b' is in no option");
    EXPECT_EQ(with("a b c\na b\nb c\n").out, "instance 1: infeasible\n");
}

// The first option of the first item leaves forty pigeons with thirty-nine holes.
TEST_F(ExactCoverFile, AutoTurnsToRestartsWhenTheFirstChoiceIsATrap) {
    std::string pigeons = "start";
    std::string holes = " |";
    std::string options = "\nstart h0\nstart";
    for (int index = 0; index < 40 * 40; ++index) {
        if (index < 40) pigeons += " p" + std::to_string(index);
        if (index < 40) holes += " h" + std::to_string(index);
        options += "\np" + std::to_string(index / 40) + " h" + std::to_string(index % 40);
    }
    const std::string flags = "--threads 1 --node-limit 200000 --format json";
    EXPECT_EQ(with(pigeons + holes + options, flags + " --strategy memoized").json("/status"),
              "unknown");
    EXPECT_EQ(with(pigeons + holes + options, flags).json("/status"), "feasible");
}

TEST_F(ExactCoverFile, AnOptionWithNoPrimaryItemKeepsItsNumber) {
    const support::Ran ran = with("a | s\ns\na\n", "--format json");
    EXPECT_EQ(ran.json("/solution/data/options"), "[2]");
    EXPECT_TRUE(holds(ran.err, "m:2: an option with no primary item is never chosen"));
}

TEST_F(ExactCoverFile, TheShippedConfigsHaveTheirCountsAndPassCheck) {
    // 2,339 up to symmetry (Haselgrove and Haselgrove, 1960), four times over.
    EXPECT_EQ(run("bt-run --config pentominoes.yaml --goal count --format json").json("/count"),
              "9356");
    // Monday needs Ana early and Wednesday Ben; either may be early on each of the other days.
    EXPECT_EQ(run("bt-run --config roster.yaml --goal count --format json").json("/count"), "4");
    EXPECT_EQ(run("bt-run check --config roster.yaml && bt-run check --config pentominoes.yaml "
                  "--time-limit 1s")
                  .status,
              0);
}

void expect_published_counts(std::uintmax_t most_bytes) {
    const auto folder = support::data_folder("exact-cover");
    if (!folder) GTEST_SKIP() << "the public instances are not here";
    for (const auto& row : support::published(*folder)) {
        if (file_size(*folder / row[0]) > most_bytes) continue;
        for (const unsigned threads : {1U, 2U}) {
            EXPECT_EQ(support::solve({.plugin = "exact-cover",
                                      .goal = bt::Goal::count,
                                      .strategy = "auto",
                                      .threads = threads,
                                      .input = support::read_file(*folder / row[0])})
                          .count,
                      row[1])
                << row[0];
        }
    }
}

TEST(ExactCover, TheSmallerPublicMatricesHaveTheirCounts) { expect_published_counts(100'000); }
TEST(WideExactCover, AllPublicMatricesHaveTheirCounts) { expect_published_counts(UINTMAX_MAX); }

}  // namespace
