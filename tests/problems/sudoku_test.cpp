#include <algorithm>
#include <numeric>
#include <random>

#include "support/solving.hpp"
#include "support/test.hpp"

namespace {

using support::holds;
using support::refused;

struct Sudoku {
    std::size_t box, side = box * box;
    std::vector<std::size_t> cells{};

    // A full grid by formula with its symbols shuffled, and then so many blanks.
    static Sudoku seeded(std::size_t box, std::size_t blanks, unsigned seed) {
        Sudoku grid{box};
        std::mt19937 random(seed);
        std::vector<std::size_t> symbols(grid.side);
        std::iota(symbols.begin(), symbols.end(), 1);
        std::ranges::shuffle(symbols, random);
        for (std::size_t cell = 0; cell < grid.side * grid.side; ++cell) {
            const std::size_t row = cell / grid.side;
            grid.cells.push_back(symbols[(row % box * box + row / box + cell) % grid.side]);
        }
        while (std::ranges::count(grid.cells, 0U) < static_cast<std::ptrdiff_t>(blanks))
            grid.cells[random() % grid.cells.size()] = 0;
        return grid;
    }

    bool fits(std::size_t cell) const {
        const std::size_t row = cell / side;
        const std::size_t column = cell % side;
        for (std::size_t at = 0; at < side; ++at) {
            for (const std::size_t other :
                 {row * side + at, at * side + column,
                  (row / box * box + at / box) * side + column / box * box + at % box}) {
                if (other != cell && cells[other] == cells[cell]) return false;
            }
        }
        return true;
    }

    std::size_t completions(std::size_t cell = 0) {
        if (cell == cells.size()) return 1;
        if (cells[cell] != 0) return fits(cell) ? completions(cell + 1) : 0;
        std::size_t count = 0;
        for (cells[cell] = side; cells[cell] != 0; --cells[cell])
            count += fits(cell) ? completions(cell + 1) : 0;
        return count;
    }

    std::string text() const {
        std::string result;
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            result += std::to_string(cells[cell]) + ((cell + 1) % side == 0 ? '\n' : ' ');
        return result;
    }

    bool is_solved_by(const std::string& printed) const {
        Sudoku grid{box};
        std::istringstream numbers(printed);
        for (std::string word; numbers >> word;) {
            if (std::isdigit(word.front()) != 0) grid.cells.push_back(std::stoul(word));
        }
        if (grid.cells.size() != cells.size()) return false;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            if (grid.cells[cell] - 1 >= side || !grid.fits(cell) ||
                (cells[cell] != 0 && cells[cell] != grid.cells[cell]))
                return false;
        }
        return true;
    }
};

TEST(Sudoku, SeededGridsWithAWrongClueOrManySolutionsMatchTheBruteForce) {
    const auto levels = support::cpu_levels();
    for (unsigned seed = 0; seed < 300; ++seed) {
        Sudoku grid =
            seed % 3 == 0 ? Sudoku::seeded(2, seed % 17, seed) : Sudoku::seeded(3, seed % 53, seed);
        if (seed % 4 == 1) grid.cells[seed % grid.cells.size()] = 1 + seed % grid.side;
        const support::Answer answer = support::solve({.plugin = "sudoku",
                                                       .goal = bt::Goal::count,
                                                       .cpu = levels[seed % levels.size()],
                                                       .input = grid.text()});
        ASSERT_EQ(answer.count, std::to_string(grid.completions())) << grid.text();
    }
}

TEST(Sudoku, EverySizeIsSolvedAndPassesCheck) {
    const support::Shell shell;
    for (const std::size_t box : {2U, 3U, 4U, 5U}) {
        const Sudoku grid =
            Sudoku::seeded(box, box * box * box * box * (box == 5 ? 45 : 70) / 100, 1);
        const std::string solved = support::solve({.plugin = "sudoku",
                                                   .goal = bt::Goal::first,
                                                   .strategy = "auto",
                                                   .input = grid.text()})
                                       .text;
        EXPECT_TRUE(grid.is_solved_by(solved)) << solved;
        shell.write("in", grid.text());
        EXPECT_EQ(shell.run("bt-run check --problem sudoku --input in --time-limit 300ms").status,
                  0);
        // Either style can be read back.
        EXPECT_EQ(shell
                      .run("s() { bt-run --problem sudoku --threads 1 \"$@\"; }; s --input in | s "
                           "--input - --set params.style=line | s --input -")
                      .out,
                  solved + "instance 1: feasible\n");
    }
}

class SudokuFile : public testing::Test, public support::Shell {
protected:
    support::Ran with(const std::string& text, const std::string& flags = "") const {
        write("in", text);
        return run("bt-run --problem sudoku --input in --log-level warn " + flags);
    }
};

TEST_F(SudokuFile, ASmallGridReadsTheSameInEveryLayout) {
    for (const char* text :
         {"12..3..2.1....2.", "[Hard]\nGrid 1\n1200\n3002\n0100\n0020",
          "1,2,,\n3,,,2\n,1,,\n,,2,\n", "1\t2\t\t\n3\t\t\t2\n\t1\t\t\n\t\t2\t\n",
          "1 2 | _ _\n3 _ | _ 2\n----+----\n_ 1 | * *\n_ _ | 2 _\n",
          "12..\n\n3..2\n\n.1..\n\n..2.\n", "[Puzzle]\n12..\n3..2\n.1..\n..2.\n[State]\n1111\n"}) {
        const support::Ran ran = with(text, "--format json");
        ASSERT_EQ(ran.lines().size(), 1U) << text << ran.err;
        EXPECT_EQ(ran.json("/solution/data/grid"), "[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]");
    }
}

TEST_F(SudokuFile, ASolutionLimitOfTwoTestsUniqueness) {
    const std::string flags = " --goal count --solution-limit 2 --format json";
    const support::Ran unique = run("bt-run --config sudoku.yaml" + flags);
    EXPECT_EQ(unique.json("/status") + unique.json("/count"), "complete1");
    const support::Ran empty = with(std::string(81, '.'), flags);
    EXPECT_EQ(empty.json("/stopped_by") + empty.json("/count"), "solutions2");
}

TEST_F(SudokuFile, ClashingCluesAreNamed) {
    EXPECT_EQ(with("5........"
                   ".5......." +
                   std::string(63, '0'))
                  .out,
              "instance 1: infeasible: the clues r1c1=5 and r2c2=5 clash in their box\n");
    EXPECT_EQ(with("1...\n....\n....\n1...\n", "--set params.style=line").out,
              "infeasible: the clues r1c1=1 and r4c1=1 clash in their column\n");
}

TEST_F(SudokuFile, AMalformedPuzzleNamesItsLine) {
    EXPECT_TRUE(refused(with("# c\n" + std::string(80, '.')), "in:2: this line has 80 cells"));
    EXPECT_TRUE(refused(with(std::string(82, '0')), "in:1: this line has 82 cells"));
    EXPECT_TRUE(refused(with('q' + std::string(80, '.')), "in:1: 'q' is not a cell"));
    EXPECT_TRUE(refused(with("1...\n..o.\n"), "in:2: 'o' is not a cell"));
    EXPECT_TRUE(refused(with("1...\n.....\n"), "in:2: this row has 5 cells"));
    EXPECT_TRUE(refused(with("1...\n..5.\n"), "in:2: a cell holds 5"));
    EXPECT_TRUE(refused(with("\n1...\n....\n"),
                        "in:2: the grid that starts here ends after 2 of its 4 rows"));
    EXPECT_TRUE(refused(with("1...\n....\n....\n\n2...\n....\n....\n....\n"),
                        "in:1: the grid that starts here ends after 3"));
    EXPECT_TRUE(refused(with("only words\n"), "in:1: expected a puzzle"));
}

const std::string hard_puzzle =
    "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......";
const std::string long_remark =
    " a very hard puzzle that I found in the newspaper on the train on the way home last Saturday "
    "evening after work";

TEST_F(SudokuFile, APuzzleIsNeverTakenForARemark) {
    std::string spaced;
    for (const char cell : hard_puzzle) spaced.append(1, cell) += ' ';
    std::string crosses = hard_puzzle.substr(1);
    std::ranges::replace(crosses, '.', 'x');
    for (const std::string& line :
         {hard_puzzle.substr(0, 80) + long_remark, support::cat(hard_puzzle, ".", long_remark),
          support::cat(long_remark, ": ", hard_puzzle.substr(1)), spaced + long_remark,
          crosses + long_remark}) {
        EXPECT_TRUE(refused(with(support::cat(hard_puzzle, "\n", line, "\n", hard_puzzle)),
                            "in:2: this line could be a remark, or hold a puzzle"));
    }
    EXPECT_EQ(with("7:" + hard_puzzle + '\n' + long_remark + ": " + hard_puzzle).out,
              with(hard_puzzle + '\n' + hard_puzzle).out);
}

TEST_F(SudokuFile, WhatCouldBeAPuzzleIsNeverSkipped) {
    EXPECT_TRUE(refused(with("12..3..2.1....2." + long_remark + '\n' + hard_puzzle),
                        "in:1: this line could be a remark"));
    EXPECT_TRUE(
        refused(with(hard_puzzle + ' ' + hard_puzzle), "in:1: this line holds a second puzzle"));
    std::string after_state = "[Puzzle]\n" + hard_puzzle + "\n[State]\n";
    for (int row = 0; row < 9; ++row) after_state += ".........\n";
    EXPECT_TRUE(
        refused(with(after_state + hard_puzzle), "in:13: this line could be part of the section"));
    EXPECT_EQ(
        with("Made on 2024-01-05 at 12:00 by the generator\n" + hard_puzzle + long_remark).err, "");
}

TEST_F(SudokuFile, TheLogSaysOnceHowTheFileWasRead) {
    write("in", support::cat("2\n", hard_puzzle, " easy\n", hard_puzzle, " hard\n"));
    const std::string log = run("bt-run --problem sudoku --input in --verbose").err;
    for (const char* part :
         {"a count of puzzles", "read as 9 x 9, on one line", "what stands beside"}) {
        EXPECT_TRUE(holds(log, part));
        EXPECT_EQ(log.find(part), log.rfind(part));
    }
}

TEST_F(SudokuFile, ThePublicPuzzlesHaveTheirGridsAndCounts) {
    const auto folder = support::data_folder("sudoku");
    if (!folder) GTEST_SKIP() << "the public instances are not here";
    for (const char* threads : {"1", "2"}) {
        const auto solve = [&](const std::string& file, const std::string& rest) {
            return run(support::cat("cd '", folder->string(),
                                    "'; bt-run --problem sudoku --set params.style=line --threads ",
                                    threads, " --input ", file, rest))
                .out;
        };
        const auto digits_of = [&](const std::string& file) {
            return run("cd '" + folder->string() + "'; tr -cd 1-9 <" + file + " | fold -w 81; echo")
                .out;
        };
        for (const std::string name : {"top95", "plb_sudoku", "layouts/hard_grids"})
            EXPECT_EQ(solve(name + ".txt", ""), digits_of(name + ".solutions.txt"));
        EXPECT_EQ(solve("layouts/top95_boxed_with_solutions.txt", " | uniq"),
                  digits_of("top95.solutions.txt"));
        EXPECT_EQ(solve("layouts/p096_sudoku.txt", " | cut -c1-3 | awk '{s += $1} END {print s}'"),
                  "24702\n");
        for (const auto& [file, tally] :
             {std::pair{"hardest.txt", "11 complete, 1 solution"},
              {"top1465.txt", "1465 complete, 1 solution"},
              {"17clue_2000.txt", "2000 complete, 1 solution"},
              {"layouts/fileformatexample.sdk", "1 complete, 1 solution"},
              {"layouts/veryhard0.txt", "1 complete, 1 solution"},
              {"invalid_sudokus.txt", "7 complete, 0 solutions"}}) {
            EXPECT_EQ(solve(file, " --goal count | cut -d: -f1 | uniq -c | sed 's/^ *//'"),
                      std::string(tally) + '\n');
        }
        const auto counts =
            support::split(solve("tdoku_test_puzzles.txt", " --goal count | cut -d' ' -f2"), '\n');
        const auto grids = support::split(solve("tdoku_test_puzzles.txt", ""), '\n');
        const auto lines =
            support::split(support::read_file(*folder / "tdoku_test_puzzles.txt"), '\n');
        ASSERT_EQ(counts.size(), lines.size());
        for (std::size_t index = 0; index < lines.size(); ++index) {
            const auto fields = support::split(lines[index], ':');
            EXPECT_EQ(counts[index], fields.at(1));
            EXPECT_TRUE(fields.size() == 2 || grids[index] == fields[2]) << lines[index];
        }
    }
}

}  // namespace
