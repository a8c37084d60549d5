// Building a program on bt::solver outside the checkout, in each way that the manual names.
#include "support/test.hpp"

namespace {

using support::code_blocks;
using support::holds;
using support::Ran;

class LibraryPackage : public testing::Test, public support::Shell {
protected:
    // The library's own tests, as a user's project. `how` provides bt::solver.
    void write_project(const std::string& how) const {
        write("CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.21)\nproject(mine CXX)\n" + how + R"(
            find_package(GTest REQUIRED)
            add_executable(app library_test.cpp)
            target_link_libraries(app PRIVATE bt::solver GTest::gtest_main))");
        run("cp $SOURCE/tests/library/{library_test.cpp,strategies.hpp} .");
    }

    static constexpr const char* unpack_the_deb = R"(set -e
        LC_ALL=C.UTF-8 cpack --config $BUILD/CPackConfig.cmake -G DEB -B packages > cpack.log
        dpkg-deb --extract packages/*.deb .
        unset BT_PLUGIN_PATH
        )";
};

TEST_F(LibraryPackage, TheManualsProgramsBuildFromTheDebWithCMakeAndWithPkgConfig) {
    const std::vector<std::string> code = code_blocks("docs/library.md", "cpp");
    write("app.cpp", code.at(0));
    write("pack.cpp", code.at(1));
    write("CMakeLists.txt", code_blocks("docs/library.md", "cmake").at(0));
    const Ran ran = run(std::string(unpack_the_deb) + R"(
        cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/usr" -DCMAKE_BUILD_TYPE=Debug >&2
        cmake --build build >&2
        build/app
        g++ pack.cpp $(PKG_CONFIG_PATH=usr/lib/pkgconfig pkg-config --cflags --libs bt-solver) -o pack
        ./pack
        ldd pack >&2)");
    ASSERT_EQ(ran.status, 0) << ran.err;
    const std::vector<std::string> shown = code_blocks("docs/library.md", "text");
    EXPECT_EQ(ran.out, shown.at(0) + shown.at(1));
    EXPECT_FALSE(holds(ran.err, "libyaml") || holds(ran.err, "libspdlog"));
}

class WideLibraryPackage : public LibraryPackage {};

TEST_F(WideLibraryPackage, AProgramOnThePackageIsCleanUnderTheSanitizers) {
    write_project("find_package(bt REQUIRED)");
    const Ran ran = run(std::string(unpack_the_deb) + R"(
        for sanitizer in address,undefined thread; do
          cmake -S . -B $sanitizer -G Ninja -DCMAKE_PREFIX_PATH="$PWD/usr" -DCMAKE_BUILD_TYPE=Debug \
            -DCMAKE_CXX_FLAGS="-fsanitize=$sanitizer -fno-sanitize-recover=all"
          cmake --build $sanitizer
          setarch -R $sanitizer/app
        done)");
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
}

TEST_F(WideLibraryPackage, AProgramBuildsFromAGitUrl) {
    write_project(R"(include(FetchContent)
        set(BT_BUILD_PLUGINS ON)
        set(BT_BUILD_RUNNER OFF)
        FetchContent_Declare(bt GIT_REPOSITORY file://$ENV{SOURCE} GIT_TAG main)
        FetchContent_MakeAvailable(bt))");
    const Ran ran = run(R"(set -e; unset BT_PLUGIN_PATH
        cmake -S . -B build -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_spdlog=ON -DCMAKE_DISABLE_FIND_PACKAGE_yaml-cpp=ON
        cmake --build build --target app knapsack
        build/app)");
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
}

}  // namespace
