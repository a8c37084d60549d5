// Writing a model of constraints in C++ outside the checkout.
#include <algorithm>
#include <array>

#include "support/test.hpp"

namespace constraint_authoring_test {
namespace {

using support::code_blocks;
using support::holds;
using support::Ran;

class ConstraintAuthoring : public testing::Test, public support::Shell {};

// The optimum of the model that `new` writes.
int farthest_seating() {
    std::array seats{1, 2, 3, 4, 5, 6, 7, 8};
    int best = 0;
    do {
        int total = 0;
        for (std::size_t guest = 1; guest < seats.size(); ++guest) {
            const int distance = std::abs(seats.at(guest) - seats.at(guest - 1));
            total += distance >= 3 ? distance : -100;
        }
        best = std::max(best, total);
    } while (std::ranges::next_permutation(seats).found);
    return best;
}

TEST_F(ConstraintAuthoring, NewWorksFromAMovedInstallWithOnlyItsPrintedCommands) {
    const Ran ran = run(R"sh(set -e
        cmake --install $BUILD --prefix first > install.log; mv first "it's moved"
        PATH=/usr/bin:/bin
        "it's moved"/bin/bt-run new seats --constraints | grep '^  ' > commands
        bash -e commands)sh");
    ASSERT_EQ(ran.status, 0) << ran.out << ran.err;
    EXPECT_TRUE(holds(ran.out, "optimal, objective " + std::to_string(farthest_seating())));
    EXPECT_TRUE(holds(ran.out, "check passed"));
    EXPECT_TRUE(support::refused(run("bt-run list --constraints"), "is for bt-run new"));
}

TEST_F(ConstraintAuthoring, TheManualsProgramAndPluginDoWhatItSays) {
    const std::vector<std::string> code = code_blocks("docs/constraints.md", "cpp");
    ASSERT_EQ(code.size(), 2U);
    write("app.cpp", code[0]);
    write("gaps.cpp", code[1]);
    const std::vector<std::string> commands = code_blocks("docs/constraints.md", "sh");
    const std::vector<std::string> shown = code_blocks("docs/constraints.md", "text");
    for (std::size_t index = 0; index < code.size(); ++index) {
        const Ran ran =
            run("set -e; export PKG_CONFIG_PATH=$BUILD/lib/pkgconfig\n" + commands.at(index + 3));
        EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
        EXPECT_TRUE(holds(ran.out, shown.at(index)));
    }
}

TEST_F(ConstraintAuthoring, TheManualsMiniZincModelDoesWhatItSays) {
    if (run("command -v minizinc").status != 0) GTEST_SKIP() << "MiniZinc is not installed";
    const std::vector<std::string> models = code_blocks("docs/constraints.md", "minizinc");
    ASSERT_EQ(models.size(), 2U);
    for (std::size_t index = 0; index < models.size(); ++index) {
        write("m.mzn", models[index]);
        const Ran ran =
            run("MZN_SOLVER_PATH=$BUILD/share/minizinc/solvers minizinc --solver bt m.mzn");
        EXPECT_EQ(ran.out, code_blocks("docs/constraints.md", "dzn").at(index)) << ran.err;
    }
}

class WideConstraintAuthoring : public ConstraintAuthoring {};

TEST_F(WideConstraintAuthoring, FetchContentGivesTheLibraryWithNoOthers) {
    const Ran ran = run(R"sh(set -e; bt-run new seats --constraints; cd seats
        printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(mine CXX)' 'include(FetchContent)' \
          "FetchContent_Declare(bt SOURCE_DIR $SOURCE)" 'FetchContent_MakeAvailable(bt)' \
          "$(grep -e bt_add_plugin -e bt::constraints CMakeLists.txt)" > CMakeLists.txt.new
        mv CMakeLists.txt.new CMakeLists.txt
        cmake -S . -B build -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON; cmake --build build
        bt-run --config seats.yaml)sh");
    EXPECT_TRUE(holds(ran.out, "optimal, objective " + std::to_string(farthest_seating())))
        << ran.err;
}

}  // namespace
}  // namespace constraint_authoring_test
