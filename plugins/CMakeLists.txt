set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/bt/plugins)

# They are built once, and run on any machine.
add_compile_definitions(BT_ALL_CPU_LEVELS)

# All that a user runs.
add_custom_target(product)
if(BT_BUILD_RUNNER)
  add_dependencies(product bt-run fzn-bt)
endif()

# The table reader that the shipped plugins share. It is no part of the SDK.
add_library(plugin_tables STATIC tables/numbers.cpp tables/table.cpp)
target_include_directories(plugin_tables PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(plugin_tables PRIVATE bt::sdk)
set_target_properties(plugin_tables PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(plugin_tables PRIVATE $<$<CONFIG:>:-O2>)
bt_compile_in_groups(plugin_tables)

foreach(name clique cp-model exact-cover flatzinc jobshop knapsack nqueens sudoku tsptw yahtzee)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(name STREQUAL flatzinc)
    set(sources flatzinc/plugin.cpp)  # the rest is flatzinc_reader
  endif()
  bt_add_plugin(${name} ${sources})
  bt_compile_in_groups(${name})
  add_dependencies(product ${name})
  install(TARGETS ${name} LIBRARY DESTINATION lib/bt/plugins)
  target_link_libraries(${name} PRIVATE plugin_tables)
endforeach()
foreach(name cp-model flatzinc jobshop)
  target_link_libraries(${name} PRIVATE bt::constraints)
endforeach()
target_link_libraries(flatzinc PRIVATE flatzinc_reader)
add_subdirectory(cp-model)
target_link_libraries(cp-model PRIVATE cp_model_schema)

# Its loops run a few times each, which is less than it takes to set up their vector forms.
target_compile_options(exact-cover PRIVATE -fno-tree-vectorize)
