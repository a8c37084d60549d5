# Only the target `benchmarks` builds these. Each baseline gets the best that the compiler can do for
# this machine.
foreach(name clique_by_hand dancing_links generality_by_hand iterated_greedy queens_by_hand
             sliding_by_hand torus_by_hand yahtzee_by_table)
  add_executable(${name} ${name}.cpp)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/plugins)
  target_link_libraries(${name} PRIVATE bt::sdk)
  target_compile_options(${name} PRIVATE -O3 -march=native)
  list(APPEND benchmarks ${name})
endforeach()
target_sources(clique_by_hand PRIVATE ${PROJECT_SOURCE_DIR}/plugins/clique/graph.cpp)

foreach(name assignment colourings golomb plain_colouring skolem subsets torus walks)
  bt_add_plugin(${name} ${name}.cpp)
  list(APPEND benchmarks ${name})
endforeach()

if(BT_WITH_PYTHON)
  list(APPEND benchmarks btsolve)
endif()

add_custom_target(benchmarks DEPENDS product example_sliding extremes plain_flowshop plain_jobshop ${benchmarks})
