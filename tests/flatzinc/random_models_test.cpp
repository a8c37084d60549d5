// Seeded random models have the solutions and the optimum that Gecode gives them.
#include <cstdlib>
#include <random>

#include "flatzinc/solutions.hpp"
#include "search/strategies/strategy.hpp"

namespace flatzinc_test {
namespace {

using support::cat;

// In a pattern, each capital is an argument to draw: an Integer, a Boolean, a Set, a Number, or a
// Duration. Gecode takes none of these letters for anything else.
const std::vector<std::string> constraint_patterns{
    "int_eq_reif(I,I,B)",
    "int_ne(I,I)",
    "int_ne_imp(I,I,B)",
    "int_le(I,I)",
    "int_lt_reif(I,I,B)",
    "int_lin_le([N,N,N],[I,I,I],N)",
    "int_lin_le_imp([N,N],[I,I],N,B)",
    "int_lin_eq([1,N,N],[I,I,I],N)",
    "int_lin_eq([1,N,N],[I,I,I],N) :: domain",
    "int_lin_eq_reif([N,N],[I,I],N,B)",
    "int_lin_ne([N,N,N],[I,I,I],N)",
    "int_plus(I,I,I)",
    "int_times(I,I,I)",
    "int_abs(I,I)",
    "int_max(I,I,I)",
    "array_int_minimum(I,[I,I,I])",
    "array_int_element(I,[N,N,N,N],I)",
    "array_var_int_element(I,[I,I,I],I)",
    "bool2int(B,I)",
    "bool_clause([B,B],[B])",
    "bool_xor(B,B,B)",
    "bool_eq_reif(B,B,B)",
    "array_bool_and([B,B],B)",
    "array_bool_xor([B,B,B])",
    "set_in_reif(I,{-1,1,2},B)",
    "set_in_reif(I,S,B)",
    "set_card(S,I)",
    "set_subset_reif(S,S,B)",
    "set_union(S,{2},S)",
    "gecode_all_different_int([i0,i1,i2])",
    "gecode_table_int([i1,i3],[N,N,N,N,N,N,N,N,N,N,N,N,N,N])",
    "gecode_cumulatives([i0,i2,i3],[D,D,D],[D,D,D],3)",
    "array_int_lq([i0,i1],[i2,i3])",
};

class RandomModel {
public:
    explicit RandomModel(unsigned seed) : random_(seed) {
        for (int index = 0; index < 4; ++index) {
            std::string values = "1";
            for (const char* value : {",-2", ",-1", ",0", ",2", ",3"})
                values += below(3) != 0 ? value : "";
            text_ += cat("var {", values, "}: i", std::to_string(index), " :: output_var;\n");
        }
        text_ +=
            "var bool: b0 :: output_var;\nvar bool: b1 :: output_var;\nvar bool: b2;\n"
            "var set of 1..2: s0 :: output_var;\nvar set of 2..3: s1;\nvar -99..99: o :: "
            "output_var;\n";
        text_ += filled("constraint int_lin_eq([N,N,N,-1],[i0,i1,i3,o],0);\n");
        for (unsigned count = 2 + below(4); count != 0; --count) {
            text_ += cat("constraint ",
                         filled(constraint_patterns[below(constraint_patterns.size())]), ";\n");
        }
        const std::array picks{"input_order", "first_fail", "smallest",   "largest",
                               "dom_w_deg",   "occurrence", "max_regret", "anti_first_fail"};
        const std::array tries{"indomain_min",   "indomain_max",    "indomain_median",
                               "indomain_split", "indomain_random", "indomain_reverse_split"};
        if (below(3) == 0) return;
        search_ = cat(":: int_search([i2,i0,i1],", picks.at(below(picks.size())));
        search_ += cat(",", tries.at(below(tries.size())), ",complete) ");
    }

    std::string with_goal(const std::string& goal) const {
        return cat(text_, "solve ", search_, goal, ";\n");
    }

private:
    unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
    std::string number() { return std::to_string(static_cast<int>(below(6)) - 2); }

    std::string filled(const std::string& pattern) {
        std::string text;
        for (const char c : pattern) {
            switch (c) {
                case 'I':
                    text += below(8) == 0 ? number() : cat("i", std::to_string(below(4)));
                    break;
                case 'B': text += cat("b", std::to_string(below(3))); break;
                case 'S': text += cat("s", std::to_string(below(2))); break;
                case 'N': text += number(); break;
                case 'D': text += std::to_string(1 + below(2)); break;
                default: text += c;
            }
        }
        return text;
    }

    std::mt19937 random_;
    std::string text_, search_;
};

class FlatZincAgainstGecode : public testing::Test, public MiniZincShell {
protected:
    void SetUp() override {
        if (!has("fzn-gecode")) GTEST_SKIP() << "fzn-gecode is missing; Debian's flatzinc has it";
    }

    // BT_SEEDS=1000 tries more.
    static unsigned seeds() {
        const char* given = std::getenv("BT_SEEDS");
        return given == nullptr ? 16 : static_cast<unsigned>(std::stoul(given));
    }

    // It repeats a solution for each value of a variable that is not shown.
    Solutions gecodes_solutions(const RandomModel& model) const {
        write("m.fzn", model.with_goal("satisfy"));
        const support::Ran ran = run("fzn-gecode -a m.fzn");
        EXPECT_TRUE(is_exhausted(ran.out)) << ran.err << read("m.fzn");
        Solutions solutions = sorted(printed_solutions(ran.out));
        solutions.erase(std::ranges::unique(solutions).begin(), solutions.end());
        return solutions;
    }

    // In sittings that a limit cuts short, and then to the end.
    static support::Answer resumed(support::Search search, unsigned seed) {
        const support::Folder folder;
        search.checkpoint = folder.path() / "checkpoint";
        std::vector<bt::host::Path> listed;
        support::Answer answer;
        for (unsigned sitting = 0; sitting < 3; ++sitting) {
            search.threads = 1 + (seed + sitting) % 2;
            search.limits = {};
            if (sitting < 2) search.limits.nodes = 2 + (seed + sitting) % 13;
            answer = support::solve(search);
            listed.insert(listed.end(), answer.listed.begin(), answer.listed.end());
        }
        answer.listed = listed;
        return answer;
    }
};

TEST_F(FlatZincAgainstGecode, EachStrategyListsAndCountsTheSameSolutions) {
    std::size_t total = 0;
    for (unsigned seed = 1; seed <= seeds(); ++seed) {
        const RandomModel model(seed);
        const Solutions expected = gecodes_solutions(model);
        total += expected.size();
        support::Search search{.plugin = "flatzinc",
                               .pacing = support::fine_pacing,
                               .input = model.with_goal("satisfy")};
        for (const bt::search::Strategy* strategy : bt::search::strategies()) {
            if (!strategy->serves(bt::Goal::all)) continue;
            search.strategy = strategy->name;
            search.threads = 1 + seed % 3;
            search.goal = bt::Goal::count;
            SCOPED_TRACE(cat(describe(search), "\n", search.input));
            EXPECT_EQ(support::solve(search).count, std::to_string(expected.size()));
            search.goal = bt::Goal::all;
            for (const support::Answer& answer : {support::solve(search), resumed(search, seed)}) {
                EXPECT_EQ(answer.status, bt::Status::complete);
                ASSERT_EQ(replayed_solutions(search.input, answer.listed), expected);
            }
        }
    }
    EXPECT_GT(total, 100U);
}

TEST_F(FlatZincAgainstGecode, EachStrategyFindsASolutionAndProvesOnlyTheOptimum) {
    for (unsigned seed = 1; seed <= seeds(); ++seed) {
        const RandomModel model(1'000'000 + seed);
        const Solutions expected = gecodes_solutions(model);
        std::vector<std::int64_t> values;
        for (const std::string& solution : expected)
            values.push_back(std::stoi(solution.substr(solution.find("o=") + 2)));
        std::ranges::sort(values);
        const bool minimizes = seed % 2 == 0;
        std::optional<std::int64_t> optimum;
        if (!values.empty()) optimum = minimizes ? values.front() : values.back();

        support::Search search{.plugin = "flatzinc",
                               .params = {{"free", seed % 4 < 2 ? "true" : "false"}},
                               .pacing = support::fine_pacing,
                               .input = model.with_goal(minimizes ? "minimize o" : "maximize o")};
        for (const bt::search::Strategy* strategy : bt::search::strategies()) {
            search.strategy = strategy->name;
            search.threads = 1 + seed % 3;
            const bool must_prove = strategy->name != "improve" && strategy->name != "heuristic" &&
                                    strategy->name != "beam";
            search.limits = {};
            if (!must_prove) search.limits.nodes = 500;
            SCOPED_TRACE(cat(describe(search), "\n", search.input));
            for (const support::Answer& answer :
                 {support::solve(search),
                  must_prove ? resumed(search, seed) : support::solve(search)}) {
                const bool is_proved =
                    answer.status == bt::Status::optimal || answer.status == bt::Status::infeasible;
                EXPECT_TRUE(is_proved || !must_prove);
                EXPECT_TRUE(!is_proved || answer.objective == optimum);
                EXPECT_TRUE(!answer.path ||
                            std::ranges::binary_search(expected, canonical(answer.text)))
                    << answer.text;
            }
        }
    }
}

}  // namespace
}  // namespace flatzinc_test
