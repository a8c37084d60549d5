set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/bt/plugins)

# All that a user runs.
add_custom_target(product)
if(BT_BUILD_RUNNER)
  add_dependencies(product bt-run fzn-bt)
endif()

foreach(name clique exact-cover flatzinc jobshop knapsack nqueens sudoku tsptw yahtzee)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  bt_add_plugin(${name} ${sources})
  bt_compile_in_groups(${name})
  add_dependencies(product ${name})
  install(TARGETS ${name} LIBRARY DESTINATION lib/bt/plugins)
endforeach()
foreach(name flatzinc jobshop)
  target_link_libraries(${name} PRIVATE bt::constraints)
endforeach()

# Its loops run a few times each, which is less than it takes to set up their vector forms.
target_compile_options(exact-cover PRIVATE -fno-tree-vectorize)
