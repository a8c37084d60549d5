set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/bt/plugins)

# All that a user runs.
add_custom_target(product DEPENDS bt-run)

foreach(name clique knapsack nqueens tsptw yahtzee)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  bt_add_plugin(${name} ${sources})
  add_dependencies(product ${name})
  install(TARGETS ${name} LIBRARY DESTINATION lib/bt/plugins)
endforeach()
