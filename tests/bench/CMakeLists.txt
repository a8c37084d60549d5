# Each baseline gets the best that the compiler can do for this machine.
foreach(name clique_by_hand clock_speed dancing_links generality_by_hand iterated_greedy
             queens_by_hand torus_by_hand yahtzee_by_table)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_include_directories(${name} PRIVATE .. ${PROJECT_SOURCE_DIR}/plugins)
  target_link_libraries(${name} PRIVATE bt::sdk)
  target_compile_options(${name} PRIVATE -O3 -march=native)
  list(APPEND benchmarks ${name})
endforeach()
target_sources(clique_by_hand PRIVATE ${PROJECT_SOURCE_DIR}/plugins/clique/graph.cpp)

foreach(name assignment colourings golomb skolem subsets torus walks)
  bt_add_plugin(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  list(APPEND benchmarks ${name})
endforeach()

# Models as a user would write them. The tests run these too.
foreach(name plain_colouring plain_flowshop plain_jobshop plain_roster)
  bt_add_plugin(${name} ${name}.cpp)
  list(APPEND benchmarks ${name})
endforeach()

add_executable(library_costs EXCLUDE_FROM_ALL library_costs.cpp)
target_link_libraries(library_costs PRIVATE bt::solver)

if(BT_WITH_PYTHON)
  list(APPEND benchmarks btsolve)
endif()

add_custom_target(benchmarks DEPENDS product library_costs ${benchmarks})
