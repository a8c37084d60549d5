find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

add_subdirectory(plugins)
add_subdirectory(constraints)
if(BT_WITH_PYTHON)
  add_subdirectory(python)
  add_subdirectory(minizinc)
  add_subdirectory(cp_model)
endif()

add_library(test_support STATIC support/files.cpp support/shell.cpp support/solving.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC bt_run GTest::gtest_main PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PRIVATE
  BT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" BT_BINARY_DIR="${PROJECT_BINARY_DIR}")
# The tests spend their time in the product; not optimising them halves the build.
target_compile_options(test_support PUBLIC -O0)

# What the sanitizers run, kept apart so that their builds are small.
add_executable(generated_tests search/generated_test.cpp search/generated_selection_test.cpp
               search/generated_cycles_test.cpp)
target_link_libraries(generated_tests PRIVATE test_support)
add_dependencies(generated_tests generated_plain generated_max generated_min generated_total
                 generated_cyclic)
gtest_discover_tests(generated_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

# It sees only what a user's program does.
add_executable(library_tests library/library_test.cpp library/generated_library_test.cpp)
target_link_libraries(library_tests PRIVATE bt::solver GTest::gtest_main)
target_compile_options(library_tests PRIVATE -O0)
add_dependencies(library_tests knapsack)
gtest_discover_tests(library_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX library/)

set(reader_sources fuzz/mutation_test.cpp problems/layouts_test.cpp
    problems/knapsack_reading_test.cpp flatzinc/reading_test.cpp)
add_executable(reader_tests ${reader_sources} fuzz/targets.cpp)
target_link_libraries(reader_tests PRIVATE test_support bt_cli)
bt_compile_in_groups(reader_tests)
add_dependencies(reader_tests product)
gtest_discover_tests(reader_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX readers/)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(REMOVE_ITEM sources ${reader_sources})
list(FILTER sources EXCLUDE REGEX "/(generated|generated_selection|generated_cycles|library|generated_library)_test.cpp$")
list(FILTER sources EXCLUDE REGEX "^constraints/[^/]*$")
add_executable(bt_tests ${sources})
target_link_libraries(bt_tests PRIVATE test_support bt_cli)
target_include_directories(bt_tests PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
bt_compile_in_groups(bt_tests)
set_source_files_properties(problems/yahtzee_test.cpp PROPERTIES COMPILE_OPTIONS -O2)
gtest_discover_tests(bt_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "-Wide*:Compiling.*")

# It links only in the fuzz preset; elsewhere it is a target so that it is linted.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp fuzz/targets.cpp)
target_link_libraries(fuzzer PRIVATE test_support bt_cli -fsanitize=fuzzer)
set_target_properties(fuzzer PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(fuzzer product)
