// Writing a plugin outside the checkout, with only what the docs and the product print.
#include "support/test.hpp"

namespace {

using support::code_blocks;
using support::holds;
using support::Ran;
using support::refused;

class Authoring : public testing::Test, public support::Shell {
protected:
    static constexpr const char* from_build_tree =
        "set -e; export PKG_CONFIG_PATH=$BUILD/lib/pkgconfig\n";

    // Runs the lines that start with a prompt. The others must be in what they print, up to "...".
    void expect_as_shown(const std::string& shown) const {
        std::string commands = from_build_tree;
        std::vector<std::string> lines;
        for (const std::string& line : support::split(shown, '\n')) {
            line.starts_with("$ ") ? void(commands += line.substr(2) + " 2>&1\n")
                                   : lines.push_back(line.substr(0, line.find("...")));
        }
        const Ran ran = run(commands);
        ASSERT_EQ(ran.status, 0) << ran.out;
        ASSERT_FALSE(lines.empty());
        for (const std::string& line : lines) EXPECT_TRUE(holds(ran.out, line));
    }
};

// These spend their time in the compiler. `scripts/test --compiling` runs them.
class Compiling : public Authoring {};

// In the C locale, cpack cannot read a folder with an accent in its name.
TEST_F(Compiling, NewWorksFromAMovedPackageWithOnlyItsPrintedCommands) {
    const Ran ran = run(R"sh(set -e
        LC_ALL=C.UTF-8 cpack --config $BUILD/CPackConfig.cmake -G 'TGZ;DEB' -B packages > cpack.log
        dpkg-deb --contents packages/*.deb | grep -q usr/bin/bt-run
        dpkg-deb --field packages/*.deb Depends | grep -q libyaml-cpp
        test "$(dpkg-deb --field packages/*.deb Depends | grep -ci mpi)" = 0
        test "$(dpkg-deb --contents packages/*.deb | grep -c -e ./debian -e mpi-link.so)" = "$(ls $BUILD/lib/bt | grep -c mpi-link.so)"
        mkdir "it's moved"; tar xf packages/*.tar.gz -C "it's moved" --strip-components 1
        PATH=/usr/bin:/bin
        "it's moved"/bin/bt-run --config yahtzee.yaml
        test -f "$(cd "it's moved"; PKG_CONFIG_PATH=lib/pkgconfig pkg-config --variable includedir bt | sed "s|^|$PWD/|")/bt/plugin.hpp"
        "it's moved"/bin/bt-run new stalls | grep '^  ' > commands
        bash -e commands)sh");
    ASSERT_EQ(ran.status, 0) << ran.out << ran.err;
    for (const char* part : {"optimal, objective 327", "optimal, objective 54", "check passed"})
        EXPECT_TRUE(holds(ran.out, part));
}

TEST_F(Authoring, NewNeverOverwrites) {
    write("mine/notes", "precious");
    EXPECT_TRUE(refused(run("bt-run new mine"), "never overwrites"));
    EXPECT_TRUE(refused(run("bt-run new 'a;b'"), "cannot name a plugin"));
    EXPECT_EQ(run("ls . mine").out, ".:\nmine\n\nmine:\nnotes\n");
}

TEST_F(Compiling, FetchContentGivesBtAddPluginWithNoLibraries) {
    write("queens8.cpp", code_blocks("README.md", "cpp").at(0));
    write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.21)
        project(mine CXX)
        include(FetchContent)
        FetchContent_Declare(bt SOURCE_DIR $ENV{SOURCE})
        FetchContent_MakeAvailable(bt)
        bt_add_plugin(queens8 queens8.cpp))");
    const Ran ran =
        run("set -e; cmake -S . -B build -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON >&2; cmake --build "
            "build >&2; bt-run --problem ./build/queens8.so --goal count --format json");
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(ran.json("/count"), "92");
    EXPECT_TRUE(ran.json("/stats/kernel").starts_with("lanes/"));
}

TEST_F(Authoring, ClangBuildsAPluginWithOneCommand) {
    write("queens8.cpp", code_blocks("README.md", "cpp").at(0));
    const Ran ran = run(std::string(from_build_tree) +
                        "clang++ -shared $(pkg-config --cflags bt) queens8.cpp -o queens8.so; "
                        "bt-run --problem ./queens8.so --goal count");
    EXPECT_EQ(ran.out, "complete, 92 solutions\n") << ran.err;
}

// There are 4,562 ways to pay 100 with these coins (OEIS A057537), and 287 takes 9 of them.
TEST_F(Authoring, TheCExampleAndEachFrozenAbiRunUnderEveryStrategy) {
    const Ran ran = run(std::string(from_build_tree) + R"(
        cc -shared -Wall -Wextra -Wpedantic -Werror $(pkg-config --cflags bt-c) $SOURCE/examples/c/change.c -o now.so
        for abi in $SOURCE/tests/abi/v*; do cc -shared -fPIC -I$abi $abi/change.c -o frozen-${abi##*/}.so; done
        mv frozen-v1.so too-old
        for plugin in ./*.so; do
          for strategy in auto dfs memoized heuristic beam best-first deepening improve; do
            bt-run --problem $plugin --strategy $strategy --set params.amount=287 | tail -1 | grep -o 'objective [0-9]*'
          done
          bt-run --problem $plugin --goal count
          bt-run check --problem $plugin >&2
        done | sort -u)");
    EXPECT_EQ(ran.out, "complete, 4562 solutions\nobjective 9\n") << ran.err;
    EXPECT_FALSE(holds(ran.err, "check failed"));
    EXPECT_TRUE(refused(run("bt-run --problem ./too-old"), "too old; build it again", 3));
}

// Each of the next three blocks of the tutorial goes inside the class, and each step shows its
// statistics.
TEST_F(Compiling, TheTutorialsCodeDoesWhatItSays) {
    const std::vector<std::string> code = code_blocks("docs/tutorial.md", "cpp");
    const std::vector<std::string> shown = code_blocks("docs/tutorial.md", "console");
    ASSERT_EQ(code.size(), 5U);
    std::string source = code[0];
    for (std::size_t step = 0; step < 4; ++step) {
        if (step != 0) source.insert(source.find("private:"), code[step]);
        write("rota.cpp", source);
        expect_as_shown(shown.at(step));
    }
    expect_as_shown(shown.at(4));
    write("jugs.cpp", code[4]);
    for (std::size_t block = 5; block < shown.size(); ++block) expect_as_shown(shown[block]);
}

TEST_F(Compiling, TheSdkPagesCommandsRunAPluginUnderAddressSanitizer) {
    std::string source = code_blocks("README.md", "cpp").at(0);
    const std::string sound = "return s.columns == board;";
    write("name.cpp", source.replace(source.find(sound), sound.size(),
                                     "std::vector<int> few(3); return few[s.columns] == 7;"));
    const Ran ran = run(from_build_tree + code_blocks("docs/sdk.md", "sh").at(0));
    EXPECT_EQ(ran.status, 3);
    for (const char* part : {"heap-buffer-overflow", "name.cpp:", "it was in complete, at path ["})
        EXPECT_TRUE(holds(ran.err, part));
}

TEST_F(Authoring, EachCommandInTheManualPrintsWhatItShows) {
    std::size_t count = 0;
    std::vector<std::string> pages{"README.md"};
    for (const auto& page :
         std::filesystem::directory_iterator(support::source_folder() / "docs")) {
        if (page.path().extension() == ".md" && page.path().stem() != "tutorial")
            pages.push_back("docs/" + page.path().filename().string());
    }
    for (const std::string& page : pages) {
        for (const std::string& shown : code_blocks(page, "console")) {
            expect_as_shown(shown);
            ++count;
        }
    }
    EXPECT_GE(count, 8U);
}

TEST_F(Authoring, TheReferenceIsCurrent) {
    EXPECT_EQ(run("$SOURCE/scripts/reference | diff - $SOURCE/docs/reference.md").out, "");
}

TEST_F(Compiling, AMistypedMemberIsOneReadableError) {
    const std::string sound = code_blocks("README.md", "cpp").at(0);
    const std::string valued =
        "static constexpr auto sense = bt::Sense::maximize; std::int64_t value(const State&, "
        "Choice) const;";
    const auto changed = [&](const std::string& from, const std::string& to) {
        return std::string(sound).replace(sound.find(from), from.size(), to);
    };
    for (const auto& [source, message] : std::vector<std::pair<std::string, std::string>>{
             {changed("bool complete", "bool finished"), "bool complete(const State&) const"},
             {changed("apply(State& s", "apply(State s"), "void apply(State&, Choice) const"},
             {changed("private:", valued + "std::int64_t bound(const State&);"),
              "std::int64_t bound(const State&) const"},
             {changed("private:",
                      valued + "private: std::int64_t bound(const State&) const; public:"),
              "write a public: std::int64_t bound"},
             {changed("private:", valued + "bt::Bits<Choice> choices(const State&, int) const;"),
              "std::int64_t to_beat"},
             {changed("private:", "struct Key { char a; int b; }; Key key(const State&) const;"),
              "padding-free"},
             {changed("private:",
                      "static constexpr auto sense = bt::Sense::maximize; double value(const "
                      "State&, Choice) const;"),
              "decimal_places"},
             {changed("private:", "std::pair<int, double> key(const State&) const;"),
              "pair, tuple"},
             {changed("private:", "int next_layer(int) const;"), "bt::Layered<Own, Layer>"},
         }) {
        write("wrong.cpp", source);
        const Ran ran = run(
            "g++ -std=c++20 -fsyntax-only -I$SOURCE/core/sdk/include wrong.cpp 2>&1 | grep error:");
        EXPECT_EQ(ran.lines().size(), 1U) << ran.out;
        EXPECT_TRUE(holds(ran.out, message));
    }
}

TEST_F(Authoring, ListAndDescribePrintTheDeclarations) {
    const Ran ran =
        run("bt-run list && bt-run describe nqueens && bt-run describe yahtzee && bt-run describe "
            "beam");
    EXPECT_EQ(ran.status, 0);
    for (const char* part :
         {"  tsptw ", "  best-first ", "params.n: a whole number from 1 to 1000; default 8",
          "kernel: lanes/", "would unlock", "input: games of 13 rolls",
          "optional members: value, bound, key", "strategy.width: a whole number"}) {
        EXPECT_TRUE(holds(ran.out, part));
    }
    EXPECT_TRUE(refused(run("bt-run describe yatzee"), "did you mean 'yahtzee'?", 3));
}

TEST_F(Authoring, TheShippedSchemaIsCurrentAndEachConfigNamesIt) {
    EXPECT_EQ(run("BT_PLUGIN_PATH= bt-run schema | diff - $SOURCE/configs/schema.json").out, "")
        << "write it again with bt-run schema";
    EXPECT_EQ(run("grep -L 'schema=schema.json' $SOURCE/configs/*.yaml").out, "");
}

// Each builds all of bt again.
class WideAuthoring : public Authoring {};

TEST_F(WideAuthoring, TheManualsCommandsInstallIt) {
    const Ran ran =
        run("set -e; git clone -q $SOURCE bt; cd bt; export CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)\n" +
            code_blocks("docs/install.md", "sh").back() +
            "mv P ../moved; rm -r DIR; ../moved/bin/bt-run --config yahtzee.yaml");
    EXPECT_TRUE(holds(ran.out, "optimal, objective 327")) << ran.err;
}

TEST_F(WideAuthoring, NewWorksFromAGitUrl) {
    const Ran ran = run(R"(set -e; bt-run new stalls; cd stalls
        cmake -S . -B build -G Ninja -DBT_REPOSITORY=file://$SOURCE
        cmake --build build
        build/_deps/bt-build/bin/bt-run --config stalls.yaml --report report.html
        test -s report.html
        build/_deps/bt-build/bin/bt-run new again
        ctest --test-dir build --verbose)");
    ASSERT_EQ(ran.status, 0) << ran.out << ran.err;
    EXPECT_TRUE(holds(ran.out, "check passed"));
}

}  // namespace
