// What the tests of checkpoints and of clusters share.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "support/test.hpp"

namespace long_runs {

struct Job {
    std::string flags;
    int milliseconds;  // about what it takes, on one thread
};

class LongRun : public testing::Test, public support::Shell {
protected:
    // A count, a listing, a branch and bound, and a batch.
    std::vector<Job> jobs() const {
        std::mt19937 random(5);
        std::string graph = "p edge 190 0\n";
        for (int pair = 0; pair < 190 * 190; ++pair) {
            if (pair / 190 < pair % 190 && random() % 100 < 80)
                graph += "e " + std::to_string(pair / 190 + 1) + ' ' +
                         std::to_string(pair % 190 + 1) + '\n';
        }
        write("graph", graph);
        // Copies of one puzzle with clues taken out, so that their counts differ widely.
        const std::string grid =
            "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
        std::string puzzles;
        for (int puzzle = 0; puzzle < 300; ++puzzle) {
            for (const char digit : grid) puzzles += random() % 100 < 55 ? '.' : digit;
            puzzles += '\n';
        }
        write("puzzles", puzzles);
        return {{"--problem nqueens --set params.n=17 --goal count", 500},
                {"--problem nqueens --set params.n=12 --goal all", 100},
                {"--problem clique --input graph", 250},
                {"--problem sudoku --input puzzles --goal count", 200}};
    }

    // What must not depend on how a run was cut up: its results in order, and what it listed.
    std::string essence(const std::string& file) const {
        return run("grep '\"type\": \"solution' " + file +
                   " | sort | cksum; grep -v '\"type\": \"solution' " + file +
                   " | sed 's/, \"solution\".*//'")
            .out;
    }
};

}  // namespace long_runs
